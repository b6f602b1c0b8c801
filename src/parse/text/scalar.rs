//! Values that fit on one line.

use crate::limits;
use crate::model::{Text, Value};

pub const UNKNOWN: &str = "(known after apply)";
const WITHHELD: [&str; 4] = [
    "(sensitive value)",
    "(sensitive)",
    "(write-only attribute)",
    "(sensitive, write-only attribute)",
];

/// Reads a value as Terraform writes it, and returns the text after it.
pub fn literal(text: &str) -> Option<(Value, &str)> {
    nested(text, 0)
}

fn nested(text: &str, depth: usize) -> Option<(Value, &str)> {
    match *text.as_bytes().first()? {
        b'"' => quoted(text).map(|(string, rest)| (Value::String(string), rest)),
        b'(' => match text.strip_prefix(UNKNOWN) {
            Some(rest) => Some((Value::Unknown, rest)),
            None => {
                WITHHELD.iter().find_map(|mark| Some((Value::WITHHELD, text.strip_prefix(mark)?)))
            }
        },
        b'[' | b'{' if depth < limits::DEPTH => collection(text, depth),
        _ => word(text),
    }
}

fn word(text: &str) -> Option<(Value, &str)> {
    let ends = |c: char| {
        c.is_whitespace() || matches!(c, ',' | '#' | ')' | ']' | '}' | '`' | '*' | ';' | '!' | '?')
    };
    let word = text[..text.find(ends).unwrap_or(text.len())].trim_end_matches('.');
    let value = match word {
        "null" => Value::Null,
        "true" | "false" => Value::Bool(word == "true"),
        _ if is_number(word) => Value::Number(word.into()),
        _ => return None,
    };
    Some((value, &text[word.len()..]))
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && word.parse::<f64>().is_ok()
}

/// `[]` and `{}`, or a list or map that someone has joined onto one line.
fn collection(text: &str, depth: usize) -> Option<(Value, &str)> {
    let is_list = text.starts_with('[');
    let (mut items, mut fields, mut rest) = (Vec::new(), Vec::new(), &text[1..]);
    loop {
        rest = rest.trim_start_matches([' ', ',']);
        if let Some(rest) = rest.strip_prefix(if is_list { ']' } else { '}' }) {
            return Some((if is_list { Value::List(items) } else { Value::Object(fields) }, rest));
        }
        if is_list {
            let (item, after) = nested(rest, depth + 1)?;
            items.push(item);
            rest = after;
        } else {
            let bare = || rest.find([' ', '=']).map(|end| (rest[..end].into(), &rest[end..]));
            let (key, after) = quoted(rest).or_else(bare)?;
            let (value, after) =
                nested(after.trim_start().strip_prefix('=')?.trim_start(), depth + 1)?;
            fields.push((key, value));
            rest = after;
        }
    }
}

/// Reads a string with Go's escapes, and returns the text after its closing quote.
pub fn quoted(text: &str) -> Option<(Text, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut unescaped = String::new();
    loop {
        let stop = memchr::memchr2(b'"', b'\\', rest.as_bytes())?;
        let (plain, after) = (&rest[..stop], &rest[stop + 1..]);
        if rest.as_bytes()[stop] == b'"' {
            let string =
                if unescaped.is_empty() { plain.into() } else { (unescaped + plain).into() };
            return Some((string, after));
        }
        unescaped.push_str(plain);
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        unescaped.push(character);
        rest = &after[length..];
    }
}

/// The character that the text after a backslash stands for, and how long that text is.
fn escape(text: &str) -> Option<(char, usize)> {
    let hex = |digits: usize| {
        let code = u32::from_str_radix(text.get(1..=digits)?, 16).ok()?;
        Some((char::from_u32(code)?, digits + 1))
    };
    let character = match text.chars().next()? {
        'x' => return hex(2),
        'u' => return hex(4),
        'U' => return hex(8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        same @ ('"' | '\\') => same,
        _ => return None,
    };
    Some((character, 1))
}

/// Takes whatever stands where a value should: a redaction, or a string that was cut off.
pub fn bare(text: &str) -> (Value, &str) {
    let stops = |at: &usize| [" -> ", " => ", " # "].iter().any(|s| text[*at..].starts_with(s));
    let end = memchr::memchr_iter(b' ', text.as_bytes()).find(stops);
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (Value::String(word.trim_end_matches([',', ' ']).trim_start_matches('"').into()), rest)
}

/// Whether a string is nothing but a mark that someone hid its value.
pub fn is_redaction(text: &str) -> bool {
    // Of the marks below, none has a digit unless it is in brackets.
    let is_plain =
        || !text.starts_with(['{', '<']) && text.bytes().any(|byte| byte.is_ascii_digit());
    if text.len() > limits::PREFIX_BYTES || is_plain() {
        return false;
    }
    let inner = text.trim_matches(['[', ']', '<', '>', '{', '}', '(', ')', ' ']);
    let word = inner.trim_matches(['*', '_', '-']);
    let is_filler = inner.len() >= 3 && inner.chars().all(|c| matches!(c, '*' | 'x' | 'X' | '.'));
    let is_slot = (text.starts_with("{{") && text.ends_with("}}"))
        || (text.starts_with('<') && text.ends_with('>') && !inner.contains(['<', '/']));
    is_filler
        || is_slot
        || ["redacted", "hidden", "masked"].iter().any(|w| word.eq_ignore_ascii_case(w))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_use_the_escapes_of_go() {
        let (string, rest) = quoted(r#""a\a\x1b\u00a0\U0001F680\" -> \\" -> 1"#).unwrap();
        assert_eq!((string.as_str(), rest), ("a\x07\x1b\u{a0}🚀\" -> \\", " -> 1"));
    }

    #[test]
    fn joined_collections_are_read_and_expressions_are_not() {
        let (value, _) = literal(r#"{a = [1, "b"], "c d" = null}"#).unwrap();
        assert_eq!(value.to_string(), r#"{a = [1, "b"], "c d" = null}"#);
        assert!(
            ["var.x", "[REDACTED]", "{{name}}", "1.2.3", "\"cut"]
                .iter()
                .all(|t| literal(t).is_none())
        );
    }
}
