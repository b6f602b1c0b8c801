//! The fields of a rule pack. Their doc comments are the descriptions in `schema/rule-pack.json`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer};

use super::effect::Effect;
use super::glob::{Glob, PathGlob};
use super::pattern::Pattern;
use crate::equiv::Check;
use crate::model::{
    Action, Cause, Confidence, FormatOne, RemedyKind, Section, Text, Verdict, Version, words,
};

/// A driftlens rule pack.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// The version of this format.
    #[serde(rename = "format")]
    #[cfg_attr(test, schemars(with = "u8", range(min = 1, max = 1)))]
    _format: FormatOne,
    /// The name by which findings cite the pack.
    pub name: Text,
    /// Its rules.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Vec<Rule>"))]
    pub rule: Vec<toml::Spanned<Rule>>,
}

/// One problem: how it looks in a plan, why it happens and how to fix it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// `family/words-with-dashes`.
    pub id: Text,
    /// The problem in a few words.
    pub title: Text,
    /// What happens, why, and what applying does.
    pub explanation: Text,
    /// Why the change is in the plan.
    #[serde(deserialize_with = "in_any_case")]
    pub cause: Cause,
    /// What applying it does.
    #[serde(deserialize_with = "in_any_case")]
    pub verdict: Verdict,
    /// `known`, or `likely` when the cause is inferred.
    pub confidence: Option<Confidence>,
    /// How a user can tell that this is their case.
    pub confirm: Option<Text>,
    /// More phrases that the catalogue search should find.
    #[serde(default)]
    pub symptoms: Vec<Text>,
    /// Links to the report, changelog or code.
    #[serde(default)]
    pub sources: Vec<Text>,
    /// The provider's registry name, such as `hashicorp/google`.
    pub provider: Option<Text>,
    /// The first affected version of the provider.
    pub introduced: Option<Text>,
    /// The first fixed version of the provider.
    pub fixed: Option<Text>,

    /// The resource types, with `*` for any text.
    pub types: Vec<Glob>,
    /// Types to leave out.
    #[serde(default)]
    pub not_types: Vec<Glob>,
    /// The addresses, with `*` for any text.
    #[serde(default)]
    pub addresses: Vec<Glob>,
    /// The actions of the resource.
    #[serde(default)]
    pub actions: Vec<Action>,
    /// The section of the plan.
    pub section: Option<Section>,
    /// The attributes or blocks. Without any, the rule is about the whole resource.
    #[serde(default)]
    pub paths: Vec<PathGlob>,
    /// The value now.
    pub before: Option<Pattern>,
    /// The value after apply.
    pub after: Option<Pattern>,
    /// The list of the items that only the old side has.
    pub removed: Option<Pattern>,
    /// The list of the items that only the new side has.
    pub added: Option<Pattern>,
    /// Which way a number, quantity or version goes.
    pub direction: Option<Direction>,
    /// What the change does: widens access, shortens a retention, and so on.
    pub effect: Option<Effect>,
    /// Checks under which the two sides are the same.
    #[serde(default)]
    pub equal: Vec<Check>,
    /// Fields inside the value that `equal` leaves out.
    #[serde(default)]
    pub ignore_fields: Vec<PathGlob>,
    /// Fields inside the value that `equal` leaves out when they have this default.
    #[serde(default)]
    pub default_fields: BTreeMap<PathGlob, Pattern>,
    /// For `set` and `deep-set`: fields that name an item. Items with one name keep their order.
    #[serde(default)]
    pub keyed_by: Vec<Text>,
    /// Other attributes that must fit. If the plan hides one, the rule is only `likely`.
    #[serde(default)]
    pub when: BTreeMap<PathGlob, Pattern>,
    /// Other attributes that must not be seen to fit.
    #[serde(default)]
    pub unless: BTreeMap<PathGlob, Pattern>,
    /// Top-level attributes that must not change. If the plan hides one, the rule is only `likely`.
    #[serde(default)]
    pub unchanged: Vec<Text>,
    /// Whether only the provider sets the attribute, so that its becoming unknown can be noise.
    #[serde(default)]
    pub computed: bool,
    /// For a noise rule: why a kind of change that `rules test` takes for real is harmless here.
    #[serde(default)]
    pub safe_because: BTreeMap<Attack, Text>,

    /// Plan text that the rule must decide.
    pub example: Text,
    /// Plan text that it must not.
    pub near_miss: Text,
    /// What to do, best first.
    #[serde(default)]
    pub remedy: Vec<Advice>,

    /// The name of its pack.
    #[serde(skip)]
    pub pack: Text,
    /// Whether it ships with driftlens.
    #[serde(skip)]
    pub builtin: bool,
}

