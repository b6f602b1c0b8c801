//! Turns remedies into a patch of the configuration. Nothing here touches the disk.
//!
//! `mend` and `adopt` decide what should change, `instances` whether the other instances of a block agree,
//! `assign` and `ignore` where it is written, and `edits` writes it. `docs/fix.md` has the rules.

mod adopt;
mod align;
mod assign;
mod blocks;
mod diff;
mod edits;
mod ignore;
mod instances;
mod mend;
mod moves;
mod obstacle;
mod patch;
mod reconcile;
mod render;
mod splice;
#[cfg(test)]
mod tests;
mod wish;

use std::sync::Arc;

pub use diff::FileChange;
pub use moves::FILE as MOVES_FILE;
pub use patch::{Note, Patch};

use crate::config::Configuration;
use crate::facts::Facts;
use crate::model::{Analysis, Plan, Status, Versions};
use crate::parse::{self, Input};
use crate::{RuleSet, judge, rules};
use assign::Assigner;
use edits::Edits;
use instances::Instances;
use wish::Wish;

/// What to change. By default, that is known noise.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The resources whose outside changes are to be written into the configuration.
    pub adopt: Vec<String>,
    /// Whether to write the `moved` blocks for renamed objects, and nothing else.
    pub moves: bool,
}

/// The patch for the one plan in `input`, or why there is none.
///
/// `given` is the configuration as it is now. A saved plan needs none, since it holds its own. If
/// it has both, they must agree.
pub fn patch(
    input: &Input<'_>,
    given: Option<Arc<Configuration>>,
    rules: &RuleSet,
    versions: &Versions,
    request: &Request,
) -> Result<Patch, String> {
    let mut reading =
        parse::read(input, given.clone(), &rules.facts).map_err(|limit| limit.to_string())?;
    let plan = &match (reading.plans.pop(), reading.problem) {
        (Some(plan), _) if reading.plans.is_empty() => Arc::new(plan),
        (_, Some(problem)) => return Err(problem),
        _ => {
            return Err(
                "This input holds several plans. Give one, with its own configuration.".into()
            );
        }
    };
    if plan.status > Status::Partial {
        return Err("This plan failed or is not whole, so a patch could miss what matters. Run \
            `terraform plan -out tfplan` again, and give that file."
            .into());
    }
    let configuration = reading.configuration.unwrap_or_default();
    let analysis = judge::plan(plan, Some(&configuration), &mut rules::Index::new(rules), versions);
    let mut patch = if request.moves {
        moves::patch(&analysis, &configuration)
    } else {
        Case { plan, analysis: &analysis, configuration: &configuration, facts: &rules.facts }
            .patch(request)?
    };
    patch.hide(&reading.secrets);
    if let Some(now) = given.filter(|given| !Arc::ptr_eq(given, &configuration)) {
        patch.compare(&configuration, &now)?;
    }
    Ok(patch)
}

/// Whether a placeholder stands in it for a secret, such as a key of a map or of an instance.
fn is_masked(text: &str) -> bool {
    text.contains("(sensitive value")
}

/// All that is known about one plan.
#[derive(Clone, Copy)]
struct Case<'a> {
    plan: &'a Plan,
    analysis: &'a Analysis,
    configuration: &'a Configuration,
    facts: &'a Facts,
}

impl<'a> Case<'a> {
    fn patch(self, request: &Request) -> Result<Patch, String> {
        if self.configuration.is_empty() {
            return Err("There is no configuration to change. Give the folder of the root module, or a saved plan.".into());
        }
        let mut patch = Patch::default();
        patch.warnings.extend(self.configuration.problems.iter().map(ToString::to_string));
        patch.warnings.extend(moves::hint(self.analysis));
        let mut wishes = adopt::wishes(self, &request.adopt, &mut patch)?;
        mend::add_wishes(self, &mut wishes, &mut patch);

        let mut instances = Instances::new(self, &wishes);
        let mut edits = Edits::default();
        for wish in &wishes {
            let (note, is_made) = match self.grant(wish, &mut instances) {
                // The configuration has it already.
                Ok((_, changes)) if changes.is_empty() => continue,
                Ok((note, changes)) => match edits.add(changes) {
                    Ok(()) => (note, true),
                    Err(obstacle) => (wish.refused(&obstacle), false),
                },
                Err(obstacle) => (wish.refused(&obstacle), false),
            };
            // An edit that is left to do by hand is as dangerous as one that is made.
            patch.warnings.extend(wish.warning.clone());
            if is_made {
                patch.made.push(note);
            } else {
                patch.left.push(note);
            }
        }
        patch.files = edits.apply()?;
        Ok(patch)
    }

    /// The value is set if that is safe, and otherwise the change is ignored.
    fn grant(
        self,
        wish: &Wish<'a>,
        instances: &mut Instances<'a>,
    ) -> Result<(Note, Vec<edits::Edit<'a>>), obstacle::Obstacle> {
        let texts =
            [wish.change.path.to_string(), wish.value.map(ToString::to_string).unwrap_or_default()];
        if texts.iter().any(|text| is_masked(text)) {
            return Err(obstacle::Obstacle::NotShown);
        }
        let set = wish.value.map(|value| Assigner::new(self, wish, instances)?.assign(value));
        match (set, wish.ignore) {
            (Some(Ok(edits)), _) => Ok((wish.set(&edits), edits)),
            (set, Some(remedy)) => match ignore::edits(self, wish, remedy, instances) {
                Ok(edits) => Ok((wish.ignored(&edits, remedy), edits)),
                Err(obstacle) => Err(set.and_then(Result::err).unwrap_or(obstacle)),
            },
            (Some(Err(obstacle)), None) => Err(obstacle),
            (None, None) => Err(obstacle::Obstacle::NoEdit),
        }
    }
}
