//! What one line is, judged by itself: its marker, its markup, and the start of an entry.

use super::scalar;
use crate::model::{Step, is_identifier};

/// The symbol that starts a line of a diff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    None,
    Add,
    Remove,
    Update,
    Replace,
    Read,
    Forget,
}

/// Splits the marker off the content of a line.
pub fn marked(content: &str) -> (Marker, &str) {
    let (marker, length) = match content.as_bytes() {
        [b'-' | b'.', b'/', b'+', ..] | [b'+', b'/', b'-' | b'.', ..] => (Marker::Replace, 3),
        [b'<', b'=', ..] => (Marker::Read, 2),
        [b'+', ..] => (Marker::Add, 1),
        [b'-', ..] => (Marker::Remove, 1),
        // Diff fences in pull request comments use `!`.
        [b'~' | b'!', ..] => (Marker::Update, 1),
        [b'.', ..] => (Marker::Forget, 1),
        _ => return (Marker::None, content),
    };
    let rest = &content[length..];
    let stands_alone = matches!(rest.as_bytes(), [] | [b' ' | b'\t', ..]);
    if stands_alone || content.starts_with('~') && !rest.starts_with('~') {
        (marker, rest.trim_ascii_start())
    } else {
        (Marker::None, content)
    }
}

/// A line without its indentation, and without the Markdown or HTML that is glued to its ends.
pub fn content(line: &str) -> &str {
    let text = line.trim_ascii();
    // 0xef starts a byte order mark.
    match text.as_bytes() {
        [b'\\' | b'`' | b'*' | b'<' | 0xef, ..] | [.., b'`' | b'>'] => without_markup(text),
        _ => text,
    }
}

fn without_markup(line: &str) -> &str {
    let mut text = line.trim_start_matches('\u{feff}');
    if matches!(text.as_bytes(), [b'\\', b'#' | b'~' | b'+' | b'-', ..]) {
        text = &text[1..];
    }
    if matches!(text.as_bytes(), [b'`' | b'*' | b'<', ..]) {
        if text.starts_with('<') {
            text = text.split_once("</summary>").map_or(text, |(_, rest)| rest.trim_ascii_start());
        }
        for tag in ["<details>", "<pre>", "<code>"] {
            text = text.strip_prefix(tag).unwrap_or(text);
        }
        if let Some(fenced) = text.strip_prefix("```") {
            text = fenced.trim_start_matches('`');
            let after_tag = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let is_tag = after_tag.is_empty()
                || after_tag.trim_start().starts_with(['#', '~', '+', '-'])
                || text.starts_with("json");
            if is_tag {
                text = after_tag;
            }
        }
        text = text.trim_start_matches('`');
        if !text.starts_with("***") {
            text = text
                .strip_prefix("**")
                .map_or(text, |bold| bold.strip_suffix("**").unwrap_or(bold));
        }
    }
    if matches!(text.as_bytes(), [.., b'`' | b'>']) {
        for tag in ["</details>", "</pre>", "</code>", "</pre>", "<br>", "<br/>", "<br />"] {
            text = text.strip_suffix(tag).unwrap_or(text);
        }
        text = text.trim_end_matches('`');
    }
    text.trim_ascii()
}

/// The text after the arrow that starts `text`, as Terraform prints it or as people retype it.
pub fn after_arrow(text: &str) -> Option<&str> {
    let rest = match text.as_bytes() {
        [] => return None,
        [b'-' | b'=', b'>', ..] => &text[2..],
        _ => ["→", "–>", "—>"].iter().find_map(|arrow| text.strip_prefix(arrow))?,
    };
    Some(rest.trim_ascii_start())
}

/// The bracket with which `text` starts, if it closes a block, a list or a document.
pub fn closer(text: &str) -> Option<char> {
    text.bytes().next().filter(|byte| matches!(byte, b'}' | b']' | b')')).map(char::from)
}

/// The column at which `part`, a slice of `line`, starts.
pub fn column(line: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(line.as_ptr().addr())
}

/// A code fence however mistyped, a horizontal rule, or a tag that folds a comment.
pub fn is_markup(content: &str) -> bool {
    let drawn = |c| "─━═-=_,'´~\"".contains(c);
    content.is_empty()
        || (content.len() >= 3 && content.chars().all(drawn) && content != "\"\",")
        || content.starts_with('<')
            && ["<details", "<summary", "<pre ", "<p>", "</p>", "<!--"]
                .iter()
                .any(|tag| content.starts_with(tag))
            && (content.starts_with("<summary") || content.ends_with('>'))
}

