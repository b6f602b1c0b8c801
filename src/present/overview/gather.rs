//! Sorts the changes of every resource into lines.

use std::borrow::Cow;
use std::cell::LazyCell;

use foldhash::HashMap;

use super::{Group, Line, Topic};
use crate::model::{
    Action, Address, Adjacency, Analysis, Change, Fate, Finding, Network, Origin, ReasonKind,
    Section, Sides, Standing, Text, Value, Verdict,
};
use crate::present::grouping::planned_address;

/// Attributes in which a provider repeats a map together with its own defaults, and that map.
const REPEATS: [(&str, &str); 4] = [
    ("tags_all", "tags"),
    ("effective_labels", "labels"),
    ("terraform_labels", "labels"),
    ("effective_annotations", "annotations"),
];

/// What the resources on one line share, besides its group, its verdict and their marks.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Change {
        names: Vec<&'a str>,
        sides: &'a Sides,
        stored: Option<&'a Value>,
        forces: bool,
    },
    /// With the address, without keys, of the first of the resources that belong together.
    Resource(Option<Action>, Cow<'a, str>),
    /// Secrets that look alike may differ, and a line must not tell that two are equal.
    Secret(&'a str, Vec<&'a str>),
    Rename,
    Root(&'a Text),
    Noise,
}

#[derive(Default)]
struct Gatherer<'a> {
    lines: Vec<Line<'a>>,
    index: HashMap<(Group, Verdict, Key<'a>, Standing<'a>), usize>,
}

pub fn lines(plans: &[Analysis]) -> Vec<Line<'_>> {
    let mut gatherer = Gatherer::default();
    gatherer.index.reserve(plans.iter().map(|plan| plan.resources.len()).sum::<usize>() / 2);
    for plan in plans {
        let network = LazyCell::new(|| Network::new(&plan.resources));
        let leaders = leaders(plan);
        for finding in plan.resources.iter() {
            let member = (plan, finding);
            match finding.section {
                _ if finding.verdict == Verdict::Noise => gatherer.noise(member),
                Section::Plan => {
                    gatherer.planned(member, &plan.resources[leaders[finding.position]])
                }
                Section::Drift => {
                    let twin = network.twin(finding.position).map(|twin| &plan.resources[twin]);
                    gatherer.drift(member, twin);
                }
            }
        }
    }
    gatherer.lines
}

type Member<'a> = (&'a Analysis, &'a Finding);

impl<'a> Gatherer<'a> {
    fn planned(&mut self, member @ (_, finding): Member<'a>, leader: &'a Finding) {
        let only_follows = finding.caused_by.first().filter(|_| !finding.own_change);
        let is_replaced = finding.action == Some(Action::Replace);
        let own = finding.own_changes().iter();
        let is_told = |change: &&Change| match change.verdict {
            Verdict::Noise => false,
            _ if change.is_revert() => true,
            _ if change.origin == Origin::Upstream && !finding.caused_by.is_empty() => false,
            _ if change.forces_replacement => true,
            Verdict::Danger => true,
            // What the API had filled in goes with the old object.
            Verdict::Review => {
                only_follows.is_none() && !(is_replaced && change.sides.after.is_empty())
            }
        };
        let is_in_place = !matches!(finding.action, Some(Action::Create | Action::Delete));
        let told = Vec::from_iter(own.clone().filter(is_told).filter(|_| is_in_place));
        let is_explained = told.iter().any(|change| change.verdict == finding.verdict)
            && (!is_replaced || told.iter().any(|change| change.forces_replacement));
        let follows =
            own.clone().any(|c| c.origin == Origin::Upstream && c.verdict > Verdict::Noise);
        match (only_follows.or(finding.caused_by.first().filter(|_| follows)), &finding.rename) {
            _ if is_explained => {}
            (_, Some(_)) if finding.action == Some(Action::Create) => {}
            (_, Some(_)) if finding.action == Some(Action::Delete) => {
                self.add(member, Group::Edit, finding.verdict, Key::Rename, Topic::Rename);
            }
            (Some(root), _) => {
                self.add(
                    member,
                    Group::Follows,
                    finding.verdict,
                    Key::Root(root),
                    Topic::Root(root),
                );
            }
            (None, _) => self.resource(member, group_of(finding), leader),
        }
        for change in told {
            let groups: &[Group] = match change.origin {
                _ if change.owner().is_some() => &[Group::Conflict],
                Origin::Both => &[Group::Edit, Group::Revert],
                Origin::Outside => &[Group::Revert],
                Origin::Configuration => &[Group::Edit],
                Origin::Upstream | Origin::Unknown => &[Group::Unknown],
            };
            groups.iter().for_each(|&group| self.change(member, group, change));
        }
        if own.clone().any(|change| change.verdict == Verdict::Noise) {
            self.noise(member);
        }
    }

