//! The history file, format 1: which findings earlier runs had, and since when.
//!
//! It holds addresses, attribute names and digests. No digest covers a sensitive value.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::model::{
    Action, Analysis, Cause, Change, Digest, Finding, Gone, Identity, Recurrence, Section, Seen,
    Status, Text, Verdict, shorten,
};

const FORMAT: u32 = 1;

/// What earlier runs found.
#[derive(Default)]
pub struct History {
    entries: BTreeMap<Key, Dates>,
}

#[derive(Serialize, Deserialize)]
struct File {
    driftlens_history: u32,
    findings: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    dates: Dates,
}

/// One change, or what happens to a resource as a whole.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Key {
    unit: Option<Text>,
    address: Text,
    section: Section,
    /// The attribute, or the action.
    what: Text,
    digest: String,
}

/// As `2031-05-17`, in UTC.
#[derive(Clone, Serialize, Deserialize)]
struct Dates {
    since: Text,
    /// The first run that no longer had it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gone: Option<Text>,
}

impl History {
    /// Reads a history file, or says why it cannot be used.
    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            driftlens_history: u32,
        }
        let damaged = |error| format!("it is damaged, or is not a history file ({error})");
        match serde_json::from_str::<Head>(text).map_err(damaged)?.driftlens_history {
            FORMAT => {}
            other => {
                return Err(format!(
                    "it has format {other}, from a later release of driftlens than this one, which reads format {FORMAT}"
                ));
            }
        }
        let file: File = serde_json::from_str(text).map_err(damaged)?;
        Ok(Self { entries: file.findings.into_iter().map(|e| (e.key, e.dates)).collect() })
    }

    /// The text of the file.
    pub fn text(&self) -> String {
        let entry = |(key, dates): (&Key, &Dates)| Entry { key: key.clone(), dates: dates.clone() };
        let file =
            File { driftlens_history: FORMAT, findings: self.entries.iter().map(entry).collect() };
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    /// Forgets what went before `date`. If it comes back, it is new again.
    pub fn forget_gone_before(&mut self, date: &str) {
        self.entries
            .retain(|_, dates| dates.gone.as_ref().is_none_or(|gone| gone.as_str() >= date));
    }

    /// Marks `plans` with what the history knows, and adds this run to it.
    pub fn record(&mut self, plans: &mut [Analysis], today: &Text) {
        let mut present = BTreeMap::new();
        for plan in plans.iter_mut() {
            for finding in plan.resources.clone().iter().filter(|f| f.verdict > Verdict::Noise) {
                for (change, key) in keys(plan, finding) {
                    let (state, since) = match self.entries.get(&key) {
                        None => (Recurrence::New, today),
                        Some(Dates { gone: Some(_), .. }) => (Recurrence::CameBack, today),
                        Some(Dates { since, .. }) => (Recurrence::Still, since),
                    };
                    let cannot_tell = state == Recurrence::Still && has_secret(finding, change);
                    let seen = Seen { state, since: since.clone(), cannot_tell };
                    plan.marks.set_seen(finding, change, seen);
                    present.insert(key, Dates { since: since.clone(), gone: None });
                }
            }
        }
        // Only a whole plan shows that something is gone. A unit that did not run keeps its entries.
        let spoiled = plans.iter().filter(|plan| plan.status != Status::Complete);
        let spoiled = HashSet::from_iter(spoiled.map(|plan| plan.unit.clone()));
        let whole = plans.iter_mut().filter(|plan| !spoiled.contains(&plan.unit));
        let mut whole = BTreeMap::from_iter(whole.map(|plan| (plan.unit.clone(), plan)));
        let places = HashSet::from_iter(present.keys().map(Key::place));
        for (key, dates) in &mut self.entries {
            let is_missing = dates.gone.is_none() && !present.contains_key(key);
            // Text lists only the outside changes that Terraform thinks relevant.
            let would_show =
                |plan: &Analysis| key.section == Section::Plan || plan.format.has_states();
            if let Some(plan) =
                whole.get_mut(&key.unit).filter(|plan| is_missing && would_show(plan))
            {
                dates.gone = Some(today.clone());
                // A value that changed again is told as new, and not as gone too.
                if !places.contains(&key.place()) {
                    let Key { address, section, what, .. } = key.clone();
                    plan.marks.gone.push(Gone {
                        address,
                        section,
                        what,
                        since: dates.since.clone(),
                    });
                }
            }
        }
        self.entries.append(&mut present);
    }
}

impl Key {
    fn place(&self) -> (&Option<Text>, &Text, Section, &Text) {
        (&self.unit, &self.address, self.section, &self.what)
    }
}

/// Whether the change at this index, or with `None` any change, has a sensitive value.
fn has_secret(finding: &Finding, change: Option<usize>) -> bool {
    let changes = change.map_or(&finding.changes[..], |at| &finding.changes[at..=at]);
    let is_whole = matches!(finding.action, Some(Action::Create | Action::Delete));
    let mut compared = changes.iter().filter(|change| is_whole || !change.follower);
    compared.any(|change| change.sides.has_sensitive())
}

/// The entries of a finding, each with the index of its change unless it is for the whole.
fn keys(plan: &Analysis, finding: &Finding) -> Vec<(Option<usize>, Key)> {
    let identity = Identity::of(plan, finding);
    let action = finding.action.map_or("change", Action::as_str);
    let key = |what: &str, values: Option<Digest>| {
        let values = values.map(|digest| digest.to_string()).unwrap_or_default();
        let deposed = finding.deposed.as_deref().unwrap_or_default();
        Key {
            unit: plan.unit.clone(),
            address: finding.label().into(),
            section: finding.section,
            what: shorten(what, 200).into(),
            digest: Digest::of([action, deposed, &values]).to_string(),
        }
    };
    let is_whole = matches!(finding.action, Some(Action::Create | Action::Delete));
    let own = finding.own_changes().iter().enumerate().filter(|_| !is_whole);
    let mut keys =
        Vec::from_iter(own.filter(|(_, c)| c.verdict > Verdict::Noise).map(|(at, change)| {
            // A value that moves by itself is another in every run, and the same problem in each.
            let values = identity.change(at).filter(|_| change.cause != Cause::Volatile);
            (Some(at), key(&Vec::from_iter(change.path.names()).join("."), values))
        }));
    if keys.is_empty() || finding.action != Some(Action::Update) {
        keys.push((None, key(action, is_whole.then(|| identity.exact()))));
    }
    if finding.verdict == Verdict::Danger && finding.section == Section::Plan {
        let around = circumstances(finding, &identity).to_string();
        for (change, key) in &mut keys {
            if change.is_none_or(|at| finding.changes[at].verdict == Verdict::Danger) {
                key.digest = Digest::of([&key.digest, &around]).to_string();
            }
        }
    }
    keys
}

/// What tells a danger from the same change to another object, on another port or in another order.
fn circumstances(finding: &Finding, identity: &Identity) -> Digest {
    let is_steady = |change: &Change| change.cause != Cause::Volatile;
    let steady = finding.weighty_changes().filter(|(_, change)| is_steady(change));
    let changes = Digest::of_set(steady.filter_map(|(at, _)| identity.change(at)));
    let object = finding.backdrop.get().object.filter(|_| finding.changes.iter().all(is_steady));
    let id = Digest::of(finding.object.as_deref());
    Digest::of([id, finding.manner(), changes].into_iter().chain(object))
}
