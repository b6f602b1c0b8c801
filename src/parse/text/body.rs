//! The inside of blocks, maps and lists.
//!
//! Structure comes from brackets, since pastes lose their indentation. Indentation only tells where
//! a bracket is missing.

use super::cursor::Cursor;
use super::entries::{self, Entries};
use super::line::{self, Head, Marker};
use super::{configuration, header, phrases, value};
use crate::input::Line;
use crate::limits::{self, LimitExceeded};
use crate::model::{Damage, GapKind, Lines, Node, Note, Step};

/// How far Terraform indents each level.
const STEP: usize = 4;
/// More than this between a parent and its child means lost parents.
const WIDEST_STEP: usize = 6;
/// The column of a name on a line that has lost its indentation, but not its marker.
const UNINDENTED: usize = 2;
/// Room for this many entries saves growing the list of most resources.
const USUAL_ATTRIBUTES: usize = 16;

/// How a container was opened.
#[derive(Clone, Copy)]
pub struct Opener {
    pub marker: Marker,
    /// Where its name starts.
    pub column: usize,
    /// The bracket that it waits for.
    pub closer: char,
}

/// How the block of a resource ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// With its `}`, or in some damage other than the lack of it.
    AsRead,
    /// After a whole entry of its own, with nothing wrong but the missing `}`.
    Open,
}

/// Reads the block of a resource whose keyword is at `column`.
pub fn resource(
    cursor: &mut Cursor<'_>,
    column: usize,
) -> Result<(Vec<Node>, Ending), LimitExceeded> {
    let opener = Opener { marker: Marker::None, column: column.max(STEP), closer: '}' };
    let (before, mut body) = (cursor.lines, Body::new(opener, true));
    if let Some(rest) = body.read_lines(cursor)? {
        cursor.pass_text(rest);
        return Ok((body.entries.nodes, Ending::AsRead));
    }
    // Without its indentation, the last `}` could be the resource's own, and an inner one be lost.
    let last = before[..before.len() - cursor.lines.len()].last().map_or("", |line| line.text);
    let text = line::marked(line::content(last)).1;
    let is_whole = cursor.damage.is_none()
        && line::column(last, text) > opener.column
        && ["}", "]", ")", "\"", "null", "true", "false"].iter().any(|end| text.ends_with(end));
    // Terraform prints this line last, so no change can have come after it.
    let is_last = line::hidden_count(text).is_some() && text.contains(" block");
    if !(is_whole && is_last) {
        cursor.damage.get_or_insert(Damage::CutOff);
    }
    Ok((body.entries.nodes, if is_whole && !is_last { Ending::Open } else { Ending::AsRead }))
}

/// Whether each of `nodes`, read from `lines` under a header, is indented as a top-level entry is.
pub fn starts_at_top(lines: &[Line<'_>], nodes: &[Node]) -> bool {
    let is_top = |node: &Node| {
        let at = lines.partition_point(|line| line.number < node.lines.first);
        lines.get(at).is_some_and(|line| {
            line::column(line.text, line::marked(line::content(line.text)).1) == 2 * STEP
        })
    };
    !nodes.is_empty() && nodes.iter().all(is_top)
}

/// Reads entries up to the line that closes them, and returns the text after its bracket.
pub fn container<'a>(
    cursor: &mut Cursor<'a>,
    mut opener: Opener,
) -> Result<(Entries, &'a str), LimitExceeded> {
    // The first line of a paste is the one that most often loses its indentation.
    if cursor.open.is_empty() && opener.column <= UNINDENTED {
        let child = cursor.peek(0).map(|content| line::marked(content).1);
        let child = child.filter(|text| line::closer(text).is_none() && !line::is_elision(text));
        let column = child.map_or(0, |text| line::column(cursor.lines[0].text, text));
        opener.column = opener.column.max(column.saturating_sub(STEP));
    }
    let mut body = Body::new(opener, false);
    let rest = body.read_lines(cursor)?;
    if rest.is_none() {
        body.entries.damaged = true;
        cursor.damage.get_or_insert(Damage::CutOff);
    }
    Ok((body.entries, rest.unwrap_or_default()))
}

