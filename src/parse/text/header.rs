//! The lines that introduce a resource: `# ADDRESS will be …`, its reasons, and `resource "T" "N" {`.

use super::line::{self, Marker};
use super::scalar;
use crate::model::{Action, Address, Lines, ReasonKind, Resource, Section, Text};

const INVOKED: &str = "will be invoked";

/// The phrases of a header, longest first where one starts another. The flag says whether the
/// phrase tells more than the action does.
const PHRASES: [(&str, Option<Action>, bool); 16] = [
    ("will be created", Some(Action::Create), false),
    ("will be updated", Some(Action::Update), false),
    ("will be destroyed", Some(Action::Delete), false),
    ("will be read", Some(Action::Read), false),
    ("must be replaced", Some(Action::Replace), false),
    ("is tainted, so", Some(Action::Replace), true),
    ("will be replaced", Some(Action::Replace), true),
    ("has moved to ", Some(Action::Move), false),
    ("will be imported", Some(Action::Import), false),
    ("will no longer be managed", Some(Action::Forget), false),
    ("will be removed from", Some(Action::Forget), false),
    ("has changed", Some(Action::Update), false),
    ("has been changed", Some(Action::Update), false),
    ("has been deleted", Some(Action::Delete), false),
    ("was deferred", None, false),
    (INVOKED, None, true),
];

/// A header line.
pub struct Header<'a> {
    address: &'a str,
    deposed: Option<&'a str>,
    /// The line from the words after the address on.
    phrase: &'a str,
    action: Option<Action>,
    is_reason: bool,
}

/// Reads a header with a phrase that Terraform is known to print. The `#` may be lost.
pub fn parse(content: &str) -> Option<Header<'_>> {
    let header = split(content)?;
    let &(_, action, is_reason) =
        PHRASES.iter().find(|(phrase, ..)| header.phrase.starts_with(phrase))?;
    let is_reason =
        is_reason || action == Some(Action::Replace) && header.phrase.contains("not be destroyed");
    // Without the `#`, this could be any sentence.
    (content.starts_with('#') || is_resource_address(header.address)).then_some(Header {
        action,
        is_reason,
        ..header
    })
}

/// Reads a header with any phrase, for the line before a `resource` line.
pub fn split(content: &str) -> Option<Header<'_>> {
    let (address, rest) =
        Address::split_off(line::without_bold(content.trim_start_matches(['#', ' ', '\t'])));
    let address = line::unbolded(address).trim_matches('`');
    let mut phrase = rest.trim_ascii_start();
    let mut deposed = None;
    if let Some((key, rest)) =
        phrase.strip_prefix("(deposed object ").and_then(|rest| rest.split_once(") "))
    {
        (deposed, phrase) = (Some(key), rest);
    }
    let is_address = address.contains('.') && !address.starts_with('(');
    is_address.then_some(Header { address, deposed, phrase, action: None, is_reason: true })
}

/// Reads `# ADDRESS` alone, which introduces an action that a change triggers.
pub fn invocation(content: &str) -> Option<Header<'_>> {
    let header = split(content).filter(|header| header.phrase.is_empty())?;
    Some(Header { phrase: INVOKED, ..header })
}

/// Whether a word in running text is a resource's address: every type has its provider and a `_`.
pub fn is_resource_address(text: &str) -> bool {
    let is_type = |kind: &str| kind.contains('_') && crate::model::is_identifier(kind);
    Address::parse(text).is_some_and(|address| address.is_data) || kind(text).is_some_and(is_type)
}

/// The type in an address. Early versions wrote nested modules as `module.outer.inner`.
pub fn kind(address: &str) -> Option<&str> {
    let early = || {
        address
            .strip_prefix("module.")?
            .rsplit('.')
            .nth(1)
            .filter(|_| address.matches('.').count() > 3)
    };
    Address::parse(address).map(|address| address.kind).or_else(early)
}

