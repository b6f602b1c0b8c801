//! Finds the objects that a plan destroys only because their address changed, and the `moved`
//! blocks that keep them.

mod blocks;
mod names;
mod pairing;
mod shifts;
mod values;

use crate::model::{Action, MoveSet, Network, Plan, Rename};

/// The renames of one plan.
pub struct Renames {
    /// For each resource, the pair that it is a half of.
    pub pairs: Vec<Option<Rename>>,
    pub moves: Vec<MoveSet>,
}

/// `ends` has the two vertices of each edge.
pub fn find(plan: &Plan, network: &Network, ends: &[(usize, usize)]) -> Renames {
    let mut found = Renames { pairs: vec![None; plan.resources.len()], moves: Vec::new() };
    let pairs = pairing::pair(plan, network, ends);
    let sure = Vec::from_iter(pairs.iter().filter(|pair| pair.is_sure).map(|p| (p.old, p.new)));
    let sets = blocks::cover(plan, network, &sure, &mut found.moves);
    for (&(old, new), set) in sure.iter().zip(sets) {
        found.record(plan, old, new, Some(set));
    }
    for question in pairs.iter().filter(|pair| !pair.is_sure) {
        found.record(plan, question.old, question.new, None);
    }
    for (pairs, set) in shifts::find(plan, &found.pairs) {
        let at = Some(found.moves.len());
        found.moves.push(set);
        pairs.into_iter().for_each(|(old, new)| found.record(plan, old, new, at));
    }
    found
}

impl Renames {
    /// In a shift an instance both gives and takes. It keeps the pair in which its own object moves.
    fn record(&mut self, plan: &Plan, old: usize, new: usize, moves: Option<usize>) {
        let [was, is] = [old, new].map(|at| &plan.resources[at]);
        let is_exchange = (was.action, is.action) == (Some(Action::Delete), Some(Action::Create));
        let differs = if is_exchange { names::differing(was, is) } else { Vec::new() };
        let rename = Rename {
            from: was.label().into(),
            to: is.label().into(),
            is_still_replaced: differs.iter().any(|name| names::is_fixed_at_creation(is, name)),
            differs,
            moves,
        };
        self.pairs[new].get_or_insert_with(|| rename.clone());
        self.pairs[old] = Some(rename);
    }
}
