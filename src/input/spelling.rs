//! The characters that web pages, chat and word processors put in place of plain ones.
//!
//! A value can hold any of them, so each is put back only on a sign that Terraform never prints.

use super::{BODY_INDENT, contains, lines};

const ENTITIES: [(&str, &str); 7] = [
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#39;", "'"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

/// The text as Terraform spelled it, if it was respelled.
pub fn restore(text: &str) -> Option<String> {
    let mut restored = entities(text);
    if text.is_ascii() && restored.is_none() {
        return None;
    }
    for step in [spaces, quotes] {
        restored = step(restored.as_deref().unwrap_or(text)).or(restored);
    }
    restored
}

fn contains_any(text: &str, needles: &[&str]) -> bool {
    needles.iter().any(|needle| contains(text, needle))
}

fn entities(text: &str) -> Option<String> {
    let is_escaped = contains(text, "&")
        && contains_any(text, &[" -&gt; ", " =&gt;", "resource &quot;"])
        && !contains_any(text, &[" -> ", " => ", "resource \""]);
    let decode = |text: String, &(entity, plain): &(&str, &str)| text.replace(entity, plain);
    is_escaped.then(|| ENTITIES.iter().fold(text.to_owned(), decode))
}

/// Terraform escapes these characters in a value of one line.
fn spaces(text: &str) -> Option<String> {
    let signs = ["\n\u{a0}", "\u{a0}\u{a0}", "\u{a0}=", "=\u{a0}", "\n\u{200b}", "\n\u{feff}"];
    // The text of a heredoc is indented further than any sentence of Terraform's.
    let in_sentence = |line: &str| {
        let unquoted = line.split('"').next().unwrap_or_default();
        !line.starts_with(BODY_INDENT) && unquoted.contains('\u{a0}')
    };
    let has_sentence = || {
        contains(text, "\u{a0}")
            && lines::numbered(text).any(|(line, _)| in_sentence(lines::label(line).1))
    };
    (contains_any(text, &signs) || text.starts_with('\u{200b}') || has_sentence())
        .then(|| text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], ""))
}

fn quotes(text: &str) -> Option<String> {
    let is_curled = |text: &str| contains_any(text, &["= “", "=> “", "resource “"]);
    let straighten = |line: &str| {
        if line.contains('"') { line.to_owned() } else { line.replace(['“', '”'], "\"") }
    };
    (is_curled(text) && !contains_any(text, &["= \"", "=> \""]))
        .then(|| text.split_inclusive(['\n', lines::INNER_BREAK]).map(straighten).collect())
}
