//! Makes a finding from all that is known about a resource: its words and its remedies.

use std::sync::Arc;

use super::assessment::{Assessed, Assessment, Basis};
use super::attribution::Attribution;
use super::context::Context;
use super::links::Trace;
use super::source::Source;
use super::twin::Twin;
use super::wording::{Kind, Shape};
use super::{followers, remedies};
use crate::config::Configuration;
use crate::facts::Place;
use crate::model::{
    Action, Cause, Change, Changes, Confidence, Evidence, Fate, Finding, Format, LazyBackdrop,
    Origin, Plan, Remedy, RemedyKind, Rename, Resource, Section, Verdict, Words,
};

/// Makes the findings of one plan.
pub struct Findings<'a> {
    plan: &'a Arc<Plan>,
    configuration: Option<&'a Arc<Configuration>>,
    context: &'a Context<'a>,
    backdrops: LazyBackdrop,
}

impl<'a> Findings<'a> {
    pub fn new(
        plan: &'a Arc<Plan>,
        configuration: Option<&'a Arc<Configuration>>,
        context: &'a Context<'a>,
    ) -> Self {
        Self { plan, configuration, context, backdrops: LazyBackdrop::first_in(plan) }
    }

    /// The finding for the resource at `position` in the plan.
    pub fn make(
        &self,
        position: usize,
        Assessed { resource, place, rule, verdict, changes, only_follows }: Assessed<'_>,
        trace: Trace,
        rename: Option<Rename>,
        twin: &Twin,
    ) -> Finding {
        let Self { plan, configuration, context, .. } = *self;
        let source = Source::of(resource, configuration.map(AsRef::as_ref));
        let maker = Maker { resource, place: place.as_ref(), twin, source, context };
        let attribution = Attribution { resource, twin, context };
        let origin_at = |(at, change)| attribution.own_origin(change, trace.upstream(at).is_some());
        let origins = Vec::from_iter(changes.iter().enumerate().map(origin_at));
        let origin = attribution.origin(&changes, &origins, &trace);
        let fate = attribution.fate(&changes);
        let changes = changes.into_iter().zip(origins).enumerate().map(|(at, (change, own))| {
            let fate = attribution.fate_of(&change);
            maker.change(change, own.unwrap_or(origin), fate, trace.upstream(at))
        });
        let mut changes = Vec::from_iter(changes);
        remedies::cover_all(&mut changes);

        let is_recreated = attribution.is_recreated();
        let two_owners = twin.remover.as_ref().map(|&(_, form)| Kind::of_two_owners(form).shape());
        let planned_rival = || changes.iter().find_map(Change::owner).filter(|_| !maker.is_drift());
        let rival =
            twin.remover.as_ref().map(|(address, _)| address).or_else(planned_rival).cloned();
        let (explanation, advice) = match (two_owners, rule) {
            (Some(shape), _) => (Some(&shape.explanation), &shape.remedy[..]),
            // Advice on a planned deletion comes too late for one that has happened.
            (None, Some(rule)) if maker.is_drift() && rule.section != Some(Section::Drift) => {
                (Some(&rule.explanation), &[][..])
            }
            (None, Some(rule)) => (Some(&rule.explanation), &rule.remedy[..]),
            (None, None) if maker.shows_no_change(&changes) => {
                let shape = Kind::NoChangeShown.shape();
                (Some(&shape.explanation), &shape.remedy[..])
            }
            (None, None) => (None, &[][..]),
        };
        let cause = match changes.first().filter(|change| !change.follower) {
            _ if is_recreated => Cause::OutOfBand,
            Some(change) => change.cause,
            None if maker.is_drift() => Cause::OutOfBand,
            None => Cause::Unexplained,
        };
        Finding {
            address: resource.address.clone(),
            kind: resource.kind.clone(),
            object: resource.object().filter(|id| !context.secrets.found_in(id)).cloned(),
            backdrop: self.backdrops.at(position),
            section: resource.section,
            action: resource.action,
            order: resource.order,
            reasons: resource.reasons.clone(),
            deposed: resource.deposed.clone(),
            moved_from: resource.moved_from.clone(),
            imported: resource.imported.clone(),
            deferred: resource.deferred,
            damage: resource.damage,
            lines: resource.lines,
            location: maker.source.as_ref().map(Source::location),
            called_at: maker.source.as_ref().and_then(Source::called_at),
            rule: rule.map(|rule| rule.id.clone()),
            pack: rule.map(|rule| rule.pack.clone()),
            explanation: explanation.cloned(),
            remedies: remedies::for_resource(advice, rule, resource, context),
            lifecycle: remedies::lifecycle(&changes, resource, context),
            caused_by: trace.caused_by,
            own_change: trace.own_change,
            position,
            verdict,
            cause,
            origin,
            fate,
            is_recreated,
            rival,
            rename,
            changes: match only_follows {
                true => Changes::Followers(followers::of(plan, position, configuration, origin)),
                false => Changes::Made(changes),
            },
        }
    }
}

struct Maker<'a> {
    resource: &'a Resource,
    place: Option<&'a Place<'a>>,
    twin: &'a Twin,
    source: Option<Source<'a>>,
    context: &'a Context<'a>,
}

