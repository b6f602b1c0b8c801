//! Finds a list behind `count` whose items changed places, and gives every object that survives a
//! key. Terraform will not move an object onto an index that is in use, so only `for_each` helps.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::values;
use crate::model::{
    Action, Address, Diff, Move, MoveSet, Node, Plan, Rename, Section, Side, Text, Value, quote_hcl,
};

/// The instances of one resource along one index, by that index.
type Instances = BTreeMap<usize, usize>;

/// The most steps into a value at which a key is looked for.
const KEY_DEPTH: usize = 3;

/// For each list that shifted: its pairs of resources, and the moves for all of it.
pub fn find(plan: &Plan, taken: &[Option<Rename>]) -> Vec<(Vec<(usize, usize)>, MoveSet)> {
    let mut counted = BTreeMap::<_, Instances>::new();
    for (at, resource) in plan.resources.iter().enumerate() {
        let is_live = resource.section == Section::Plan && resource.deposed.is_none();
        let address = resource.address.as_deref().filter(|_| is_live && taken[at].is_none());
        for (list, index, rest) in address.into_iter().flat_map(indices) {
            counted.entry((list, rest)).or_default().insert(index, at);
        }
    }
    let (mut shifts, mut lists) = (Vec::new(), HashSet::default());
    let mut unchanged = None;
    for ((list, rest), instances) in counted {
        let pairs = pairs(plan, &instances);
        if !pairs.is_empty() && lists.insert(list) {
            let unchanged = unchanged.get_or_insert_with(|| {
                HashMap::from_iter(plan.existing.iter().map(|it| (it.address.as_str(), it)))
            });
            let stays = |index| {
                unchanged
                    .get(format!("{list}[{index}]{rest}").as_str())
                    .map(|it| it.attributes.read())
            };
            let set = keyed(plan, list, &instances, &pairs, stays);
            shifts.push((pairs, set));
        }
    }
    shifts
}

/// Each way to read an address as a list, an index and the rest.
fn indices(label: &str) -> Vec<(&str, usize, &str)> {
    let keyed = label.contains('[').then(|| Address::parse(label)).flatten();
    let Some(address) = keyed.filter(|it| !it.is_data) else { return Vec::new() };
    let mut ends = Vec::from_iter(address.modules().scan(0, |end, call| {
        *end += "module..".len() + call.len();
        Some(*end - 1)
    }));
    ends.push(label.len());
    let split = |end: usize| {
        let (list, index) = label[..end].strip_suffix(']')?.rsplit_once('[')?;
        Some((list, index.parse().ok()?, &label[end..]))
    };
    ends.into_iter().filter_map(split).collect()
}

/// An item that is added to a list, taken from it or moved in it gives other indices new values.
fn pairs(plan: &Plan, instances: &Instances) -> Vec<(usize, usize)> {
    let action = |at: usize| plan.resources[at].action;
    let besides = |other| instances.values().copied().filter(move |&at| action(at) != Some(other));
    let has = |wanted| instances.values().any(|&at| action(at) == Some(wanted));
    let is_resized = has(Action::Create) || has(Action::Delete);
    if !is_resized && !has(Action::Replace) {
        return Vec::new();
    }
    let pairs = values::matches(plan, besides(Action::Create), besides(Action::Delete));
    // In a list that keeps its length, only a full exchange shows that it was reordered.
    let is_shown = is_resized || pairs.len() == instances.len();
    if !is_shown || pairs.iter().any(|&(_, _, is_doubtful)| is_doubtful) {
        return Vec::new();
    }
    pairs.into_iter().map(|(old, new, _)| (old, new)).collect()
}

/// `stays` gives the attributes of an instance that the plan does not change, if it names one.
fn keyed(
    plan: &Plan,
    list: &str,
    instances: &Instances,
    pairs: &[(usize, usize)],
    stays: impl Fn(usize) -> Option<Option<Value>>,
) -> MoveSet {
    let moves = HashSet::from_iter(pairs.iter().map(|&(old, _)| old));
    let receives = HashSet::from_iter(pairs.iter().map(|&(_, new)| new));
    let last = instances
        .keys()
        .copied()
        .max()
        .unwrap_or_default()
        .min(plan.resources.len() + plan.existing.len() + 1_000);
    let indices = (0..).take_while(|&index| index <= last || stays(index).is_some());
    let survivors = Vec::from_iter(indices.filter_map(|index| match instances.get(&index) {
        None => Some((index, stays(index).flatten())),
        Some(at) => {
            let resource = &plan.resources[*at];
            let is_kept = resource.action == Some(Action::Update) && !receives.contains(at);
            (moves.contains(at) || is_kept).then(|| (index, Some(resource.side(Side::Before))))
        }
    }));
    let mut paths = Vec::new();
    let shifted = pairs
        .iter()
        .map(|&(_, new)| &plan.resources[new])
        .find(|it| it.action != Some(Action::Create));
    let sample = shifted.unwrap_or(&plan.resources[pairs[0].1]);
    sample.body.iter().for_each(|node| strings(node, &mut Vec::new(), &mut paths));
    let keys_at = |path: &Vec<&str>| {
        let key = |(_, live): &(usize, Option<Value>)| {
            key_at(live.as_ref()?, path).filter(|key| !plan.mask.found_in(key))
        };
        let keys = Vec::from_iter(survivors.iter().map(key));
        let known = Vec::from_iter(keys.iter().flatten());
        let is_unique = HashSet::from_iter(&known).len() == known.len();
        let length: usize = known.iter().map(|key| key.len()).sum();
        is_unique.then_some(((keys.len() - known.len(), length), keys.clone()))
    };
    let keys = paths.iter().filter_map(keys_at).min().map(|(_, keys)| keys).unwrap_or_default();
    let moves = survivors.iter().enumerate().map(|(at, (index, _))| Move {
        from: format!("{list}[{index}]").into(),
        to: keys
            .get(at)
            .cloned()
            .flatten()
            .map(|key| format!("{list}[{}]", quote_hcl(&key)).into()),
    });
    MoveSet { moves: moves.collect(), needs_for_each: Some(list.into()) }
}

/// The places where a string changes to another.
fn strings<'n>(node: &'n Node, path: &mut Vec<&'n str>, found: &mut Vec<Vec<&'n str>>) {
    let depth = path.len();
    path.extend(node.step.name());
    match &node.diff {
        Diff::Changed { after: Value::String(_), .. } if found.len() < 32 => {
            found.push(path.clone())
        }
        _ if path.len() < KEY_DEPTH => {
            node.children().iter().for_each(|child| strings(child, path, found))
        }
        _ => {}
    }
    path.truncate(depth);
}

fn key_at(live: &Value, path: &[&str]) -> Option<Text> {
    let value = path.iter().try_fold(live, |value, name| value.items().first()?.field(name))?;
    value
        .as_str()
        .filter(|key| !key.is_empty() && key.len() <= 200 && !key.contains('\n'))
        .map(Text::new)
}
