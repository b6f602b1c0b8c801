//! References by name, such as `resource_group_name = "shop"`.
//!
//! A name is a plain word, so it counts only in an attribute that spells the end of the type.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::identities::addressed;
use crate::limits;
use crate::model::Network;
use crate::model::{Address, Diff, Node, Plan, Resource, Value};

/// Where an object has its name: at its top, or in its metadata.
const HOLDERS: [&str; 2] = ["name", "metadata"];

/// An object's type and its vertex.
type Owner<'p> = (&'p str, usize);

/// The objects of a plan by the last word of their type.
pub struct Names<'p> {
    network: &'p Network,
    by_noun: HashMap<&'p str, Objects<'p>>,
}

/// The objects whose types end in one word.
#[derive(Default)]
struct Objects<'p> {
    all: Vec<(&'p Resource, Owner<'p>)>,
    /// By their old and new names. Made when an attribute first ends in that word.
    by_name: OnceCell<HashMap<&'p str, Vec<Owner<'p>>>>,
}

impl<'p> Objects<'p> {
    fn named(&self, name: &str) -> Option<&Vec<Owner<'p>>> {
        self.by_name.get_or_init(|| self.index()).get(name)
    }

    fn index(&self) -> HashMap<&'p str, Vec<Owner<'p>>> {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
        let holds = |node: &&Node| node.step.name().is_some_and(|n| HOLDERS.contains(&n));
        for &(resource, owner) in &self.all {
            for node in resource.body.iter().filter(holds) {
                in_node(node, &mut |name| {
                    let namesakes = by_name.entry(name).or_default();
                    if namesakes.len() <= limits::CANDIDATES && !namesakes.contains(&owner) {
                        namesakes.push(owner);
                    }
                });
            }
        }
        by_name
    }
}

impl<'p> Names<'p> {
    pub fn new(plan: &'p Plan, network: &'p Network) -> Self {
        let mut by_noun: HashMap<_, Objects<'p>> = HashMap::default();
        for (resource, vertex) in addressed(plan, network) {
            let Some(kind) = resource.kind.as_deref().map(unversioned) else { continue };
            by_noun.entry(last_word(kind)).or_default().all.push((resource, (kind, vertex)));
        }
        Self { network, by_noun }
    }

    /// The object that `from` means by holding `text` in `attribute`. Of namesakes, it is the only
    /// one in the same module.
    pub fn owner(&self, text: &str, attribute: &str, from: usize) -> Option<usize> {
        let noun = attribute.strip_suffix("_name").unwrap_or(attribute);
        let namesakes = self.by_noun.get(last_word(noun))?.named(text)?;
        let fitting = namesakes.iter().filter(|(kind, _)| kind.ends_with(noun));
        let fitting = fitting.map(|&(_, vertex)| vertex);
        let module = |at: usize| Address::parse(&self.network.vertices[at].label).map(|a| a.module);
        only(fitting.clone()).or_else(|| only(fitting.filter(|&at| module(at) == module(from))))
    }
}

fn only(mut vertices: impl Iterator<Item = usize>) -> Option<usize> {
    vertices.next().filter(|_| vertices.next().is_none())
}

fn last_word(name: &str) -> &str {
    &name[name.bytes().rposition(|byte| byte == b'_').map_or(0, |at| at + 1)..]
}

/// A type without an ending such as `_v1`.
fn unversioned(kind: &str) -> &str {
    kind.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix("_v").unwrap_or(kind)
}

fn in_node<'p>(node: &'p Node, found: &mut impl FnMut(&'p str)) {
    match &node.diff {
        Diff::Same(value) => in_value(value, found),
        Diff::Changed { before, after } => {
            in_value(before, found);
            in_value(after, found);
        }
        Diff::Fields(children) | Diff::Items(children) => {
            let leads_on = |child: &&Node| child.step.name().is_none_or(|name| name == "name");
            children.iter().filter(leads_on).for_each(|child| in_node(child, found));
        }
    }
}

fn in_value<'p>(value: &'p Value, found: &mut impl FnMut(&'p str)) {
    for item in value.items() {
        if let Value::String(name) = item.field("name").unwrap_or(item)
            && !name.is_empty()
        {
            found(name);
        }
    }
}