struct Body {
    opener: Opener,
    is_resource: bool,
    entries: Entries,
    after_elision: bool,
    /// Whether an entry has been seen where Terraform puts it, one step in.
    is_indented: bool,
}

/// What comes after a line.
enum Next<'a> {
    More,
    /// The container is closed, and this is the text after its bracket.
    Closed(&'a str),
    /// The line belongs to something outside the container.
    Unclosed,
}

impl Body {
    fn new(opener: Opener, is_resource: bool) -> Self {
        let mut entries = Entries::default();
        entries.nodes.reserve(if is_resource { USUAL_ATTRIBUTES } else { 0 });
        Self { opener, is_resource, entries, after_elision: false, is_indented: false }
    }

    /// Reads every entry, and returns the text after the closing bracket if there is one.
    fn read_lines<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
    ) -> Result<Option<&'a str>, LimitExceeded> {
        if cursor.open.len() >= limits::DEPTH {
            return Err(LimitExceeded::Depth);
        }
        cursor.open.push(self.opener.closer);
        let rest = loop {
            match cursor.peek(0).map_or(Ok(Next::Unclosed), |next| self.line(cursor, next))? {
                Next::More => {}
                Next::Closed(rest) => break Some(rest),
                Next::Unclosed => break None,
            }
        };
        cursor.open.pop();
        if self.is_list() {
            entries::number(&mut self.entries.nodes);
        }
        self.entries.nodes.shrink_to_fit();
        Ok(rest)
    }

    fn is_list(&self) -> bool {
        self.opener.closer != '}'
    }

    fn line<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        content: &'a str,
    ) -> Result<Next<'a>, LimitExceeded> {
        let (marker, text) = match line::marked(content) {
            unmarked @ (Marker::None, _) => bulleted(content).unwrap_or(unmarked),
            marked => marked,
        };
        let column = line::column(cursor.lines[0].text, text);
        if let Some(bracket) = line::closer(text) {
            return Ok(self.bracket(cursor, bracket, column, &text[1..]));
        }
        let in_list = self.is_list();
        if marker == Marker::None && self.entries.comment(cursor, content, in_list) {
            return Ok(Next::More);
        }
        let head =
            if in_list { None } else { line::head(text).or_else(|| spaced_key(marker, text)) };
        if head.is_none() {
            if !text.starts_with('"') && line::is_elision(content) {
                cursor.skip(1, GapKind::Elision);
                (self.after_elision, self.entries.damaged) = (true, true);
                cursor.rooted &= self.goes_on_in_place(cursor);
                return Ok(Next::More);
            }
            if !(in_list && value::starts_item(marker, text)) {
                return Ok(self.stray(cursor, marker, content));
            }
            if !text.starts_with(['"', '{']) && ends_resource(content) {
                return Ok(Next::Unclosed);
            }
        }
        if self.is_outside(marker, column) {
            return Ok(Next::Unclosed);
        }
        self.is_indented |= column == self.opener.column + STEP;
        cursor.rooted &= column <= self.opener.column + WIDEST_STEP || self.opener.column == 0;
        cursor.take(1);
        let rest = match head {
            Some(head) => self.entries.field(cursor, marker, head, column)?,
            None => self.entries.item(cursor, marker, text, column)?,
        };
        if !rest.is_empty() {
            self.entries.nodes.last_mut().into_iter().for_each(|n| n.note = Some(Note::Damaged));
            cursor.gap(GapKind::Unread, Lines::at(cursor.last), rest);
        }
        Ok(Next::More)
    }

    /// Whether the line after an elision is this container's own, so that no parent block was left out.
    fn goes_on_in_place(&self, cursor: &Cursor<'_>) -> bool {
        let Some(next) = cursor.lines.first() else { return true };
        let content = line::content(next.text);
        let text = line::marked(content).1;
        let column = line::column(next.text, text);
        match line::closer(text) {
            Some(_) => column <= self.opener.column && column > UNINDENTED,
            None if line::is_elision(content) || ends_resource(content) => true,
            None => column == self.opener.column + STEP,
        }
    }

    /// Whether an entry cannot be in this container, which has then lost its closing bracket.
    fn is_outside(&self, marker: Marker, column: usize) -> bool {
        let Some(outdent) = self.opener.column.checked_sub(column) else { return false };
        let is_contrary = matches!(self.opener.marker, Marker::Add | Marker::Remove)
            && ![Marker::None, self.opener.marker].contains(&marker);
        let is_aligned = self.is_indented && outdent % STEP == 0;
        !self.is_resource
            && (is_contrary || is_aligned || self.after_elision && column > UNINDENTED)
    }

    fn bracket<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        bracket: char,
        column: usize,
        rest: &'a str,
    ) -> Next<'a> {
        let Opener { column: own, closer, .. } = self.opener;
        let is_outer = !self.is_resource
            && self.after_elision
            && column > UNINDENTED
            && column + UNINDENTED < own;
        if !cursor.rooted && column > own + UNINDENTED && closed_later(cursor, self.opener) {
            // It closes one of the parents that were left out, and may say what happens to that.
            if rest.trim_matches([',', ' ']).is_empty() {
                cursor.take(1);
                return Next::More;
            }
        } else if bracket == closer && !is_outer {
            cursor.take(1);
            return Next::Closed(rest);
        } else if cursor.open.contains(&bracket) {
            return Next::Unclosed;
        }
        self.unread(cursor)
    }

    /// A line that is no entry: part of a log, a remark, or whatever follows the paste.
    fn stray<'a>(&mut self, cursor: &mut Cursor<'a>, marker: Marker, content: &str) -> Next<'a> {
        let is_over = ends_resource(content)
            || marker == Marker::None && !resumes(cursor)
            || self.is_list() && line::head(line::marked(content).1).is_some();
        if is_over { Next::Unclosed } else { self.unread(cursor) }
    }

    fn unread<'a>(&mut self, cursor: &mut Cursor<'a>) -> Next<'a> {
        self.entries.damaged = true;
        cursor.skip(1, GapKind::Unread);
        Next::More
    }
}

