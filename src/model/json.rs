//! JSON text as a [`Value`], with exact numbers.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use smol_str::ToSmolStr;

use super::{Text, Value};
use crate::limits::{self, LimitExceeded};

/// Reads a JSON text, with exact numbers and keys in order. `None` if it is not JSON.
pub fn json_value(text: &str) -> Option<Value> {
    raw_value(serde_json::from_str(text).ok()?).ok()
}

/// Reads JSON that is known to be valid.
pub fn raw_value(raw: &RawValue) -> Result<Value, LimitExceeded> {
    convert(raw.get(), 0)
}

/// serde keeps the digits of a fraction or a huge number only in raw text. So a value that holds
/// one is taken apart a level at a time, and any other is read in one pass.
fn convert(text: &str, depth: usize) -> Result<Value, LimitExceeded> {
    if depth > limits::DEPTH {
        return Err(LimitExceeded::Depth);
    }
    if let Ok(value) =
        (OnePass { depth }).deserialize(&mut serde_json::Deserializer::from_str(text))
    {
        return Ok(value);
    }
    let part = |raw: &RawValue| convert(raw.get(), depth + 1);
    if let Ok(fields) = serde_json::from_str::<BTreeMap<Text, &RawValue>>(text) {
        let fields = fields.into_iter().map(|(key, raw)| Ok((key, part(raw)?)));
        fields.collect::<Result<_, _>>().map(Value::Object)
    } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        items.into_iter().map(part).collect::<Result<_, _>>().map(Value::List)
    } else if text.starts_with(['"', '{']) {
        // Only a lone surrogate leads here. It is kept as written.
        Ok(Value::String(text.into()))
    } else {
        Ok(Value::Number(text.into()))
    }
}

/// Reads a value whose numbers are all machine integers, and fails on any other.
#[derive(Clone, Copy)]
struct OnePass {
    depth: usize,
}

impl OnePass {
    fn inside(self) -> Self {
        Self { depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for OnePass {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.depth > limits::DEPTH {
            return Err(Error::custom(LimitExceeded::Depth));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for OnePass {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON without fractions")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.to_smolstr()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.to_smolstr()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inside())? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        // The outermost object is a resource as a rule: it has many fields, and is soon taken apart.
        let is_outermost = self.depth == 0;
        let mut fields: Vec<(Text, Value)> = Vec::with_capacity(if is_outermost { 32 } else { 0 });
        while let Some(key) = object.next_key()? {
            fields.push((key, object.next_value_seed(self.inside())?));
        }
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        if !is_outermost {
            fields.shrink_to_fit();
        }
        Ok(Value::Object(fields))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_digits() {
        let text = r#"{"b": [9007199254740993, 1.50, -0, 123456789012345678901], "a": "\u00e9"}"#;
        let expected = r#"{a = "é", b = [9007199254740993, 1.50, -0, 123456789012345678901]}"#;
        assert_eq!(json_value(text).unwrap().to_string(), expected);
    }

    #[test]
    fn nesting_is_read_up_to_the_limit() {
        let nested = |depth| json_value(&format!("{}1{}", "[".repeat(depth), "]".repeat(depth)));
        assert!(nested(limits::DEPTH).is_some());
        assert!(nested(limits::DEPTH + 1).is_none());
    }
}
