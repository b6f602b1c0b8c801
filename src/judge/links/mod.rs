//! Edges and root causes, found once on the whole plan.

mod causes;
mod identities;
mod link;
mod names;
mod roots;
mod stated;
mod values;

use link::Link;
pub use link::Trace;

use super::assessment::Assessed;
use crate::model::{Cascade, Edge, Network, Plan, Text};

/// How the resources of a plan depend on each other.
pub struct Links {
    pub edges: Vec<Edge>,
    /// The vertices of each edge: the dependant, and what it needs.
    pub ends: Vec<(usize, usize)>,
    pub cascades: Vec<Cascade>,
    /// One for each resource, in the order of the plan.
    pub traces: Vec<Trace>,
    /// Whether no dependency was left out to keep the work linear.
    pub is_whole: bool,
}

/// `assessed[i]` is about `plan.resources[i]`.
pub fn find(plan: &Plan, assessed: &[Assessed<'_>], network: &Network) -> Links {
    let inferred = values::links(plan, assessed, network);
    let (mut links, is_whole) = stated::links(plan, assessed, network, inferred);
    let mut traces = causes::mark(&mut links, assessed, network);
    let cascades =
        roots::trace(&links, &mut traces, assessed, network, !plan.dependencies.is_empty());
    let mut ends = Vec::from_iter(links.iter().map(Link::ends));
    ends.dedup();
    Links { edges: edges(&links, network), ends, cascades, traces, is_whole }
}

/// One edge for each pair. The links of a pair are together, the best source first.
fn edges(links: &[Link], network: &Network) -> Vec<Edge> {
    let edge = |pair: &[Link]| {
        let telling = pair.iter().find(|link| link.causal && link.attribute.is_some());
        Edge {
            from: network.vertices[pair[0].from].label.clone(),
            to: network.vertices[pair[0].to].label.clone(),
            source: pair[0].source,
            attribute: telling
                .into_iter()
                .chain(pair)
                .find_map(|link| link.attribute)
                .map(Text::new),
            causal: pair.iter().any(|link| link.causal),
            before: pair.iter().any(|link| link.before),
            after: pair.iter().any(|link| link.after || link.causal),
        }
    };
    links.chunk_by(|a, b| a.ends() == b.ends()).map(edge).collect()
}
