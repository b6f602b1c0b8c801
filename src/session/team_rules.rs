//! The team's rule packs and the draft of a rule, on top of the built-in rules.

use foldhash::HashSet;

use super::protocol::{Pack, Trial};
use crate::facts::Facts;
use crate::model::{Text, count};
use crate::report::Report;
use crate::rules::RuleSet;

/// The rules in force.
pub struct TeamRules {
    rules: RuleSet,
    packs: Vec<Pack>,
    draft: Option<Result<Outline, String>>,
}

impl Default for TeamRules {
    /// The built-in rules alone.
    fn default() -> Self {
        Self::new(&[], None, Facts::builtin())
    }
}

impl TeamRules {
    /// Loads each pack, and then the draft. One that has an error is left out, and says why.
    pub fn new(packs: &[String], draft: Option<&str>, facts: Facts) -> Self {
        let mut rules = RuleSet::builtin();
        rules.facts = facts;
        let mut load = |text: &str| {
            rules.add_pack(text).map_err(|error| error.to_string()).and_then(|_| Outline::of(text))
        };
        let pack = |text: &String| match load(text) {
            Ok(Outline { name, ids }) => Pack { name: name.into(), rules: Ok(ids.len()) },
            Err(why) => Pack { name: "A pack with an error".into(), rules: Err(why) },
        };
        let packs = packs.iter().map(pack).collect();
        let draft = draft.map(load);
        Self { rules, packs, draft }
    }

    /// Every rule in force, the draft included.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// What the page shows of the packs.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// What the draft does to a report that was made with it.
    pub fn trial(&self, report: Option<&Report>) -> Option<Trial> {
        let decided = |draft: &Outline| {
            let findings =
                report.into_iter().flat_map(|r| &r.plans).flat_map(|p| p.resources.iter());
            let deciders = findings.flat_map(|finding| {
                finding
                    .own_changes()
                    .iter()
                    .map(|change| change.rule())
                    .chain([finding.rule.as_deref()])
            });
            let changes = deciders.flatten().filter(|id| draft.ids.contains(*id)).count();
            format!("The draft decides {} in the open plan.", count(changes, "change"))
        };
        Some(self.draft.as_ref()?.as_ref().map(decided).map_err(String::clone))
    }
}

/// Adds a pack to `packs`, in the place of an earlier edition of it.
///
/// A name alone does not make two packs one: unrelated packs are often both called "team".
pub fn add_pack(packs: &mut Vec<String>, text: &str) -> Result<(), String> {
    let added = Outline::of(text)?;
    let is_earlier_edition = |other: &String| {
        Outline::of(other).is_ok_and(|Outline { name, ids }| {
            ids.is_subset(&added.ids) || (name == added.name && !ids.is_disjoint(&added.ids))
        })
    };
    match packs.iter().position(is_earlier_edition) {
        Some(at) => packs[at] = text.into(),
        None => packs.push(text.into()),
    }
    Ok(())
}

/// A pack's name and the ids of its rules.
struct Outline {
    name: Text,
    ids: HashSet<Text>,
}

impl Outline {
    fn of(text: &str) -> Result<Self, String> {
        let mut alone = RuleSet::default();
        let name = alone.add_pack(text).map_err(|error| error.to_string())?;
        Ok(Self { name, ids: alone.iter().map(|rule| rule.id.clone()).collect() })
    }
}
