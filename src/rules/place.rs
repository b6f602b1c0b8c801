//! Whether a change is at a rule's path, and how surely when the paste lacks the resource's header.

use super::Rule;
use super::glob::{Glob, PathGlob};
use super::pattern::Pattern;
use super::scope::Scope;
use crate::equiv::Check;
use crate::model::{Confidence, Sides, Step, Value, Verdict};

/// Attribute names so common that a fragment with nothing else cannot tell which rule is meant.
const COMMON_NAMES: &str = "action actions address annotations args arn body command config \
    content data default description domain email enabled env environment host id image items key \
    labels metadata mode name path port role rule rules source status tags target type url value \
    values version";

impl Rule {
    /// How surely `path` is the place in `scope`, if the rule admits its resource.
    pub fn locates(&self, path: &PathGlob, scope: &Scope<'_>, sides: &Sides) -> Option<Confidence> {
        let resource = scope.resource;
        let is_key = |step| matches!(step, Some(&Step::Key(_)));
        if !self.admits(resource) || is_key(scope.path.last()) && path.names_any_attribute() {
            return None;
        }
        let is_anchored = path.matches(scope.names);
        if resource.is_placed() {
            return is_anchored.then_some(Confidence::Known);
        }
        // A quoted key is in some map, and so is not the attribute that has its name.
        if is_anchored && is_key(scope.path.first()) && !path.steps().first()?.is_any() {
            return None;
        }
        if is_anchored && (resource.kind.is_some() || self.types.iter().any(Glob::is_any)) {
            return Some(Confidence::Known);
        }
        let matched = path.matches_end(scope.names)?.into_iter().filter(|step| !step.is_any());
        let names: Vec<_> = matched.map(Glob::as_str).collect();
        self.weigh(&names, resource.kind.is_some(), sides)
    }

    /// How sure a match on the end of a path is. `size` could belong to any resource, so the rule
    /// must also name the values, while `max_disk_size` is distinctive by itself.
    fn weigh(&self, names: &[&str], has_type: bool, sides: &Sides) -> Option<Confidence> {
        let is_common = names.iter().all(|name| COMMON_NAMES.split(' ').any(|word| word == *name));
        let words = names.first()?.split(['_', '.', '/', '-', '*']).filter(|w| !w.is_empty());
        let patterns = [&self.before, &self.after, &self.removed, &self.added];
        let is_specific = patterns.into_iter().flatten().any(Pattern::is_specific);
        let is_zero = sides.before.is_zero() && sides.after.is_zero();
        let knows_block =
            (sides.before.has_blocks() || sides.after.has_blocks()) && (is_specific || is_zero);
        // An IAM policy is recognisable under any attribute name. A bare number is not.
        let is_evident =
            |check: &Check| check.goes_by_form() || *check == Check::Quantity && !is_common;
        // `+ deletion_policy = "DELETE"` reads the same in a new resource, and in anyone's edit.
        let sets_value = sides.before.is_empty() && !sides.after.is_zero();
        let is_telling = is_specific && !sets_value;

        let is_known = match (names.len(), words.count()) {
            _ if !self.equal.is_empty() && self.equal.iter().all(is_evident) => true,
            (3.., _) => true,
            (1, _) if is_common => {
                let names_both =
                    self.after.is_some() && self.before.iter().any(Pattern::is_specific);
                let is_text = matches!(sides.before, Value::String(_));
                return (names_both && is_text && self.verdict != Verdict::Danger)
                    .then_some(Confidence::Likely);
            }
            _ if is_common => false,
            _ if has_type || knows_block => true,
            (1, ..=1) => false,
            (1, 2) => is_telling || !self.equal.is_empty() || self.verdict != Verdict::Noise,
            _ => true,
        };
        // With so little to go on, only a rule that describes the values is worth a mention.
        let describes = [&self.before, &self.removed, &self.added].iter().any(|p| p.is_some())
            || self.effect.is_some();
        if is_known { Some(Confidence::Known) } else { describes.then_some(Confidence::Likely) }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Confidence, Versions};
    use crate::rules::RuleSet;

    /// How surely a noise rule with `fields` decides a fragment.
    fn confidence(fields: &str, fragment: &str) -> Option<Confidence> {
        let mut rules = RuleSet::default();
        let pack = format!(
            "format = 1\nname = 't'\n[[rule]]\nid = 't/a'\ntitle = ''\nexplanation = ''\n\
             example = ''\nnear_miss = ''\ncause = 'server-default'\nverdict = 'noise'\n\
             types = ['a_b']\n{fields}"
        );
        rules.add_pack(&pack).unwrap();
        let report = crate::analyze(fragment, &rules, &Versions::default()).unwrap();
        let change = &report.plans[0].resources[0].changes[0];
        change.rule().map(|_| change.confidence)
    }

    #[test]
    fn a_plain_name_needs_telling_values() {
        let (known, likely) = (Some(Confidence::Known), Some(Confidence::Likely));
        let cases = [
            ("max_disk_size", "{ is = 'set' }", known),
            ("disk_size", "'a'", known),
            ("disk_size", "{ is = 'set' }", likely),
            ("size", "'a'", likely),
            ("name", "'a'", likely),
            ("name", "{ is = 'set' }", None),
        ];
        for (name, before, expected) in cases {
            let fields =
                format!("paths = ['pool.{name}']\nbefore = {before}\nafter = {{ is = 'unset' }}");
            assert_eq!(
                confidence(&fields, &format!("- {name} = \"a\" -> null")),
                expected,
                "{fields}"
            );
        }
    }

    #[test]
    fn a_bare_line_that_sets_a_plain_name_is_only_likely() {
        let fields = "paths = ['keep_disk']\nbefore = { is = 'unset' }\nafter = [true, false]";
        assert_eq!(confidence(fields, "+ keep_disk = true"), Some(Confidence::Likely));
        assert_eq!(confidence(fields, "+ keep_disk = false"), Some(Confidence::Known));
        let from_empty = confidence(fields, "~ keep_disk = \"\" -> true");
        assert_eq!(from_empty, Some(Confidence::Likely));
        let placed = "~ resource \"a_b\" \"c\" {\n    + keep_disk = true\n  }";
        assert_eq!(confidence(fields, placed), Some(Confidence::Known));
    }

    #[test]
    fn a_block_is_known_by_its_fields() {
        let fields = "paths = ['scaling']\nbefore = { only = { mode = 'AUTO' } }";
        let fragment = "- scaling {\n    - mode = \"AUTO\" -> null\n  }";
        assert_eq!(confidence(fields, fragment), Some(Confidence::Known));
    }
}
