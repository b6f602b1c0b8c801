//! Which findings of one plan go together: a cascade under its root, the same change in one row.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};

use crate::model::{Action, Address, Analysis, Finding, Path, Section, Sides, Text, Verdict};

/// How many resources must share a change before they are one row.
const ALIKE: usize = 5;

/// One row, with what is under it. Indices are into the plan's resources.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A resource, and the changes that it causes.
    One(usize, Vec<Entry>),
    /// The same change on many resources: the first in the plan, and those that are listed.
    Alike(usize, Vec<usize>),
}

/// How the findings of one plan are related. Unlike the entries, it does not depend on a filter.
pub struct Kinship {
    /// For each finding, the first one with the same change.
    first_alike: Vec<usize>,
    /// For each finding, the root cause that it is listed under.
    root: Vec<Option<usize>>,
}

/// What two findings must share to be the same change.
#[derive(PartialEq, Eq, Hash)]
struct Signature<'a> {
    kind: (Section, Option<Action>, Verdict, bool),
    root: Option<usize>,
    changes: Vec<(&'a Path, &'a Sides)>,
    /// Without a change of their own, only instances of one resource are alike.
    resource: Option<Cow<'a, str>>,
}

impl Kinship {
    /// Relates the findings of a plan.
    pub fn new(plan: &Analysis) -> Self {
        let root = roots(plan);
        let mut firsts = HashMap::with_capacity(plan.resources.len() / 2);
        let first_alike = plan.resources.iter().enumerate().map(|(index, finding)| {
            let signature = signature(finding, root[index]);
            signature.map_or(index, |signature| *firsts.entry(signature).or_insert(index))
        });
        Self { first_alike: first_alike.collect(), root }
    }

    /// The first finding with the same change as this one.
    pub fn first_alike(&self, index: usize) -> usize {
        self.first_alike[index]
    }

    /// The root cause that this finding is listed under.
    pub fn root(&self, index: usize) -> Option<usize> {
        self.root[index]
    }

    /// The rows for `shown`, worst first. A change whose root is not shown stands alone.
    pub fn entries(&self, plan: &Analysis, shown: &[usize]) -> Vec<Entry> {
        let mut is_shown = vec![false; plan.resources.len()];
        shown.iter().for_each(|&index| is_shown[index] = true);
        let (mut top, mut followers) = (Vec::new(), HashMap::<usize, Vec<usize>>::new());
        for &index in shown {
            match self.root[index].filter(|&root| is_shown[root]) {
                Some(root) => followers.entry(root).or_default().push(index),
                None => top.push(index),
            }
        }
        let (roots, alone): (Vec<_>, Vec<_>) = top.iter().partition(|i| followers.contains_key(i));
        let cascade = |root| Entry::One(root, sorted(plan, self.fold_alike(&followers[&root])));
        sorted(plan, roots.into_iter().map(cascade).chain(self.fold_alike(&alone)).collect())
    }

    fn fold_alike(&self, findings: &[usize]) -> Vec<Entry> {
        let mut sizes = HashMap::<usize, usize>::with_capacity(findings.len());
        findings.iter().for_each(|&index| *sizes.entry(self.first_alike[index]).or_default() += 1);
        let (mut entries, mut groups) = (Vec::new(), HashMap::new());
        for &index in findings {
            let first = self.first_alike[index];
            if sizes[&first] < ALIKE {
                entries.push(Entry::One(index, Vec::new()));
                continue;
            }
            let at = *groups.entry(first).or_insert(entries.len());
            match entries.get_mut(at) {
                Some(Entry::Alike(_, members)) => members.push(index),
                _ => entries.push(Entry::Alike(first, vec![index])),
            }
        }
        entries
    }
}

impl Entry {
    /// The finding that speaks for it.
    pub fn lead(&self) -> usize {
        match self {
            Self::One(index, _) => *index,
            Self::Alike(_, members) => members[0],
        }
    }

    /// How many findings it holds.
    pub fn size(&self) -> usize {
        match self {
            Self::One(_, under) => 1 + under.iter().map(Self::size).sum::<usize>(),
            Self::Alike(_, members) => members.len(),
        }
    }

    /// The worst verdict in it.
    pub fn worst(&self, plan: &Analysis) -> Verdict {
        let own = plan.resources[self.lead()].verdict;
        let Self::One(_, under) = self else { return own };
        under.iter().map(|entry| entry.worst(plan)).fold(own, Verdict::max)
    }
}

/// Worst first; then what has a change of its own, what destroys, and what takes most with it.
fn sorted(plan: &Analysis, mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_cached_key(|entry| {
        let lead = &plan.resources[entry.lead()];
        let destroys = matches!(lead.action, Some(Action::Delete | Action::Replace));
        Reverse((entry.worst(plan), lead.own_change, destroys, entry.size()))
    });
    entries
}

/// The address by which a cascade would name this finding. Drift and deposed objects have none.
pub fn planned_address(finding: &Finding) -> Option<&Text> {
    finding
        .address
        .as_ref()
        .filter(|_| finding.section == Section::Plan && finding.deposed.is_none())
}

fn roots(plan: &Analysis) -> Vec<Option<usize>> {
    let mut by_address = HashMap::with_capacity(plan.resources.len());
    for (index, finding) in plan.resources.iter().enumerate() {
        if let Some(address) = planned_address(finding).filter(|_| finding.caused_by.is_empty()) {
            by_address.entry(address).or_insert(index);
        }
    }
    let root = |finding: &Finding| {
        let causes = finding.caused_by.iter().filter(|_| finding.section == Section::Plan);
        causes.filter_map(|address| by_address.get(address).copied()).next()
    };
    plan.resources.iter().map(root).collect()
}

/// Hidden values may differ, and so may what was not read, so neither is like anything else.
fn signature(finding: &Finding, root: Option<usize>) -> Option<Signature<'_>> {
    let own = finding.own_changes().iter();
    let changes: Vec<_> = own.map(|change| (&change.path, &change.sides)).collect();
    let hidden = changes.iter().any(|(_, sides)| sides.has_sensitive());
    if hidden || finding.damage.is_some() {
        return None;
    }
    let resource = match changes[..] {
        [] => Some(Address::parse(finding.address.as_deref()?)?.unkeyed()),
        _ => None,
    };
    let kind = (finding.section, finding.action, finding.verdict, finding.own_change);
    Some(Signature { kind, root, changes, resource })
}
