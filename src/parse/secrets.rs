//! Gathers the secrets of an input, and masks them in what no rule needs to read: addresses,
//! messages and quoted lines. Values stay as they are until `judge::masking` has its turn.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use crate::limits;
use crate::model::{Diff, Format, Gap, Lines, Node, Plan, Secrets, Text, Value, contains};

/// Takes the marked values out of the plans, and gives each plan those of all.
///
/// `text` is what they were read from.
pub fn gather(plans: &mut [Plan], text: &str) -> Arc<Secrets> {
    let mut secrets = Secrets::new(plans.iter_mut().flat_map(|plan| plan.secrets.drain(..)));
    let mut spread = private_keys(text);
    for plan in plans.iter().filter(|plan| matches!(plan.format, Format::Text | Format::Flatmap)) {
        let bodies = plan.resources.iter().map(|resource| &resource.body);
        bodies.chain([&plan.outputs]).for_each(|nodes| add_spread(nodes, &secrets, &mut spread));
    }
    spread.into_iter().for_each(|lines| secrets.add_lines(lines));

    let secrets = Arc::new(secrets);
    mask_gaps(plans.iter_mut().flat_map(|plan| &mut plan.gaps), text, &secrets);
    for plan in plans {
        mask_addresses(plan, &secrets);
        mask_messages(plan, &secrets);
        plan.mask = Arc::clone(&secrets);
    }
    secrets
}

/// The lines of each private key, whether or not they were read as a value.
fn private_keys(text: &str) -> Vec<Lines> {
    const SIGN: &str = "PRIVATE KEY";
    let mut keys: Vec<Lines> = Vec::new();
    if !contains(text, SIGN) {
        return keys;
    }
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(SIGN)) {
        if line.rfind("-BEGIN ") > line.rfind("-END ") {
            keys.push(Lines { first: number, last: number + limits::PRIVATE_KEY_LINES });
        } else if let Some(key) = keys.last_mut().filter(|_| line.contains("-END ")) {
            key.last = key.last.min(number);
        }
    }
    keys
}

/// Adds the lines of each value that holds a secret and takes several, such as a heredoc.
fn add_spread(nodes: &[Node], secrets: &Secrets, spread: &mut Vec<Lines>) {
    let holds = |value: &Value| {
        value.any(&mut |part| matches!(part, Value::String(text) if secrets.found_in(text)))
    };
    for node in nodes.iter().filter(|node| node.lines.first < node.lines.last) {
        match &node.diff {
            Diff::Same(value) if holds(value) => spread.push(node.lines),
            Diff::Changed { before, after } if holds(before) || holds(after) => {
                spread.push(node.lines);
            }
            diff => add_spread(diff.children(), secrets, spread),
        }
    }
}

/// A gap quotes only the start of its line, which can end inside a secret. So the line is searched.
fn mask_gaps<'p>(gaps: impl Iterator<Item = &'p mut Gap>, text: &str, secrets: &Secrets) {
    let mut quoting: HashMap<u32, Vec<&mut Gap>> = HashMap::default();
    for gap in gaps.filter(|gap| !gap.text.is_empty()) {
        if let Cow::Owned(masked) = secrets.mask_message(&gap.text) {
            gap.text = masked.into();
        }
        quoting.entry(gap.lines.first).or_default().push(gap);
    }
    let last = quoting.keys().max().copied().unwrap_or_default();
    for (number, line) in (1..=last).zip(text.lines()) {
        let Some(gaps) = quoting.remove(&number) else { continue };
        let masked = secrets.mask_line(number, line);
        if masked != line {
            gaps.into_iter().for_each(|gap| gap.text = Text::new(&masked));
        }
    }
}

fn mask_addresses(plan: &mut Plan, secrets: &Secrets) {
    let listed = plan.resources.iter_mut().flat_map(|it| [&mut it.address, &mut it.moved_from]);
    let existing = plan.existing.iter_mut().map(|existing| &mut existing.address);
    let needed = plan.dependencies.iter_mut().map(|dependency| &mut dependency.to);
    for address in listed.flatten().chain(existing).chain(needed) {
        secrets.mask_address(address);
    }
}

fn mask_messages(plan: &mut Plan, secrets: &Secrets) {
    let mask = |text: &mut Text| {
        if let Cow::Owned(masked) = secrets.mask_message(text) {
            *text = masked.into();
        }
    };
    for resource in &mut plan.resources {
        resource.imported.iter_mut().for_each(mask);
        // A reason quotes keys as an address does, and its other words say why the resource goes.
        resource.reasons.iter_mut().for_each(|reason| secrets.mask_address(&mut reason.words));
    }
    plan.module_sources.iter_mut().for_each(|(_, source)| mask(source));
    plan.notices.iter_mut().for_each(mask);
    for diagnostic in &mut plan.diagnostics {
        mask(&mut diagnostic.summary);
        diagnostic.detail = secrets.mask_message(&diagnostic.detail).into_owned();
    }
}
