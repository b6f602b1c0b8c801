//! Pairs what a plan destroys with what it creates, by the surest evidence first: the objects'
//! names, how their neighbours and their modules were paired, and last their other values.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::{names, values};
use crate::model::{Action, Address, Adjacency, Network, Plan, Section, Side, Text};

/// Each round can settle what depends on the pairs of the one before.
const ROUNDS: usize = 4;

/// A deleted and a created resource, by their indices in the plan.
pub struct Pair {
    pub old: usize,
    pub new: usize,
    /// Whether no other pairing fits, and more than position speaks for this one.
    pub is_sure: bool,
}

struct Candidate<'p> {
    address: Address<'p>,
    is_new: bool,
    identity: Option<Vec<Text>>,
}

/// The old or the new resources that have one key.
#[derive(Clone, Copy, Default)]
enum Members {
    #[default]
    None,
    One(usize),
    Several,
}

struct Pairing<'p> {
    plan: &'p Plan,
    /// The deletes and creates of the types that have both.
    candidates: BTreeMap<usize, Candidate<'p>>,
    partner: HashMap<usize, usize>,
    needs: Adjacency,
    needed_by: Adjacency,
}

/// `ends` has the two vertices of each edge.
pub fn pair(plan: &Plan, network: &Network, ends: &[(usize, usize)]) -> Vec<Pair> {
    let candidates = candidates(plan);
    if candidates.is_empty() {
        return Vec::new();
    }
    let planned = |vertex: usize| network.vertices[vertex].change;
    let links =
        Vec::from_iter(ends.iter().filter_map(|&(from, to)| Some((planned(from)?, planned(to)?))));
    let mut pairing = Pairing {
        needs: Adjacency::new(plan.resources.len(), links.iter().copied()),
        needed_by: Adjacency::new(plan.resources.len(), links.iter().map(|&(from, to)| (to, from))),
        partner: HashMap::default(),
        candidates,
        plan,
    };
    pairing.by_names();
    let mut unsettled = None;
    for _ in 0..ROUNDS {
        let paired = pairing.partner.len();
        pairing.by_modules();
        pairing.by_neighbours();
        let fitting = pairing.by_values();
        if pairing.partner.len() == paired {
            unsettled = Some(fitting);
            break;
        }
    }
    let sure = pairing.sure().map(|(old, new)| Pair { old, new, is_sure: true });
    let open = unsettled
        .unwrap_or_else(|| pairing.fitting())
        .into_iter()
        .map(|(old, new, _)| Pair { old, new, is_sure: false });
    sure.chain(open).collect()
}

fn candidates(plan: &Plan) -> BTreeMap<usize, Candidate<'_>> {
    let all = plan.resources.iter().enumerate().filter_map(|(at, resource)| {
        let is_new = match resource.action? {
            _ if resource.section != Section::Plan || resource.deposed.is_some() => return None,
            Action::Create => true,
            Action::Delete => false,
            _ => return None,
        };
        Some((at, resource, Address::parse(resource.address.as_deref()?)?, is_new))
    });
    let all = Vec::from_iter(all);
    let mut kinds = HashMap::<&str, [bool; 2]>::default();
    for &(_, _, at, is_new) in &all {
        kinds.entry(at.kind).or_default()[usize::from(is_new)] = true;
    }
    let candidates = all.into_iter().filter(|(_, _, address, _)| kinds[address.kind] == [true; 2]);
    BTreeMap::from_iter(candidates.map(|(at, resource, address, is_new)| {
        let identity = names::identity(resource, if is_new { Side::After } else { Side::Before });
        (at, Candidate { address, is_new, identity })
    }))
}

impl<'p> Pairing<'p> {
    fn sure(&self) -> impl Iterator<Item = (usize, usize)> {
        let old = self.candidates.iter().filter(|(_, candidate)| !candidate.is_new);
        old.filter_map(|(&old, _)| Some((old, *self.partner.get(&old)?)))
    }

    fn open(&self) -> impl Iterator<Item = (usize, &Candidate<'p>)> {
        self.candidates
            .iter()
            .filter(|(at, _)| !self.partner.contains_key(at))
            .map(|(&at, c)| (at, c))
    }

