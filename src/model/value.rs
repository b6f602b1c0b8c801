//! One side of a change.

use std::borrow::Cow;

use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Secret, Step, Text, json_value};

/// A value as the plan shows it.
///
/// `==` compares what is shown. Only a value that [`is_whole`](Self::is_whole) proves anything by
/// being equal to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// Not there at all.
    #[default]
    Absent,
    /// There, and null. The difference from `Absent` matters inside documents.
    Null,
    /// Known after apply.
    Unknown,
    /// Sensitive. It has no content, so nothing can show it.
    Sensitive(Secret),
    /// Something that the plan does not show because it stays as it is.
    Unchanged(Unchanged),
    /// `true` or `false`.
    Bool(bool),
    /// A number, as its exact digits.
    Number(Text),
    /// A string.
    String(Text),
    /// A string that a text plan shows as `jsonencode(…)`.
    Document(Box<Value>),
    /// A list, a set, or the blocks that share one name.
    List(Vec<Value>),
    /// A map, an object, or the body of a block.
    Object(Vec<(Text, Value)>),
}

/// A stretch that is the same on both sides, and so equals only itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unchanged {
    /// Tells it from the other such stretches of its resource.
    pub id: u32,
    /// How many items it stands for, or `None` for one sensitive value.
    pub count: Option<u32>,
}

impl Value {
    /// A sensitive value that the input does not hold.
    pub const WITHHELD: Self = Self::Sensitive(Secret::WITHHELD);

    /// Whether it is sensitive as a whole.
    pub fn is_sensitive(&self) -> bool {
        matches!(self, Self::Sensitive(_))
    }

    /// What a JSON object or array in a string holds, such as a policy.
    pub fn document(&self) -> Option<Cow<'_, Self>> {
        match self {
            Self::Document(inner) => Some(Cow::Borrowed(inner)),
            Self::String(text) if text.trim_start().starts_with(['{', '[']) => {
                json_value(text).map(Cow::Owned)
            }
            _ => None,
        }
    }

    /// Null or absent.
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Absent | Self::Null)
    }

    /// Unset, `""`, `[]` or `{}`.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Object(fields) => fields.is_empty(),
            other => other.is_unset(),
        }
    }

    /// Empty, `0`, `false`, or blocks that hold nothing else.
    pub fn is_zero(&self) -> bool {
        let is_zero_block = |item: &Self| matches!(item, Self::Object(fields) if fields.iter().all(|(_, v)| v.is_zero()));
        match self {
            Self::List(items) => items.iter().all(is_zero_block),
            // These make it a map, in which even `DEBUG = "false"` or `"443" = {}` is an entry.
            Self::Object(fields) => fields
                .iter()
                .all(|(_, v)| v.is_zero() && !matches!(v, Self::String(_) | Self::Object(_))),
            other => other.is_empty() || matches!(other.as_str(), Some("0" | "0.0" | "false")),
        }
    }

    /// Whether it is a list of blocks, with at least one.
    pub fn has_blocks(&self) -> bool {
        matches!(self, Self::List(items) if matches!(items.first(), Some(Self::Object(_))))
    }

    /// Whether no part of it is unknown or withheld.
    pub fn is_whole(&self) -> bool {
        !self.any(&mut |value| matches!(value, Self::Unknown | Self::Sensitive(_)))
    }

    /// Whether the plan shows every part of it, so that it can be copied.
    pub fn is_shown(&self) -> bool {
        !self.any(&mut |part| part.placeholder().is_some())
    }

    /// Whether some part of it is known only after apply.
    pub fn has_unknown(&self) -> bool {
        self.any(&mut |value| matches!(value, Self::Unknown))
    }

    /// Unknown, or blocks that hold only unknown values.
    pub fn is_all_unknown(&self) -> bool {
        match self {
            Self::List(items) => !items.is_empty() && items.iter().all(Self::is_all_unknown),
            Self::Object(fields) => {
                !fields.is_empty() && fields.iter().all(|(_, field)| field.is_all_unknown())
            }
            other => matches!(other, Self::Unknown),
        }
    }

    /// Whether `test` holds for it or for any part of it.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Document(inner) => inner.any(test),
                Self::List(items) => items.iter().any(|item| item.any(test)),
                Self::Object(fields) => fields.iter().any(|(_, value)| value.any(test)),
                _ => false,
            }
    }

    /// The text of a string, number or bool. Terraform 0.11 does not tell them apart.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            Self::Number(text) | Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// A field of an object.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// What a policy's statement or another item of a list is called.
    pub fn item_name(&self) -> Option<&str> {
        let mut names =
            ["Sid", "name", "Name"].into_iter().filter_map(|name| self.field(name)?.as_str());
        names.find(|name| !name.is_empty())
    }

    /// The part that a path leads to.
    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| match (value, step) {
            (Self::List(items), Step::Index(index)) => items.get(*index),
            _ => value.field(step.name()?),
        })
    }

    /// The items of a list. Nothing for an unset value, and the value itself for any other.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Absent | Self::Null => &[],
            other => std::slice::from_ref(other),
        }
    }

    /// What stands in a view for a value that is not shown.
    pub fn placeholder(&self) -> Option<Cow<'static, str>> {
        Some(match self {
            Self::Unknown => "(known after apply)".into(),
            Self::Sensitive(_) | Self::Unchanged(Unchanged { count: None, .. }) => {
                "(sensitive value)".into()
            }
            Self::Unchanged(Unchanged { count: Some(n), .. }) => format!("({n} unchanged)").into(),
            _ => return None,
        })
    }
}

/// As JSON, with exact numbers, and a placeholder string for each part that is not shown.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent | Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(digits) => match serde_json::from_str::<&RawValue>(digits) {
                Ok(exact) => exact.serialize(serializer),
                Err(_) => serializer.serialize_str(digits),
            },
            Self::String(text) => serializer.serialize_str(text),
            Self::Document(inner) => {
                let text = serde_json::to_string(inner).map_err(serde::ser::Error::custom)?;
                serializer.serialize_str(&text)
            }
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(fields) => serializer.collect_map(fields.iter().map(|(k, v)| (k, v))),
            Self::Unknown | Self::Sensitive(_) | Self::Unchanged(_) => {
                self.placeholder().serialize(serializer)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::json_value;

    #[test]
    fn a_block_of_zeros_is_zero_but_a_map_with_an_entry_is_not() {
        let texts = [r#"[{"tags": {}, "on": false}]"#, r#"{"443": {}}"#, r#"{"DEBUG": "false"}"#];
        assert_eq!(texts.map(|text| json_value(text).unwrap().is_zero()), [true, false, false]);
    }
}
