//! Finds the JSON in a log, and the strings in it.
//!
//! This is no parser, since a log's JSON is often cut off, or has a time before each of its lines.

use crate::input::{BODY_INDENT, lines};
use crate::limits::DEPTH;

/// A document with one of these keys is Terraform's own, and has its own reader.
const NATIVE_KEYS: [&str; 5] =
    ["format_version", "resource_changes", "planned_values", "@level", "lineage"];

/// One JSON value, or as much of it as the log has.
pub struct Document<'a> {
    /// The positions of its lines.
    pub lines: std::ops::Range<usize>,
    /// The text before it on its first line, and after it on its last.
    pub around: (&'a str, &'a str),
    pub strings: Vec<Quoted<'a>>,
}

/// A string that is a value.
pub struct Quoted<'a> {
    /// The key that it stands under, or that its list does.
    pub key: &'a str,
    /// Its text, with its quotes and escapes.
    pub literal: &'a str,
    /// The position of its line.
    pub line: usize,
    /// Tells its object or list from the others in the document.
    pub parent: usize,
}

/// Whether any line could start a document. In most plans none does.
pub fn may_have_documents(text: &str) -> bool {
    let bytes = text.as_bytes();
    let end_of =
        |from: usize| memchr::memchr(b'\n', &bytes[from..]).map_or(text.len(), |at| from + at);
    let mut from = 0;
    while let Some(bracket) = memchr::memchr2(b'{', b'[', &bytes[from..]).map(|at| from + at) {
        let begin = memchr::memrchr(b'\n', &bytes[..bracket]).map_or(0, |at| at + 1);
        let end = end_of(bracket);
        from = text.len().min(end + 1);
        if start(&text[begin..end], &text[from..end_of(from)]).is_some() {
            return true;
        }
    }
    false
}

/// Every document among `lines` that is not Terraform's own.
pub fn documents<'a>(lines: &[&'a str]) -> Vec<Document<'a>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let Some(start) = start(lines[at], lines.get(at + 1).unwrap_or(&"")) else {
            at += 1;
            continue;
        };
        let mut scanner = Scanner::default();
        let (mut end, mut after) = (at, "");
        while let Some(&line) = lines.get(end) {
            let text = if end == at { &line[start..] } else { lines::without_time(line) };
            let Some(rest) = scanner.line(text, end) else { break };
            (end, after) = (end + 1, rest);
            if scanner.open.is_empty() {
                break;
            }
        }
        scanner.strings.retain(|string| string.line < end);
        if end > at && !scanner.is_native {
            let around = (&lines[at][..start], after);
            found.push(Document { lines: at..end, around, strings: scanner.strings });
        }
        at = end.max(at + 1);
    }
    found
}

/// The offset at which a document starts in a line, unless that is inside a resource.
fn start(line: &str, next: &str) -> Option<usize> {
    if line.starts_with(BODY_INDENT) {
        return None;
    }
    let opens = |&offset: &usize| {
        let inside = match line[offset + 1..].trim_start() {
            "" => lines::without_time(next).trim_start(),
            inside => inside,
        };
        // `aws_vpc.main["a"]` is an address.
        let is_key = line[..offset].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        !is_key && (inside.starts_with('"') || inside.starts_with('{'))
    };
    let offset = memchr::memchr2_iter(b'{', b'[', line.as_bytes()).find(opens)?;
    let before = &line[..offset];
    (!before.contains(BODY_INDENT) && !before.contains(" = ")).then_some(offset)
}

#[derive(Default)]
struct Scanner<'a> {
    /// For each open object and list: its number, and the key that its next value stands under.
    open: Vec<(usize, &'a str)>,
    opened: usize,
    strings: Vec<Quoted<'a>>,
    is_native: bool,
}

impl<'a> Scanner<'a> {
    /// Scans a line, and returns the text after the document's end. `None` if it is not JSON.
    fn line(&mut self, mut text: &'a str, line: usize) -> Option<&'a str> {
        loop {
            text = text.trim_start_matches([' ', '\t', ',']);
            let length = match text.bytes().next() {
                None => return Some(text),
                Some(b'{' | b'[') if self.open.len() < DEPTH => {
                    self.opened += 1;
                    self.open.push((self.opened, self.open.last().map_or("", |&(_, key)| key)));
                    1
                }
                Some(b'}' | b']') => {
                    self.open.pop();
                    if self.open.is_empty() {
                        return Some(&text[1..]);
                    }
                    1
                }
                Some(b'"') => self.string(text, line)?,
                Some(_) => {
                    let word = text.split([' ', ',', '}', ']']).next()?;
                    let is_value =
                        matches!(word, "true" | "false" | "null") || word.parse::<f64>().is_ok();
                    is_value.then_some(word.len())?
                }
            };
            text = &text[length..];
        }
    }

    /// Takes the key or value that starts `text`, and returns its length.
    fn string(&mut self, text: &'a str, line: usize) -> Option<usize> {
        let length = crate::input::embedded::quotes(text).nth(1)? + 1;
        let (parent, key) = self.open.last_mut()?;
        if let Some(rest) = text[length..].trim_start().strip_prefix(':') {
            *key = &text[1..length - 1];
            self.is_native |= NATIVE_KEYS.contains(key);
            return Some(text.len() - rest.len());
        }
        if !self.is_native {
            self.strings.push(Quoted { key, literal: &text[..length], line, parent: *parent });
        }
        Some(length)
    }
}