impl<'a> Header<'a> {
    /// The words after the address, unless they are one of Terraform's phrases and nothing more.
    pub fn unread(&self) -> &'a str {
        let rest = PHRASES.iter().find_map(|(phrase, ..)| self.phrase.strip_prefix(phrase));
        if matches!(rest, Some("" | " in-place" | " during apply")) { "" } else { self.phrase }
    }

    /// `section` is where it stands, which only a move does not tell by its phrase.
    pub fn into_resource(self, section: Section, lines: Lines) -> Resource {
        let moved_to =
            self.phrase.strip_prefix("has moved to ").map(|rest| Address::split_off(rest).0);
        let is_drift = self.phrase.starts_with("has changed")
            || self.phrase.starts_with("has been")
            || moved_to.is_some() && section == Section::Drift;
        Resource {
            section: if is_drift { Section::Drift } else { Section::Plan },
            reasons: if self.is_reason { vec![self.phrase.into()] } else { Vec::new() },
            deposed: self.deposed.map(Into::into),
            moved_from: moved_to.map(|_| self.address.into()),
            imported: (self.action == Some(Action::Import)).then(Text::default),
            deferred: self.phrase.starts_with("was deferred"),
            ..Resource::at(moved_to.unwrap_or(self.address), self.action, lines)
        }
    }
}

/// Takes in a reason line such as `# (moved from a.b)`, and returns whether it was one.
pub fn reason(resource: &mut Resource, content: &str) -> bool {
    let text = content.trim_start_matches(['#', ' ']);
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let identity = "imported using resource identity";
    let is_identity = content.starts_with("#   ") || content == "# }";
    if is_identity && resource.has_reason(ReasonKind::ImportedByIdentity) {
        return true;
    }
    // An action repeats its address under its header.
    if content.starts_with("# ") && resource.address.as_deref() == Some(text) {
        return true;
    }
    let text = if text.starts_with(identity) { identity } else { text };
    let plain = text == identity || text.starts_with("Warning: this will");
    let Some(reason) =
        bracketed.or(plain.then_some(text)).filter(|_| line::hidden_count(content).is_none())
    else {
        return false;
    };
    if let Some(address) = reason.strip_prefix("moved from ") {
        resource.moved_from = Some(address.into());
    } else if let Some(id) = reason.strip_prefix("imported from ") {
        resource.imported = Some(scalar::quoted(id).map_or(id.into(), |(id, _)| id));
    } else {
        if reason.starts_with("will be imported first") || reason.starts_with("imported using") {
            resource.imported.get_or_insert_default();
        }
        resource.reasons.push(reason.into());
    }
    true
}

/// A `resource "T" "N" {` line.
pub struct Opening<'a> {
    pub marker: Marker,
    pub kind: Text,
    /// The line from the keyword on.
    pub text: &'a str,
    /// What follows the name: `{`, `{}`, or nothing if the line was cut.
    pub rest: &'a str,
}

pub fn opening(content: &str) -> Option<Opening<'_>> {
    let (marker, text) = line::marked(content);
    let keywords = ["resource ", "data ", "ephemeral ", "action "];
    let rest = keywords.iter().find_map(|keyword| text.strip_prefix(keyword))?;
    let (kind, rest) = scalar::quoted(rest.trim_ascii_start())?;
    let rest =
        scalar::quoted(rest.trim_ascii_start()).map_or("", |(_, rest)| rest.trim_ascii_start());
    Some(Opening { marker, kind, text, rest })
}

/// The action that the marker of a resource stands for.
pub fn action(marker: Marker) -> Option<Action> {
    Some(match marker {
        Marker::None => return None,
        Marker::Add => Action::Create,
        Marker::Remove => Action::Delete,
        Marker::Update => Action::Update,
        Marker::Replace => Action::Replace,
        Marker::Read => Action::Read,
        Marker::Forget => Action::Forget,
    })
}
