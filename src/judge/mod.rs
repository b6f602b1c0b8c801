//! Turns a plan that was read into findings. `docs/verdicts.md` says how the evidence ranks.
//!
//! Each resource is first assessed by itself. Then the links between resources are found, and
//! secrets are masked. Last, each finding is made, once, from both, and gets its remedies.

mod assessment;
mod attribution;
mod change;
mod changed_node;
mod context;
mod expand;
mod finding;
mod followers;
mod links;
mod masking;
mod origin;
mod outside;
mod ownership;
mod placement;
mod recomputed;
mod releases;
mod remedies;
mod renames;
mod resource;
mod shapes;
mod source;
mod spelling;
mod template;
mod twin;
mod walk;
mod wording;

use std::sync::Arc;

use context::Context;
use finding::Findings;
use ownership::Owners;
use twin::Twin;

use crate::config::Configuration;
use crate::model::{Analysis, Marks, Network, Output, Plan, Side, Sides, Text, Versions};
use crate::rules::Index;

/// Judges every resource of a plan. `resources[i]` of the result is about `resources[i]` of the plan.
pub fn plan(
    plan: &Arc<Plan>,
    configuration: Option<&Arc<Configuration>>,
    rules: &mut Index<'_>,
    given: &Versions,
) -> Analysis {
    let mut versions = plan.versions.clone();
    versions.update(given);
    let context = Context::new(plan, &versions, rules.facts);
    let mut network = Network::new(&plan.resources);
    for existing in &plan.existing {
        network.add(&existing.address);
    }

    let owners = Owners::new(plan);
    let mut assessed = Vec::from_iter(plan.resources.iter().enumerate().map(|(at, resource)| {
        let twin = network.twin(at).map(|twin| &plan.resources[twin]);
        let mut assess = |it| resource::assess(at, it, twin, &owners, rules, &context);
        let mut assessed = assess(resource);
        if let Some(unmasked) = resource.unmasked.as_deref() {
            masking::take_worse(&mut assessed, &assess(unmasked));
        }
        assessed
    }));
    let links = links::find(plan, &assessed, &network);
    masking::mask(&mut assessed, &plan.mask);
    let renames = renames::find(plan, &network, &links.ends);
    let twins =
        Vec::from_iter((0..assessed.len()).map(|at| Twin::of(at, &assessed, &network, &owners)));

    let findings = Findings::new(plan, configuration, &context);
    let parts = assessed.into_iter().zip(links.traces).zip(renames.pairs).zip(twins).enumerate();
    let resources = parts.map(|(position, (((assessed, trace), rename), twin))| {
        findings.make(position, assessed, trace, rename, &twin)
    });
    let mut notices = plan.notices.clone();
    if !links.is_whole {
        notices.push("The plan has more dependencies than its graph lists.".into());
    }
    Analysis {
        unit: plan.unit.clone(),
        folder: Text::default(),
        format: plan.format,
        status: plan.status,
        stated: plan.stated,
        resources: resources.collect(),
        marks: Marks::default(),
        edges: links.edges,
        cascades: links.cascades,
        moves: renames.moves,
        outputs: outputs(plan),
        diagnostics: plan.diagnostics.clone(),
        gaps: plan.gaps.clone(),
        notices,
        versions,
    }
}

fn outputs(plan: &Plan) -> Vec<Output> {
    let changed = plan.outputs.iter().filter(|node| node.changes());
    Vec::from_iter(changed.map(|node| Output {
        name: node.step.name().unwrap_or_default().into(),
        sides: Sides {
            before: plan.mask.masked(node.side(Side::Before)),
            after: plan.mask.masked(node.side(Side::After)),
        },
        lines: node.lines,
    }))
}
