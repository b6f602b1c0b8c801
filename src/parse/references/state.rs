//! The dependencies and the marks that a plan's `prior_state` records.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::expression::{Entries, Name, References};
use crate::limits;
use crate::model::{Address, Dependency, Text};

/// The `prior_state` of a JSON plan.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct State<'a> {
    #[serde(borrow)]
    pub values: Option<Values<'a>>,
}

/// The objects and outputs of a state, or the `planned_values` of a plan.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Values<'a> {
    root_module: Option<Module<'a>>,
    outputs: Entries<'a, Output<'a>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Output<'a> {
    sensitive: bool,
    value: Option<&'a RawValue>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Module<'a> {
    address: Name<'a>,
    resources: Vec<Instance<'a>>,
    child_modules: Vec<Module<'a>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Instance<'a> {
    address: Name<'a>,
    depends_on: References<'a>,
    values: Option<&'a RawValue>,
    sensitive_values: Option<&'a RawValue>,
}

impl<'a> Values<'a> {
    /// The attributes of each object, data sources too, with the mask of its sensitive ones.
    pub fn objects(&self) -> impl Iterator<Item = (&'a RawValue, &'a RawValue)> {
        let instances = self.modules().flat_map(|module| &module.resources);
        instances.filter_map(|instance| instance.values.zip(instance.sensitive_values))
    }

    /// The names of the sensitive outputs, with their values where those are known.
    pub fn sensitive_outputs(&self) -> impl Iterator<Item = (&str, Option<&'a RawValue>)> {
        let sensitive = self.outputs.0.iter().filter(|(_, output)| output.sensitive);
        sensitive.map(|(name, output)| (&**name, output.value))
    }

    fn modules(&self) -> impl Iterator<Item = &Module<'a>> {
        let mut left = Vec::from_iter(&self.root_module);
        std::iter::from_fn(move || {
            let module = left.pop()?;
            left.extend(module.child_modules.iter().rev());
            Some(module)
        })
    }
}

impl State<'_> {
    /// The direct dependencies. The state lists each resource's whole ancestry.
    pub(super) fn dependencies(&self) -> Vec<Dependency> {
        let mut ancestry = Ancestry::default();
        for module in self.values.iter().flat_map(Values::modules) {
            for instance in module.resources.iter().filter(|r| !r.depends_on.0.is_empty()) {
                let from = ancestry.number(resource_address(&module.address, &instance.address));
                for to in &instance.depends_on.0 {
                    let to = ancestry.number(Cow::Borrowed(to));
                    ancestry.needs[from].push(to);
                }
            }
        }
        ancestry.reduced()
    }
}

/// Absolute and without keys. Terraform 0.12 writes addresses relative to their module.
fn resource_address<'s>(module: &str, address: &'s str) -> Cow<'s, str> {
    let absolute: Cow<str> = if module.is_empty() || address.starts_with("module.") {
        address.into()
    } else {
        format!("{module}.{address}").into()
    };
    let keyed = absolute.contains('[').then(|| Address::parse(&absolute)).flatten();
    keyed.map(|address| address.unkeyed().into_owned()).map_or(absolute, Cow::Owned)
}

#[derive(Default)]
struct Ancestry<'s> {
    numbers: HashMap<Cow<'s, str>, usize>,
    addresses: Vec<Text>,
    needs: Vec<Vec<usize>>,
}

impl<'s> Ancestry<'s> {
    fn number(&mut self, address: Cow<'s, str>) -> usize {
        *self.numbers.entry(address).or_insert_with_key(|address| {
            self.addresses.push(Text::new(address));
            self.needs.push(Vec::new());
            self.needs.len() - 1
        })
    }

    /// An ancestor has fewer ancestors than its descendant. So, taking the longest ancestry first,
    /// whatever an earlier one has not covered is direct.
    fn reduced(mut self) -> Vec<Dependency> {
        for needs in &mut self.needs {
            needs.sort();
            needs.dedup();
        }
        let mut covered_for = vec![usize::MAX; self.needs.len()];
        let mut direct = Vec::new();
        for (from, needs) in self.needs.iter().enumerate() {
            let mut nearest_first = needs.clone();
            nearest_first.sort_by_key(|&to| Reverse(self.needs[to].len()));
            let mut work = limits::REDUCTION_WORK * needs.len();
            for to in nearest_first.into_iter().filter(|&to| to != from) {
                if covered_for[to] == from {
                    continue;
                }
                if let Some(left) = work.checked_sub(self.needs[to].len()) {
                    work = left;
                    self.needs[to].iter().for_each(|&implied| covered_for[implied] = from);
                }
                let (from, to) = (self.addresses[from].clone(), self.addresses[to].clone());
                direct.push(Dependency { from, to, attribute: None, from_state: true });
            }
        }
        direct
    }
}
