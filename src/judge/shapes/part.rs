//! The shape of one value: a whole change, or one difference inside it.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::equiv;
use crate::facts::{Fact, Setter, Shape};
use crate::judge::changed_node::ChangedNode;
use crate::judge::spelling;
use crate::judge::wording::Kind;
use crate::model::{Sides, Step, Value, contains};

/// Words in the names of what an autoscaler or an automatic upgrade raises.
const COUNTS: [&str; 9] =
    ["version", "count", "size", "capacity", "replicas", "storage", "desired", "revision", "nodes"];
/// Words in the names of what a service writes whenever it changes something.
const STAMPS: [&str; 6] = ["timestamp", "etag", "fingerprint", "nonce", "modified", "updated"];
/// Values that ask the service to choose.
const ALIASES: [&str; 6] = ["latest", "$latest", "$default", "auto", "automatic", "current"];

/// A value that changes, and what is known about its place.
pub struct Part<'a> {
    pub sides: &'a Sides,
    /// The last step of its path.
    pub last: Option<&'a Step>,
    /// Its own schema. A map's entry and a part of a document have none.
    pub fact: Option<&'a Fact>,
    /// Whether only the provider sets it.
    pub is_read_only: bool,
    name: &'a str,
    is_entry: bool,
    respelled: &'a spelling::Respelled,
}

impl<'a> Part<'a> {
    /// The value at `inside` in a changed node.
    pub fn of(changed: &'a ChangedNode<'_, '_>, inside: &'a [Step], sides: &'a Sides) -> Self {
        let steps = || changed.scope.path.iter().chain(inside);
        let path: Cow<'_, [Step]> = match inside {
            [] => changed.scope.path.into(),
            _ => steps().cloned().collect(),
        };
        let root = changed.setting.place.map(|place| place.fact);
        let fact = root.and_then(|root| root.at(&path));
        let in_map =
            || root.and_then(|root| root.holding(&path)).is_some_and(|it| it.shape == Shape::Map);
        let last = steps().next_back();
        Self {
            is_read_only: root.is_some_and(|root| root.is_read_only_at(&path)),
            name: steps().rev().find_map(Step::name).unwrap_or_default(),
            is_entry: fact.is_none() && (matches!(last, Some(Step::Key(_))) || in_map()),
            respelled: &changed.setting.context.respelled,
            sides,
            last,
            fact,
        }
    }

    /// Whether it is a map's key with a domain or a prefix, as services give their own.
    pub fn is_reserved_key(&self) -> bool {
        self.is_entry && self.name.contains([':', '/'])
    }

    /// Whether it is unknown for another reason than that the provider works it out.
    pub fn awaits_input(&self) -> bool {
        self.sides.after.has_unknown() && !self.is_read_only && !self.is_computed()
    }

    fn is_computed(&self) -> bool {
        let setter = self.fact.map(|fact| fact.setter);
        matches!(setter, Some(Setter::OptionalComputed | Setter::Settable))
    }

    /// The shape of a value that is not shown.
    pub fn hidden(&self) -> Option<Kind> {
        let Sides { before, after } = self.sides;
        if *after == Value::Unknown
            && self.fact.is_none()
            && !self.is_entry
            && self.is_stamp(before)
        {
            Some(Kind::Restamped)
        } else if *after == Value::Unknown || after.has_unknown() && !before.is_empty() {
            Some(Kind::Unknown)
        } else {
            (before.is_sensitive() || after.is_sensitive()).then_some(Kind::Withheld)
        }
    }

    /// The shape of two sides that may say the same thing.
    pub fn same_meaning(&self) -> Option<Kind> {
        let Sides { before, after } = self.sides;
        Some(match () {
            () if before.is_zero() && after.is_unset() || before.is_unset() && after.is_zero() => {
                Kind::Zero
            }
            () if before.is_empty() || after.is_empty() => return None,
            () if spelling::is_reordered_document(self.sides) => Kind::Reordered,
            () if self.respelled.holds(self.sides) => Kind::Respelled,
            () if self.is_stamp(before) && self.is_stamp(after) => Kind::Timestamp,
            () => return None,
        })
    }

    fn is_stamp(&self, value: &Value) -> bool {
        let name = self.name.to_ascii_lowercase();
        let is_named_so = || STAMPS.iter().any(|word| contains(&name, word));
        value.as_str().is_some_and(|text| is_named_so() || equiv::is_timestamp(text))
    }

    /// The shape of a plan that undoes, or repeats, what something else did.
    pub fn undoing(&self) -> Option<Kind> {
        let Sides { before, after } = self.sides;
        let (old, new) = (before.as_str().unwrap_or_default(), after.as_str().unwrap_or_default());
        let is_list = matches!(before, Value::List(_)) && !before.has_blocks();
        let is_alias = |text: &str| ALIASES.iter().any(|alias| text.eq_ignore_ascii_case(alias));
        Some(match () {
            () if after.is_empty() && (self.is_entry || is_list) => Kind::ForeignEntry,
            () if after.is_empty() => self.unset(),
            () if self.steps_back() => Kind::SteppingBack,
            () if before.is_empty() && self.is_entry && !self.is_reserved_key() => return None,
            () if before.is_empty() || old == "0" => Kind::NewlySet,
            () if spelling::is_stand_in(old, new) => Kind::SecretNotReturned,
            () if !old.is_empty() && is_alias(new) && !is_alias(old) => Kind::Resolved,
            // The older plugin SDK plans a number that is left out as 0.
            () if new == "0" && self.fact.is_none_or(|fact| fact.setter != Setter::Required) => {
                Kind::Unset
            }
            () => return None,
        })
    }

    fn steps_back(&self) -> bool {
        let (name, Sides { before, after }) = (self.name, self.sides);
        COUNTS.iter().any(|word| contains(name, word))
            && !name.contains("max")
            && !name.contains("min_")
            && equiv::direction(name, before, after) == Some(Ordering::Less)
    }

    /// A provider marks what it expects the API to fill in. Where it has not, an API still may have
    /// filled in a switch, a number or a keyword, but hardly a sentence or a reference.
    fn unset(&self) -> Kind {
        let is_plain = self.fact.is_some_and(|fact| fact.setter == Setter::Optional);
        let is_prose = ["description", "comment"].iter().any(|word| self.name.ends_with(word));
        let is_written = |text: &str| {
            (is_prose || text.contains([' ', '/', '\n']))
                && !text.to_lowercase().contains("default")
        };
        match () {
            () if self.is_computed() => Kind::FilledIn,
            () if is_plain && self.sides.before.as_str().is_some_and(is_written) => {
                Kind::DeletedLine
            }
            () => Kind::Unset,
        }
    }
}
