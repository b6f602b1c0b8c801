//! Tests one rule against one change.

use std::cmp::Ordering;

use super::Rule;
use super::format::Direction;
use super::glob::PathGlob;
use super::scope::Scope;
use crate::equiv;
use crate::limits;
use crate::model::{Cause, Confidence, Resource, Section, Sides, Text, Value, Verdict};

/// A change to test.
pub struct Subject<'a> {
    /// Its values.
    pub sides: &'a Sides,
    /// Whether the sides differ in whitespace that the plan does not print.
    pub hides_whitespace: bool,
    /// Whether they are whole blocks, in which text does not print an empty string or a null.
    pub hides_empty: bool,
}

/// A rule that fits.
pub struct Hit<'r> {
    /// The rule.
    pub rule: &'r Rule,
    /// The path of the rule that matched.
    pub path: &'r PathGlob,
    /// How sure the match is.
    pub confidence: Confidence,
    /// What it rests on, beyond the change itself.
    pub evidence: Vec<Text>,
}

impl Rule {
    /// Whether the resource has the address, action and section that the rule asks for.
    pub fn admits(&self, resource: &Resource) -> bool {
        let at = |address: &Text| self.addresses.iter().any(|glob| glob.matches(address));
        self.section.is_none_or(|section| section == resource.section)
            && (self.actions.is_empty()
                || resource.action.map_or(!self.paths.is_empty(), |a| self.actions.contains(&a)))
            && (self.addresses.is_empty()
                || resource.address.as_ref().or(resource.kind.as_ref()).is_some_and(at))
    }

    /// Whether it says that a change is dangerous, and nothing about why it is in the plan.
    pub fn only_marks_danger(&self) -> bool {
        self.verdict == Verdict::Danger && self.cause == Cause::Unexplained
    }

    /// Whether the rule describes a plan undoing something, which the drift section shows being done.
    pub fn reads_drift_backwards(&self) -> bool {
        let undoes = matches!(
            self.cause,
            Cause::ServerDefault
                | Cause::ManagedElsewhere
                | Cause::NotReadBack
                | Cause::ProviderUpgrade
        );
        undoes && self.section != Some(Section::Drift) && self.equal.is_empty()
    }

    /// Tests the values and the surroundings of a change that may be at `path`.
    pub fn test<'r>(
        &'r self,
        path: &'r PathGlob,
        scope: &Scope<'_>,
        subject: &Subject<'_>,
    ) -> Option<Hit<'r>> {
        let located = self.locates(path, scope, subject.sides)?;
        if !self.fits_values(scope, subject.sides)
            || !self.equal.is_empty() && !self.proves(scope, subject)
        {
            return None;
        }
        let stated = self.confidence.unwrap_or(if self.equal.is_empty() {
            Confidence::Known
        } else {
            Confidence::Proven
        });
        let mut hit = Hit { rule: self, path, confidence: stated, evidence: Vec::new() };
        if located == Confidence::Likely {
            hit.confidence = located;
            hit.evidence.push(
                "The paste does not show the resource, and other resources have this name too."
                    .into(),
            );
        }
        if let Some(doubt) = self.doubt(scope, subject) {
            hit.confidence = Confidence::Likely;
            hit.evidence.push(doubt.into());
        }
        if let Some(effect) = &self.effect {
            let consequences = effect.of(scope, subject.sides);
            if !consequences.iter().map(|one| one.is_certain).max()? {
                hit.confidence = Confidence::Likely;
            }
            let told = consequences.into_iter().take(limits::CONSEQUENCES);
            hit.evidence.extend(told.map(|one| one.sentence.into()));
        }
        self.fits_surroundings(scope, &mut hit.confidence, &mut hit.evidence).then_some(hit)
    }

    fn fits_values(&self, scope: &Scope<'_>, Sides { before, after }: &Sides) -> bool {
        let only = |these: &Value, those: &Value| {
            Value::List(
                equiv::only_in(these.items(), those.items())
                    .into_iter()
                    .map(|(_, v)| v.clone())
                    .collect(),
            )
        };
        let goes = |direction| {
            let wanted =
                if direction == Direction::Down { Ordering::Less } else { Ordering::Greater };
            equiv::direction(scope.names.last().map_or("", Text::as_str), before, after)
                == Some(wanted)
        };
        self.before.as_ref().is_none_or(|pattern| pattern.fits(before))
            && self.after.as_ref().is_none_or(|pattern| pattern.fits(after))
            && self.captures_agree(before, after)
            && self.direction.is_none_or(goes)
            // Nothing is known to leave a list that is worked out during the apply.
            && self.removed.as_ref().is_none_or(|pattern| *after != Value::Unknown && pattern.fits(&only(before, after)))
            && self.added.as_ref().is_none_or(|pattern| pattern.fits(&only(after, before)))
    }

    /// Whether each regex group that is named on both sides captures the same text on both.
    fn captures_agree(&self, before: &Value, after: &Value) -> bool {
        let (Some(old), Some(new)) = (&self.before, &self.after) else { return true };
        let (old, new) = (old.captures(before), new.captures(after));
        old.iter().all(|(name, texts)| new.get(name).is_none_or(|others| others == texts))
    }
}
