//! The current review, all that is computed from it, and the answer to each request.

mod panels;

use super::contents::Contents;
use super::judging::{Judge, Judged};
use super::marks::Placed;
use super::opening::{self, Opening, Relation};
use super::protocol::{Export, Problem, Purpose, Request, RowId, Settings, Target, Update};
use super::review::{Input, InputId, Review, Step};
use super::schemas::Schemas;
use super::team_rules::TeamRules;
use super::workspace::Workspace;
use super::{catalogue, compare, export, folder, sharing};
use crate::limits::NOTE_CHARS;
use crate::report::{Comparison, Report};

/// One tab's worth of work.
#[derive(Default)]
pub struct Session {
    review: Review,
    contents: Contents,
    /// A pack that is being written. It is in force, but no part of the review.
    draft: Option<String>,
    schemas: Schemas,
    rules: TeamRules,
    workspace: Option<Workspace>,
    later: Option<Report>,
    /// Whether the review has changed since the plans were judged.
    stale: bool,
}

impl Session {
    /// Takes the bytes of an input that the next request names.
    pub fn supply(&mut self, id: InputId, bytes: Vec<u8>) {
        self.contents.insert(id, bytes);
    }

    /// Does what is asked. A request about a plan does nothing while none is open.
    pub fn handle(&mut self, request: Request) -> Vec<Update> {
        let updates = match request {
            Request::Restore(review) => {
                self.restore(*review);
                Vec::new()
            }
            Request::Revisit(review) => {
                self.restore(*review);
                self.redraw()
            }
            Request::Read(purpose, inputs) if purpose.opens() => {
                self.open(purpose, inputs).unwrap_or_else(|problem| vec![Update::Problem(problem)])
            }
            other => {
                [self.judge(), self.answer(other), self.judge()].into_iter().flatten().collect()
            }
        };
        self.contents.retain(&self.review);
        updates
    }

    fn answer(&mut self, request: Request) -> Vec<Update> {
        match request {
            Request::Input => vec![self.input()],
            Request::Read(purpose, inputs) => self.read(purpose, inputs),
            Request::Applied(applied) => self.change(Step::Compare, |r| r.applied = applied),
            Request::RemoveBaseline => self.change(Step::Compare, |r| r.baseline.clear()),
            Request::RemoveSchema(index) if index < self.review.schemas.len() => {
                self.change(Step::Schemas, |review| drop(review.schemas.remove(index)))
            }
            Request::Versions(text) => self.set_versions(&text),
            Request::Rules(request) => self.edit_rules(request),
            Request::Tick(target) => self.tick(target),
            Request::Note(place, note) => self.note(Target::Row(RowId::Finding(place)), &note),
            Request::Catalogue(words, page) => {
                vec![Update::Catalogue(catalogue::search(self.rules.rules(), &words, page))]
            }
            Request::Export(what) => self.export(&what),
            other => match (other, &mut self.workspace) {
                (_, None) => Vec::new(),
                (Request::Link, Some(open)) => vec![Update::Link(sharing::link(open))],
                (Request::Keep, Some(open)) => {
                    vec![Update::Keep(sharing::keepsake(open, self.review.name()))]
                }
                (Request::Fix(adopt), Some(open)) => {
                    vec![Update::Fixes(Box::new(open.fixes(self.rules.rules(), adopt)))]
                }
                (Request::Show, Some(open)) => open.everything(),
                (other, Some(open)) => open.handle(other),
            },
        }
    }

    /// Changes the review, and tells the page so that it can be undone.
    fn change(&mut self, step: Step, edit: impl FnOnce(&mut Review)) -> Vec<Update> {
        let mut review = self.review.clone();
        edit(&mut review);
        if review == self.review {
            return Vec::new();
        }
        self.restore(review.clone());
        [Update::Changed(step, Box::new(review))].into_iter().chain(self.redraw()).collect()
    }

    fn restore(&mut self, review: Review) {
        self.stale |= !review.is_judged_like(&self.review);
        self.workspace.take_if(|_| review.plans != self.review.plans);
        let old = std::mem::replace(&mut self.review, review);
        if old.schemas != self.review.schemas {
            self.schemas = Schemas::read(&self.review.schemas, &self.contents).unwrap_or_default();
        }
        if old.schemas != self.review.schemas || old.packs != self.review.packs {
            self.load_rules();
        }
    }

    fn load_rules(&mut self) {
        let facts = self.schemas.facts.clone();
        self.rules = TeamRules::new(&self.review.packs, self.draft.as_deref(), facts);
        self.stale = true;
    }

    /// Draws a review that has changed.
    fn redraw(&mut self) -> Vec<Update> {
        match &mut self.workspace {
            Some(open) if !self.stale => open.mark(&self.review),
            _ => self.judge(),
        }
    }

