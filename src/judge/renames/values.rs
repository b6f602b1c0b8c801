//! Pairs an object that goes with one that comes, when it has every value that the new one gets.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use crate::limits;
use crate::model::{Action, Address, Diff, Node, Plan, Side, Value};

/// Whether the old object has every value that the new one is known to get.
pub fn fits(plan: &Plan, old: usize, new: usize) -> bool {
    Print::new(plan, old, Side::Before).becomes(&Print::new(plan, new, Side::After))
}

/// For each new object, an old one that had every value that the new one is known to get, and
/// whether that is in doubt. Only the old ones that share its rarest value are tried.
pub fn matches(
    plan: &Plan,
    old: impl Iterator<Item = usize>,
    new: impl Iterator<Item = usize>,
) -> Vec<(usize, usize, bool)> {
    let new = Vec::from_iter(new);
    let old = Vec::from_iter(
        old.filter(|_| !new.is_empty()).map(|at| Print::new(plan, at, Side::Before)),
    );
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::with_capacity(old.len());
    for (index, print) in old.iter().enumerate().rev() {
        print
            .values
            .iter()
            .chain(&print.names)
            .for_each(|&mark| holders.entry(mark).or_default().push(index));
    }
    let (mut taken, mut suitors) = (vec![false; old.len()], vec![0; old.len()]);
    let mut pairs = Vec::new();
    for at in new.into_iter().filter(|_| !old.is_empty()) {
        let is_held = |mark: &u64| holders.contains_key(mark);
        let Some(new) = Print::within(plan, at, Side::After, &is_held) else { continue };
        let rarest = new.values.iter().min_by_key(|mark| holders.get(mark).map_or(0, Vec::len));
        // With no values to go by, only the same name makes a pair.
        let names = if rarest.is_some() { &new.names[..] } else { &new.names[..2] };
        let mut fitting = Vec::new();
        for mark in names.iter().chain(rarest) {
            let Some(list) = holders.get_mut(mark) else { continue };
            while list.len() > limits::CANDIDATES && list.pop_if(|index| taken[*index]).is_some() {}
            for &index in list.iter().rev().take(limits::CANDIDATES) {
                if !fitting.contains(&index) && old[index].becomes(&new) {
                    fitting.push(index);
                }
            }
        }
        fitting.iter().for_each(|&index| suitors[index] += 1);
        if let Some(&index) = fitting.iter().find(|&&index| !taken[index]) {
            taken[index] = true;
            let is_unproven = new.values.is_empty() || new.hides || old[index].hides;
            pairs.push((index, new.at, fitting.len() > 1 || is_unproven));
        }
    }
    let settle = |(index, new, rivals): (usize, usize, bool)| {
        (old[index].at, new, rivals || suitors[index] > 1)
    };
    pairs.into_iter().map(settle).collect()
}

/// One side of a resource, as sorted hashes.
#[derive(Default)]
struct Print {
    at: usize,
    /// Each value that is known and not zero, with its path. Positions do not count, as in a set.
    values: Vec<u64>,
    /// The top-level attributes that it sets: for a new object, the unknown ones too.
    attributes: Vec<u64>,
    /// Its name with its key, its name, and its key: what a rename may have left alone.
    names: [u64; 3],
    /// Whether the plan lists all of it, as it does for a create or a delete.
    whole: bool,
    /// Whether it sets a secret that the plan withholds, and which may tell it from another.
    hides: bool,
}

impl Print {
    fn new(plan: &Plan, at: usize, side: Side) -> Self {
        Self::within(plan, at, side, &|_| true).unwrap_or_default()
    }

    /// `None` as soon as it has a value that is not `admitted`.
    fn within(plan: &Plan, at: usize, side: Side, admitted: &dyn Fn(&u64) -> bool) -> Option<Self> {
        let resource = &plan.resources[at];
        let whole = matches!(resource.action, Some(Action::Create | Action::Delete));
        let [values, attributes] = [(); 2].map(|()| Vec::with_capacity(resource.body.len()));
        let mut print = Self { at, values, attributes, whole, ..Self::default() };
        for node in &resource.body {
            let known = print.values.len();
            print.node(node, 0, side);
            print.values[known..].iter().all(admitted).then_some(())?;
            if side == Side::After || print.values.len() > known {
                print.attributes.push(hash(node.step.name()));
            }
        }
        let address = resource.address.as_deref().and_then(Address::parse);
        let (name, key) = address.map_or(("", ""), |address| (address.name, address.key));
        print.names = [hash((0, name, key)), hash((1, name)), hash((2, key))];
        print.values.sort();
        print.values.dedup();
        print.attributes.sort();
        Some(print)
    }

    fn node(&mut self, node: &Node, path: u64, side: Side) {
        let path = node.step.name().map_or(path, |name| hash((path, name)));
        match (&node.diff, side) {
            (Diff::Same(_), Side::After) => {}
            (Diff::Same(value) | Diff::Changed { before: value, .. }, Side::Before)
            | (Diff::Changed { after: value, .. }, Side::After) => self.value(value, path),
            _ => node.children().iter().for_each(|child| self.node(child, path, side)),
        }
    }

    fn value(&mut self, value: &Value, path: u64) {
        match value {
            Value::Document(inner) => self.value(inner, path),
            Value::List(items) => items.iter().for_each(|item| self.value(item, path)),
            Value::Object(fields) => {
                fields
                    .iter()
                    .for_each(|(key, field)| self.value(field, hash((path, key.as_str()))));
            }
            Value::Sensitive(secret) if secret.is_comparable() => {
                self.values.push(hash((path, secret)))
            }
            Value::Sensitive(_) => self.hides = true,
            _ if value.is_zero() => {}
            _ => self.values.extend(value.as_str().map(|text| hash((path, text)))),
        }
    }

    fn becomes(&self, new: &Self) -> bool {
        let within =
            |part: &[u64], all: &[u64]| part.iter().all(|mark| all.binary_search(mark).is_ok());
        let listed = self.whole && new.whole;
        self.at != new.at
            && (listed || !new.values.is_empty())
            && within(&new.values, &self.values)
            && (!listed || within(&self.attributes, &new.attributes))
    }
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
