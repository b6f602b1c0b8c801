//! One finding in a review file. Its evidence and remedies are stored in words.

use serde::{Deserialize, Serialize};

use super::change::{StoredChange, StoredRemedy};
use super::value::{StoredPath, is_default};
use crate::model::{
    Action, Backdrop, Cause, Changes, Damage, Digest, Edit, Fate, Finding, Lines, Location, Order,
    Origin, Reason, Rename, Section, Syntax, Text, Verdict,
};

/// A [`Finding`], with its tick and its note.
#[derive(Serialize, Deserialize)]
pub struct StoredFinding {
    #[serde(default, skip_serializing_if = "is_default")]
    address: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default", rename = "type")]
    kind: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reviewed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    object: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    object_digest: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    block_digests: Vec<String>,
    section: Section,
    #[serde(default, skip_serializing_if = "is_default")]
    action: Option<Action>,
    #[serde(default, skip_serializing_if = "is_default")]
    order: Option<Order>,
    verdict: Verdict,
    cause: Cause,
    origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    fate: Option<Fate>,
    #[serde(default, skip_serializing_if = "is_default")]
    recreated: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    rival: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    reasons: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    deposed: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    moved_from: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    imported: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    deferred: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    damage: Option<Damage>,
    #[serde(default, skip_serializing_if = "is_default")]
    lines: Lines,
    #[serde(default, skip_serializing_if = "is_default")]
    location: Option<Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    called_at: Option<Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    rule: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pack: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    explanation: Option<Text>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remedies: Vec<StoredRemedy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lifecycle: Option<StoredLifecycle>,
    #[serde(default, skip_serializing_if = "is_default")]
    caused_by: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    own_change: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rename: Option<StoredRename>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<StoredChange>,
}

#[derive(Serialize, Deserialize)]
struct StoredLifecycle {
    ignore_changes: Vec<StoredPath>,
    /// Whether it is for Terraform 0.11.
    #[serde(default, skip_serializing_if = "is_default")]
    legacy: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredRename {
    from: Text,
    to: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    differs: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    still_replaced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    moves: Option<usize>,
}

impl StoredFinding {
    pub fn new(finding: &Finding, reviewed: bool, note: Option<String>) -> Self {
        let lifecycle = match &finding.lifecycle {
            Some(Edit::Ignore { paths, syntax }) => Some(StoredLifecycle {
                ignore_changes: paths.iter().map(StoredPath::new).collect(),
                legacy: *syntax == Syntax::Legacy,
            }),
            _ => None,
        };
        let rename = |Rename { from, to, differs, is_still_replaced, moves }| StoredRename {
            from,
            to,
            differs,
            still_replaced: is_still_replaced,
            moves,
        };
        Self {
            address: finding.address.clone(),
            kind: finding.kind.clone(),
            reviewed,
            note,
            object: finding.object.clone(),
            object_digest: finding.backdrop.get().object.as_ref().map(Digest::to_string),
            block_digests: finding.backdrop.get().blocks.iter().map(Digest::to_string).collect(),
            section: finding.section,
            action: finding.action,
            order: finding.order,
            verdict: finding.verdict,
            cause: finding.cause,
            origin: finding.origin,
            fate: finding.fate,
            recreated: finding.is_recreated,
            rival: finding.rival.clone(),
            reasons: finding.reasons.iter().map(|reason| reason.words.clone()).collect(),
            deposed: finding.deposed.clone(),
            moved_from: finding.moved_from.clone(),
            imported: finding.imported.clone(),
            deferred: finding.deferred,
            damage: finding.damage,
            lines: finding.lines,
            location: finding.location.clone(),
            called_at: finding.called_at.clone(),
            rule: finding.rule.clone(),
            pack: finding.pack.clone(),
            explanation: finding.explanation.clone(),
            remedies: finding.remedies.iter().map(StoredRemedy::new).collect(),
            lifecycle,
            caused_by: finding.caused_by.clone(),
            own_change: finding.own_change,
            rename: finding.rename.clone().map(rename),
            changes: finding.changes.iter().map(StoredChange::new).collect(),
        }
    }

    /// The finding at `position` in its plan, or `None` if no plan could have given it.
    pub fn restore(self, position: usize) -> Option<Finding> {
        let changes: Vec<_> =
            self.changes.into_iter().map(StoredChange::restore).collect::<Option<_>>()?;
        let lifecycle = |StoredLifecycle { ignore_changes, legacy }| {
            let paths =
                ignore_changes.into_iter().map(StoredPath::restore).collect::<Option<_>>()?;
            Some(Edit::Ignore {
                paths,
                syntax: if legacy { Syntax::Legacy } else { Syntax::Current },
            })
        };
        let rename = |StoredRename { from, to, differs, still_replaced, moves }| Rename {
            from,
            to,
            differs,
            is_still_replaced: still_replaced,
            moves,
        };
        changes.is_sorted_by_key(|change| change.follower).then(|| Finding {
            position,
            address: self.address,
            kind: self.kind,
            object: self.object,
            backdrop: Backdrop {
                object: self.object_digest.as_deref().and_then(Digest::parse),
                blocks: self.block_digests.iter().filter_map(|hex| Digest::parse(hex)).collect(),
            }
            .into(),
            section: self.section,
            action: self.action,
            order: self.order,
            verdict: self.verdict,
            cause: self.cause,
            origin: self.origin,
            fate: self.fate,
            is_recreated: self.recreated,
            rival: self.rival,
            reasons: self.reasons.iter().map(|words| Reason::from(words.as_str())).collect(),
            deposed: self.deposed,
            moved_from: self.moved_from,
            imported: self.imported,
            deferred: self.deferred,
            damage: self.damage,
            lines: self.lines,
            location: self.location,
            called_at: self.called_at,
            rule: self.rule,
            pack: self.pack,
            explanation: self.explanation,
            remedies: self.remedies.into_iter().map(StoredRemedy::restore).collect(),
            lifecycle: self.lifecycle.and_then(lifecycle),
            caused_by: self.caused_by,
            own_change: self.own_change,
            rename: self.rename.map(rename),
            changes: Changes::Made(changes),
        })
    }
}
