//! Applies a rule's `equal` to a change, and says where equal values are not yet a proof.

use foldhash::HashSet;

use super::Rule;
use super::matching::Subject;
use super::scope::Scope;
use crate::equiv::{self, Arn, Check, Equivalence};
use crate::model::{Difference, Side, Sides, Step, Text, Value};

impl Rule {
    /// Whether the two sides are the same under the checks in `equal`.
    pub(super) fn proves(&self, scope: &Scope<'_>, subject: &Subject<'_>) -> bool {
        let Sides { before, after } = subject.sides;
        let has = |check| self.equal.contains(&check);
        // If the sides print the same, they differ in something that the plan does not print, and a
        // check must cover that: whitespace, or an empty string against null.
        let explains_it = if subject.hides_whitespace {
            self.equal.iter().any(|check| check.ignores_layout())
        } else {
            before != after || subject.hides_empty && (has(Check::Empty) || has(Check::Zero))
        };
        let is_key = matches!(scope.path.last(), Some(Step::Key(_)));
        let in_object =
            scope.path.windows(2).any(|pair| pair.iter().all(|step| step.name().is_some()));
        let comes_or_goes = before.is_unset() || after.is_unset();
        explains_it
            && !(has(Check::SelfLink) && leaves_the_project(scope, subject.sides))
            && !(has(Check::Arn) && are_arns_local(scope, subject.sides) == Some(false))
            && !(comes_or_goes && (is_key || in_object && !has(Check::Zero)))
            && self.with_equivalence(|equivalence| equivalence.holds(subject.sides))
    }

    /// What the plan does not show, and the proof needs.
    pub(super) fn doubt(&self, scope: &Scope<'_>, subject: &Subject<'_>) -> Option<&'static str> {
        let is_decoded = subject.sides.before.any(&mut |part| matches!(part, Value::Document(_)));
        let is_validated = self.equal.iter().any(|check| check.is_validated_by_providers());
        if self.equal.is_empty() {
            None
        } else if subject.hides_whitespace && is_decoded && !is_validated {
            Some(
                "Some versions of Terraform and OpenTofu print `# whitespace changes` when text \
                 follows the JSON document too. `terraform show -json` has both strings in full.",
            )
        } else if self.equal.contains(&Check::Arn) && are_arns_local(scope, subject.sides).is_none()
        {
            Some(
                "A bare name or id means this resource's own account and region, and the plan \
                 does not show that the ARN is in them.",
            )
        } else {
            None
        }
    }

    /// What still differs once the rule's checks are applied.
    pub fn differences(&self, sides: &Sides) -> Vec<Difference> {
        self.with_equivalence(|equivalence| equivalence.differences(sides))
    }

    fn with_equivalence<T>(&self, run: impl FnOnce(Equivalence<'_>) -> T) -> T {
        let leaves_out = |names: &[Text], value: &Value| {
            self.ignore_fields.iter().any(|path| path.matches(names))
                || self
                    .default_fields
                    .iter()
                    .any(|(path, default)| path.matches(names) && default.fits(value))
        };
        run(Equivalence { checks: &self.equal, leaves_out: &leaves_out, keyed_by: &self.keyed_by })
    }
}

/// Whether the ARNs on one side only are in the resource's own account and region, which its `arn`
/// or `id` shows. `None` if the plan does not tell.
fn are_arns_local(scope: &Scope<'_>, sides: &Sides) -> Option<bool> {
    let names = ["arn", "id"].map(|name| live_value(scope, name));
    let own = names.iter().flatten().find_map(|name| Arn::parse(name));
    let arns = one_sided(sides).into_iter().filter_map(Arn::parse);
    let answers: Vec<_> = arns.map(|arn| arn.is_local_to(own.as_ref()?)).collect();
    if answers.contains(&Some(false)) {
        return Some(false);
    }
    (!answers.contains(&None)).then_some(true)
}

/// Whether a link into another project faces a bare name, which means the resource's own project.
fn leaves_the_project(scope: &Scope<'_>, sides: &Sides) -> bool {
    // A project also has a number, which cannot be compared with its id.
    let is_id = |project: &str| project.starts_with(|c: char| c.is_ascii_lowercase());
    let Some(own) = live_value(scope, "project").filter(|own| is_id(own)) else { return false };
    let (Some(before), Some(after)) = (sides.before.as_str(), sides.after.as_str()) else {
        return false;
    };
    match (equiv::project_of_link(before), equiv::project_of_link(after)) {
        (Some(project), None) | (None, Some(project)) => is_id(project) && project != own,
        _ => false,
    }
}

