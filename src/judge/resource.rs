//! Assesses one resource: its changes, and its verdict from those and from its action.

use std::cmp::Reverse;

use super::assessment::{Assessed, Assessment};
use super::changed_node::Setting;
use super::context::Context;
use super::origin::{Counterpart, Departure};
use super::ownership::Owners;
use super::{followers, placement, walk};
use crate::limits;
use crate::model::{Action, Confidence, Resource, Section, Side, Verdict};
use crate::rules::{Block, Index, Rule, Scope, Selection};

/// `twin` is the same object in the other section of the plan.
pub fn assess<'a, 'r: 'a>(
    position: usize,
    resource: &'a Resource,
    twin: Option<&Resource>,
    owners: &Owners<'_>,
    index: &mut Index<'r>,
    context: &Context<'a>,
) -> Assessed<'a> {
    let rules = &*index.select(&resource.kind);
    let rule = resource_rule(resource, rules, context);
    let destroying = rule.map_or(Verdict::Danger, |rule| rule.verdict.max(Verdict::Review));
    let replaces = resource.action == Some(Action::Replace)
        || resource.action.is_none()
            && resource.body.iter().any(|node| node.any(&|n| n.forces_replacement));

    let is_drift = resource.section == Section::Drift;
    let sides = if is_drift { [Side::Before, Side::After] } else { [Side::After, Side::Before] };
    let twin = twin.filter(|twin| matches!(twin.action, Some(Action::Update | Action::Replace)));
    let values = twin.map(|twin| sides.map(|side| twin.side(side)));
    let change = values.as_ref().map(|[live, other]| Departure { live, other });
    let counterpart = Counterpart::new(change, is_drift || context.shows_all_drift());

    let own_place = placement::of(resource, context.facts);
    let claims = owners.of(resource);
    let setting = Setting {
        resource,
        ownership: &|path, has_drifted| claims.at(path, has_drifted),
        place: own_place.as_ref(),
        replaces,
        destroying,
        rules,
        context,
    };
    let only_follows =
        followers::can_wait(resource, context.secrets) && !walk::meets_rule(&setting, counterpart);
    let changes = if only_follows { Vec::new() } else { walk::changes(&setting, counterpart) };
    let lacks_type = resource.kind.is_none() && position < limits::PLACED_FRAGMENTS;
    let inferred = lacks_type.then(|| placement::infer_type(&setting, &changes, index));
    let (place, mut changes) = inferred.flatten().unwrap_or((own_place, changes));
    changes.sort_by_key(|change| {
        (change.follower, !change.forces_replacement, Reverse(change.verdict))
    });
    Assessed {
        verdict: verdict(resource, &changes, rule, destroying),
        resource,
        place,
        rule,
        changes,
        only_follows,
    }
}

fn resource_rule<'r>(
    resource: &Resource,
    rules: &Selection<'r>,
    context: &Context<'_>,
) -> Option<&'r Rule> {
    resource.kind.as_ref()?;
    let scope = Scope {
        resource,
        path: &[],
        names: &[],
        accounts: &context.accounts,
        block: &Block::new(&resource.body, None),
    };
    rules.for_resource().find(|rule| {
        let mut confidence = Confidence::Known;
        // A guess may raise a verdict, but not lower one.
        rule.admits(resource)
            && rule.fits_surroundings(&scope, &mut confidence, &mut Vec::new())
            && (confidence == Confidence::Known || rule.verdict == Verdict::Danger)
    })
}

fn verdict(
    resource: &Resource,
    changes: &[Assessment<'_>],
    rule: Option<&Rule>,
    destroying: Verdict,
) -> Verdict {
    let worst = changes.iter().map(|change| change.verdict).max();
    let by_action = match resource.action {
        Some(Action::Delete | Action::Replace) => destroying,
        Some(Action::Create | Action::Import | Action::Forget) => Verdict::Review,
        Some(Action::Move | Action::Read) => Verdict::Noise,
        Some(Action::Update) | None => worst.unwrap_or(Verdict::Review),
    };
    let is_in_doubt = resource.damage.is_some() || resource.deferred || resource.imported.is_some();
    let floor = if is_in_doubt { Verdict::Review } else { Verdict::Noise };
    [Some(floor), worst, rule.map(|rule| rule.verdict)]
        .into_iter()
        .flatten()
        .fold(by_action, Verdict::max)
}
