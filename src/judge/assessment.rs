//! What one resource shows by itself, before the links between resources are known.

use crate::facts::Place;
use crate::model::{
    Cause, Confidence, Difference, Evidence, Lines, Path, Positions, Resource, Sides, Split, Value,
    Verdict,
};
use crate::rules::{PathGlob, Rule};

use super::origin::Overlap;
use super::wording::{Kind, Shape};

/// One resource, with each of its changes assessed.
pub struct Assessed<'a> {
    pub resource: &'a Resource,
    /// Where its attributes stand in its provider's schema.
    pub place: Option<Place<'a>>,
    /// The rule about the resource as a whole.
    pub rule: Option<&'a Rule>,
    pub verdict: Verdict,
    /// Those that force replacement, then the worst first, then the followers.
    pub changes: Vec<Assessment<'a>>,
    /// Whether `changes` is left empty, since all of them would be plain followers.
    pub only_follows: bool,
}

/// One change. The fields that a [`Change`](crate::model::Change) has too mean the same there.
pub struct Assessment<'r> {
    pub path: Path,
    pub positions: Positions,
    pub sides: Sides,
    pub forces_replacement: bool,
    pub follower: bool,
    pub cause: Cause,
    pub confidence: Confidence,
    pub verdict: Verdict,
    pub evidence: Vec<Evidence>,
    pub differences: Vec<Difference>,
    pub split: Option<Box<Split>>,
    pub lines: Lines,
    pub basis: Basis<'r>,
    /// How it relates to what the other section of the plan shows at the same place.
    pub overlap: Overlap,
    pub stored: Option<Box<Value>>,
    /// Whether the paste has cut or redacted a value, which must then not get into a snippet.
    pub is_damaged: bool,
    /// Whether its resource is replaced for some other change.
    pub is_beside_replacement: bool,
    /// Whether a rule found it dangerous, whatever it does to its resource.
    pub is_danger_by_rule: bool,
}

/// What explains a change, and so has its words and its advice.
#[derive(Clone, Copy)]
pub enum Basis<'r> {
    /// A rule, with the one of its paths that matched.
    Rule(&'r Rule, &'r PathGlob),
    Shape(&'static Shape),
    Nothing,
}

impl Assessment<'_> {
    /// The top-level attribute that it is in.
    pub fn attribute(&self) -> &str {
        self.path.names().next().unwrap_or_default()
    }

    /// Whether this shape explains it.
    pub fn has_shape(&self, kind: Kind) -> bool {
        matches!(self.basis, Basis::Shape(shape) if std::ptr::eq(shape, kind.shape()))
    }

    /// Exchanges one guess for another.
    pub fn reshape(&mut self, kind: Kind) {
        let shape = kind.shape();
        (self.basis, self.cause) = (Basis::Shape(shape), shape.cause);
        self.evidence.retain(|evidence| !matches!(evidence, Evidence::FromRule(_)));
        self.evidence.extend(shape.confirm.clone().map(Evidence::FromRule));
    }

    /// Whether a proof or a team's rule decided it, so that nothing inside it needs a look.
    pub fn is_final(&self) -> bool {
        matches!(self.basis, Basis::Rule(rule, _) if !rule.builtin || self.confidence == Confidence::Proven)
    }

    /// Whether a rule that names its attribute decided it.
    pub fn is_by_specific_rule(&self) -> bool {
        matches!(self.basis, Basis::Rule(_, path) if path.steps().iter().any(|step| !step.is_any()))
    }

    /// Whether part of it is known to change, though another part is known only after apply.
    pub fn has_known_part(&self) -> bool {
        self.sides.after.has_unknown()
            && self.differences.iter().any(|part| !part.sides.after.has_unknown())
    }
}
