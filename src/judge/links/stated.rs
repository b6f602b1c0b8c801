//! From the dependencies that a JSON plan states between resources to links between instances.

use std::cell::LazyCell;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::link::{Link, action};
use crate::judge::assessment::{Assessed, Assessment};
use crate::limits;
use crate::model::Network;
use crate::model::{Action, Address, Dependency, EdgeSource, Plan, Text};

/// The stated links merged with the inferred ones, sorted by their ends and then by source, and
/// whether none was left out.
pub fn links<'p>(
    plan: &'p Plan,
    assessed: &[Assessed<'_>],
    network: &Network,
    inferred: Vec<Link<'p>>,
) -> (Vec<Link<'p>>, bool) {
    if plan.dependencies.is_empty() {
        return (inferred, true);
    }
    let groups = Groups::new(&plan.dependencies, assessed, network);
    let pairs = plan.dependencies.iter().filter_map(|dependency| {
        Some((dependency, groups.find(&dependency.from)?, groups.find(&dependency.to)?))
    });
    let pairs = Vec::from_iter(pairs);
    let mut demand = vec![0; groups.members.len()];
    pairs.iter().for_each(|&(_, from, to)| demand[to] += groups.members[from].len());

    let mut expansion = Expansion::new(&groups, assessed, network, &inferred);
    let mut budget = limits::LINKS_PER_RESOURCE * network.vertices.len() + 2 * pairs.len();
    let mut whole = true;
    for (dependency, from, to) in pairs {
        // Many instances that need many others share a linear number of links between them.
        let fan = limits::FAN + groups.members[to].len().div_ceil(demand[to]);
        let start = expansion.links.len();
        for &dependant in &groups.members[from] {
            expansion.expand(dependency, dependant, to, fan);
        }
        let spent = groups.members[from].len().max(expansion.links.len() - start);
        let Some(left) = budget.checked_sub(spent) else {
            whole = false;
            break;
        };
        budget = left;
    }
    whole &= !expansion.thinned;
    (merge(expansion.links, &inferred, assessed, network), whole)
}

/// Values say on which side a stated link holds. By themselves they add only what a change rests
/// on, which the plan can miss when a reference goes through a local.
fn merge<'p>(
    mut links: Vec<Link<'p>>,
    inferred: &[Link<'p>],
    assessed: &[Assessed<'_>],
    network: &Network,
) -> Vec<Link<'p>> {
    let stated = HashSet::from_iter(links.iter().map(Link::ends));
    for dependant in inferred.chunk_by(|a, b| a.from == b.from) {
        let changes = network.vertices[dependant[0].from].change.map(|at| &assessed[at].changes);
        let real = changes.into_iter().flatten().filter(|change| !change.follower);
        let changed = LazyCell::new(|| HashSet::from_iter(real.map(Assessment::attribute)));
        let needed = |link: &Link| link.attribute.is_some_and(|name| changed.contains(name));
        links.extend(dependant.iter().filter(|link| stated.contains(&link.ends()) || needed(link)));
    }
    links.sort_by_key(|link| (link.ends(), link.source));
    let mut merged = Vec::with_capacity(links.len());
    for pair in links.chunk_by(|a, b| a.ends() == b.ends()) {
        let configured = pair[0].source == EdgeSource::Config;
        let values = &pair[pair.partition_point(|link| link.source != EdgeSource::Value)..];
        let before = values.is_empty() || values.iter().any(|link| link.before);
        let after = values.is_empty() || values.iter().any(|link| link.after) || configured;
        // The state repeats what the configuration says, and says less.
        let kept = pair.iter().filter(|link| !(configured && link.source == EdgeSource::State));
        merged.extend(kept.map(|link| Link { before, after, ..*link }));
    }
    merged
}

/// The instances that each end of a dependency stands for, those that are made anew first.
struct Groups {
    numbers: HashMap<Text, usize>,
    members: Vec<Vec<usize>>,
}

