//! Walks the lines of a unit and hands each thing that it meets to the reader for it.

mod anchors;
mod body;
mod configuration;
mod cursor;
mod diagnostic;
mod entries;
mod flatmap;
mod fragment;
mod header;
mod heredoc;
mod joined_lines;
mod line;
mod phrases;
mod resource;
mod run;
mod scalar;
mod value;
mod wrapped;

use std::borrow::Cow;

pub(super) use anchors::{content_at, is_output};

use super::leftovers::failure;
use super::versions::VersionReader;
use super::{Harvest, json};
use crate::input::Unit;
use crate::limits::{LOOKAHEAD_LINES, LimitExceeded};
use crate::model::{GapKind, Lines, Section};
use cursor::Cursor;
use line::Marker;
use run::Run;

/// Reads every plan in a unit.
pub(super) fn read(
    unit: &Unit<'_>,
    respaced: bool,
    harvest: &mut Harvest,
) -> Result<(), LimitExceeded> {
    let lines = joined_lines::split(&unit.lines);
    let mut reader = Reader {
        cursor: Cursor::new(&lines, respaced),
        run: Run::default(),
        versions: VersionReader::default(),
        unit,
        harvest,
        has_blocks: None,
    };
    while let Some(content) = reader.cursor.peek(0) {
        (reader.cursor.damage, reader.cursor.rooted) = (None, true);
        reader.cursor.in_drift = reader.run.section == Section::Drift;
        reader.step(content)?;
        reader.search_passed_text();
    }
    reader.finish_plan();
    Ok(())
}

struct Reader<'a, 'h> {
    cursor: Cursor<'a>,
    /// The plan being read.
    run: Run,
    versions: VersionReader<'a>,
    unit: &'a Unit<'a>,
    harvest: &'h mut Harvest,
    /// Whether any line of the unit opens a resource block, once that has been looked up.
    has_blocks: Option<bool>,
}

impl<'a> Reader<'a, '_> {
    /// Reads what starts on the next line, taking at least that line.
    fn step(&mut self, content: &'a str) -> Result<(), LimitExceeded> {
        if configuration::starts_diff(content) {
            self.run.is_interrupted = true;
            let length = configuration::length(&self.cursor).unwrap_or(1);
            self.cursor.skip(length, GapKind::Configuration);
            return Ok(());
        }
        if self.event(content)? || self.document(content)? {
            return Ok(());
        }
        let header = header::parse(content);
        if let Some(length) = wrapped::length(&self.cursor, header.is_some()) {
            self.harvest.leftovers.add_unread(self.cursor.take(length));
            return Ok(());
        }
        if let Some(header) = header.or_else(|| self.unknown_header(content)) {
            return self.headed_resource(header);
        }
        if let Some(phrase) = phrases::recognise(content) {
            return self.phrase(phrase);
        }
        if self.versions.read(content)
            || line::is_markup(content)
            || content.starts_with(['╷', '╵'])
        {
            self.run.is_interrupted |= self.cursor.lines[0].text.contains("```");
            self.cursor.pass(1);
        } else if !self.headless_resource(content)? {
            self.other(content);
        }
        Ok(())
    }

    fn search_passed_text(&mut self) {
        for (text, number) in self.cursor.passed.drain(..) {
            self.harvest.leftovers.search(text, Lines::at(number));
            if let Some(error) = failure::read(text, Lines::at(number)) {
                self.run.draft.fail(error);
            }
        }
    }

    /// Reads a stream event, if one starts here.
    fn event(&mut self, content: &'a str) -> Result<bool, LimitExceeded> {
        let Some((text, length)) = self.event_text(content) else { return Ok(false) };
        let Ok(event) = serde_json::from_str::<json::Event>(&text) else {
            // An event can hold an output's secret, so the line is not quoted.
            let lines = self.cursor.take(length);
            self.cursor.gap(GapKind::Unread, lines, "");
            return Ok(true);
        };
        if event.starts_run() && self.run.draft.started {
            self.finish_plan();
        }
        let before = self.run.draft.plan.resources.len();
        event.record(&mut self.run.draft, self.cursor.take(length));
        self.harvest.admit(self.run.draft.plan.resources.len() - before).map(|()| true)
    }

    /// The event that starts here and how many lines it takes: one, unless `jq` has laid it out.
    fn event_text(&self, content: &'a str) -> Option<(Cow<'a, str>, usize)> {
        if content.starts_with(json::EVENT_START) {
            return Some((content.into(), 1));
        }
        let first_key = self.cursor.peek(1).filter(|_| content == "{")?;
        first_key.strip_prefix(&json::EVENT_START[1..])?;
        let closer = self.cursor.lines[0].text.replace('{', "}");
        let mut lines = self.cursor.lines.iter().take(LOOKAHEAD_LINES);
        let length = lines.position(|line| line.text == closer).map_or(1, |last| last + 1);
        Some((self.cursor.lines[..length].iter().map(|line| line.text).collect(), length))
    }

    /// Reads a JSON document, if one starts here.
    fn document(&mut self, content: &'a str) -> Result<bool, LimitExceeded> {
        let Some(inside) = content.strip_prefix('{').map(str::trim_ascii_start) else {
            return Ok(false);
        };
        let first_key =
            if inside.is_empty() { self.cursor.peek(1).unwrap_or_default() } else { inside };
        if !json::is_document_key(first_key) && !inside.contains("\"resource_changes\"") {
            return Ok(false);
        }
        self.finish_plan();
        let length =
            json::read_documents(content, self.cursor.lines, self.unit.name, self.harvest)?;
        self.cursor.take(length);
        Ok(true)
    }

    /// Sets aside a line that is no part of a plan, or could not be read as one.
    fn other(&mut self, content: &str) {
        let in_plan = self.run.lists_actions && !self.run.draft.ended && !self.run.is_interrupted;
        let (marker, text) = line::marked(content);
        if line::is_elision(content) {
            self.cursor.skip(1, GapKind::Elision);
        } else if !in_plan && let Some(length) = configuration::length(&self.cursor) {
            self.cursor.skip(length, GapKind::Configuration);
        } else if fragment::looks_like_a_change(content)
            || in_plan && (marker != Marker::None || line::head(text).is_some())
        {
            self.cursor.skip(1, GapKind::Unread);
        } else {
            self.cursor.skip(1, GapKind::Other);
        }
    }
}
