//! Accept files, which let an intended change pass `--fail-on`. `docs/ci.md` has the format.

mod format_1;
mod print;
mod write;

use foldhash::HashMap;
use serde::Deserialize;
use toml::Spanned;

use super::Report;
use crate::model::{
    Action, Analysis, Finding, PackError, Section, Text, Verdict, read_toml, unwrap_pasted_toml,
};
use print::{Print, Seen};
pub use write::{accept_file, merged};

/// The findings that a team has chosen to let pass.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AcceptFile {
    format: Spanned<Version>,
    #[serde(default)]
    accept: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u64")]
enum Version {
    One,
    Two,
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(number: u64) -> Result<Self, String> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(format!(
                "this driftlens reads formats 1 and 2, not {number}: take a newer release"
            )),
        }
    }
}

/// One accepted finding. All that a reviewer reads in it is checked, but for the reason.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    address: Text,
    unit: Option<Text>,
    #[serde(default)]
    section: Section,
    action: Option<Action>,
    /// The worst verdict that it lets pass.
    verdict: Option<Verdict>,
    reason: Spanned<Text>,
    fingerprint: Spanned<String>,
    /// An entry without it is of format 1, even in a file of format 2.
    seen: Option<Seen>,
}

/// How an entry relates to a finding with its fingerprint, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Edited,
    OtherValues,
    Worse,
    Covers,
}

impl Entry {
    fn fit(&self, plan: &Analysis, finding: &Finding, print: &Print) -> Fit {
        let stated = (&self.unit, self.section, self.action);
        match &self.seen {
            _ if self.address != finding.label() => Fit::Edited,
            None if stated != (&None, Section::Plan, None) || self.verdict.is_some() => Fit::Edited,
            None => Fit::Covers,
            Some(_) if stated != (&plan.unit, finding.section, finding.action) => Fit::Edited,
            Some(seen) if !seen.agrees_with(&print.seen) => Fit::OtherValues,
            Some(_) if self.verdict < Some(finding.verdict) => Fit::Worse,
            Some(_) => Fit::Covers,
        }
    }

    /// Why it accepts nothing, given its best fit.
    fn complaint(&self, fit: Option<Fit>) -> Option<String> {
        let why = match fit {
            Some(Fit::Covers) => return None,
            Some(Fit::Worse) => "the change now has a worse verdict than the one accepted",
            Some(Fit::OtherValues) => "other values of the resource are not as they were",
            Some(Fit::Edited) => "its address, unit, section or action was edited",
            None => "",
        };
        let colon = if why.is_empty() { "" } else { ": " };
        let address = &self.address;
        Some(format!("the accept entry for {address} matches no change in this plan{colon}{why}"))
    }
}

/// A finding, and an entry with its fingerprint.
struct Match<'r> {
    /// The index of the plan in its report.
    plan: usize,
    finding: &'r Finding,
    /// The index of the entry in its file.
    entry: usize,
    fit: Fit,
}

impl AcceptFile {
    /// Reads a file in which every entry has a reason.
    pub fn parse(text: &str) -> Result<Self, PackError> {
        let text = &*unwrap_pasted_toml(text);
        let file: Self = read_toml(text)?;
        match file.accept.iter().find(|entry| entry.reason.get_ref().trim().is_empty()) {
            Some(entry) => Err(PackError::at(
                text,
                entry.reason.span().start,
                "every entry needs a reason".into(),
            )),
            None => Ok(file),
        }
    }

    /// Marks the findings that it covers, and returns what the user should know about its entries.
    pub fn apply(&self, report: &mut Report) -> Vec<String> {
        let mut best = vec![None; self.accept.len()];
        let mut covered = Vec::new();
        for Match { plan, finding, entry, fit } in self.matches(&report.plans) {
            best[entry] = best[entry].max(Some(fit));
            covered.extend((fit == Fit::Covers).then_some((plan, finding.position, entry)));
        }
        report.mark(|plans| {
            for (plan, position, entry) in covered {
                let Analysis { marks, resources, .. } = &mut plans[plan];
                marks.accept(&resources[position], self.accept[entry].reason.get_ref().clone());
            }
        });
        let entries = self.accept.iter().zip(best);
        let mut notes = Vec::from_iter(entries.filter_map(|(entry, fit)| entry.complaint(fit)));
        if self.accept.iter().any(|entry| entry.seen.is_none()) {
            notes.push(
                "the accept file has entries of format 1, which can also pass a similar change. To \
                 renew them and keep their reasons, run this once with --write-accept on that file"
                    .into(),
            );
        }
        notes
    }

    fn matches<'r>(&self, plans: &'r [Analysis]) -> Vec<Match<'r>> {
        let mut entries: HashMap<(bool, Text), Vec<usize>> = HashMap::default();
        for (at, entry) in self.accept.iter().enumerate() {
            let key = (entry.seen.is_none(), entry.fingerprint.get_ref().into());
            entries.entry(key).or_default().push(at);
        }
        let has_format_1 = entries.keys().any(|(is_format_1, _)| *is_format_1);
        let mut matches = Vec::new();
        for (at, plan) in plans.iter().enumerate() {
            // What a damaged paste left out was never seen, so it was never accepted.
            for finding in plan.resources.iter().filter(|finding| finding.damage.is_none()) {
                let print = Print::of(plan, finding);
                let old = (has_format_1 && finding.section == Section::Plan)
                    .then(|| format_1::fingerprint(plan, finding));
                let old = old.and_then(|old| entries.get(&(true, old.as_str().into())));
                let new = entries.get(&(false, print.fingerprint.as_str().into()));
                for &entry in old.into_iter().chain(new).flatten() {
                    let fit = self.accept[entry].fit(plan, finding, &print);
                    matches.push(Match { plan: at, finding, entry, fit });
                }
            }
        }
        matches
    }
}
