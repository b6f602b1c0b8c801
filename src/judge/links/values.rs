//! Dependencies inferred from values: one resource's attribute holds what names another.

use super::identities::{self, Identities};
use super::link::{Link, action};
use super::names::Names;
use crate::judge::assessment::Assessed;
use crate::model::Network;
use crate::model::{Action, Diff, EdgeSource, Node, Plan, Resource, Section, Value};

/// Every inferred link, in the order of its two ends.
pub fn links<'p>(plan: &'p Plan, assessed: &[Assessed<'_>], network: &Network) -> Vec<Link<'p>> {
    let identities = Identities::new(plan, network);
    let names = Names::new(plan, network);
    let mut links = Vec::new();
    for (resource, from) in identities::addressed(plan, network) {
        if resource.section == Section::Drift && network.vertices[from].change.is_some() {
            continue;
        }
        let updated = action(from, assessed, network) == Some(Action::Update);
        for node in &resource.body {
            let attribute = node.step.name().unwrap_or_default();
            let (identities, names, links) = (&identities, &names, &mut links);
            let mut search = Search { identities, names, links, resource, from, attribute };
            if !identities::NAMES.contains(&attribute) {
                search.node(node, attribute, updated);
            } else if let Some(id) = identities::identity(node) {
                let named = identities.named(id, "").filter(|&owner| owner != from);
                search.add(named.or_else(|| identities.parent(id)), true, true);
            }
        }
    }
    links.sort_by_key(Link::ends);
    links
}

/// A search through one top-level attribute.
struct Search<'s, 'i, 'p> {
    identities: &'s Identities<'i>,
    names: &'s Names<'i>,
    links: &'s mut Vec<Link<'p>>,
    resource: &'p Resource,
    from: usize,
    attribute: &'p str,
}

impl Search<'_, '_, '_> {
    /// `configured` is set where an unknown value cannot just be the provider computing it anew.
    fn node(&mut self, node: &Node, outer: &str, configured: bool) {
        let name = node.step.name().unwrap_or(outer);
        let configured = configured || node.forces_replacement;
        match &node.diff {
            Diff::Same(value) => self.value(value, name, true, true),
            // Providers mirror what other resources attach, such as routes, as computed blocks.
            Diff::Changed { before, after: Value::Unknown }
                if !configured && before.has_blocks() => {}
            Diff::Changed { before, after } => {
                self.value(before, name, true, after.has_unknown());
                self.value(after, name, false, true);
                if configured && after.has_unknown() {
                    self.computed(before, name);
                }
            }
            Diff::Fields(children) | Diff::Items(children) => {
                children.iter().for_each(|child| self.node(child, name, configured));
                // A set shows a changed item as one that goes and one that comes.
                if configured
                    && matches!(node.diff, Diff::Items(_))
                    && children.iter().any(arrives_unknown)
                {
                    for child in children {
                        if let Diff::Changed { before, after: Value::Absent } = &child.diff {
                            self.computed(before, name);
                        }
                    }
                }
            }
        }
    }

    fn value(&mut self, value: &Value, name: &str, before: bool, after: bool) {
        match value {
            Value::String(text) => {
                let by_name = || self.names.owner(text, name, self.from);
                let owner = self.identities.named(text, name).or_else(by_name);
                self.add(owner, before, after);
            }
            Value::Document(inner) => self.value(inner, name, before, after),
            Value::List(items) => items.iter().for_each(|v| self.value(v, name, before, after)),
            Value::Object(fields) => {
                fields.iter().for_each(|(key, v)| self.value(v, key, before, after));
            }
            _ => {}
        }
    }

    /// Links a value that becomes unknown to the objects that it was made from.
    fn computed(&mut self, old: &Value, name: &str) {
        old.any(&mut |part| {
            if let Value::String(text) = part
                && self.identities.named(text, name).is_none_or(|owner| owner == self.from)
            {
                for owner in self.identities.given_up_in(text, self.from) {
                    self.add(Some(owner), true, true);
                }
            }
            false
        });
    }

    fn add(&mut self, to: Option<usize>, before: bool, after: bool) {
        let Some(to) = to.filter(|&to| to != self.from) else { return };
        // Both sides of drift lie in the past, and its second is what exists now.
        let drift = self.resource.section == Section::Drift;
        self.links.push(Link {
            from: self.from,
            to,
            source: EdgeSource::Value,
            attribute: Some(self.attribute).filter(|name| !name.is_empty()),
            before: before || drift,
            after,
            causal: false,
        });
    }
}

fn arrives_unknown(item: &Node) -> bool {
    matches!(&item.diff, Diff::Changed { after, .. } if after.has_unknown())
}
