//! What a team's own files say about findings. Marks stand beside a finding, and never alter it.

use foldhash::HashMap;
use serde::Serialize;

use super::{Change, Finding, Section, Text, words};

/// The marks on the findings of one plan, by their positions.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    accepted: HashMap<usize, Text>,
    novelty: HashMap<usize, Novelty>,
    /// By the index of the change. `None` stands for the resource's action.
    seen: HashMap<usize, HashMap<Option<usize>, Seen>>,
    /// What the last run had, and this one does not.
    pub gone: Vec<Gone>,
}

/// What a baseline lacks of one finding.
#[derive(Clone, Debug)]
pub struct Novelty {
    /// Whether it does nothing to the object, or something else.
    pub action: bool,
    /// One for each change.
    pub changes: Vec<bool>,
    /// Whether what stands around a dangerous change is new, even if that change is not.
    pub danger: bool,
}

/// What the history says about a finding or a change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Seen {
    /// Whether earlier runs had it.
    pub state: Recurrence,
    /// The day, in UTC, from which every run has had it.
    pub since: Text,
    /// For `still`: whether a sensitive value changes. The history holds nothing of one, so it cannot
    /// tell if this run has the same value as the last.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cannot_tell: bool,
}

words! {
    /// Whether earlier runs had a change.
    Recurrence {
        /// None had.
        New = "new",
        /// One had, but the last did not.
        CameBack = "came-back",
        /// The last one had.
        Still = "still",
    }
}

/// A change that the last run had, and this one does not.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Gone {
    /// Its resource.
    pub address: Text,
    /// The part of the plan that listed it.
    pub section: Section,
    /// The attribute that changed, or the action on the resource.
    pub what: Text,
    /// The day, in UTC, on which it was first seen.
    pub since: Text,
}

/// The marks on one finding or change. Changes whose marks differ are never told as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing<'a> {
    /// The reason that an accept file gives for letting it pass.
    pub accepted: Option<&'a Text>,
    /// With a baseline: whether that lacks it.
    pub new: Option<bool>,
    /// With a history: what that says.
    pub seen: Option<&'a Seen>,
}

impl Standing<'_> {
    /// Whether the baseline or the last run lacks it. With neither, everything is new.
    pub fn is_new(&self) -> bool {
        let is_unseen = self.seen.map(|seen| seen.state != Recurrence::Still);
        [self.new, is_unseen].into_iter().flatten().reduce(|a, b| a || b).unwrap_or(true)
    }
}

impl Marks {
    /// The marks on a change of `finding`, or with `None` on all of it.
    pub fn standing(&self, finding: &Finding, change: Option<&Change>) -> Standing<'_> {
        let at = change.and_then(|change| finding.changes.element_offset(change));
        let new = self.novelty.get(&finding.position).map(|novelty| match at {
            Some(at) => novelty.changes[at],
            None => novelty.action || novelty.changes.contains(&true),
        });
        let seen = self.seen.get(&finding.position).and_then(|seen| match at {
            Some(_) => seen.get(&at).or_else(|| seen.get(&None)),
            None => seen.values().min(),
        });
        Standing { accepted: self.accepted(finding), new, seen }
    }

    /// The marks on what happens to a resource, whatever its attributes do.
    pub fn of_action(&self, finding: &Finding) -> Standing<'_> {
        let new = self.novelty.get(&finding.position).map(|novelty| novelty.action);
        let seen = self.seen.get(&finding.position);
        let seen = seen.and_then(|seen| seen.get(&None).or_else(|| seen.values().max()));
        Standing { accepted: self.accepted(finding), new, seen }
    }

    /// Whether it may be another danger than the baseline's, though its dangerous changes are the same.
    pub fn is_another_danger(&self, finding: &Finding) -> bool {
        self.novelty.get(&finding.position).is_some_and(|novelty| novelty.danger)
    }

    /// Lets a finding pass the gate.
    pub fn accept(&mut self, finding: &Finding, reason: Text) {
        self.accepted.insert(finding.position, reason);
    }

    /// The reason that an accept file gives for letting a finding pass.
    pub fn accepted(&self, finding: &Finding) -> Option<&Text> {
        self.accepted.get(&finding.position)
    }

    /// Records what a baseline lacks of a finding.
    pub fn set_novelty(&mut self, finding: &Finding, novelty: Novelty) {
        self.novelty.insert(finding.position, novelty);
    }

    /// Records what the history says of the change at an index, or with `None` of the action.
    pub fn set_seen(&mut self, finding: &Finding, change: Option<usize>, seen: Seen) {
        self.seen.entry(finding.position).or_default().insert(change, seen);
    }
}
