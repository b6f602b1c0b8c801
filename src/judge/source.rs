//! What the configuration says about one resource: where it is set, and why it may keep changing.

use std::cell::OnceCell;

use super::assessment::{Assessment, Basis};
use super::wording::Kind;
use crate::config::{Call, Configuration, Declared, End, Form};
use crate::model::{
    Action, Cause, Confidence, Evidence, Location, Path, Resource, Section, Side, Value,
};

/// The block that declares a resource.
pub struct Source<'a> {
    configuration: &'a Configuration,
    call: &'a Call,
    block: Declared<'a>,
    resource: &'a Resource,
    planned: OnceCell<Value>,
}

impl<'a> Source<'a> {
    pub fn of(resource: &'a Resource, configuration: Option<&'a Configuration>) -> Option<Self> {
        let configuration = configuration?;
        let (call, block) = configuration.resource(resource.address.as_deref()?)?;
        Some(Self { configuration, call, block, resource, planned: OnceCell::new() })
    }

    pub fn location(&self) -> Location {
        self.block.base().location()
    }

    pub fn called_at(&self) -> Option<Location> {
        Some(self.configuration.entry_to(self.call)?.location())
    }

    /// The line that sets the value at `path`.
    pub fn location_of(&self, path: &Path) -> Option<Location> {
        self.block.find(&path.0, &|| self.planned()).location()
    }

    fn planned(&self) -> &Value {
        self.planned.get_or_init(|| self.resource.side(Side::After))
    }

    /// Adds what the block shows to a change, and returns the line that sets it. No verdict changes:
    /// a line that is missing may have been deleted on purpose.
    pub fn explain(&self, change: &mut Assessment<'_>) -> Option<Location> {
        if change.follower {
            return self.location_of(&change.path);
        }
        let found = self.block.find(&change.path.0, &|| self.planned());
        let is_planned = self.resource.section == Section::Plan;
        if let Some(entry) = self.block.ignores(&change.path) {
            change.evidence.push(if is_planned {
                Evidence::StillPlanned(entry)
            } else {
                Evidence::Ignored(entry)
            });
        }
        if !is_planned {
            return found.location();
        }
        if change.forces_replacement {
            change.evidence.extend(self.block.prevents_destroy().map(Evidence::PreventsDestroy));
        }
        let is_own_value = found.end == End::Set && !matches!(found.value.form, Form::Block(_));
        let is_existing = matches!(self.resource.action, Some(Action::Update | Action::Replace));
        if found.end == End::Unset && !change.sides.after.has_unknown() {
            change.evidence.push(Evidence::NotConfigured);
        } else if is_own_value
            && is_existing
            && let Some((function, location)) = self.configuration.ever_changing(self.call, &found)
        {
            change.evidence.insert(0, Evidence::EverChanging { function, location });
            if !matches!(change.basis, Basis::Rule(..)) && !change.overlap.is_shared() {
                change.basis = Basis::Shape(Kind::EverChanging.shape());
                (change.cause, change.confidence) = (Cause::Volatile, Confidence::Known);
                change.evidence.retain(|evidence| !matches!(evidence, Evidence::FromRule(_)));
            }
        }
        found.location()
    }
}
