//! Reads one resource, from whichever of its header, its `resource` line and its changes are there.

use super::body::Ending;
use super::header::{self, Header, Opening};
use super::line::{self, Marker};
use super::{Reader, anchors, body, configuration, flatmap, fragment};
use crate::input::Line;
use crate::limits::LimitExceeded;
use crate::model::{Action, Damage, Format, GapKind, Lines, Order, ReasonKind, Resource, Section};

impl<'a> Reader<'a, '_> {
    /// Reads a resource whose header is next.
    pub(super) fn headed_resource(&mut self, header: Header<'a>) -> Result<(), LimitExceeded> {
        let lines = self.cursor.take(1);
        self.cursor.pass_text(header.unread());
        self.resource(header.into_resource(self.run.section, lines))
    }

    /// Reads a resource with no header, one of Terraform 0.11, or a fragment, if one is next.
    pub(super) fn headless_resource(&mut self, content: &'a str) -> Result<bool, LimitExceeded> {
        let blank = Resource {
            section: self.run.section,
            lines: Lines::at(self.cursor.lines[0].number),
            ..Resource::default()
        };
        let is_planned = |opening: Opening<'_>| {
            opening.marker != Marker::None || configuration::holds_change(&self.cursor)
        };
        if header::opening(content).is_some_and(is_planned) {
            self.resource(blank)?;
        } else if let Some(resource) = self.flat_header(content) {
            let lines = self.cursor.take(1);
            self.flat_resource(Resource { lines, ..resource }, None)?;
        } else if fragment::starts(&self.cursor) || fragment::follows_context(&self.cursor) {
            self.fragment(blank, content)?;
        } else {
            match anchors::quoted_change(content) {
                Some(text) if flatmap::is_change(line::marked(text).1) => {
                    self.flat_resource(blank, Some(text))?;
                }
                Some(text) => self.fragment(blank, text)?,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// A header with a phrase that is not known, if a block follows.
    pub(super) fn unknown_header(&self, content: &'a str) -> Option<Header<'a>> {
        let next = self.cursor.peek(1).filter(|_| content.starts_with("# "))?;
        match header::opening(next)? {
            opening if opening.text.starts_with("action ") => header::invocation(content),
            opening => header::split(content).filter(|_| opening.marker != Marker::None),
        }
    }

    /// Reads the reasons and the block of a resource whose header, if it has one, is taken.
    fn resource(&mut self, mut resource: Resource) -> Result<(), LimitExceeded> {
        while self.cursor.peek(0).is_some_and(|content| header::reason(&mut resource, content)) {
            self.cursor.pass(1);
        }
        self.cursor.in_drift = resource.section == Section::Drift;
        self.rejoin_header(&resource);
        let Some(opening) = self.cursor.peek(0).and_then(header::opening) else {
            let before = self.cursor.lines;
            resource.body = fragment::read(&mut self.cursor, None)?;
            self.cursor.damage.get_or_insert(Damage::CutOff);
            let rooted = self.cursor.rooted && body::starts_at_top(before, &resource.body);
            return self.add(Resource { rooted, ..resource });
        };
        let column = line::column(self.cursor.lines[0].text, opening.text);
        resource.order = match self.cursor.peek(0).and_then(|line| line.get(..3)) {
            Some("-/+") => Some(Order::DestroyFirst),
            Some("+/-") => Some(Order::CreateFirst),
            _ => None,
        };
        let lines = self.cursor.take(1);
        resource.kind = Some(opening.kind);
        resource.action = resource.action.or(header::action(opening.marker));
        let inside = opening.rest.trim_start_matches(['{', ' ']);
        if line::is_elision(inside) {
            self.cursor.gap(GapKind::Elision, lines, inside);
        } else if inside.contains('=') {
            self.cursor.gap(GapKind::Unread, lines, inside);
        }
        self.cursor.pass_text(inside);
        let mut ending = Ending::AsRead;
        if !opening.rest.ends_with('}') {
            (resource.body, ending) = body::resource(&mut self.cursor, column)?;
        }
        // An ephemeral resource lives only as long as the run.
        if opening.text.starts_with("ephemeral ") && self.cursor.damage.is_none() {
            return Ok(());
        }
        let is_update = resource.action == Some(Action::Update);
        self.add(Resource { rooted: self.cursor.rooted, ..resource })?;
        if is_update && ending == Ending::Open {
            self.run.draft.unclosed.push(self.run.draft.plan.resources.len() - 1);
        }
        Ok(())
    }

    /// Takes the fence or elision between a header and its block. A `#` line is a heading in
    /// Markdown, so people often leave it outside the fence.
    fn rejoin_header(&mut self, resource: &Resource) {
        let Some(between) = self.cursor.peek(0) else { return };
        let is_own = |next: Opening<'_>| {
            next.marker != Marker::None && resource.kind.as_ref() == Some(&next.kind)
        };
        if !self.cursor.peek(1).and_then(header::opening).is_some_and(is_own) {
            return;
        }
        if line::is_markup(between) {
            self.cursor.take(1);
        } else if line::is_elision(between) {
            self.cursor.skip(1, GapKind::Elision);
        }
    }

    fn fragment(&mut self, blank: Resource, first: &'a str) -> Result<(), LimitExceeded> {
        let body = fragment::read(&mut self.cursor, Some(first))?;
        // A fragment is cut out of something by nature. Its own nodes say where that matters.
        self.cursor.damage.take_if(|damage| *damage == Damage::CutOff);
        self.add(Resource { body, ..blank })
    }

    fn flat_header(&mut self, content: &str) -> Option<Resource> {
        match flatmap::header(content) {
            Some(resource) => self.is_flat_plan().then_some(resource),
            None => flatmap::unmarked_header(content)
                .filter(|_| self.cursor.peek(1).is_some_and(flatmap::is_change)),
        }
    }

    /// `- aws_instance.web` is a delete in Terraform 0.11, and a bullet in prose about a later plan.
    fn is_flat_plan(&mut self) -> bool {
        let opens_block = |line: &Line<'_>| {
            header::opening(line::content(line.text)).is_some_and(|o| o.marker != Marker::None)
        };
        let draft = &self.run.draft;
        self.cursor.peek(1).is_some_and(flatmap::is_attribute)
            || draft.plan.format == Format::Flatmap && !draft.ended
            || self.run.lists_actions && draft.plan.resources.is_empty()
            || !draft.ended
                && !*self.has_blocks.get_or_insert_with(|| self.unit.lines.iter().any(opens_block))
            || !self.cursor.peek(0).is_some_and(|header| header.starts_with("- "))
    }

    fn flat_resource(
        &mut self,
        resource: Resource,
        first: Option<&'a str>,
    ) -> Result<(), LimitExceeded> {
        let body = flatmap::body(&mut self.cursor, first)?;
        self.add(Resource { body, ..resource })?;
        self.run.draft.plan.format = Format::Flatmap;
        Ok(())
    }

    /// Adds a resource that ends on the line just taken.
    fn add(&mut self, mut resource: Resource) -> Result<(), LimitExceeded> {
        self.harvest.admit(1)?;
        resource.damage = self.cursor.damage;
        resource.lines.last = self.cursor.last;
        // These two come after the sentence that ends their plan.
        let is_postscript = resource.deferred || resource.has_reason(ReasonKind::Invoked);
        if self.run.draft.ended && !is_postscript {
            // What was skipped inside the resource belongs to the plan that it starts.
            let earlier =
                self.cursor.gaps.partition_point(|gap| gap.lines.first < resource.lines.first);
            let own = self.cursor.gaps.split_off(earlier);
            self.finish_plan();
            self.cursor.gaps = own;
        }
        self.run.is_interrupted = false;
        self.run.draft.plan.resources.push(resource);
        Ok(())
    }
}
