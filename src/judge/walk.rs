//! Walks a diff tree from the top, and decides how much of it is one change.
//!
//! Rules get the first try at the highest node, since a reordering only shows in a whole list.

use super::assessment::Assessment;
use super::changed_node::{ChangedNode, Setting};
use super::origin::Counterpart;
use super::wording::Kind;
use super::{change, expand, recomputed};
use crate::model::{
    Action, Diff, Format, Lines, Node, Note, Positions, Section, Side, Step, Text, Value, Verdict,
};
use crate::rules::{Block, Scope};

/// The changes of a resource. `counterpart` is its entry in the other section of the plan.
pub fn changes<'r>(setting: &Setting<'_, 'r>, counterpart: Counterpart<'_>) -> Vec<Assessment<'r>> {
    let changing = setting.resource.body.iter().filter(|node| node.changes()).count();
    let mut changes = Vec::with_capacity(changing);
    Walk::new(setting, counterpart).fields(&setting.resource.body, None, false, &mut changes);
    recomputed::settle(&mut changes, setting.place.is_some());
    changes
}

/// Whether a rule decides any part of a resource that is created or deleted.
pub fn meets_rule(setting: &Setting<'_, '_>, counterpart: Counterpart<'_>) -> bool {
    let mut decided = Vec::new();
    let mut walk = Walk { only_rules: true, ..Walk::new(setting, counterpart) };
    walk.fields(&setting.resource.body, None, false, &mut decided);
    !decided.is_empty()
}

struct Walk<'a, 'r> {
    setting: &'a Setting<'a, 'r>,
    path: Vec<Step>,
    names: Vec<Text>,
    positions: Positions,
    counterpart: Counterpart<'a>,
    /// Whether it leaves out the changes that no rule decides.
    only_rules: bool,
}

impl<'a, 'r> Walk<'a, 'r> {
    fn new(setting: &'a Setting<'a, 'r>, counterpart: Counterpart<'a>) -> Self {
        let (path, names) = (Vec::new(), Vec::new());
        Self { setting, path, names, positions: Positions::Only, counterpart, only_rules: false }
    }

    /// Goes one step down for as long as `inside` runs.
    fn enter(&mut self, step: &Step, counterpart: Counterpart<'a>, inside: impl FnOnce(&mut Self)) {
        let outer = (self.names.len(), self.positions, self.counterpart);
        if let Step::Name(name) | Step::Key(name) = step {
            self.names.push(name.clone());
        }
        self.path.push(step.clone());
        self.counterpart = counterpart;
        inside(self);
        self.path.pop();
        self.names.truncate(outer.0);
        (_, self.positions, self.counterpart) = outer;
    }

    /// Goes into each of the blocks `entered`, of a list that has `count` in all.
    fn enter_blocks<'n>(
        &mut self,
        entered: impl IntoIterator<Item = &'n Node>,
        count: usize,
        mut inside: impl FnMut(&mut Self, &'n Node),
    ) {
        let is_text = self.setting.context.format == Format::Text;
        let is_drift = self.setting.resource.section == Section::Drift;
        let sides =
            if is_drift { [Side::After, Side::Before] } else { [Side::Before, Side::After] };
        let counterparts = self.counterpart.items(!is_text);
        for item in entered {
            let counterpart = counterparts.get(|| sides.map(|side| item.side(side)));
            self.enter(&item.step, counterpart, |walk| {
                if is_text {
                    walk.positions = Positions::Shown;
                } else if count > 1 && !walk.only_rules {
                    // The digest is stored, and one of a secret would let a reader test guesses.
                    let live = walk.setting.context.secrets.masked(item.side(Side::Before));
                    walk.positions = Positions::Among(live.digest());
                }
                inside(walk, item);
            });
        }
    }

    fn fields(
        &mut self,
        fields: &[Node],
        outer: Option<&Block<'_>>,
        forces: bool,
        out: &mut Vec<Assessment<'r>>,
    ) {
        let block = Block::new(fields, outer);
        let counterparts = self.counterpart.fields();
        for node in fields.iter().filter(|node| node.changes()) {
            let counterpart = counterparts.get(node.step.name().unwrap_or_default());
            let forces = forces || node.forces_replacement;
            self.enter(&node.step, counterpart, |walk| walk.node(node, &block, forces, out));
        }
    }

    fn node(
        &mut self,
        node: &Node,
        block: &Block<'_>,
        forces: bool,
        out: &mut Vec<Assessment<'r>>,
    ) {
        if let Some(mut whole) = change::by_rule(&self.changed(node, block, forces)) {
            // A rule on a block must not hide a danger inside it.
            if whole.verdict != Verdict::Danger && !whole.is_final() {
                let mut parts = Vec::new();
                self.parts(node, block, forces, &mut parts);
                parts.retain(|part| part.is_danger_by_rule);
                if !parts.is_empty() {
                    whole.verdict = Verdict::Review;
                    out.append(&mut parts);
                }
            }
            return out.push(whole);
        }
        if !self.parts(node, block, forces, out) {
            out.extend(self.by_shape(node, block, forces));
        }
    }

    /// Judges the parts of a node, unless it is better told as one change.
    fn parts(
        &mut self,
        node: &Node,
        block: &Block<'_>,
        forces: bool,
        out: &mut Vec<Assessment<'r>>,
    ) -> bool {
        // A mark on a container is for all of its changes, unless one of them has its own.
        let inherited =
            forces && !node.children().iter().any(|child| child.any(&|n| n.forces_replacement));
        match &node.diff {
            Diff::Same(_) => false,
            Diff::Fields(fields) => {
                self.fields(fields, Some(block), inherited, out);
                true
            }
            Diff::Items(items) => self.items(node, items, block, inherited, out),
            Diff::Changed { before, after } => {
                self.exchanged(node, (before, after), block, forces, out)
            }
        }
    }

