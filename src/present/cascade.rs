//! A root cause and what follows from it, in one sentence.

use super::noun::noun;
use crate::model::{Action, Analysis, Cascade, Change, Verdict, count};

/// "`cidr_block` replaces the VPC, and 19 more changes follow".
pub fn summary(plan: &Analysis, cascade: &Cascade) -> String {
    let (root, followers) = (&plan.resources[cascade.position], cascade.followers);
    let noun = root.kind.as_deref().filter(|_| cascade.is_only_of_type).and_then(noun);
    let subject = noun.unwrap_or_else(|| format!("`{}`", root.label()));
    let leading = root.own_changes().iter().find(|change| match root.action {
        Some(Action::Replace) => change.forces_replacement,
        _ => change.verdict != Verdict::Noise,
    });
    let start = match (root.action, leading.map(Change::attribute)) {
        (Some(Action::Replace), Some(name)) => format!("`{name}` replaces {subject}"),
        (Some(Action::Update), Some(name)) => format!("`{name}` changes in {subject}"),
        _ if root.is_recreated => {
            format!("Applying recreates {subject}, which was deleted outside Terraform")
        }
        (action, _) => match subject.strip_prefix("the ") {
            Some(noun) => format!("The {noun} {}", happens(action)),
            None => format!("{subject} {}", happens(action)),
        },
    };
    let verb = if followers == 1 { "follows" } else { "follow" };
    format!("{start}, and {} {verb}", count(followers, "more change"))
}

/// What happens to a resource that others follow from, as the rest of a sentence.
pub fn happens(action: Option<Action>) -> &'static str {
    match action {
        Some(Action::Create) => "is created",
        Some(Action::Replace) => "is replaced",
        Some(Action::Read) => "is read only during apply",
        _ => "changes",
    }
}