impl Groups {
    fn new(dependencies: &[Dependency], assessed: &[Assessed<'_>], network: &Network) -> Self {
        let ends = dependencies.iter().flat_map(|d| [d.from.as_str(), d.to.as_str()]);
        let is_module =
            |end: &&str| end.as_bytes().rsplit(|&byte| byte == b'.').nth(1) == Some(b"module");
        let special = HashSet::from_iter(ends.filter(|end| end.ends_with(']') || is_module(end)));
        let mut groups =
            Self { numbers: HashMap::with_capacity(assessed.len()), members: Vec::new() };
        let mut vertices =
            Vec::from_iter((0..network.vertices.len()).filter(|&v| network.vertices[v].addressed));
        vertices.sort_by_cached_key(|&vertex| urgency(vertex, assessed, network));
        for at in vertices {
            let vertex = &network.vertices[at];
            let keyed = vertex.label.contains('[').then(|| Address::parse(&vertex.label)).flatten();
            let unkeyed = keyed.map_or_else(|| vertex.label.clone(), |a| a.unkeyed().into());
            if !special.is_empty() {
                let instance =
                    keyed.filter(|a| !a.key.is_empty()).map(|a| format!("{unkeyed}{}", a.key));
                let modules = unkeyed.match_indices('.').map(|(end, _)| &unkeyed[..end]);
                let names = modules.filter(|_| vertex.change.is_some()).chain(instance.as_deref());
                names
                    .filter(|name| special.contains(name))
                    .for_each(|name| groups.add(name.into(), at));
            }
            groups.add(unkeyed, at);
        }
        groups
    }

    fn add(&mut self, name: Text, vertex: usize) {
        let number = *self.numbers.entry(name).or_insert(self.members.len());
        match self.members.get_mut(number) {
            Some(members) => members.push(vertex),
            None => self.members.push(vec![vertex]),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }
}

/// How likely a vertex is to change what depends on it: 0 for most, 2 for not at all.
fn urgency(vertex: usize, assessed: &[Assessed<'_>], network: &Network) -> u8 {
    match action(vertex, assessed, network) {
        Some(Action::Replace | Action::Create | Action::Read) => 0,
        Some(_) => 1,
        None => 2,
    }
}

/// The instances of one group by the module instance that they share with a dependant.
#[derive(Default)]
struct Candidates<'n> {
    all: HashSet<usize>,
    by_module: HashMap<&'n str, Vec<usize>>,
    by_key: HashMap<(&'n str, String), usize>,
}

struct Expansion<'n, 'p> {
    groups: &'n Groups,
    assessed: &'n [Assessed<'n>],
    network: &'n Network,
    inferred: &'n [Link<'p>],
    /// Where each vertex's inferred links are.
    inferred_at: Vec<Range<usize>>,
    /// By group and by how many modules deep the dependant shares its path.
    candidates: HashMap<(usize, usize), Candidates<'n>>,
    links: Vec<Link<'p>>,
    thinned: bool,
}

impl<'n, 'p> Expansion<'n, 'p> {
    fn new(
        groups: &'n Groups,
        assessed: &'n [Assessed<'n>],
        network: &'n Network,
        inferred: &'n [Link<'p>],
    ) -> Self {
        let mut inferred_at = vec![0..0; network.vertices.len()];
        let mut start = 0;
        for links in inferred.chunk_by(|a, b| a.from == b.from) {
            inferred_at[links[0].from] = start..start + links.len().min(limits::REFERENCES);
            start += links.len();
        }
        let (candidates, links) = (HashMap::new(), Vec::new());
        Self { groups, assessed, network, inferred, inferred_at, candidates, links, thinned: false }
    }

    fn expand(&mut self, dependency: &'p Dependency, from: usize, group: usize, fan: usize) {
        let vertices = &self.network.vertices;
        let link = |&to: &usize| Link {
            from,
            to,
            source: if dependency.from_state { EdgeSource::State } else { EdgeSource::Config },
            attribute: dependency.attribute.as_deref(),
            before: true,
            after: true,
            causal: false,
        };
        let listed = |vertex: usize| vertices[vertex].findings().next().is_some();
        let wanted = |link: &Link| link.to != from && (listed(from) || listed(link.to));
        match self.groups.members[group].as_slice() {
            [only] if !vertices[*only].label.contains('[') => {
                self.links.extend(Some(link(only)).filter(wanted));
            }
            _ => {
                let meant = self.meant(dependency, from, group, fan);
                self.links.extend(meant.iter().map(link).filter(wanted));
            }
        }
    }

    /// The instances that the dependant's values name; else the one with its own key; else all.
    fn meant(
        &mut self,
        dependency: &Dependency,
        from: usize,
        group: usize,
        fan: usize,
    ) -> Vec<usize> {
        let (assessed, network) = (self.assessed, self.network);
        let depth = shared_modules(&dependency.from, &dependency.to);
        let candidates = self.candidates.entry((group, depth)).or_insert_with(|| {
            let mut candidates = Candidates::default();
            for &member in &self.groups.members[group] {
                let (module, keys) = split(&network.vertices[member].label, depth);
                candidates.all.insert(member);
                candidates.by_module.entry(module).or_default().push(member);
                candidates.by_key.entry((module, keys)).or_insert(member);
            }
            candidates
        });
        let (module, keys) = split(&network.vertices[from].label, depth);
        let Some(all) = candidates.by_module.get(module) else { return Vec::new() };
        let held = self.inferred[self.inferred_at[from].clone()].iter().map(|link| link.to);
        let mut meant = Vec::from_iter(held.filter(|to| candidates.all.contains(to)));
        if meant.is_empty() && !keys.is_empty() {
            meant.extend(candidates.by_key.get(&(module, keys)));
        }
        // An unknown value does not come from instances that stay, if others are made anew.
        let remade = |&vertex: &usize| urgency(vertex, assessed, network) == 0;
        if meant.is_empty() {
            self.thinned |= all.len() > fan;
            meant.extend(all.iter().take(fan));
        } else if !meant.iter().any(remade) && awaits(dependency, from, assessed, network) {
            meant.extend(all.iter().take(fan).take_while(|vertex| remade(vertex)));
        }
        meant
    }
}