impl Maker<'_> {
    fn is_drift(&self) -> bool {
        self.resource.section == Section::Drift
    }

    /// Whether it is updated, and nothing in the input says what for.
    fn shows_no_change(&self, changes: &[Change]) -> bool {
        let resource = self.resource;
        (resource.section, resource.action) == (Section::Plan, Some(Action::Update))
            && changes.is_empty()
            && resource.damage.is_none()
            && self.context.format != Format::Stream
    }

    fn change(
        &self,
        mut change: Assessment<'_>,
        origin: Origin,
        fate: Option<Fate>,
        upstream: Option<&Evidence>,
    ) -> Change {
        let location = self.source.as_ref().and_then(|source| source.explain(&mut change));
        let has_drifted = !self.is_drift() && !change.follower && change.overlap.is_shared();
        let has_drifted = has_drifted && origin.involves_outside();
        let revert = has_drifted.then(|| self.revert(&change, origin)).flatten();
        let basis = match (revert, change.basis) {
            (Some(shape), Basis::Nothing) => Basis::Shape(shape),
            (Some(shape), _) if self.undoes_danger(&change) && !change.is_danger_by_rule => {
                Basis::Shape(shape)
            }
            (_, basis) => basis,
        };
        let remedies = self.remedies(&change, basis, revert, fate);
        let (rule, words) = match basis {
            Basis::Rule(rule, _) => (Some(rule), Some((&rule.title, &rule.explanation))),
            Basis::Shape(shape) => (None, Some((&shape.title, &shape.explanation))),
            Basis::Nothing => (None, None),
        };
        let upstream = upstream.filter(|_| change.cause == Cause::UnknownUpstream);
        let floor = if upstream.is_some() { Confidence::Known } else { Confidence::Likely };
        let drifted = has_drifted.then_some(Evidence::Drifted(self.twin.lines));
        let is_told_as_revert = revert.is_some() && rule.is_none() && self.undoes_danger(&change);
        Change {
            path: change.path,
            positions: change.positions,
            sides: change.sides,
            stored: change.stored.filter(|_| has_drifted),
            forces_replacement: change.forces_replacement,
            follower: change.follower,
            cause: if is_told_as_revert { Cause::OutOfBand } else { change.cause },
            confidence: change.confidence.max(floor),
            verdict: change.verdict,
            words: words.map(|(title, explanation)| {
                Box::new(Words {
                    rule: rule.map(|rule| rule.id.clone()),
                    pack: rule.map(|rule| rule.pack.clone()),
                    title: Some(title.clone()),
                    explanation: Some(explanation.clone()),
                })
            }),
            evidence: drifted.into_iter().chain(upstream.cloned()).chain(change.evidence).collect(),
            differences: change.differences,
            split: change.split,
            lines: change.lines,
            location: location.map(Box::new),
            origin,
            fate,
            remedies,
        }
    }

    fn undoes_danger(&self, change: &Assessment<'_>) -> bool {
        change.cause != Cause::Equivalent && self.twin.is_danger_at(&change.path)
    }

    /// The choices for a change that undoes an outside change, unless another cause is known.
    fn revert(&self, change: &Assessment<'_>, origin: Origin) -> Option<&'static Shape> {
        let is_guess = change.confidence == Confidence::Likely;
        let kind = match origin {
            // Applying only hands the danger to the other resource's next plan.
            _ if change.evidence.iter().any(|it| matches!(it, Evidence::OwnedBy(_))) => {
                return None;
            }
            _ if self.undoes_danger(change) => Kind::RevertOfDanger,
            _ if change.cause != Cause::OutOfBand && !is_guess => return None,
            Origin::Both => Kind::ChangedOnBothSides,
            _ => Kind::Revert,
        };
        Some(kind.shape())
    }

    fn remedies(
        &self,
        change: &Assessment<'_>,
        basis: Basis<'_>,
        revert: Option<&'static Shape>,
        fate: Option<Fate>,
    ) -> Vec<Remedy> {
        let from =
            |basis| remedies::for_change(basis, change, self.resource, self.place, self.context);
        let mut remedies = from(basis);
        if let Some(shape) =
            revert.filter(|&s| !matches!(basis, Basis::Shape(own) if own.title == s.title))
        {
            let pin = remedies.iter().position(|remedy| remedy.kind == RemedyKind::Pin);
            // The choices come first, unless a rule or a shape names a likelier cause. To keep the
            // live value stays ahead of applying.
            let at = match change.cause {
                Cause::OutOfBand => pin.map_or(0, |pin| pin + 1),
                _ => remedies.len(),
            };
            let choices = from(Basis::Shape(shape)).into_iter();
            remedies.splice(at..at, choices.filter(|r| pin.is_none() || r.kind != RemedyKind::Pin));
        }
        let is_dangerous_drift = self.is_drift() && change.verdict == Verdict::Danger;
        if is_dangerous_drift || revert.is_some() && self.undoes_danger(change) {
            remedies.retain(|remedy| !matches!(remedy.kind, RemedyKind::Pin | RemedyKind::Ignore));
        }
        if is_dangerous_drift && fate == Some(Fate::Stays) && !change.follower {
            remedies.splice(0..0, from(Basis::Shape(Kind::DangerThatStays.shape())));
        }
        if change.path.is_masked() {
            remedies.iter_mut().for_each(|remedy| remedy.edit = None);
        }
        remedies
    }
}
