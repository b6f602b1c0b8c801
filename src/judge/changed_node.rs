//! One changed node, and everything around it that bears on its judgement.

use std::rc::Rc;

use super::assessment::{Assessment, Basis};
use super::context::Context;
use super::origin::{Counterpart, Departure, Overlap};
use super::ownership::Ownership;
use crate::equiv::{Check, Equivalence};
use crate::facts::Place;
use crate::model::{
    Action, Cause, Confidence, Diff, Node, Note, Path, Positions, Resource, Section, Side, Sides,
    Text, Value, Verdict,
};
use crate::rules::{Candidate, Scope, Selection};

/// What all the changes of one resource share.
pub struct Setting<'a, 'r> {
    pub resource: &'a Resource,
    /// Where its attributes stand in its provider's schema.
    pub place: Option<&'a Place<'a>>,
    /// Whether the resource is replaced.
    pub replaces: bool,
    /// The verdict on destroying it.
    pub destroying: Verdict,
    pub rules: &'a Selection<'r>,
    pub context: &'a Context<'a>,
    /// Who else manages the value at a path, given whether it has drifted.
    pub ownership: &'a dyn Fn(&Path, bool) -> Ownership,
}

/// A changed node in its place.
pub struct ChangedNode<'a, 'r> {
    pub setting: &'a Setting<'a, 'r>,
    pub scope: Scope<'a>,
    pub node: &'a Node,
    pub forces: bool,
    pub positions: Positions,
    pub counterpart: Counterpart<'a>,
}

impl<'r> ChangedNode<'_, 'r> {
    /// Its two values.
    pub fn sides(&self) -> Sides {
        sides_of(self.node)
    }

    /// Whether it or anything in it has the note.
    pub fn has(&self, note: Note) -> bool {
        self.node.any(&|node| node.note == Some(note))
    }

    /// Whether whole blocks go and come, with nothing in them left out or redacted.
    pub fn swaps_blocks(&self) -> bool {
        let is_swapped = |item: &Node| match &item.diff {
            Diff::Changed { before: block @ Value::Object(_), after: Value::Absent }
            | Diff::Changed { before: Value::Absent, after: block @ Value::Object(_) } => {
                !block.any(&mut |part| part.as_str().is_some_and(|text| text.contains("***")))
            }
            _ => !item.changes(),
        };
        matches!(&self.node.diff, Diff::Items(items) if items.iter().all(is_swapped))
    }

    pub fn is_drift(&self) -> bool {
        self.scope.resource.section == Section::Drift
    }

    /// Whether only the provider sets it.
    pub fn is_read_only(&self) -> bool {
        let is_read_only = |place: &Place<'_>| {
            place.fact.is_read_only() || place.fact.is_read_only_at(self.scope.path)
        };
        self.setting.place.is_some_and(is_read_only)
    }

    /// Whether it only comes with its resource being created, replaced, deleted or read.
    pub fn follows(&self) -> bool {
        let is_reset = || {
            let Diff::Changed { before, after } = &self.node.diff else {
                return !self.node.any(
                    &|n| matches!(&n.diff, Diff::Changed { after, .. } if !after.is_all_unknown()),
                );
            };
            after.is_all_unknown() || before.is_zero() && after.is_unset()
        };
        match self.scope.resource.action {
            Some(Action::Create | Action::Delete | Action::Read) => true,
            _ => self.setting.replaces && !self.forces && (is_reset() || self.is_read_only()),
        }
    }

    /// The rules with a path that leads here, in order of precedence.
    pub fn candidates(&self) -> Rc<[Candidate<'r>]> {
        let Scope { resource, names, .. } = self.scope;
        if resource.is_placed() {
            self.setting.rules.for_path(names)
        } else {
            self.setting.rules.for_end(names).collect()
        }
    }

    /// Whether blocks that each look updated have only changed places.
    pub fn is_reordering(&self) -> bool {
        // Each position hides its own unchanged attributes, which a guess can pass over.
        let leaves_out = |names: &[Text], _: &Value| names.last().is_some_and(Text::is_empty);
        let sides = self.sides();
        sides.before != sides.after
            && Equivalence { leaves_out: &leaves_out, ..Equivalence::of(&[Check::Set]) }
                .holds(&sides)
    }

    /// The change with what the plan states about it, and nothing yet to explain it.
    pub fn unexplained(&self, sides: Sides) -> Assessment<'r> {
        let follows = self.follows();
        let [live, other] = match self.is_drift() {
            true => [&sides.after, &sides.before],
            false => [&sides.before, &sides.after],
        };
        let overlap = if follows {
            Overlap::UNSURE
        } else {
            self.counterpart.overlap(Departure { live, other })
        };
        let has_drifted = !self.is_drift() && overlap.is_shared();
        let stored = self.counterpart.change().filter(|_| has_drifted);
        Assessment {
            path: Path(self.scope.path.to_vec()),
            positions: self.positions,
            stored: stored.map(|drift| Box::new(drift.other_beside(live))),
            sides,
            forces_replacement: self.forces,
            follower: false,
            cause: if self.is_drift() { Cause::OutOfBand } else { Cause::Unexplained },
            confidence: Confidence::Likely,
            verdict: Verdict::Review,
            evidence: Vec::new(),
            differences: Vec::new(),
            split: None,
            lines: self.node.lines,
            basis: Basis::Nothing,
            overlap,
            is_damaged: self.has(Note::Damaged),
            is_beside_replacement: self.setting.replaces && !self.forces,
            is_danger_by_rule: false,
        }
    }
}

/// The two values of a node.
pub fn sides_of(node: &Node) -> Sides {
    let (before, after) = (node.side(Side::Before), node.side(Side::After));
    // A list with no blocks left is how a plan says that a block is not there.
    match (before.has_blocks(), after.has_blocks()) {
        (true, false) if after.is_empty() => Sides { before, after: Value::Absent },
        (false, true) if before.is_empty() => Sides { before: Value::Absent, after },
        _ => Sides { before, after },
    }
}