/// A remedy, before a plan's values are filled in.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Advice {
    /// What sort of step it is.
    pub kind: RemedyKind,
    /// What to do.
    pub title: Text,
    /// What it costs or hides.
    pub detail: Option<Text>,
    /// The published module whose users it is for.
    pub module: Option<Text>,
    /// HCL or shell, with `{{before}}`, `{{after}}`, `{{key}}` and `{{address}}`.
    pub snippet: Option<Text>,
    /// For `ignore`: the step at which the ignored path ends.
    pub path: Option<Text>,
    /// For `upgrade`: another version than the rule's `fixed`.
    pub needs: Option<Text>,
    /// Whether it is to apply the plan as it is. Left out, a title that starts with "Apply " is.
    applies: Option<bool>,
}

impl Advice {
    /// Whether it is to apply the plan as it is.
    pub fn applies(&self) -> bool {
        // A team's pack may be older than the field, and the title was all that it had to say this.
        self.applies.unwrap_or_else(|| self.title.starts_with("Apply "))
    }
}

words! {
    /// Which way a value goes.
    Direction {
        /// It grows.
        Up = "up",
        /// It shrinks.
        Down = "down",
    }
}

words! {
    /// A way in which `rules test` turns a noise rule's example into a real change.
    Attack {
        /// The configuration asks for another value.
        PlannedValue = "planned_value",
        /// The resource has another value now.
        LiveValue = "live_value",
        /// A text plan hides an attribute that `unless` tests.
        HiddenGuard = "hidden_guard",
        /// The resource is of another type that a wildcard matches.
        OtherType = "other_type",
    }
}

/// Reads `DANGER`, as the terminal prints it, as `danger`.
fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(word: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(word)?.to_ascii_lowercase().into_deserializer())
}

impl Rule {
    /// Whether its checks compare the whole value, so that a match holds in any provider version.
    pub fn is_pure_proof(&self) -> bool {
        !self.equal.is_empty() && self.ignore_fields.is_empty()
    }

    /// The first thing that is wrong with a rule whose fields each have the right type.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_id = |c: char| c.is_ascii_alphanumeric() || matches!(c, '/' | '-' | '_' | '.');
        let tests_values =
            [&self.before, &self.after, &self.removed, &self.added].iter().any(|p| p.is_some())
                || self.direction.is_some()
                || self.effect.is_some()
                || !self.equal.is_empty();
        let versions = [&self.introduced, &self.fixed]
            .into_iter()
            .chain(self.remedy.iter().map(|advice| &advice.needs));
        let faults = [
            (
                !self.id.contains('/') || !self.id.chars().all(is_id),
                "an id is `family/words-with-dashes`",
            ),
            (self.types.is_empty(), "`types` is empty; write [\"*\"] for every type"),
            (
                self.paths.is_empty() && self.actions.is_empty(),
                "it needs `paths`, or `actions` for a whole resource",
            ),
            (self.paths.is_empty() && tests_values, "a test of values needs `paths`"),
            (
                self.effect.is_some() && self.verdict == Verdict::Noise,
                "a rule with an `effect` cannot say `noise`",
            ),
            (
                self.confidence == Some(Confidence::Proven),
                "only `equal` proves; write `known` or `likely`",
            ),
            (
                self.confidence == Some(Confidence::Likely) && self.verdict == Verdict::Noise,
                "a `likely` rule cannot say `noise`",
            ),
            (
                self.equal.is_empty()
                    && !(self.ignore_fields.is_empty() && self.default_fields.is_empty()),
                "`ignore_fields` and `default_fields` need `equal`",
            ),
            (
                versions.flatten().any(|version| Version::parse(version).is_none()),
                "a version starts with a digit",
            ),
            (
                self.remedy
                    .iter()
                    .any(|advice| advice.kind == RemedyKind::Ignore && advice.detail.is_none()),
                "an `ignore` remedy must say in `detail` what it hides",
            ),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }
}
