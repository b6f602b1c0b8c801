//! The attributes of a resource that is created or deleted, made into changes only when they are read.
//!
//! Rules have been tried on them by then, and none had anything to say.

use std::sync::Arc;

use super::changed_node::sides_of;
use super::source::Source;
use crate::config::Configuration;
use crate::model::{
    Action, Cause, Change, Confidence, Diff, Lazy, Node, Origin, Path, Plan, Positions, Resource,
    Secrets, Section, Sides, Value, Verdict,
};

/// Whether each attribute would be one follower, whenever that is made, unless a rule fits it.
pub fn can_wait(resource: &Resource, secrets: &Secrets) -> bool {
    let is_plain = |node: &Node| {
        let is_whole = match &node.diff {
            Diff::Changed { before, after } => before.is_unset() || after.is_unset(),
            Diff::Items(blocks) => blocks.iter().all(is_whole_block),
            Diff::Same(_) | Diff::Fields(_) => false,
        };
        // Masked keys are numbered as they are met, so they must be met in order.
        is_whole && !node.any(&|node| node.forces_replacement) && !secrets.is_in_keys(node)
    };
    matches!(resource.action, Some(Action::Create | Action::Delete))
        && resource.section == Section::Plan
        && resource.is_placed()
        && resource.unmasked.is_none()
        && changing(resource).all(is_plain)
}

/// The changes of `plan.resources[position]`, masked.
pub fn of(
    plan: &Arc<Plan>,
    position: usize,
    configuration: Option<&Arc<Configuration>>,
    origin: Origin,
) -> Lazy<Vec<Change>> {
    let (plan, configuration) = (Arc::clone(plan), configuration.cloned());
    Lazy::new(move || {
        let resource = &plan.resources[position];
        let source = Source::of(resource, configuration.as_deref());
        changing(resource).map(|node| follower(node, &plan.mask, source.as_ref(), origin)).collect()
    })
}

fn changing(resource: &Resource) -> impl Iterator<Item = &Node> {
    resource.body.iter().filter(|node| node.changes())
}

fn is_whole_block(item: &Node) -> bool {
    matches!(
        item.diff,
        Diff::Changed { before: Value::Absent, after: Value::Object(_) }
            | Diff::Changed { before: Value::Object(_), after: Value::Absent }
    )
}

fn follower(node: &Node, secrets: &Secrets, source: Option<&Source<'_>>, origin: Origin) -> Change {
    let path = Path(vec![node.step.clone()]);
    let Sides { before, after } = sides_of(node);
    Change {
        location: source.and_then(|source| source.location_of(&path)).map(Box::new),
        path,
        positions: Positions::Only,
        sides: Sides { before: secrets.masked(before), after: secrets.masked(after) },
        stored: None,
        forces_replacement: false,
        follower: true,
        cause: Cause::Unexplained,
        confidence: Confidence::Likely,
        verdict: Verdict::Review,
        origin,
        fate: None,
        words: None,
        evidence: Vec::new(),
        differences: Vec::new(),
        split: None,
        remedies: Vec::new(),
        lines: node.lines,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::model::{Changes, Versions};
    use crate::rules::{Index, RuleSet};

    /// A new database that ends in `last`.
    fn changes(last: &str) -> Changes {
        let plan = format!(
            r#"  # aws_db_instance.main will be created
  + resource "aws_db_instance" "main" {{
      + id   = (known after apply)
      + tags = {{
          + "url" = "db://app:made-up@host"
        }}
      + timeouts {{
          + create = "1h"
        }}
      + {last}
    }}"#
        );
        let report = crate::analyze(&plan, &RuleSet::builtin(), &Versions::default()).unwrap();
        report.plans[0].resources[0].changes.clone()
    }

    #[test]
    fn followers_that_wait_are_those_that_a_danger_has_made_at_once() {
        let [late, early] = ["port = 5432", "publicly_accessible = true"].map(changes);
        assert!(matches!(late, Changes::Followers(_)));
        assert_eq!((early.own().len(), early.beside_own()), (1, 3));
        let shown = format!("{:?}", &late[..3]);
        assert_eq!(shown, format!("{:?}", &early[1..]));
        assert!(!shown.contains("made-up"), "{shown}");
    }

    #[test]
    fn making_the_lazy_parts_frees_the_plan() {
        let rules = RuleSet::builtin();
        let text = "+ resource \"x_db\" \"a\" {\n    + size = 1\n  }";
        let mut reading = crate::parse::read(&text.into(), None, &rules.facts).unwrap();
        let plan = Arc::new(reading.plans.remove(0));
        let analysis =
            crate::judge::plan(&plan, None, &mut Index::new(&rules), &Versions::default());
        assert!(matches!(analysis.resources[0].changes, Changes::Followers(_)));
        assert!(Arc::strong_count(&plan) > 1);
        analysis.make_lazy_parts();
        assert_eq!(Arc::strong_count(&plan), 1);
    }

    #[test]
    fn a_secret_in_a_key_is_masked_at_once() {
        let changes = changes(r#"labels = {"db://app:made-up@host" = "a"}"#);
        assert!(matches!(changes, Changes::Made(_)));
        assert!(!format!("{changes:?}").contains("made-up"));
    }
}
