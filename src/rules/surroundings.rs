//! Tests a rule's `when`, `unless` and `unchanged` against the other attributes of a resource.

use super::Rule;
use super::glob::PathGlob;
use super::pattern::Pattern;
use super::scope::{Block, Scope, Seen};
use crate::model::{Action, Confidence, Node, Resource, Side, Text, Value};

impl Rule {
    /// Whether they all hold. What the plan hides lowers the confidence.
    pub fn fits_surroundings(
        &self,
        scope: &Scope<'_>,
        confidence: &mut Confidence,
        evidence: &mut Vec<Text>,
    ) -> bool {
        for (path, pattern) in &self.when {
            match look_up(path, pattern, scope.block, scope.resource) {
                Seen::Fits(value) => {
                    evidence.extend(value.map(|value| format!("{path} is {value}.").into()));
                }
                Seen::Differs => return false,
                // Most attributes of a new resource are unknown, so that is no sign that one will fit.
                Seen::Withheld if scope.resource.action == Some(Action::Create) => return false,
                Seen::Withheld | Seen::Hidden => {
                    *confidence = Confidence::Likely;
                    evidence.push(
                        format!("The plan does not show {path}, on which this depends.").into(),
                    );
                }
            }
        }
        for name in &self.unchanged {
            match scope.resource.body.iter().find(|node| node.step.name() == Some(name)) {
                Some(node) if node.changes() => return false,
                Some(_) => evidence.push(format!("{name} does not change.").into()),
                None if scope.resource.is_placed() && hides(&scope.resource.body) => {
                    *confidence = Confidence::Likely;
                    evidence.push(format!("The plan shows no change to {name}.").into());
                }
                None => return false,
            }
        }
        let is_seen = |(path, pattern): (&PathGlob, &Pattern)| {
            matches!(look_up(path, pattern, scope.block, scope.resource), Seen::Fits(_))
        };
        !self.unless.iter().any(is_seen)
    }
}

/// Whether Terraform has left unchanged attributes out of a block.
fn hides(fields: &[Node]) -> bool {
    fields.iter().any(|node| node.step.name() == Some(""))
}

/// Tests the value that an attribute will have, looked for in `block` and then further out.
fn look_up(path: &PathGlob, pattern: &Pattern, block: &Block<'_>, resource: &Resource) -> Seen {
    let key = std::ptr::from_ref(pattern).addr();
    if let Some((_, seen)) = block.guards.0.borrow().iter().find(|(asked, _)| *asked == key) {
        return seen.clone();
    }
    let Some(first) = path.steps().first() else { return Seen::Hidden };
    let blocks = || std::iter::successors(Some(block), |block| block.outer);
    let is_named = |node: &Node| node.step.name() == Some(first.as_str());
    let is_anywhere = || blocks().flat_map(|block| block.fields).any(is_named);
    let seen = match (block.fields.iter().find(|node| is_named(node)), block.outer) {
        (Some(node), _) => test(node, path, pattern, resource),
        (None, Some(outer)) if !hides(block.fields) || is_anywhere() => {
            look_up(path, pattern, outer, resource)
        }
        (None, _) if hides(block.fields) || may_lack_attributes(resource) => Seen::Hidden,
        (None, _) => test_value(&Value::Absent, pattern),
    };
    block.guards.0.borrow_mut().push((key, seen.clone()));
    seen
}

/// Whether an attribute that is not listed may still be set.
fn may_lack_attributes(resource: &Resource) -> bool {
    // Terraform 0.11 leaves unchanged attributes out of an update without saying so.
    let is_silent = resource.attribute("id").is_none() && resource.action == Some(Action::Update);
    !resource.rooted || resource.damage.is_some() || is_silent
}

/// `node` is the attribute that the first step of `path` names.
fn test(node: &Node, path: &PathGlob, pattern: &Pattern, resource: &Resource) -> Seen {
    let deleted = resource.action == Some(Action::Delete);
    let whole = node.side(if deleted { Side::Before } else { Side::After });
    let mut value = &whole;
    for step in &path.steps()[1..] {
        let object = value.items().first().unwrap_or(&Value::Absent);
        value = object.field(step.as_str()).or(object.field("")).unwrap_or(&Value::Absent);
    }
    test_value(value, pattern)
}

fn test_value(value: &Value, pattern: &Pattern) -> Seen {
    match value {
        Value::Unknown | Value::Sensitive(_) if pattern.asks_for(value) => Seen::Fits(None),
        Value::Unknown | Value::Sensitive(_) => Seen::Withheld,
        _ if value.placeholder().is_some() => Seen::Hidden,
        _ if pattern.fits(value) => Seen::Fits(value.as_str().map(|_| value.clone())),
        _ => Seen::Differs,
    }
}
