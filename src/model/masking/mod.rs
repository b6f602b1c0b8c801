//! Knows the secrets of one input, and takes them out of values, names and messages.

mod marked;
mod spelling;
mod unmarked;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use super::{Diff, Lines, Node, Path, Secret, Step, Text, Value};
use crate::limits::{EMBEDDED_SECRET_BYTES, ENCODED_TOKEN_BYTES};
use marked::Marked;
pub(crate) use marked::names_credential;

const PLACEHOLDER: &str = "(sensitive value)";

/// The values that an input marks as sensitive. With none, it still knows the obvious secrets that
/// nothing marks. It says whether a text holds one, and never gives one out.
#[derive(Default)]
pub struct Secrets {
    marked: Marked,
    /// Lines of the input that hold a part of a secret, which a line by itself does not show.
    lines: HashSet<u32>,
    /// A number for each masked key, so that two of them stay apart.
    numbers: Mutex<HashMap<Text, usize>>,
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secrets")
    }
}

impl Secrets {
    /// Knows these marked values.
    pub fn new(marked: impl IntoIterator<Item = Text>) -> Self {
        Self { marked: Marked::new(marked), ..Self::default() }
    }

    /// Takes these lines of the input to be secret.
    pub fn add_lines(&mut self, lines: Lines) {
        self.lines.extend(lines.first..=lines.last);
    }

    /// Whether `text` is a secret or holds one.
    pub fn found_in(&self, text: &str) -> bool {
        self.marked.equals(text) || self.is_inside(text)
    }

    /// Like [`found_in`](Self::found_in), for a line of code or of a plan, which quotes its values.
    pub fn is_in_line(&self, line: &str) -> bool {
        line.split('"').any(|part| self.marked.equals(part)) || self.is_inside(line)
    }

    /// Whether a value holds a marked secret that is long enough to have parts worth hiding.
    pub fn has_long_marked(&self, value: &Value) -> bool {
        let holds = |text: &str| self.marked.is_inside(text);
        value.any(&mut |part| part.as_str().is_some_and(holds))
    }

    /// Whether masking would change the name of a top-level node, or a key inside it.
    pub fn is_in_keys(&self, node: &Node) -> bool {
        let is_kept = matches!(&node.step, Step::Name(name) if is_attribute_name(name));
        let in_fields = |value: &Value| matches!(value, Value::Object(fields) if fields.iter().any(|(key, _)| self.is_inside(key)));
        let in_values = |node: &Node| match &node.diff {
            Diff::Same(value) => value.any(&mut &in_fields),
            Diff::Changed { before, after } => {
                before.any(&mut &in_fields) || after.any(&mut &in_fields)
            }
            Diff::Fields(fields) => fields.iter().any(|it| self.is_in_name(&it.step)),
            Diff::Items(_) => false,
        };
        !is_kept && self.is_in_name(&node.step) || node.any(&in_values)
    }

    fn is_in_name(&self, step: &Step) -> bool {
        step.name().is_some_and(|name| self.is_inside(name))
    }

    fn is_inside(&self, text: &str) -> bool {
        self.marked.is_inside(text) || unmarked::find(text).is_some() || self.is_encoded_in(text)
    }

    fn is_encoded_in(&self, text: &str) -> bool {
        let least =
            if self.marked.is_empty() { ENCODED_TOKEN_BYTES } else { EMBEDDED_SECRET_BYTES };
        spelling::base64_texts(text, least).any(|decoded| self.is_inside(&decoded))
    }

