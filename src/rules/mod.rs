//! Rules as data: their format, loading, index and matching. `docs/rules.md` is the manual.

mod draft;
mod effect;
mod entry;
mod format;
mod glob;
mod index;
mod matching;
mod pattern;
mod place;
mod proof;
mod scope;
mod search;
mod surroundings;

use std::sync::{Arc, LazyLock};

use foldhash::HashSet;

pub use draft::draft;
#[cfg(test)]
pub use format::Pack;
pub use format::{Advice, Attack, Rule};
pub use glob::PathGlob;
pub use index::{Candidate, Index, Selection};
pub use matching::{Hit, Subject};
pub use scope::{Block, Scope};

use crate::facts::Facts;
use crate::model::{PackError, Text, read_toml, unwrap_pasted_toml};
use entry::Entry;

static BUILTIN: LazyLock<Vec<Arc<Entry>>> =
    LazyLock::new(|| Entry::builtin().map(Arc::new).collect());

/// The built-in rules, and any packs that a team has added.
#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    /// A team's rules first, in the order of their packs.
    rules: Vec<Arc<Entry>>,
    /// What providers say about their types.
    pub(crate) facts: Facts,
}

impl RuleSet {
    /// The rules that ship with driftlens.
    pub fn builtin() -> Self {
        Self { rules: BUILTIN.clone(), facts: Facts::builtin() }
    }

    /// Adds a team's pack and returns its name. A rule replaces any earlier one with its id.
    ///
    /// # Errors
    ///
    /// A pack with any fault is refused whole, and the set stays as it was.
    pub fn add_pack(&mut self, toml: &str) -> Result<Text, PackError> {
        let added = load(toml)?;
        let ids: HashSet<&Text> = added.iter().map(|rule| &rule.id).collect();
        self.rules.retain(|rule| !ids.contains(&rule.id));
        let name =
            added.first().and_then(|entry| Some(entry.rule()?.pack.clone())).unwrap_or_default();
        let at = self.rules.partition_point(|entry| !entry.is_builtin());
        self.rules.splice(at..at, added);
        Ok(name)
    }

    /// Every rule, which parses them all. To judge a plan, use an [`Index`].
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter_map(|entry| entry.rule())
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Rule> {
        self.rules.iter().find(|entry| entry.id == id)?.rule()
    }

    /// The rules that fit a symptom in plain words, best first.
    pub(crate) fn search(&self, words: &str) -> Vec<&Rule> {
        search::rank(self.iter(), words)
    }
}

fn load(text: &str) -> Result<Vec<Arc<Entry>>, PackError> {
    let text = &*unwrap_pasted_toml(text);
    let pack: format::Pack = read_toml(text)?;
    let mut ids = HashSet::default();
    let checked = |rule: toml::Spanned<Rule>| {
        let (start, rule) = (rule.span().start, rule.into_inner());
        let repeated =
            (!ids.insert(rule.id.clone())).then_some("another rule of this pack has this id");
        match rule.fault().or(repeated) {
            Some(fault) => Err(PackError::at(text, start, format!("rule {}: {fault}", rule.id))),
            None => Ok(Arc::new(Entry::parsed(Rule { pack: pack.name.clone(), ..rule }))),
        }
    };
    let rules: Vec<_> = pack.rule.into_iter().map(checked).collect::<Result<_, _>>()?;
    if rules.is_empty() {
        Err(PackError::at(text, 0, "the pack has no [[rule]]".into()))
    } else {
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Cause;

    #[test]
    fn a_pack_copied_from_a_chat_loads() {
        let pack = "```toml\nformat = 1\nname = 't'\n[[rule]]\nid = 't/a'\ntitle = ''\n\
                    explanation = ''\nexample = ''\nnear_miss = ''\ntypes = ['a']\npaths = ['b']\n\
                    cause = 'Unexplained'\nverdict = 'DANGER'\n```";
        let mut rules = RuleSet::default();
        rules.add_pack(&pack.replace(' ', "\u{a0}")).unwrap();
        assert!(rules.get("t/a").unwrap().only_marks_danger());
        let refusal = rules.add_pack(&pack.replace("DANGER", "BAD")).unwrap_err().to_string();
        assert!(refusal.starts_with("line 13, column 11: unknown variant `bad`"), "{refusal}");
    }

    #[test]
    fn a_rule_about_two_spellings_does_not_fire_on_two_names() {
        let rule = |change: &str| {
            let plan = format!(
                "~ resource \"google_storage_bucket_iam_member\" \"a\" {{\n    ~ bucket = {change}\n  }}"
            );
            let report = crate::analyze(&plan, &RuleSet::builtin(), &crate::Versions::default());
            report.unwrap().plans[0].resources[0].changes[0].rule().map(String::from)
        };
        assert_eq!(rule(r#""b/logs" -> "logs""#).as_deref(), Some("google/bucket-iam-prefix"));
        assert_eq!(rule(r#""b/logs" -> "data""#), None);
    }

    #[test]
    fn search_finds_part_of_a_word() {
        let rules = RuleSet::builtin();
        for (part, whole) in
            [("beanst", "beanstalk"), ("ynamod", "dynamodb"), ("pagerd zone", "pagerduty")]
        {
            let best = rules.search(part)[0];
            assert!(best.types.iter().any(|kind| kind.as_str().contains(whole)), "{}", best.id);
        }
        assert!(rules.search("zqzq").is_empty());
    }

    #[test]
    fn builtin_rules_are_distinct_sourced_and_give_advice() {
        let mut ids = HashSet::default();
        for rule in RuleSet::builtin().iter() {
            assert!(ids.insert(rule.id.clone()), "{} is there twice", rule.id);
            assert!(
                rule.sources.iter().any(|s| s.starts_with("https://")),
                "{} has no source",
                rule.id
            );
            assert!(
                !rule.remedy.is_empty() || rule.cause == Cause::Unexplained,
                "{} has no remedy",
                rule.id
            );
        }
    }
}