    /// Those of `among` that are the only old and the only new one with their key.
    fn unique<'s, K: Eq + Hash>(
        &'s self,
        among: impl Iterator<Item = usize>,
        key: impl Fn(&'s Candidate<'p>) -> Option<K>,
    ) -> Vec<(usize, usize)> {
        let mut groups = HashMap::<_, [Members; 2]>::with_capacity(among.size_hint().0);
        for at in among.filter(|at| !self.partner.contains_key(at)) {
            let Some(candidate) = self.candidates.get(&at) else { continue };
            if let Some(key) = key(candidate) {
                let side = &mut groups.entry((candidate.address.kind, key)).or_default()
                    [usize::from(candidate.is_new)];
                *side = match *side {
                    Members::None => Members::One(at),
                    Members::One(only) if only == at => Members::One(at),
                    _ => Members::Several,
                };
            }
        }
        let mut pairs = Vec::from_iter(groups.into_values().filter_map(|sides| match sides {
            [Members::One(old), Members::One(new)] => Some((old, new)),
            _ => None,
        }));
        pairs.sort_unstable();
        pairs
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.candidates.keys().copied()
    }

    fn join(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (old, new) in pairs {
            self.partner.extend([(old, new), (new, old)]);
        }
    }

    /// A name such as `default` recurs under each parent, so a pair needs its named parents paired too.
    fn by_names(&mut self) {
        let mut pairs = self.unique(self.all(), |candidate| candidate.identity.as_ref());
        let olds = HashSet::from_iter(pairs.iter().map(|&(old, _)| old));
        let is_left_behind = |needed: &usize| {
            self.candidates.get(needed).is_some_and(|it| !it.is_new && it.identity.is_some())
                && !olds.contains(needed)
        };
        pairs.retain(|&(old, _)| !self.needs.of(old).iter().any(is_left_behind));
        self.join(pairs);
    }

    /// Where every pair from one module instance goes to one other, so does the rest of it.
    fn by_modules(&mut self) {
        let mut targets = HashMap::<&str, Option<&str>>::default();
        for (old, new) in self.sure() {
            let [from, to] = [old, new].map(|at| self.candidates[&at].address.module);
            let target = targets.entry(from).or_insert(Some(to));
            *target = target.filter(|&target| target == to && from != to);
        }
        if targets.is_empty() {
            return;
        }
        let pairs = self.unique(self.all(), |Candidate { address, is_new, .. }| {
            let module = if *is_new { address.module } else { (*targets.get(address.module)?)? };
            Some((module, address.local()))
        });
        self.join_unless_named_apart(pairs);
    }

    /// The one old neighbour of a paired object goes with the one new neighbour of its type and name.
    fn by_neighbours(&mut self) {
        let mut settled = Vec::from_iter(self.sure());
        while let Some((old, new)) = settled.pop() {
            for is_upstream in [true, false] {
                let links = if is_upstream { &self.needs } else { &self.needed_by };
                let is_new = |at: &usize| self.candidates.get(at).is_some_and(|it| it.is_new);
                let olds = links.of(old).iter().copied().filter(|at| !is_new(at));
                let around = olds.chain(links.of(new).iter().copied().filter(is_new));
                let pairs = self.unique(around, |candidate| Some(candidate.address.name));
                settled.extend(self.join_unless_named_apart(pairs));
            }
        }
    }

    /// Returns all the pairs whose values fit, joined or not.
    fn by_values(&mut self) -> Vec<(usize, usize, bool)> {
        // The same name in another module tells apart resources whose values are all alike.
        let namesakes = self.unique(self.all(), |candidate| Some(candidate.address.local()));
        let namesakes = Vec::from_iter(
            namesakes.into_iter().filter(|pair| self.fits(pair) && self.is_free(pair)),
        );
        self.join_unless_named_apart(namesakes);
        let fitting = self.fitting();
        let alone = fitting.iter().copied().filter(|&(_, _, is_doubtful)| !is_doubtful);
        let pairs =
            Vec::from_iter(alone.map(|(old, new, _)| (old, new)).filter(|pair| self.is_free(pair)));
        self.join_unless_named_apart(pairs);
        fitting
    }

    fn fits(&self, &(old, new): &(usize, usize)) -> bool {
        values::fits(self.plan, old, new)
    }

    /// The open pairs whose values fit, each with whether it is in doubt.
    fn fitting(&self) -> Vec<(usize, usize, bool)> {
        let mut kinds = BTreeMap::<&str, [Vec<usize>; 2]>::new();
        for (at, candidate) in self.open() {
            kinds.entry(candidate.address.kind).or_default()[usize::from(candidate.is_new)]
                .push(at);
        }
        let each = kinds.into_values();
        each.flat_map(|[old, new]| values::matches(self.plan, old.into_iter(), new.into_iter()))
            .collect()
    }

    /// Whether the old one belongs to nothing that is destroyed for good. Otherwise values that many
    /// share, such as a bucket's versioning or a password's length, would tie one team's object to
    /// another's.
    fn is_free(&self, &(old, _): &(usize, usize)) -> bool {
        self.needs.of(old).iter().all(|needed| {
            self.plan.resources[*needed].action != Some(Action::Delete)
                || self.partner.contains_key(needed)
        }) && !self.serves_only_what_goes(old)
    }

    /// Whether a named object that needs it is destroyed for good, and none that needs it is kept.
    fn serves_only_what_goes(&self, old: usize) -> bool {
        let users = self.needed_by.of(old);
        let is_named =
            |at| self.candidates.get(at).is_some_and(|it| !it.is_new && it.identity.is_some());
        users.iter().any(is_named) && !users.iter().any(|at| self.partner.contains_key(at))
    }

    /// Two objects with different names are different objects, whatever stands around them.
    fn join_unless_named_apart(&mut self, mut pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
        pairs.retain(|(old, new)| {
            match (&self.candidates[old].identity, &self.candidates[new].identity) {
                // A single part is the tag `Name`, which can change in place.
                (Some(old), Some(new)) => old == new || old.len() == 1 || old[0] != new[0],
                _ => true,
            }
        });
        self.join(pairs.iter().copied());
        pairs
    }
}
