//! Log prefixes, recognised by their repeating shape.
//!
//! Whatever stands before recognisable plan text is a prefix. Its shape leaves out the parts that
//! vary (numbers, log levels, anything in brackets), and every line that starts with a learned
//! shape loses it.

use foldhash::{HashMap, HashSet};

use super::BODY_INDENT;
use crate::limits::PREFIX_BYTES;

/// The prefixes of one paste.
#[derive(Default)]
pub struct Prefixes<'a> {
    shapes: HashSet<u64>,
    /// The names of jobs, as against counters and ids.
    units: HashSet<&'a str>,
}

impl<'a> Prefixes<'a> {
    pub fn learn(
        lines: impl Iterator<Item = &'a str> + Clone,
        content_at: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        let mut learned = Self::default();
        for line in lines.clone().filter(|line| !line.starts_with(BODY_INDENT)) {
            let Some(end) = content_at(line).or_else(|| after_quote_marks(line)) else { continue };
            let prefix = line[..end].trim_end();
            let reaches_into_a_body = prefix.contains(BODY_INDENT) && !prefix.ends_with('|');
            if !reaches_into_a_body {
                learned.shapes.extend(shapes(prefix).last().map(|(_, shape)| shape));
            }
        }
        if !learned.shapes.is_empty() {
            let mut seen = HashMap::<&str, usize>::default();
            for name in lines.filter_map(|line| unit(&line[..learned.length(line)])) {
                *seen.entry(name).or_default() += 1;
            }
            // A counter or an id is new on every line, and has digits.
            let most_repeat = seen.len() * 2 <= seen.values().sum();
            let is_job = |&(name, lines): &(&str, usize)| {
                most_repeat || lines > 1 || !name.contains(|c: char| c.is_ascii_digit())
            };
            learned.units = seen.into_iter().filter(is_job).map(|(name, _)| name).collect();
        }
        learned
    }

    /// The job that the line's prefix names, and the line without the prefix.
    pub fn strip(&self, line: &'a str) -> (Option<&'a str>, &'a str) {
        match line.split_at(self.length(line)) {
            ("", _) => (None, line),
            (prefix, rest) => {
                let name = unit(prefix).filter(|name| self.units.contains(name));
                (name, rest.strip_prefix(' ').unwrap_or(rest))
            }
        }
    }

    fn length(&self, line: &str) -> usize {
        if self.shapes.is_empty() || line.starts_with(BODY_INDENT) {
            return 0;
        }
        let known = shapes(line).filter(|(_, shape)| self.shapes.contains(shape));
        known.filter(|&(end, _)| !line[end..].starts_with('_')).last().map_or(0, |(end, _)| end)
    }
}

/// Where the text starts in a line that Markdown quotes with `>`.
fn after_quote_marks(line: &str) -> Option<usize> {
    let first = line.bytes().find(|&byte| byte != b' ');
    (first == Some(b'>')).then(|| line.len() - line.trim_start_matches(['>', ' ']).len())
}

/// For each token at the start of `line`: where it ends, and a hash of the shape up to there.
fn shapes(line: &str) -> impl Iterator<Item = (usize, u64)> {
    let bytes = &line.as_bytes()[..line.floor_char_boundary(PREFIX_BYTES)];
    let (mut at, mut hash) = (0, 0xcbf2_9ce4_8422_2325_u64);
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let rest = bytes.get(at..).filter(|rest| !rest.is_empty())?;
        let word = rest.iter().take_while(|b| b.is_ascii_alphanumeric() || !b.is_ascii()).count();
        let barred = (at == 0 || bytes[at - 1] == b' ').then(|| barred_name(rest)).flatten();
        let (length, shape): (usize, &[u8]) = match (&rest[..word], memchr::memchr(b']', rest)) {
            _ if barred.is_some() => (barred?, b"name|"),
            ([], Some(close)) if rest[0] == b'[' => (close + 1, b"[]"),
            ([], _) => (1, &rest[..1]),
            (text, _) if text.iter().any(u8::is_ascii_digit) => (word, b"9"),
            (text, _) if word > 2 && text.iter().all(u8::is_ascii_uppercase) => (word, b"A"),
            (text, _) => (word, text),
        };
        hash =
            shape.iter().fold(hash, |hash, &b| (hash ^ u64::from(b)).wrapping_mul(0x100_0000_01b3));
        at += length;
        Some((at, hash))
    })
}

/// The length of `db-1  |` at the start of `text`, which is one shape whatever the container.
fn barred_name(text: &[u8]) -> Option<usize> {
    let name = text.iter().take_while(|b| b.is_ascii_alphanumeric() || b"-_.".contains(b)).count();
    let bar = name + text[name..].iter().take_while(|&&byte| byte == b' ').count();
    (text[0].is_ascii_alphabetic() && text.get(bar) == Some(&b'|')).then_some(bar + 1)
}

/// The job that a prefix names: in brackets, in quotes, or before a bar.
fn unit(prefix: &str) -> Option<&str> {
    let is_name = |text: &&str| {
        let is_time = text.contains(':') && text.contains(|c: char| c.is_ascii_digit());
        let is_level = ["trace", "debug", "info", "warn", "warning", "error", "stdout", "stderr"]
            .iter()
            .any(|level| text.eq_ignore_ascii_case(level));
        let letters = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
        let is_duration = letters.len() < text.len() && ["s", "ms", "m"].contains(&letters);
        let is_initial = ["D", "I", "W", "E"].contains(text);
        text.contains(char::is_alphabetic) && !(is_time || is_duration || is_level || is_initial)
    };
    let bracketed = prefix.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let quoted = prefix.split('"').nth(1);
    let barred = prefix.split_once('|').and_then(|(name, _)| name.split_whitespace().next_back());
    bracketed.chain(quoted).chain(barred).map(str::trim).find(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripped(text: &str) -> Vec<(Option<&str>, &str)> {
        let prefixes = Prefixes::learn(text.lines(), |line| line.find("Plan:"));
        text.lines().map(|line| prefixes.strip(line)).collect()
    }

    #[test]
    fn one_known_line_teaches_the_prefix_of_the_others() {
        let log = "9:59.1 STDOUT [db] tf: Plan:\n10:00.2 INFO   [a/b] tf:   x\n1:1.1 WARN [db] tf:\nplain";
        let expected =
            [(Some("db"), "Plan:"), (Some("a/b"), "  x"), (Some("db"), ""), (None, "plain")];
        assert_eq!(stripped(log), expected);
    }

    #[test]
    fn times_and_levels_name_no_unit() {
        let log = "[12:00:01] [info] Plan:\n[12:00:01] [info] }";
        assert_eq!(stripped(log), [(None, "Plan:"), (None, "}")]);
    }
}
