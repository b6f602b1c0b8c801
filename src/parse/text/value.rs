//! The value of an entry: `OLD -> NEW`, where either side may span many lines.

use super::body::{self, Opener};
use super::cursor::Cursor;
use super::line::{self, Marker};
use super::{heredoc, scalar};
use crate::limits::LimitExceeded;
use crate::model::{Diff, Lines, Node, Note, Side, Step, Value};

const FORCES: &str = "# forces replacement";
const WHITESPACE: &str = "# whitespace changes";

/// Whether `text` can be an item of a list.
pub fn starts_item(marker: Marker, text: &str) -> bool {
    let is_entry = || line::head(text).is_some();
    let opens =
        text.starts_with(['{', '[']) || text.starts_with("<<") || text.starts_with("jsonencode(");
    let is_bare = !text.is_empty() && (marker != Marker::None || text.ends_with(','));
    opens || (is_bare || scalar::literal(text).is_some()) && !is_entry()
}

/// Reads the value that starts with `text`, on the line just taken. Returns it as a node that still
/// needs its step, and any text after it that is not Terraform's.
pub fn read<'a>(
    cursor: &mut Cursor<'a>,
    marker: Marker,
    text: &'a str,
    column: usize,
) -> Result<(Node, &'a str), LimitExceeded> {
    let mut reader =
        Reader { first: cursor.last, cursor, marker, column, forces: false, note: None };
    let (old, rest) = reader.wrapped_term(text)?;
    let mut rest = reader.remarks(rest);
    let diff = match line::after_arrow(rest).or_else(|| reader.wrapped_arrow(rest)) {
        Some(text) => {
            let (new, after) = reader.wrapped_term(text)?;
            rest = reader.remarks(after);
            let before = reader.collapse(old, Side::Before);
            let after = reader.collapse(new, Side::After);
            let removed = marker == Marker::Remove && after == Value::Null;
            Diff::Changed { before, after: if removed { Value::Absent } else { after } }
        }
        None => reader.alone(old),
    };
    Ok((reader.finish(diff), rest))
}

struct Reader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    marker: Marker,
    column: usize,
    first: u32,
    forces: bool,
    note: Option<Note>,
}