    /// What the plan section already tells as a revert is not told again.
    fn drift(&mut self, member @ (_, finding): Member<'a>, twin: Option<&Finding>) {
        let is_told = twin.is_some_and(|twin| twin.is_revert() || twin.rival.is_some());
        let group = |fate: Option<Fate>| match fate {
            Some(Fate::Undone) | None if is_told => None,
            Some(Fate::Undone) => Some(Group::Overwritten),
            _ => Some(Group::Stays),
        };
        let real = finding.own_changes().iter().filter(|change| change.verdict > Verdict::Noise);
        if real.clone().next().is_none() {
            group(finding.fate).into_iter().for_each(|group| self.resource(member, group, finding));
        }
        // A create that failed half way stored too little, and refreshing fills in the rest.
        let is_tainted = twin.is_some_and(|twin| twin.has_reason(ReasonKind::Tainted));
        for change in real.filter(|change| !(is_tainted && change.sides.before.is_unset())) {
            group(change.fate).into_iter().for_each(|group| self.change(member, group, change));
        }
    }

    fn noise(&mut self, member: Member<'a>) {
        self.add(member, Group::Noise, Verdict::Noise, Key::Noise, Topic::Noise);
    }

    fn resource(&mut self, member @ (_, finding): Member<'a>, group: Group, leader: &'a Finding) {
        let address = leader.address.as_deref().and_then(Address::parse);
        let name = address.map_or_else(|| leader.label().into(), |address| address.unkeyed());
        let key = Key::Resource(finding.action, name);
        self.add(member, group, finding.verdict, key, Topic::Resource(finding.action));
    }

    fn change(&mut self, member: Member<'a>, group: Group, change: &'a Change) {
        let mut names = Vec::from_iter(change.path.names());
        if let Some(&(_, map)) = REPEATS.iter().find(|(repeat, _)| *repeat == change.attribute()) {
            names[0] = map;
        }
        let (stored, forces) = (change.stored.as_deref(), change.forces_replacement);
        let key = match change.sides.has_sensitive() {
            true => Key::Secret(member.1.label(), names),
            false => Key::Change { names, sides: &change.sides, stored, forces },
        };
        self.add(member, group, change.verdict, key, Topic::Change(change));
    }

    fn add(
        &mut self,
        member: Member<'a>,
        group: Group,
        verdict: Verdict,
        key: Key<'a>,
        topic: Topic<'a>,
    ) {
        let (_, finding) = member;
        let rank = if matches!(topic, Topic::Root(_)) { Verdict::Review } else { verdict };
        let standing = topic.standing(group, member);
        let at = *self.index.entry((group, rank, key, standing)).or_insert(self.lines.len());
        let Some(line) = self.lines.get_mut(at) else {
            return self.lines.push(Line { group, verdict, topic, members: vec![member] });
        };
        line.verdict = line.verdict.max(verdict);
        if !line.members.last().is_some_and(|(_, last)| std::ptr::eq(*last, finding)) {
            line.members.push(member);
        }
    }
}

fn group_of(finding: &Finding) -> Group {
    match finding.origin {
        _ if finding.rival.is_some() => Group::Conflict,
        _ if finding.is_recreated => Group::Revert,
        Origin::Configuration => Group::Edit,
        _ => Group::Unknown,
    }
}

/// For each finding, the first of the new resources that it is linked with. A new subnet and its
/// route table association are one edit.
fn leaders(plan: &Analysis) -> Vec<usize> {
    let is_new = |finding: &&Finding| {
        finding.action == Some(Action::Create)
            && finding.verdict < Verdict::Danger
            && !finding.is_recreated
    };
    let named = plan.resources.iter().rev().filter(is_new);
    let named =
        HashMap::from_iter(named.filter_map(|it| Some((planned_address(it)?, it.position))));
    let new = |address: &Text| named.get(address).copied();
    let pairs =
        Vec::from_iter(plan.edges.iter().filter_map(|e| Some((new(&e.from)?, new(&e.to)?))));
    let both_ways = pairs.iter().flat_map(|&(from, to)| [(from, to), (to, from)]);
    let linked = Adjacency::new(plan.resources.len(), both_ways);
    let mut leaders = vec![None; plan.resources.len()];
    for first in 0..leaders.len() {
        if *leaders[first].get_or_insert(first) == first {
            linked.walk([first], |next| leaders[next].replace(first).is_none());
        }
    }
    leaders.into_iter().flatten().collect()
}
