//! An analysis as objects and the dependencies between them.

use foldhash::{HashMap, HashMapExt};

use super::both::Both;
use super::object::{Object, Role};
use crate::model::{Action, Address, Adjacency, Analysis, Edge, Finding, Network, Side, Text};

pub struct Topology<'a> {
    pub analysis: &'a Analysis,
    pub objects: Vec<Object<'a>>,
    pub causes: Causes,
    /// The dependant and what it needs, for each of the analysis's edges.
    ends: Vec<(usize, usize)>,
}

/// Which object changes because of which. It outlives the analysis, so that a selection is quick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Causes {
    objects: usize,
    /// The object of each finding.
    object_of: Vec<usize>,
    /// Each follower with an object that it follows.
    pub pairs: Vec<(usize, usize)>,
    /// Each half of a rename that is not drawn as one object, with its other half.
    pub halves: Vec<(usize, usize)>,
}

impl Causes {
    /// The objects of some findings. An index out of range, as from a stale request, is passed over.
    pub fn objects_of(&self, findings: &[usize]) -> Vec<usize> {
        findings.iter().filter_map(|&at| self.object_of.get(at).copied()).collect()
    }

    pub fn object(&self, finding: &Finding) -> usize {
        self.object_of[finding.position]
    }

    /// For each object: whether it is in `start` or on a path from there back to a root cause.
    pub fn upstream(&self, start: &[usize]) -> Vec<bool> {
        Adjacency::new(self.objects, self.pairs.iter().copied()).reachable(start)
    }

    /// For each object: whether it is in `start` or follows from it.
    pub fn downstream(&self, start: &[usize]) -> Vec<bool> {
        let reversed = self.pairs.iter().map(|&(follower, cause)| (cause, follower));
        Adjacency::new(self.objects, reversed).reachable(start)
    }
}

impl<'a> Topology<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut network = Network::new(&analysis.resources);
        let (mut objects, mut of_vertex) = listed(&network, &analysis.resources);
        let mut end = |address: &'a Text| {
            let vertex = network.add(address);
            if vertex == of_vertex.len() {
                of_vertex.push(objects.len());
                objects.push(Object::at(Both::same(address)));
            }
            of_vertex[vertex]
        };
        let ends = Vec::from_iter(analysis.edges.iter().map(|e| (end(&e.from), end(&e.to))));
        let causal = analysis.edges.iter().zip(&ends).filter(|(edge, _)| edge.causal);
        let object_at = |address: &Text| Some(of_vertex[network.find(address)?]);
        let renames = analysis.resources.iter().filter_map(|finding| finding.rename.as_ref());
        let halves =
            renames.filter_map(|rename| object_at(&rename.from).zip(object_at(&rename.to)));
        let causes = Causes {
            halves: halves
                .filter(|(old, new)| old != new)
                .flat_map(|(a, b)| [(a, b), (b, a)])
                .collect(),
            objects: objects.len(),
            object_of: network.of_finding.iter().map(|&vertex| of_vertex[vertex]).collect(),
            pairs: causal.map(|(_, &ends)| ends).collect(),
        };
        assign_roles(&mut objects, &causes, analysis);
        follow_renamed_modules(&mut objects);
        Self { analysis, objects, causes, ends }
    }

    /// Each edge with its dependant and what that needs.
    pub fn edges(&self) -> impl Iterator<Item = (&'a Edge, usize, usize)> {
        self.analysis.edges.iter().zip(&self.ends).map(|(edge, &(from, to))| (edge, from, to))
    }

    /// The objects with these indices.
    pub fn all<'t>(&'t self, at: &'t [usize]) -> impl Iterator<Item = &'t Object<'a>> + Clone {
        at.iter().map(|&at| &self.objects[at])
    }
}

