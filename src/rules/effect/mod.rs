//! A rule's `effect`: a test of what a change does, by the functions of `meaning`.

mod firewall;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::pattern::Pattern;
use super::scope::Scope;
use crate::meaning::bindings::{Column, gained_combinations, gained_values, lost_values};
use crate::meaning::fields::{decoded, parts};
use crate::meaning::policy::{Grant, granted};
use crate::meaning::steps::{Retention, VersionStep, fallen, shortened, smallest, upgraded};
use crate::meaning::{Consequence, network};
use crate::model::{Action, Node, Side, Sides, Text, Value};
use firewall::Firewall;

/// What a change must do.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// An AWS policy allows more, in this way.
    Grants(Grant),
    /// A firewall or an allow list lets more in.
    Opens(Box<Firewall>),
    /// The new side has a value that fits, at any depth, and the old side lacks that value.
    Gains(Pattern),
    /// A block or document has a new combination of fields that fits one of these tables.
    GainsTogether(Vec<BTreeMap<Text, Pattern>>),
    /// A block or document has a field of this name with a value that the new side lacks.
    Loses(Text),
    /// A period or a count falls.
    Shortens {
        /// The values that mean "no limit".
        forever: Option<Pattern>,
        /// The field inside a document that holds it. Of several, the smallest counts.
        field: Option<Text>,
    },
    /// A count falls by more than this percentage.
    FallsByOver(u8),
    /// A version rises by this much.
    Upgrades(VersionStep),
}

impl Effect {
    /// What the change does in this way. Nothing, if the rule does not match.
    pub fn of(&self, scope: &Scope<'_>, sides: &Sides) -> Vec<Consequence> {
        let Sides { before, after } = sides;
        match self {
            Self::Grants(grant) => {
                granted(&decoded(before), &decoded(after), grant, scope.accounts)
            }
            Self::Opens(firewall) => {
                let exposed = |Sides { before, after }: &Sides| {
                    network::exposed(&firewall.read(before), &firewall.read(after), &firewall.how)
                };
                match around(scope, firewall.attributes()) {
                    Around::Value => exposed(sides),
                    Around::Block(block) => exposed(&block),
                    Around::Sibling => Vec::new(),
                }
            }
            Self::Gains(pattern) => {
                gained_values(&decoded(before), &decoded(after), |value| pattern.fits(value))
            }
            Self::GainsTogether(tables) => {
                let mut gained = tables.iter().map(|table| gained_together(table, scope, sides));
                gained.find(|found| !found.is_empty()).unwrap_or_default()
            }
            Self::Loses(field) => lost_values(&decoded(before), &decoded(after), field),
            Self::Shortens { field: Some(field), .. } => {
                let [before, after] = [before, after].map(|side| smallest(&decoded(side), field));
                shortened(Retention::Limited(&before), Retention::Limited(&after))
                    .into_iter()
                    .collect()
            }
            Self::Shortens { forever, field: None } => {
                let retention = |value| match forever {
                    Some(pattern) if pattern.fits(value) => Retention::Forever,
                    _ => Retention::Limited(value),
                };
                shortened(retention(before), retention(after)).into_iter().collect()
            }
            Self::FallsByOver(percent) => fallen(before, after, *percent).into_iter().collect(),
            Self::Upgrades(step) => upgraded(before, after, *step).into_iter().collect(),
        }
    }
}

fn gained_together(
    table: &BTreeMap<Text, Pattern>,
    scope: &Scope<'_>,
    sides: &Sides,
) -> Vec<Consequence> {
    let columns: Vec<_> = (table.iter())
        .map(|(path, pattern)| Column { path, selects: Box::new(|value| pattern.fits(value)) })
        .collect();
    match around(scope, table.keys()) {
        Around::Value => {
            let (before, after) = (decoded(&sides.before), decoded(&sides.after));
            gained_combinations(&parts(&before), &parts(&after), &columns)
        }
        Around::Block(block) => gained_combinations(&[&block.before], &[&block.after], &columns),
        Around::Sibling => Vec::new(),
    }
}

/// Where the attributes that an effect reads are found.
enum Around {
    /// Inside the changed value, such as a list of `ingress` blocks.
    Value,
    /// In the block around it, since the change is to one of them. These are that block's sides.
    Block(Sides),
    /// The same, but an earlier one of them changes too, and gets the finding.
    Sibling,
}

fn around<'a>(scope: &Scope<'_>, paths: impl Iterator<Item = &'a Text>) -> Around {
    let names: Vec<_> = paths.filter_map(|path| path.split('.').next()).collect();
    let Some(own) = scope.names.last().filter(|own| names.contains(&own.as_str())) else {
        return Around::Value;
    };
    let named = |name: &str| scope.block.fields.iter().find(|node| node.step.name() == Some(name));
    let nodes: Vec<&Node> = names.iter().filter_map(|name| named(name)).collect();
    // `id` and other values that only become unknown are no change of their own.
    let says_something = |node: &&&Node| node.changes() && node.side(Side::After) != Value::Unknown;
    if nodes.iter().find(says_something).is_some_and(|first| first.step.name() != Some(own)) {
        return Around::Sibling;
    }
    let is_new = scope.resource.action == Some(Action::Create);
    let side = |side| {
        if is_new && side == Side::Before {
            return Value::Absent;
        }
        let field = |node: &&Node| Some((node.step.name()?.into(), node.side(side)));
        let mut fields: Vec<_> = nodes.iter().filter_map(field).collect();
        // An update in JSON has every attribute, so what is missing was hidden or not pasted.
        fields.extend((!is_new).then(|| (Text::default(), Value::Null)));
        Value::Object(fields)
    };
    Around::Block(Sides { before: side(Side::Before), after: side(Side::After) })
}
