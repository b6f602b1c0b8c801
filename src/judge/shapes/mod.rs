//! What a change probably is, from its form and its attribute's schema. The same form is also what a
//! person's edit looks like, so a shape says how to tell, and is never noise unless Terraform says so.

mod owner;
mod part;

use part::Part;

use super::assessment::Assessment;
use super::changed_node::ChangedNode;
use super::releases;
use super::wording::Kind;
use crate::equiv::{Check, Equivalence};
use crate::facts::Shape;
use crate::limits;
use crate::model::{Difference, Evidence, Note, Origin, Sides, Step, Value};

/// Where the parts of a value have several shapes, the first of these names the whole.
const TELLING_FIRST: [Kind; 11] = [
    Kind::DeletedLine,
    Kind::FilledIn,
    Kind::Unset,
    Kind::ForeignEntry,
    Kind::NewlySet,
    Kind::Resolved,
    Kind::Timestamp,
    Kind::Respelled,
    Kind::Reordered,
    Kind::Zero,
    Kind::Invisible,
];

/// The shape of a change, and what the provider's facts add to it.
pub fn of(changed: &ChangedNode<'_, '_>, change: &Assessment<'_>) -> (Option<Kind>, Vec<Evidence>) {
    let kind = by_form(changed, change);
    let is_outside = kind.is_none() && change.overlap.origin().involves_outside();
    if changed.is_drift() || is_outside || changed.is_read_only() {
        return (kind, Vec::new());
    }
    let release = releases::find(changed, change, kind);
    let is_removal = matches!(kind, Some(Kind::Unset | Kind::DeletedLine | Kind::ForeignEntry));
    let may_have_drifted = change.overlap.origin() != Origin::Configuration;
    let owner = (is_removal && may_have_drifted).then(|| owner::of(changed)).flatten();
    let blamed = release.as_ref().and_then(releases::blame);
    let kind = match kind {
        Some(Kind::NotImported) => kind,
        _ if owner.is_some() => Some(Kind::SeparateResource),
        _ => blamed.or(kind).or(release.is_some().then_some(Kind::FixedByRelease)),
    };
    (kind, owner.map(Evidence::AlsoManagedBy).into_iter().chain(release).collect())
}

/// No guess is offered that the change's origin contradicts.
fn by_form(changed: &ChangedNode<'_, '_>, change: &Assessment<'_>) -> Option<Kind> {
    let whole = Part::of(changed, &[], &change.sides);
    let kind = anywhere(changed, &whole);
    if changed.is_read_only() && kind != Some(Kind::SensitivityOnly) {
        return match kind {
            _ if change.sides.after.has_unknown() => Some(Kind::Recomputed),
            Some(Kind::Zero | Kind::Respelled | Kind::Reordered | Kind::Timestamp) => kind,
            _ if changed.is_drift() => Some(Kind::ReadOnlyDrift),
            _ => Some(Kind::ReadOnly),
        };
    }
    if changed.is_drift() {
        return kind;
    }
    let Sides { before, after } = &change.sides;
    let is_imported = changed.scope.resource.imported.is_some();
    let is_scalar = after.as_str().is_some_and(|text| !text.is_empty());
    match (kind, change.overlap.origin()) {
        (Some(Kind::Unknown | Kind::Withheld) | None, Origin::Outside | Origin::Both) => None,
        _ if is_imported && before.is_empty() && !after.has_unknown() => Some(Kind::NotImported),
        (Some(Kind::Unknown), _) if !change.differences.is_empty() => {
            let is_open =
                |part: &Difference| Part::of(changed, &part.path.0, &part.sides).awaits_input();
            let awaits_input = change.differences.iter().any(is_open);
            if awaits_input { kind } else { of_parts(changed, &change.differences) }
        }
        (Some(Kind::Withheld), _) if before.is_empty() => Some(Kind::SecretNotReturned),
        // Even a `false` replaces the resource if the state has no value to compare it with.
        (Some(Kind::Zero), _) if changed.forces && before.is_unset() && is_scalar => {
            Some(Kind::NewlyForcing)
        }
        (Some(kind), _) => Some(kind),
        (None, origin) => {
            let kind = whole.undoing().or_else(|| of_parts(changed, &change.differences))?;
            let needs_drift = kind == Kind::SteppingBack
                || kind == Kind::ForeignEntry && !whole.is_reserved_key();
            match kind {
                _ if needs_drift && origin == Origin::Configuration => None,
                Kind::NewlySet if changed.forces => Some(Kind::NewlyForcing),
                _ => Some(kind),
            }
        }
    }
}

/// The shapes that mean the same in a plan and in drift.
fn anywhere(changed: &ChangedNode<'_, '_>, whole: &Part<'_>) -> Option<Kind> {
    let Sides { before, after } = whole.sides;
    let is_list = matches!(before, Value::List(_)) && !after.is_empty();
    let is_set = whole.fact.is_some_and(|fact| fact.shape == Shape::Set && !fact.is_unsettled);
    let kind = match () {
        () if changed.node.note == Some(Note::SensitivityOnly) => Kind::SensitivityOnly,
        () if whole.hidden().is_some() => return whole.hidden(),
        () if before == after && !before.is_whole() => Kind::Withheld,
        // Text prints neither a null nor an empty string in a block that comes or goes.
        () if before == after && changed.swaps_blocks() => Kind::Zero,
        () if before == after && changed.node.note != Some(Note::WhitespaceOnly) => Kind::Invisible,
        // A set has no order, so its items must differ in something that is not shown.
        () if is_list && changed.is_reordering() => {
            if is_set {
                Kind::Invisible
            } else {
                Kind::Reordered
            }
        }
        () => {
            let is_zero = || Equivalence::of(&[Check::DeepSet, Check::Zero]).holds(whole.sides);
            return whole.same_meaning().or_else(|| (is_list && is_zero()).then_some(Kind::Zero));
        }
    };
    Some(kind)
}

/// The shape of a document or of blocks in which every difference has one. A block of a set is
/// exchanged whole for one attribute that differs, and all that the provider computes goes with it.
fn of_parts(changed: &ChangedNode<'_, '_>, differences: &[Difference]) -> Option<Kind> {
    let parts = differences.iter().map(|part| Part::of(changed, &part.path.0, &part.sides));
    let kind_of = |part: Part<'_>| match part.last {
        Some(Step::Key(key)) if key == "(order)" => Some(Kind::Reordered),
        // A whole item that is added is someone's edit.
        Some(Step::Index(_)) if part.sides.before.is_unset() => None,
        _ if part.sides.after.has_unknown() || part.is_read_only => Some(Kind::Invisible),
        Some(Step::Index(_)) if part.sides.after.is_unset() => Some(Kind::ForeignEntry),
        _ => part.hidden().or_else(|| part.same_meaning()).or_else(|| part.undoing()),
    };
    let kinds = parts.map(kind_of).collect::<Option<Vec<_>>>()?;
    // One field that goes while another comes is a rename.
    let is_edit = kinds.contains(&Kind::NewlySet)
        && kinds.iter().any(|kind| matches!(kind, Kind::DeletedLine | Kind::ForeignEntry));
    if is_edit || kinds.len() >= limits::DIFFERENCES {
        return None;
    }
    let ranks = kinds.iter().map(|kind| TELLING_FIRST.iter().position(|other| other == kind));
    Some(TELLING_FIRST[ranks.min()??])
}

#[cfg(test)]
mod tests;
