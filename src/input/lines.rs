//! Lines that can be split, joined and labelled while each keeps its number in the input.
//!
//! The steps that take off a wrapper pass plain text to each other, so three control characters,
//! which Terraform never prints, carry what they did.

use std::borrow::Cow;

use crate::limits::PREFIX_BYTES;

/// Ends a line that shares its number with the next, since both come from one line of the input.
pub const INNER_BREAK: char = '\x1e';
/// Stands for a line that held only wrapping, or whose text has moved. It is not even a blank line.
pub const REMOVED: &str = "\x1f";
/// Ends the name of the job that wrote a line.
const LABEL_END: char = '\x1d';

/// Each line without its end, and its number.
pub fn numbered(text: &str) -> impl Iterator<Item = (&str, u32)> + Clone {
    let ends = memchr::memchr2_iter(b'\n', INNER_BREAK as u8, text.as_bytes()).chain([text.len()]);
    let all = ends.scan((0, 1), |(start, number), end| {
        let line = (without_returns(&text[*start..end]), *number);
        *start = end + 1;
        *number += u32::from(text.as_bytes().get(end) == Some(&b'\n'));
        Some(line)
    });
    all.filter(|&(line, _)| line != REMOVED)
}

fn without_returns(line: &str) -> &str {
    if line.as_bytes().last() == Some(&b'\r') { line.trim_end_matches('\r') } else { line }
}

/// How many line ends there are, those inside a line of the input too.
pub fn count_ends(text: &str) -> usize {
    // Counting one byte is many times faster than counting either of two.
    [b'\n', INNER_BREAK as u8]
        .map(|end| memchr::memchr_iter(end, text.as_bytes()).count())
        .iter()
        .sum()
}

/// The lines of the input, to be edited and then joined with `\n`.
pub fn editable(text: &str) -> Vec<Cow<'_, str>> {
    text.split('\n').map(|line| line.trim_end_matches('\r').into()).collect()
}

/// `text` with each line replaced by what `edit` gives, if it gives anything.
pub fn rewrite<'a>(text: &'a str, mut edit: impl FnMut(&'a str) -> Option<String>) -> String {
    let mut rewritten = String::with_capacity(text.len());
    for whole in text.split_inclusive(['\n', INNER_BREAK]) {
        let line = whole.trim_end_matches(['\n', '\r', INNER_BREAK]);
        let edited = (line != REMOVED).then(|| edit(line)).flatten();
        rewritten.extend([edited.as_deref().unwrap_or(line), &whole[line.len()..]]);
    }
    rewritten
}

/// The lines of `text` as one line of the input, each labelled with `job` if there is one.
pub fn nested(text: &str, job: Option<&str>) -> String {
    let lines = text.strip_suffix('\n').unwrap_or(text).split('\n');
    let lines = lines.map(|line| job.map_or_else(|| line.to_owned(), |job| labelled(job, line)));
    lines.collect::<Vec<_>>().join(INNER_BREAK.encode_utf8(&mut [0; 4]))
}

/// `line` as written by `job`. The empty name is the log itself.
pub fn labelled(job: &str, line: &str) -> String {
    format!("{LABEL_END}{}{LABEL_END}{line}", job_name(job))
}

/// A name that is fit to label every line with. Of a long path, the end tells most.
pub fn job_name(name: &str) -> String {
    let start = name.ceil_char_boundary(name.len().saturating_sub(PREFIX_BYTES));
    name[start..].replace(char::is_control, " ")
}

/// The job that a line is labelled with, and its text.
pub fn label(line: &str) -> (Option<&str>, &str) {
    if line.as_bytes().first() != Some(&(LABEL_END as u8)) {
        return (None, line);
    }
    line[1..].split_once(LABEL_END).map_or((None, line), |(job, text)| (Some(job), text))
}

/// A line without the time that a CI system put before it.
pub fn without_time(line: &str) -> &str {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_time = word.contains(':')
        && word.trim_start_matches('[').starts_with(|c: char| c.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || "[]-+:.TZ".contains(c));
    if is_time { rest } else { line }
}