    /// A line of the input, or a placeholder if it holds a secret or a part of one.
    pub fn mask_line<'a>(&self, number: u32, line: &'a str) -> Cow<'a, str> {
        let is_secret = self.lines.contains(&number) || self.is_in_line(line);
        if is_secret { "(a line with a sensitive value)".into() } else { line.into() }
    }

    /// A message without its secrets. One that holds a marked secret goes whole, since an escaped
    /// or wrapped spelling has no sure ends.
    pub fn mask_message<'a>(&self, message: &'a str) -> Cow<'a, str> {
        if self.marked.is_inside(message) || self.is_encoded_in(message) {
            return PLACEHOLDER.to_owned().into();
        }
        let (mut masked, mut rest) = (String::new(), message);
        while let Some(secret) = unmarked::find(rest) {
            masked.extend([&rest[..secret.start], PLACEHOLDER]);
            rest = &rest[secret.end..];
        }
        if masked.is_empty() { message.into() } else { (masked + rest).into() }
    }

    /// Masks the instance keys of an address. Its names come from code, not from values.
    pub fn mask_address(&self, address: &mut Text) {
        if !address.contains('"') || !self.is_inside(address) {
            return;
        }
        let (mut masked, mut rest) = (String::new(), address.as_str());
        while let Some((outside, quoted)) = rest.split_once('"') {
            let (key, after) = quoted.split_at(closing_quote(quoted));
            let mut key = Text::new(key);
            self.mask_key(&mut key);
            masked.extend([outside, "\"", &key, "\""]);
            rest = after.get(1..).unwrap_or_default();
        }
        *address = (masked + rest).into();
    }

    /// Masks the keys in a path.
    pub fn mask_path(&self, path: &mut Path) {
        let mut is_in_block = true;
        for step in &mut path.0 {
            let is_position = matches!(step, Step::Index(_));
            match step {
                // A provider's name for an attribute stays, even if someone's password is "password".
                Step::Name(name) if is_in_block && is_attribute_name(name) => {}
                Step::Name(key) | Step::Key(key) => _ = self.mask_key(key),
                Step::Index(_) => {}
            }
            is_in_block = is_position;
        }
    }

    /// Masks each string, number and key of a value that holds a secret. Says whether a key did.
    pub fn mask_value(&self, value: &mut Value) -> bool {
        let mut has_secret_key = false;
        match value {
            Value::String(text) | Value::Number(text) if self.found_in(text) => {
                *value = Value::Sensitive(Secret::of(value));
            }
            Value::Document(inner) => has_secret_key = self.mask_value(inner),
            Value::List(items) => {
                items.iter_mut().for_each(|item| has_secret_key |= self.mask_value(item));
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    has_secret_key |= self.mask_key(key) | self.mask_value(field);
                }
            }
            _ => {}
        }
        has_secret_key
    }

    /// `value` without its secrets.
    pub fn masked(&self, mut value: Value) -> Value {
        self.mask_value(&mut value);
        value
    }

    fn mask_key(&self, key: &mut Text) -> bool {
        let is_secret = self.is_inside(key);
        if is_secret {
            let mut numbers = self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
            let next = numbers.len() + 1;
            let number = *numbers.entry(key.clone()).or_insert(next);
            *key = format!("(sensitive value {number})").into();
        }
        is_secret
    }
}

impl Path {
    /// Whether a key in it is masked, so that no snippet can name it.
    pub fn is_masked(&self) -> bool {
        self.names().any(|name| name.starts_with("(sensitive value "))
    }
}

fn is_attribute_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

/// Where a quoted string ends, given what follows its opening quote.
fn closing_quote(text: &str) -> usize {
    let mut is_escaped = false;
    let closes = |c: char| {
        let closes = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    };
    text.find(closes).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masked_keys_stay_apart_and_the_address_stays_whole() {
        let secrets = Secrets::new(["top\"secret".into()]);
        let masked = ["a", "b", "a"].map(|end| {
            let mut address = format!(r#"module.m["eu"].a_b.c["top\"secret-{end}"]"#).into();
            secrets.mask_address(&mut address);
            address.to_string()
        });
        let numbered = |n| format!(r#"module.m["eu"].a_b.c["(sensitive value {n})"]"#);
        assert_eq!(masked, [1, 2, 1].map(numbered));
    }

    #[test]
    fn a_message_keeps_the_words_around_an_unmarked_secret() {
        let message = "dial db://app:pw1@one and db://app:pw2@two: refused";
        assert_eq!(
            Secrets::default().mask_message(message),
            "dial db://app:(sensitive value)@one and db://app:(sensitive value)@two: refused"
        );
    }

    #[test]
    fn a_short_secret_is_found_only_as_a_whole_value() {
        let secrets = Secrets::new(["4711\n".into()]);
        assert_eq!(["4711", "port 4711"].map(|text| secrets.found_in(text)), [true, false]);
    }
}