/// A mark that someone left lines out.
pub fn is_elision(content: &str) -> bool {
    if content.ends_with(['"', '{', '[']) || content.contains(" = ") || content.contains(" => ") {
        return false;
    }
    let text = content.trim_start_matches(['#', '/', '+', '-', '~', ' ', '\t']);
    let dots = text.trim_matches(['[', ']', '(', ')', '{', '}', '<', '>', ' ', ',']);
    let is_worded =
        |word: &&str| dots.trim_matches(['-', '.', '*', ' ']).eq_ignore_ascii_case(word);
    let bracketed = |open, close| content.starts_with(open) && content.ends_with(close);
    let says_so = ["snip", "omitted", "truncated", "skipped", "removed for", "more lines"];
    (!dots.is_empty() && dots.chars().all(|c| matches!(c, '.' | '…' | '⋮' | ' ')))
        || ["snip", "snipped", "omitted", "truncated", "redacted", "etc"].iter().any(is_worded)
        || dots.starts_with("...")
        || dots.starts_with('…')
        || (bracketed('<', '>') && !content.starts_with("<="))
        || (text.starts_with(['[', '(']) && says_so.iter().any(|word| text.contains(word)))
}

/// The count in `# (3 unchanged attributes hidden)`.
pub fn hidden_count(content: &str) -> Option<u32> {
    let comment = content.strip_prefix('#').unwrap_or(content).trim_ascii_start();
    let (count, rest) = comment.strip_prefix('(')?.split_once(' ')?;
    (rest.starts_with("unchanged ") && !rest.contains('=')).then(|| count.parse().ok())?
}

/// How an entry of a block or a map starts.
pub enum Head<'a> {
    /// `name = `, and the text of the value.
    Attribute(Step, &'a str),
    /// `name {`, and the text from the brace on.
    Block(Step, &'a str),
    /// `name (known after apply)`, and the text from the bracket on.
    UnknownBlock(Step, &'a str),
}

/// Reads the start of an entry from the text after its marker.
pub fn head(text: &str) -> Option<Head<'_>> {
    if text.starts_with('"') {
        let (key, rest) = scalar::quoted(text)?;
        if rest.starts_with(" {") {
            return Some(Head::Block(Step::Key(key), &rest[1..]));
        }
        return assigned(rest).map(|value| Head::Attribute(Step::Key(key), value));
    }
    let end = text.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'=' | b'{' | b'"'));
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let rest = rest.trim_ascii_start();
    if matches!(name.as_bytes(), [] | [b'#' | b'`' | b'(' | b'}' | b']' | b')', ..]) {
        return None;
    }
    if let Some(value) = assigned(rest) {
        return Some(Head::Attribute(Step::Name(unbolded(name).into()), value));
    }
    if !is_identifier(name) {
        return None;
    }
    match scalar::quoted(rest) {
        Some((label, rest)) if rest.trim_ascii_start().starts_with('{') => {
            Some(Head::Block(Step::Key(format!("{name} {label}").into()), rest.trim_ascii_start()))
        }
        _ if rest.starts_with('{') => Some(Head::Block(Step::Name(name.into()), rest)),
        _ if rest.starts_with(scalar::UNKNOWN) => {
            Some(Head::UnknownBlock(Step::Name(name.into()), rest))
        }
        _ => None,
    }
}

/// A word without the `**` around it. Three or more stars are a redaction.
pub fn unbolded(word: &str) -> &str {
    if !matches!(word.as_bytes(), [b'*', ..] | [.., b'*']) {
        return word;
    }
    let word = word.strip_prefix("**").filter(|rest| !rest.starts_with('*')).unwrap_or(word);
    word.strip_suffix("**").filter(|rest| !rest.ends_with('*')).unwrap_or(word)
}

/// Without the `**` that Markdown puts around a value. `trim_start_matches` would build a searcher
/// for every value, which is slow in the browser.
pub fn without_bold(mut text: &str) -> &str {
    while let Some(rest) = text.strip_prefix("**") {
        text = rest;
    }
    text
}

fn assigned(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    match text.as_bytes() {
        [b'=', b'=' | b'>', ..] => None,
        [b'=', ..] => Some(text[1..].trim_ascii_start()),
        _ => None,
    }
}