/// The objects that the plan lists, and the object of each vertex.
fn listed<'a>(network: &Network, findings: &'a [Finding]) -> (Vec<Object<'a>>, Vec<usize>) {
    let finding = |at: Option<usize>| at.map(|at| &findings[at]);
    let vertices = &network.vertices;
    let mut old_halves = vec![None; vertices.len()];
    let mut is_absorbed = vec![false; vertices.len()];
    for (old, vertex) in vertices.iter().enumerate().filter(|(_, vertex)| vertex.addressed) {
        let deleted = finding(vertex.change).filter(|f| f.action == Some(Action::Delete));
        // A pairing in doubt must not make a delete look like half of something milder.
        let rename = deleted.and_then(|f| f.rename.as_ref()).filter(|r| r.moves.is_some());
        let new = rename.and_then(|rename| network.find(&rename.to)).filter(|&new| {
            finding(vertices[new].change).is_some_and(|f| f.action == Some(Action::Create))
                && vertices[new].drift.is_none()
                && old_halves[new].is_none()
        });
        if let Some(new) = new {
            (old_halves[new], is_absorbed[old]) = (Some(old), true);
        }
    }
    let (mut objects, mut of_vertex) =
        (Vec::with_capacity(vertices.len()), vec![0; vertices.len()]);
    for (at, vertex) in vertices.iter().enumerate().filter(|&(at, _)| !is_absorbed[at]) {
        let old = old_halves[at].unwrap_or(at);
        (of_vertex[at], of_vertex[old]) = (objects.len(), objects.len());
        let (change, drift) = (finding(vertex.change), finding(vertices[old].drift));
        let old_half = finding(vertices[old].change).filter(|_| old != at);
        let after = change.or(drift).map_or("", Finding::label);
        let mut former = old_half.into_iter().chain(change).chain(drift);
        let before = former.find_map(|f| f.moved_from.as_deref()).or(old_half.map(Finding::label));
        let object = Object::at(Both { before: before.unwrap_or(after), after });
        objects.push(Object { change, old_half, drift, is_unique: vertex.addressed, ..object });
    }
    (objects, of_vertex)
}

fn assign_roles(objects: &mut [Object], causes: &Causes, analysis: &Analysis) {
    for &(_, cause) in &causes.pairs {
        // Nothing hidden is needed to explain a create.
        let is_new = objects[cause].change.is_some_and(|f| f.action == Some(Action::Create));
        objects[cause].role = if is_new { Role::Alone } else { Role::FirstShown };
    }
    for &(follower, _) in &causes.pairs {
        let has_own = objects[follower].change.is_some_and(|change| change.own_change);
        objects[follower].role = if has_own { Role::FollowerWithOwnChange } else { Role::Follower };
    }
    for cascade in &analysis.cascades {
        objects[causes.object(&analysis.resources[cascade.position])].role = Role::Root;
    }
}

/// Where all that a module keeps goes to one other module, so does what it only gains or loses.
/// Otherwise a new resource in a renamed module would get a second frame of the same name.
fn follow_renamed_modules<'a>(objects: &mut [Object<'a>]) {
    if !objects.iter().any(Object::is_readdressed) {
        return;
    }
    let mut pairs: HashMap<(bool, &str), Option<Both<Address<'a>>>> = HashMap::new();
    let key = |home: Both<Address<'a>>, side| (side == Side::After, home.on(side).module);
    for home in objects.iter().filter(|object| object.has_two_sides()).filter_map(|o| o.home) {
        for side in [Side::Before, Side::After] {
            let pair = pairs.entry(key(home, side)).or_insert(Some(home));
            *pair = pair.filter(|pair| pair.map(|a| a.module) == home.map(|a| a.module));
        }
    }
    for object in objects.iter_mut().filter(|object| !object.has_two_sides()) {
        let goes = matches!(object.action(), None | Some(Action::Delete | Action::Forget));
        let side = if goes { Side::Before } else { Side::After };
        let own = object.home.filter(|home| !home.after.module.is_empty());
        object.home = own.and_then(|home| *pairs.get(&key(home, side))?).or(object.home);
    }
}