impl<'a> Reader<'_, 'a> {
    /// One side of the arrow. A container's own entries may say that it changes.
    fn term(&mut self, text: &'a str) -> Result<(Diff, &'a str), LimitExceeded> {
        let is_bold = matches!(text.as_bytes(), [b'*', ..]) && !text.starts_with("***");
        let text = if is_bold { line::without_bold(text) } else { text };
        if let Some((value, rest)) = scalar::literal(text) {
            return Ok((Diff::Same(value), line::without_bold(rest)));
        }
        if let Some(inner) = text.strip_prefix("jsonencode(") {
            return self.document(inner);
        }
        if let Some(rest) = heredoc::opening(text) {
            self.remarks(rest);
            let (diff, note, rest) = heredoc::read(self.cursor, self.marker, self.column);
            self.note = note.or(self.note);
            return Ok((diff, rest));
        }
        for (opener, closer) in [('{', '}'), ('[', ']')] {
            if text.strip_prefix(opener).is_some_and(|rest| self.remarks(rest).is_empty()) {
                return self.container(closer);
            }
        }
        self.note = Some(Note::Damaged);
        self.cursor.pass_last_line();
        let (value, rest) = scalar::bare(text);
        Ok((Diff::Same(value), rest))
    }

    /// A side that a narrow window may have wrapped onto the next line.
    fn wrapped_term(&mut self, text: &'a str) -> Result<(Diff, &'a str), LimitExceeded> {
        if text.is_empty()
            && let Some(next) = self.cursor.peek(0).filter(|next| starts_item(Marker::None, next))
        {
            self.cursor.pass_last_line();
            self.cursor.take(1);
            return self.term(next);
        }
        self.term(text)
    }

    /// The text after an arrow that starts the next line, if this one has no more to it.
    fn wrapped_arrow(&mut self, rest: &str) -> Option<&'a str> {
        let next = self.cursor.lines.first().filter(|_| rest.is_empty())?;
        let text = line::content(next.text).strip_prefix("->")?;
        self.cursor.take(1);
        Some(text.trim_ascii_start())
    }

    fn container(&mut self, closer: char) -> Result<(Diff, &'a str), LimitExceeded> {
        let opener = Opener { marker: self.marker, column: self.column, closer };
        let (mut entries, rest) = body::container(self.cursor, opener)?;
        // In a block that comes or goes, all that can be unchanged is an attribute that is empty anyway.
        if closer == '}'
            && matches!(self.marker, Marker::Add | Marker::Remove)
            && !self.cursor.in_drift
            && !entries.hides_blocks
        {
            entries
                .nodes
                .retain(|node| node.step.name() != Some("") || !matches!(node.diff, Diff::Same(_)));
        }
        if entries.damaged {
            self.note = Some(Note::Damaged);
        }
        let diff = match closer {
            _ if entries.withheld => Diff::Same(Value::WITHHELD),
            '}' => Diff::Fields(entries.nodes),
            _ => Diff::Items(entries.nodes),
        };
        Ok((diff, rest))
    }

    /// What follows `jsonencode(`: a document on the lines below, or empty ones such as `{} -> [])`.
    fn document(&mut self, text: &'a str) -> Result<(Diff, &'a str), LimitExceeded> {
        let document = |value| Value::Document(Box::new(value));
        if self.remarks(text).is_empty() {
            let (inner, rest) = self.container(')')?;
            self.hoist(&inner);
            let [before, after] = [Side::Before, Side::After].map(|side| match inner.side(side) {
                Value::List(mut items) if items.len() == 1 => document(items.remove(0)),
                Value::List(items) if items.is_empty() => Value::Absent,
                several => document(several),
            });
            let changes = inner.children().iter().any(Node::changes);
            return Ok((
                if changes { Diff::Changed { before, after } } else { Diff::Same(after) },
                rest,
            ));
        }
        let inline = scalar::literal(text).and_then(|(before, rest)| {
            let Some(text) = self.remarks(rest).strip_prefix("->") else {
                return Some((Diff::Same(document(before)), self.remarks(rest).strip_prefix(')')?));
            };
            let (after, rest) = scalar::literal(text.trim_ascii_start())?;
            let diff = Diff::Changed { before: document(before), after: document(after) };
            Some((diff, self.remarks(rest).strip_prefix(')')?))
        });
        Ok(inline.unwrap_or_else(|| {
            self.note = Some(Note::Damaged);
            self.cursor.pass_last_line();
            let (value, rest) = scalar::bare(text);
            (Diff::Same(value), rest)
        }))
    }

    /// Takes commas and comments off the start of `text`, noting what they say.
    fn remarks(&mut self, mut text: &'a str) -> &'a str {
        let is_filler = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b'*');
        loop {
            text = &text[text.bytes().take_while(is_filler).count()..];
            if matches!(text.as_bytes(), [] | [b'-', ..]) {
                return text;
            } else if let Some(rest) = text.strip_prefix(FORCES) {
                self.forces = true;
                text = rest;
            } else if let Some(rest) = text.strip_prefix(WHITESPACE) {
                self.note.get_or_insert(Note::WhitespaceOnly);
                text = rest
                    .strip_prefix(" force replacement")
                    .inspect(|_| self.forces = true)
                    .unwrap_or(rest);
            } else if ["#", "//", "<-", "<=", "<<<", "←"].iter().any(|mark| text.starts_with(mark))
            {
                // Someone's own comment, or one of Terraform's that was cut off.
                self.forces |= text.contains("forces replacement")
                    || text.len() > 2 && FORCES.starts_with(text);
                self.cursor.pass_text(text);
                // A change in it is no comment, but another line that was joined to this one.
                return if text.contains(" = ") && text.contains(" -> ") { text } else { "" };
            } else {
                return text;
            }
        }
    }

    /// A value with no arrow, whose marker says which side it is on.
    fn alone(&mut self, diff: Diff) -> Diff {
        let changes =
            matches!(diff, Diff::Changed { .. }) || diff.children().iter().any(Node::changes);
        // Someone's edits have put other changes inside, which one side alone would lose.
        let holds = |test: fn(&Value, &Value) -> bool| {
            let fits = |n: &Node| matches!(&n.diff, Diff::Changed { before, after } if test(before, after));
            diff.children().iter().any(|child| child.any(&fits))
        };
        match self.marker {
            Marker::Add if holds(|before, after| !before.is_unset() && before != after) => diff,
            Marker::Remove if holds(|before, after| !after.is_unset() && before != after) => diff,
            Marker::Add => {
                Diff::Changed { before: Value::Absent, after: self.collapse(diff, Side::After) }
            }
            Marker::Remove => {
                Diff::Changed { before: self.collapse(diff, Side::Before), after: Value::Absent }
            }
            _ if changes => diff,
            Marker::None | Marker::Read | Marker::Forget => {
                match self.collapse(diff, Side::After) {
                    Value::Sensitive(_) if !self.forces => Diff::Same(self.cursor.unchanged(None)),
                    Value::Unknown => {
                        Diff::Changed { before: Value::Absent, after: Value::Unknown }
                    }
                    value if self.forces => Diff::Changed { before: value.clone(), after: value },
                    value => Diff::Same(value),
                }
            }
            Marker::Update | Marker::Replace => match self.collapse(diff, Side::After) {
                Value::Unknown => Diff::Changed { before: Value::Absent, after: Value::Unknown },
                value => Diff::Changed { before: value.clone(), after: value },
            },
        }
    }

    /// One side of a container as a plain value, keeping the marks of its entries.
    fn collapse(&mut self, diff: Diff, side: Side) -> Value {
        self.hoist(&diff);
        diff.into_side(side)
    }

    fn hoist(&mut self, diff: &Diff) {
        let any = |test: fn(&Node) -> bool| diff.children().iter().any(|child| child.any(&test));
        self.forces |= any(|node| node.forces_replacement);
        if any(|node| node.note == Some(Note::Damaged)) {
            self.note = Some(Note::Damaged);
        }
    }

    fn finish(self, diff: Diff) -> Node {
        let is_redacted =
            |value: &Value| matches!(value, Value::String(text) if scalar::is_redaction(text));
        let note = match &diff {
            Diff::Same(_) => None,
            Diff::Changed { before, after } if is_redacted(before) || is_redacted(after) => {
                Some(Note::Damaged)
            }
            _ => self.note,
        };
        let lines = Lines { first: self.first, last: self.cursor.last };
        Node { step: Step::Index(0), diff, forces_replacement: self.forces, note, lines }
    }
}