    fn engine(&self) -> Judge<'_> {
        Judge {
            contents: &self.contents,
            rules: self.rules.rules(),
            versions: &self.review.versions,
        }
    }

    /// Judges every plan again if the review has changed, so that no two have different rules.
    fn judge(&mut self) -> Vec<Update> {
        if !std::mem::take(&mut self.stale) {
            return Vec::new();
        }
        let judged = (!self.review.plans.is_empty()).then(|| self.engine().review(&self.review));
        let mut updates = match (judged, &mut self.workspace) {
            (Some(Ok(judged)), Some(open)) => open.replace_report(judged, &self.review),
            (Some(Ok(judged)), None) => {
                let mut placed = Placed::new(self.review.opening);
                placed.place(&judged.report.plans, &self.review);
                self.show(judged, placed)
            }
            (Some(Err(problem)), _) => vec![Update::Problem(problem)],
            (None, _) => Vec::new(),
        };
        updates.extend(self.panels());
        updates
    }

    /// What the panels show, with the later plan judged again.
    fn panels(&mut self) -> [Update; 3] {
        let later = Some(&self.review.later).filter(|later| !later.is_empty());
        self.later = later.and_then(|later| Some(self.engine().plans(later, &[]).ok()?.report));
        let settings = Settings {
            packs: self.rules.packs().into(),
            schemas: self.schemas.providers.clone(),
            baseline: self
                .workspace
                .as_ref()
                .filter(|_| !self.review.baseline.is_empty())
                .map(Workspace::baseline),
        };
        [
            Update::Settings(settings),
            Update::Trial(self.rules.trial(self.workspace.as_ref().map(Workspace::report))),
            Update::Compared(self.comparison().as_ref().map(compare::view)),
        ]
    }

    fn show(&mut self, judged: Judged, placed: Placed) -> Vec<Update> {
        let workspace = self.workspace.insert(Workspace::new(judged, placed));
        [Update::Opened].into_iter().chain(workspace.everything()).collect()
    }

    /// An input with no plan in it leaves the review as it is.
    fn open(&mut self, purpose: Purpose, inputs: Vec<Input>) -> Result<Vec<Update>, Problem> {
        let has_source = inputs.iter().any(|input| folder::is_source(&input.path));
        let is_configuration = |input: &Input| has_source && folder::is_configuration(&input.path);
        let (configuration, plans): (Vec<_>, Vec<_>) =
            inputs.into_iter().partition(is_configuration);
        let relation = match () {
            () if self.review.plans.is_empty() => Relation::Other,
            () if plans.is_empty() => return Ok(self.configure(configuration)),
            () if self.contents.are_equal(&plans, &self.review.plans) => Relation::Same,
            () if purpose == Purpose::Edit => Relation::Edited,
            () => Relation::Other,
        };
        let review = opening::successor(&self.review, plans, configuration, relation);
        let judged = self.engine().review(&review)?;
        let is_saved = judged.progress.is_some() && relation == Relation::Other;
        let Opening { review, placed, notice } =
            opening::open(review, self.workspace.take().as_ref(), &judged, relation);
        let step = if relation == Relation::Edited { Step::Edit } else { Step::Open };
        let changed =
            (review != self.review).then(|| Update::Changed(step, Box::new(review.clone())));
        (self.review, self.stale) = (review, false);

        let mut updates = Vec::from_iter(changed);
        updates.extend(self.show(judged, placed));
        updates.extend(self.panels());
        updates.extend(is_saved.then_some(Update::Saved));
        updates.extend(notice.map(Update::Notice));
        Ok(updates)
    }

    /// Takes a folder with no plan in it as the configuration of the open plan.
    fn configure(&mut self, files: Vec<Input>) -> Vec<Update> {
        let mut updates = self.change(Step::Configuration, |review| review.configuration = files);
        let is_used = self.workspace.as_ref().is_some_and(Workspace::has_configuration);
        updates.push(Update::Notice(String::from(if is_used {
            "These files are now the configuration of the open plan."
        } else {
            "It is not clear which folder is the root module of the open plan. Open that folder \
             alone, or with the plan inside it."
        })));
        updates
    }

    fn input(&self) -> Update {
        let is_saved = self.workspace.as_ref().is_some_and(Workspace::is_saved_review);
        let text = match &self.review.plans[..] {
            _ if is_saved => {
                Err("A saved review holds the findings, and not the plan's text.".into())
            }
            [only] => self.contents.text(only),
            _ => Err("Several files are open. To edit one of them, open it alone.".into()),
        };
        text.map_or_else(Update::Notice, Update::Input)
    }

    /// Ticks all that a row stands for, or clears the ticks if all of it has one.
    fn tick(&mut self, target: Target) -> Vec<Update> {
        let keys = self.workspace.iter().flat_map(|open| open.keys(target)).collect();
        self.change(Step::Tick, |review| {
            let ticks = &mut review.marks.ticks;
            *ticks = if ticks.is_superset(&keys) { &*ticks - &keys } else { &*ticks | &keys };
        })
    }

    fn note(&mut self, target: Target, note: &str) -> Vec<Update> {
        let key = self.workspace.iter().flat_map(|open| open.keys(target)).next();
        let Some(key) = key.map(|key| key.resource) else { return Vec::new() };
        self.change(Step::Note(key), |review| match note.trim() {
            "" => drop(review.marks.notes.remove(&key)),
            _ => drop(review.marks.notes.insert(key, note.chars().take(NOTE_CHARS).collect())),
        })
    }

    fn comparison(&self) -> Option<Comparison> {
        let (first, later) = (self.workspace.as_ref()?.report(), self.later.as_ref()?);
        Some(Comparison::new(first, later, self.review.applied))
    }

    fn export(&self, what: &Export) -> Vec<Update> {
        let open = self.workspace.as_ref();
        let download = match what {
            Export::Pack(index) => {
                let pack = self.rules.packs().get(*index).zip(self.review.packs.get(*index));
                pack.map(|(pack, text)| export::pack(&pack.name, text))
            }
            Export::Comparison => self.comparison().as_ref().map(export::comparison),
            Export::Review => open.map(sharing::file),
            other => open.and_then(|open| export::plan(open, other)),
        };
        let saved = (*what == Export::Review).then_some(Update::Saved);
        download.map(Update::Download).into_iter().chain(saved).collect()
    }
}