/// The text of a top-level attribute before the change.
fn live_value(scope: &Scope<'_>, name: &str) -> Option<Text> {
    let node = scope.resource.body.iter().find(|node| node.step.name() == Some(name))?;
    node.side(Side::Before).as_str().map(Text::from)
}

/// The strings that one side has and the other lacks.
fn one_sided(sides: &Sides) -> Vec<&str> {
    let [before, after] = [&sides.before, &sides.after].map(|side| {
        let mut strings = HashSet::default();
        side.any(&mut |part| {
            strings.extend(part.as_str());
            false
        });
        strings
    });
    before.symmetric_difference(&after).copied().collect()
}

#[cfg(test)]
mod tests {
    use crate::model::Confidence::{self, Likely, Proven};
    use crate::model::Versions;
    use crate::rules::RuleSet;

    /// How surely a rule with `fields` decides the change of `to` in a resource that also has `own`.
    fn confidence(fields: &str, own: &str, change: &str) -> Option<Confidence> {
        let mut rules = RuleSet::default();
        let pack = format!(
            "format = 1\nname = 't'\n[[rule]]\nid = 't/a'\ntitle = ''\nexplanation = ''\n\
             example = ''\nnear_miss = ''\ncause = 'equivalent'\nverdict = 'noise'\n\
             types = ['a_b']\npaths = ['to']\n{fields}"
        );
        rules.add_pack(&pack).unwrap();
        let plan = format!("~ resource \"a_b\" \"c\" {{\n      {own}\n    ~ to = {change}\n  }}");
        let report = crate::analyze(&plan, &rules, &Versions::default()).unwrap();
        let change = &report.plans[0].resources[0].changes[0];
        change.rule().map(|_| change.confidence)
    }

    #[test]
    fn a_bare_id_is_an_arn_only_in_the_account_and_region_of_its_resource() {
        let cases = [
            (r#"arn = "arn:aws:rds:eu-west-1:1:db:a""#, Some(Proven)),
            (r#"id = "arn:aws:rds:eu-west-1:1:db:a""#, Some(Proven)),
            (r#"arn = "arn:aws:rds:eu-west-1:2:db:a""#, None),
            (r#"arn = "arn:aws:rds:us-east-1:1:db:a""#, None),
            (r#"arn = "arn:aws:s3:::logs""#, Some(Likely)),
            (r#"id = "a""#, Some(Likely)),
        ];
        for (own, expected) in cases {
            let change = r#""arn:aws:kms:eu-west-1:1:key/k" -> "k""#;
            assert_eq!(confidence("equal = ['arn']", own, change), expected, "{own}");
        }
    }

    #[test]
    fn a_bare_name_is_not_a_link_into_another_project() {
        let change = r#""projects/host/global/networks/net" -> "net""#;
        let within = |own| confidence("equal = ['self-link']", own, change);
        assert_eq!(within(r#"project = "host""#), Some(Proven));
        assert_eq!(within(r#"project = "service""#), None);
    }

    #[test]
    fn whitespace_changes_prove_only_a_document_that_the_provider_validates() {
        let change = "jsonencode( # whitespace changes\n          {\n              a = 1\n          }\n      )";
        assert_eq!(confidence("equal = ['json']", "id = \"a\"", change), Some(Likely));
        assert_eq!(confidence("equal = ['iam-policy']", "id = \"a\"", change), Some(Proven));
    }

    #[test]
    fn a_named_group_must_capture_the_same_on_both_sides() {
        let (long, short) = ("{ regex = 'b/(?<name>.+)' }", "{ regex = '(?<name>[^/]+)' }");
        let fits = |change| {
            let fields = format!(
                "before = [{long}, {{ every = {long} }}]\nafter = [{short}, {{ every = {short} }}]"
            );
            confidence(&fields, "id = \"a\"", change).is_some()
        };
        assert!(fits(r#""b/logs" -> "logs""#));
        assert!(!fits(r#""b/logs" -> "data""#));
        let list = |new| format!("[\n        - \"b/logs\",\n        + \"{new}\",\n      ]");
        let (same, other) = (list("logs"), list("data"));
        assert!(fits(&same) && !fits(&other));
    }
}