/// Rendered Markdown turns both `+` and `-` into a bullet, which says only that the entry changes.
fn bulleted(content: &str) -> Option<(Marker, &str)> {
    let text = ["* ", "• ", "– "].iter().find_map(|bullet| content.strip_prefix(bullet))?;
    let text = text.trim_ascii_start();
    line::head(text).map(|_| (Marker::Update, text))
}

/// Terraform 0.12 leaves the keys of a JSON document bare, even those with spaces.
fn spaced_key(marker: Marker, text: &str) -> Option<Head<'_>> {
    let (key, value) = text.split_once(" = ").filter(|(key, _)| !key.contains(['"', '#']))?;
    let value = value.trim_ascii_start();
    (marker != Marker::None || value::starts_item(marker, value))
        .then(|| Head::Attribute(Step::Key(key.trim_ascii_end().into()), value))
}

/// Whether the container's own closer is still to come, so that this one lost its opener.
fn closed_later(cursor: &Cursor<'_>, Opener { column, closer, .. }: Opener) -> bool {
    let ahead = cursor.lines.iter().skip(1).take(limits::LOOKAHEAD_LINES);
    let ahead = ahead.map(|line| (line.text, line::content(line.text)));
    let mut outer = ahead.filter(|(text, content)| {
        line::column(text, line::marked(content).1) <= column + UNINDENTED
            && !line::is_elision(content)
    });
    outer.next().is_some_and(|(_, content)| content.starts_with(closer))
}

pub fn ends_resource(content: &str) -> bool {
    line::is_markup(content)
        || configuration::starts_diff(content)
        || header::parse(content).is_some()
        || header::opening(content).is_some()
        || phrases::recognise(content).is_some()
}

/// Whether the diff goes on soon, as it does after a stray line of a log or a wrapped value.
fn resumes(cursor: &Cursor<'_>) -> bool {
    let ahead = cursor.lines.iter().enumerate().skip(1).take(limits::STRAY_LINES);
    // A blank line this far on is the end of a paragraph of prose.
    let ahead = ahead.take_while(|(at, line)| *at <= 3 || line.blanks == 0);
    let ahead = ahead.map(|(_, line)| line::content(line.text));
    ahead
        .take_while(|content| !ends_resource(content))
        .map(|content| line::marked(content).1)
        .any(|text| line::closer(text).is_some() || line::head(text).is_some())
}
