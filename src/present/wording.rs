//! The words for the model's values.

use crate::model::{
    Action, Cause, Confidence, Damage, Fate, Finding, Format, Origin, Recurrence, Section,
    Standing, Status,
};

/// A cause, as a label.
pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::ServerDefault => "server default",
        Cause::Equivalent => "equivalent",
        Cause::ManagedElsewhere => "managed elsewhere",
        Cause::NotReadBack => "not read back",
        Cause::ProviderUpgrade => "provider upgrade",
        Cause::UnknownUpstream => "value known after apply",
        Cause::Volatile => "new on every run",
        Cause::OutOfBand => "changed outside",
        Cause::Unexplained => "ordinary change",
    }
}

/// How a cause is known, as a label.
pub fn confidence(confidence: Confidence) -> &'static str {
    match confidence {
        Confidence::Likely => "likely",
        Confidence::Known => "a known cause",
        Confidence::Proven => "proven by the values",
    }
}

/// Whose change it is, as a label.
pub fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::Configuration => "edit",
        Origin::Outside => "undoes an outside change",
        Origin::Both => "edit, and undoes an outside change",
        Origin::Upstream => "follows another change",
        Origin::Unknown => "origin unknown",
    }
}

/// What applying does to an outside change, as a label.
pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Undone => "applying undoes it",
        Fate::PartlyUndone => "applying undoes part of it",
        Fate::Stays => "applying keeps it",
    }
}

/// What a team's own files say about a change, as labels.
pub fn standing(standing: &Standing<'_>) -> Vec<String> {
    let labels = [
        standing.new.map(|is_new| if is_new { "new" } else { "in the baseline too" }.into()),
        standing.seen.map(|seen| match seen.state {
            Recurrence::New => "new in this run".into(),
            Recurrence::CameBack => "came back".into(),
            Recurrence::Still if seen.cannot_tell => {
                format!("since {}, but cannot tell if the sensitive value is the same", seen.since)
            }
            Recurrence::Still => format!("since {}", seen.since),
        }),
        standing.accepted.map(|reason| format!("accepted: {reason}")),
    ];
    labels.into_iter().flatten().collect()
}

/// What happens to a resource, in a word.
pub fn action(finding: &Finding) -> &'static str {
    match (finding.section, finding.action) {
        (Section::Drift, Some(Action::Delete)) => "gone",
        (Section::Drift, _) => "drift",
        (Section::Plan, action) => action.map_or("change", Action::as_str),
    }
}

/// The form that a plan was read from.
pub fn format(format: Format) -> &'static str {
    match format {
        Format::Text => "text plan",
        Format::Flatmap => "Terraform 0.11 text",
        Format::Json => "JSON plan",
        Format::Saved => "saved plan",
        Format::Stream => "JSON stream",
    }
}

/// What to say first about a plan that cannot be taken as whole.
pub fn status(status: Status) -> Option<&'static str> {
    match status {
        Status::Complete | Status::Fragment => None,
        Status::Partial => Some("This plan is partial: Terraform left changes out."),
        Status::Incomplete => {
            Some("This plan was not read whole, so it may do more than is shown.")
        }
        Status::Failed => Some("This run failed, so the plan may lack changes."),
    }
}

/// What is wrong with the paste of a resource.
pub fn damage(damage: Damage) -> &'static str {
    match damage {
        Damage::CutOff => "Its lines are cut off, so it may change more than is shown.",
        Damage::Elided => "Some of its lines were left out, so it may change more than is shown.",
        Damage::Unread => "Some of its lines were not understood. Check them in the input.",
    }
}

/// Whom a remedy for the users of a published module is for.
pub fn module(module: &str) -> String {
    format!("module {module}")
}