/// Whether the attribute that holds the reference is unknown in a resource that exists already.
fn awaits(
    dependency: &Dependency,
    from: usize,
    assessed: &[Assessed<'_>],
    network: &Network,
) -> bool {
    let changes = network.vertices[from].change.into_iter().flat_map(|at| &assessed[at].changes);
    changes.take(limits::REFERENCES).any(|change| {
        !change.follower
            && dependency.attribute.as_deref() == Some(change.attribute())
            && change.sides.after.has_unknown()
    })
}

/// How many module calls two addresses without keys have in common.
fn shared_modules(a: &str, b: &str) -> usize {
    let mut steps = a.split('.').zip(b.split('.'));
    let shared = |steps: &mut dyn Iterator<Item = (&str, &str)>| {
        steps.next() == Some(("module", "module")) && steps.next().is_some_and(|(a, b)| a == b)
    };
    std::iter::from_fn(|| shared(&mut steps).then_some(())).count()
}

/// The first `depth` module instances of an address, and the keys that come after them.
fn split(address: &str, depth: usize) -> (&str, String) {
    let Some(parsed) = Address::parse(address) else { return ("", String::new()) };
    let end: usize = parsed.modules().take(depth).map(|call| "module..".len() + call.len()).sum();
    let keys = parsed.modules().skip(depth).filter_map(|call| call.find('[').map(|at| &call[at..]));
    (address.get(..end).unwrap_or_default(), keys.chain([parsed.key]).collect())
}
