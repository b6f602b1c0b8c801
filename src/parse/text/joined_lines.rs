//! Puts back the line ends of a plan that has been run together, as inline code in Markdown is.

use std::borrow::Cow;

use super::line::{self, Head, Marker};
use super::{flatmap, header};
use crate::input::{BODY_INDENT, Line};
use crate::limits::PREFIX_BYTES;
use crate::model::Address;
use crate::parse::json;

/// How the lines start that hold no change, but that a reader needs to see.
const CONTEXT: [&str; 5] = ["# (", "# Warning", "Plan: ", "Changes to Outputs:", "EOT"];

/// The lines, with each that holds several split into lines that share its number.
pub fn split<'a>(lines: &'a [Line<'a>]) -> Cow<'a, [Line<'a>]> {
    let Some(first) =
        lines.iter().position(|line| is_joined(line.text) || glued_json(line.text).is_some())
    else {
        return lines.into();
    };
    let mut split = lines[..first].to_vec();
    for &line in &lines[first..] {
        let mut start = 0;
        let json = glued_json(line.text);
        let breaks = (json.is_none() && is_joined(line.text)).then(|| breaks(line.text));
        let breaks = breaks.into_iter().flatten().map(|(at, _)| at).chain(json);
        for end in breaks.filter(|&at| at > 0).chain([line.text.len()]) {
            let blanks = if start == 0 { line.blanks } else { 0 };
            let text = &line.text[start..end];
            split.extend((!text.trim_ascii().is_empty()).then_some(Line { text, blanks, ..line }));
            start = end;
        }
    }
    split.into()
}

/// The offset of a JSON plan that follows other text, as it does if that lacked its line end.
fn glued_json(line: &str) -> Option<usize> {
    if line.starts_with(BODY_INDENT) {
        return None;
    }
    let at = json::document_start(line)?;
    let before = line::content(&line[..at]);
    let is_inside = before.starts_with('"')
        || before.contains(" = ")
        || before.strip_prefix('{').is_some_and(json::is_document_key)
        || matches!(line::marked(before), (marker, "") if marker != Marker::None);
    (!before.is_empty() && !is_inside).then_some(at)
}

/// Whether a line holds the starts of two lines that only a plan has.
fn is_joined(line: &str) -> bool {
    // Most lines have one of these at most, and the text of a heredoc is indented further.
    let mut signs = memchr::memchr3_iter(b'=', b'{', b'#', line.as_bytes());
    !line.starts_with("          ")
        && signs.nth(1).is_some_and(|at| at + 1 < line.len() || line.contains('"') && line.contains(" resource \""))
        && !line.trim_ascii_start().starts_with(['{', '"'])
        // Such a line holds a whole plan in a wrapper.
        && !["%0A", "', '", "\\n  # "].iter().any(|line_end| line.contains(line_end))
        && breaks(line).filter(|&(_, start)| start == Start::Change).nth(1).is_some()
}

/// What starts at a word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// A header, or an entry with a marker or an arrow.
    Change,
    /// Any other line of a plan.
    Context,
}

/// The offsets at which lines start, and what starts there.
fn breaks(line: &str) -> impl Iterator<Item = (usize, Start)> {
    let mut previous = "";
    words(line).filter_map(move |(at, word)| {
        let rest = &line[at..];
        let start = start(previous, &rest[..rest.floor_char_boundary(8 * PREFIX_BYTES)]);
        previous = word;
        Some((at, start?))
    })
}

fn start(previous: &str, rest: &str) -> Option<Start> {
    let follows_marker = matches!(line::marked(previous), (marker, "") if marker != Marker::None);
    if follows_marker || ["=", "->", "=>", "#"].contains(&previous) {
        return None;
    }
    let (marker, text) = line::marked(rest);
    let is_item = previous.ends_with([',', '[', '(']) && text.starts_with(['"', '{', '[']);
    let is_change = if marker == Marker::None {
        rest.starts_with("# ") && header::parse(rest).is_some() || flatmap::is_change(rest)
    } else {
        is_item
            || line::head(text).is_some()
            || header::opening(rest).is_some()
            || header::is_resource_address(&flatmap::indexed(Address::split_off(text).0))
    };
    let is_context = is_item
        || CONTEXT.iter().any(|start| rest.starts_with(start))
        || line::closer(rest).is_some()
        || previous.ends_with("EOT") && !rest.starts_with(['#', '-'])
        || marker != Marker::None && previous == "replacement"
        || match line::head(rest) {
            // The last name of a `resource` line looks like a block by itself.
            Some(Head::Block(..)) => !rest.starts_with('"'),
            head => head.is_some(),
        };
    if is_change { Some(Start::Change) } else { is_context.then_some(Start::Context) }
}

/// The words of a line and their offsets. A string is one word, whatever it holds.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| b" \t`".contains(byte)).count();
        let (start, mut quoted, mut escaped) = (at, false, false);
        while let Some(&byte) = bytes.get(at).filter(|byte| quoted || !b" \t".contains(byte)) {
            quoted ^= byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            at += 1;
        }
        (at > start).then(|| (start, &line[start..at]))
    })
}
