//! A remedy in words.

use std::borrow::Cow;

use super::snippet;
use crate::model::{Audience, Caveat, Edit, Finding, Remedy};

/// Its title, with whom it is for.
pub fn title(remedy: &Remedy) -> String {
    match (&remedy.module, remedy.audience) {
        (Some(module), _) => format!("{} (for users of {module})", remedy.title),
        (None, Audience::Resource) if remedy.edit.is_some() => {
            format!("{} (in your own resource)", remedy.title)
        }
        (None, _) => remedy.title.to_string(),
    }
}

/// What it costs or hides, and what else must be known to follow it.
pub fn detail(remedy: &Remedy) -> Option<String> {
    let (grave, others): (Vec<_>, Vec<_>) =
        remedy.caveats.iter().partition(|&it| *it == Caveat::ApplyingReplaces);
    let own = remedy.detail.as_deref().map(Cow::from);
    let sentences = grave.into_iter().map(caveat).chain(own).chain(others.into_iter().map(caveat));
    let sentences = Vec::from_iter(sentences);
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// HCL, or shell for a command.
pub fn snippet(remedy: &Remedy) -> Option<String> {
    remedy.edit.as_ref().and_then(snippet::of)
}

/// One `lifecycle` block for all of a resource's changes, unless it would only repeat one remedy.
pub fn merged_lifecycle(finding: &Finding) -> Option<String> {
    let has_several = |edit: &&Edit| matches!(edit, Edit::Ignore { paths, .. } if paths.len() > 1);
    let mut remedies = finding.own_changes().iter().flat_map(|change| &change.remedies);
    let merged = finding.lifecycle.as_ref().filter(has_several)?;
    if remedies.any(|remedy| remedy.edit.as_ref() == Some(merged)) {
        None
    } else {
        snippet::of(merged)
    }
}

fn caveat(caveat: &Caveat) -> Cow<'_, str> {
    const OLD_IGNORE: &str =
        "Terraform 0.12 and 0.13 accept a key that the configuration lacks, and do nothing with it";
    match caveat {
        Caveat::ValueNotShown => {
            "The plan does not show all of the value; `terraform state show` has the live one.".into()
        }
        Caveat::NotLive => {
            "The live resource does not have it, so leave it out of the configuration.".into()
        }
        Caveat::ParentsUnknown => "The paste does not show the top of the resource, so add any \
            parent blocks that are missing."
            .into(),
        Caveat::PositionUnsure => "Check the block's position: a text plan does not count the \
            unchanged blocks that it hides, and a set can only be ignored whole."
            .into(),
        Caveat::ApplyingReplaces => {
            "Applying destroys this resource and creates a new one.".into()
        }
        Caveat::ComesWithReplacement => "This change may only come with the replacement: mend \
            what forces that first, and plan again."
            .into(),
        Caveat::NewerSyntax => "Terraform 0.11 needs references written as \"${…}\", and has no \
            dynamic blocks and no null."
            .into(),
        Caveat::HidesBlock(block) => format!("This hides every change inside `{block}`.").into(),
        Caveat::HidesMap => format!(
            "{OLD_IGNORE}, so this ignores the whole map, and hides changes to its other keys."
        )
        .into(),
        Caveat::KeyNeedsTerraform014 => {
            format!("{OLD_IGNORE}: there, ignore the whole map.").into()
        }
        Caveat::ProviderInUse(used) => format!("This plan was made with {used}.").into(),
        Caveat::OneOf(all) => format!("The snippet is for one of these {all} changes: do the same for each.").into(),
        Caveat::NewMajor => "That is another major version, so read its upgrade guide first.".into(),
        Caveat::OnlyIfOlderThan(version) => format!(
            "The provider's version is not known here: this only helps if it is older than {version}."
        )
        .into(),
        Caveat::InsideModule(source) => format!(
            "This resource is inside {source}, so this takes an input of that module or a fork of it."
        )
        .into(),
    }
}