    /// Blocks that are updated are walked. Those that come or go are one change, together.
    fn items(
        &mut self,
        list: &Node,
        items: &[Node],
        block: &Block<'_>,
        forces: bool,
        out: &mut Vec<Assessment<'r>>,
    ) -> bool {
        let is_block = |value: &Value| matches!(value, Value::Object(_) | Value::Absent);
        let is_whole_block = |n: &Node| matches!(&n.diff, Diff::Changed { before, after } if is_block(before) && is_block(after));
        let is_updated = |item: &Node| matches!(item.diff, Diff::Fields(_)) || is_opaque(item);
        if !items.iter().all(|item| !item.changes() || is_updated(item) || is_whole_block(item)) {
            return false;
        }
        let (updated, mut exchanged): (Vec<_>, Vec<_>) =
            items.iter().filter(|n| n.changes()).partition(|n| is_updated(n));
        if updated.len() > 1 && self.changed(list, block, forces).is_reordering() {
            return false;
        }
        self.enter_blocks(updated, items.len(), |walk, item| {
            let forces = forces || item.forces_replacement;
            let start = out.len();
            if !walk.parts(item, block, forces, out) {
                out.extend(walk.by_shape(item, block, forces));
            }
            // Rules find a danger by its attribute, so a block that has one is still told that way.
            let is_grave =
                |part: &Assessment<'_>| part.is_danger_by_rule || part.forces_replacement;
            if walk.counterpart.shows_two_blocks()
                && walk.setting.resource.section == Section::Plan
                && !out[start..].iter().any(is_grave)
            {
                out.truncate(start);
                exchanged.push(item);
            }
        });
        if let Some(group) = group(list, &exchanged) {
            let forces = forces || group.forces_replacement;
            if exchanged.len() < items.len() {
                self.node(&group, block, forces, out);
            } else if !self.parts(&group, block, forces, out) {
                out.extend(self.by_shape(&group, block, forces));
            }
        }
        true
    }

    /// A map that comes or goes is told key by key, and a block by its attributes if rules know them.
    fn exchanged(
        &mut self,
        node: &Node,
        (before, after): (&Value, &Value),
        block: &Block<'_>,
        forces: bool,
        out: &mut Vec<Assessment<'r>>,
    ) -> bool {
        let is_whole_resource = matches!(
            self.setting.resource.action,
            Some(Action::Create | Action::Delete | Action::Read)
        );
        if matches!(self.setting.resource.action, Some(Action::Delete | Action::Read)) {
            return false;
        }
        let Some(diff) = expand::parts(before, after, node) else {
            return false;
        };
        let mut parts = Vec::new();
        match &diff {
            Diff::Fields(fields) => self.fields(fields, Some(block), forces, &mut parts),
            _ => self.enter_blocks(diff.children(), diff.children().len(), |walk, item| {
                walk.fields(item.children(), Some(block), forces, &mut parts);
            }),
        }
        if after.is_unset() && !before.is_zero() && !self.changed(node, block, forces).is_drift() {
            // Its empty fields go because all of it goes.
            let empty = parts.iter_mut().filter(|part| part.has_shape(Kind::Zero));
            empty.for_each(|part| part.reshape(Kind::Unset));
        }
        let is_map = matches!(diff, Diff::Fields(_));
        let mut telling = parts
            .iter()
            .filter(|part| !part.sides.before.is_empty() || !part.sides.after.is_empty());
        let is_known =
            telling.clone().next().is_some() && telling.all(|part| part.is_by_specific_rule());
        let is_better = parts.iter().any(|part| part.is_danger_by_rule)
            || !is_whole_resource && (is_map && !parts.is_empty() || is_known);
        if is_better {
            out.append(&mut parts);
        }
        is_better
    }

    fn by_shape(&self, node: &Node, block: &Block<'_>, forces: bool) -> Option<Assessment<'r>> {
        (!self.only_rules).then(|| change::by_shape(&self.changed(node, block, forces)))
    }

    fn changed<'n>(
        &'n self,
        node: &'n Node,
        block: &'n Block<'n>,
        forces: bool,
    ) -> ChangedNode<'n, 'r> {
        let resource = self.setting.resource;
        ChangedNode {
            setting: self.setting,
            scope: Scope {
                resource,
                path: &self.path,
                names: &self.names,
                block,
                accounts: &self.setting.context.accounts,
            },
            node,
            forces: forces || node.any(&|node| node.forces_replacement),
            positions: self.positions,
            counterpart: self.counterpart,
        }
    }
}

/// A block that is marked as updated, but shows no changed attribute.
fn is_opaque(item: &Node) -> bool {
    let Diff::Changed { before, after } = &item.diff else { return false };
    matches!(before, Value::Object(_)) && before == after
        || before.is_sensitive() && after.is_sensitive()
}

/// The blocks that come or go, as one change of their list.
fn group(list: &Node, items: &[&Node]) -> Option<Node> {
    let side = |side| {
        let blocks: Vec<_> = items
            .iter()
            .map(|item| item.side(side))
            .filter(|block| *block != Value::Absent)
            .collect();
        if blocks.is_empty() { Value::Absent } else { Value::List(blocks) }
    };
    let (before, after) = (side(Side::Before), side(Side::After));
    let is_damaged = items.iter().chain([&list]).any(|node| node.note == Some(Note::Damaged));
    Some(Node {
        step: list.step.clone(),
        diff: Diff::Changed { before, after },
        forces_replacement: items.iter().any(|item| item.forces_replacement),
        note: is_damaged.then_some(Note::Damaged),
        lines: items.iter().map(|item| item.lines).reduce(Lines::to)?,
    })
}
