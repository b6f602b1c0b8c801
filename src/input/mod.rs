//! Takes the wrapping off a paste: log formats, escape codes, odd spaces, prefixes and interleaving.
//!
//! Nothing here knows what a plan means, and no line changes its number.

mod comments;
mod embedded;
mod escapes;
mod gitlab;
mod json_log;
mod lines;
mod prefix;
mod spelling;
mod terragrunt;
mod workflow;

use std::borrow::Cow;

use foldhash::HashMap;

use crate::limits::{self, LimitExceeded};
use crate::model::contains;
use prefix::Prefixes;
pub use terragrunt::OWN_ERROR as TERRAGRUNT_ERROR;

/// Text indented this far is inside a resource, where a heredoc may hold anything.
pub const BODY_INDENT: &str = "        ";

/// Says whether some text is, or holds, what a run of Terraform prints.
pub type IsOutput = fn(&str) -> bool;

/// Text with plain characters, `\n` line ends and no escape codes.
pub struct Cleaned<'a> {
    /// The text.
    pub text: Cow<'a, str>,
    /// Whether characters were rewritten, so that multi-line strings in it prove nothing.
    pub respaced: bool,
}

/// Takes every known wrapper off `text`, outermost first. It is borrowed if it has none.
pub fn unwrap(text: &str, is_output: IsOutput) -> Result<Cleaned<'_>, LimitExceeded> {
    count_lines(text)?;
    let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}'));
    if is_exact(&text) {
        return Ok(Cleaned { text, respaced: false });
    }
    if !contains(text.trim_end(), "\n") && contains(text.trim_end(), "\r") {
        text = text.replace('\r', "\n").into();
        count_lines(&text)?;
    }
    // Files that were joined with `cat` each bring their byte order mark.
    if contains(&text, "\n\u{feff}") {
        text = text.replace("\n\u{feff}", "\n").into();
    }
    text = after(text, gitlab::unwrap);
    text = after(text, |text| comments::join(text, is_output));
    text = after(text, |text| json_log::unwrap(text, is_output));
    text = after(text, workflow::unwrap);
    let Cleaned { text, respaced } = plain(text);
    Ok(Cleaned { text: after(text, terragrunt::unwrap), respaced })
}

/// One line of the input, as it is shown to the user.
pub fn clean(line: &str) -> Cleaned<'_> {
    plain(line.trim_start_matches('\u{feff}').into())
}

/// Whether every line is Terraform's own JSON, whose values can look like any damage.
fn is_exact(text: &str) -> bool {
    text.starts_with('{')
        && lines::numbered(text.trim_end()).all(|(line, _)| {
            let line = line.trim_start_matches('\u{feff}');
            line.starts_with("{\"format_version\"") && line.ends_with('}')
        })
}

fn plain(mut text: Cow<'_, str>) -> Cleaned<'_> {
    if !contains(&text, "\"format_version\"") && !contains(&text, "\"@level\"") {
        text = after(text, embedded::open);
    }
    let text = escapes::remove(text);
    match spelling::restore(&text) {
        Some(restored) => Cleaned { text: restored.into(), respaced: true },
        None => Cleaned { text, respaced: false },
    }
}

/// `text` after a step, which gives `None` if it has nothing to do.
fn after<'a>(text: Cow<'a, str>, step: impl FnOnce(&str) -> Option<String>) -> Cow<'a, str> {
    step(&text).map_or(text, Cow::Owned)
}

/// The number of lines, if it is within the limit.
fn count_lines(text: &str) -> Result<usize, LimitExceeded> {
    let ends = lines::count_ends(text);
    if ends > limits::LINES { Err(LimitExceeded::Lines) } else { Ok(ends + 1) }
}

/// A line that is not blank, without its log prefix and its line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its text, with its indentation.
    pub text: &'a str,
    /// Its number in the input, from 1.
    pub number: u32,
    /// How many blank lines come before it.
    pub blanks: u32,
}

/// The lines of one job: a Terragrunt unit, a container, or the whole paste.
#[derive(Debug, Default)]
pub struct Unit<'a> {
    /// The name that its prefix gives it.
    pub name: Option<&'a str>,
    /// Its lines, in order.
    pub lines: Vec<Line<'a>>,
}

/// Splits cleaned text into the jobs that wrote it.
///
/// `content_at` gives the offset at which a line's text is recognisably part of a plan, from which
/// the shape of the prefixes is learned.
pub fn units<'a>(
    text: &'a str,
    content_at: impl Fn(&str) -> Option<usize>,
) -> Result<Vec<Unit<'a>>, LimitExceeded> {
    let mut all = Vec::with_capacity(count_lines(text)?);
    all.extend(lines::numbered(text).map(|(text, number)| Line { text, number, blanks: 0 }));
    let prefixes = Prefixes::learn(all.iter().map(|line| lines::label(line.text).1), content_at);
    let mut units = vec![Unit::default()];
    let mut by_name = HashMap::from_iter([("", 0)]);
    // For each unit, the blank lines since its last other line.
    let (mut current, mut blanks) = (0, vec![0]);
    // The lines of the first unit, which has no name, stay where they are.
    all.retain_mut(|line| {
        let (label, unlabelled) = lines::label(line.text);
        let (name, text) = prefixes.strip(unlabelled);
        let name = label.filter(|label| !label.is_empty()).or(name).or(label);
        if let Some(name) = name {
            current = *by_name.entry(name).or_insert_with(|| {
                units.push(Unit { name: Some(name), lines: Vec::new() });
                blanks.push(0);
                units.len() - 1
            });
        }
        if text.trim_ascii_end().is_empty() {
            blanks[current] += 1;
            return false;
        }
        *line = Line { text, blanks: std::mem::take(&mut blanks[current]), ..*line };
        if current > 0 {
            units[current].lines.push(*line);
        }
        current == 0
    });
    all.shrink_to_fit();
    units[0].lines = all;
    units.retain(|unit| !unit.lines.is_empty());
    units.iter_mut().for_each(undo_double_spacing);
    Ok(units)
}

fn undo_double_spacing(unit: &mut Unit<'_>) {
    if unit.lines.iter().skip(1).all(|line| line.blanks > 0) {
        unit.lines.iter_mut().for_each(|line| line.blanks = line.blanks.saturating_sub(1) / 2);
    }
}
