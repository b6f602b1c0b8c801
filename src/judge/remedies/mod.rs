//! Turns a rule's advice into remedies for this plan: its values, its versions, its modules.

mod ignore;
mod pin;
mod shared;
mod upgrade;

pub use ignore::lifecycle;
pub use shared::cover_all;

use super::assessment::{Assessment, Basis};
use super::context::Context;
use super::template::{self, Language};
use super::wording::Kind;
use crate::facts::{Fact, Place, Shape};
use crate::model::{
    Address, Audience, Cause, Caveat, Edit, Format, Path, Positions, Remedy, RemedyKind, Resource,
    Section, Sides, Step, Syntax, Value, Verdict,
};
use crate::rules::{Advice, PathGlob, Rule};

/// The remedies that `basis` has for a change. A fix in the provider comes before general advice.
pub fn for_change(
    basis: Basis<'_>,
    change: &Assessment<'_>,
    resource: &Resource,
    place: Option<&Place<'_>>,
    context: &Context<'_>,
) -> Vec<Remedy> {
    let rule = match basis {
        Basis::Rule(rule, path) => Some((rule, path)),
        _ if change.follower => return Vec::new(),
        Basis::Nothing if change.evidence.is_empty() => return Vec::new(),
        _ => None,
    };
    let schema = place.and_then(|place| match place.parents[..] {
        [] => Some(place.fact),
        _ => context.facts.resource(place.kind),
    });
    let placed = match place.zip(schema) {
        Some((place, schema)) => {
            Some(retagged([&place.parents[..], &change.path.0].concat(), schema))
        }
        None if resource.is_placed() => Some(change.path.clone()),
        // Terraform 0.11 prints every path from the top of its resource.
        None if context.syntax == Syntax::Legacy => Some(change.path.clone()),
        // Terraform 0.11 prints each path from the top.
        None if context.format == Format::Flatmap => Some(change.path.clone()),
        None => rule.and_then(|(_, glob)| restore(&change.path.0, glob)),
    };
    let is_drift = resource.section == Section::Drift;
    let is_backwards = is_drift && rule.is_some_and(|(rule, _)| rule.reads_drift_backwards());
    let reversed = is_backwards.then(|| change.sides.reversed());
    let writer = Writer {
        resource,
        context,
        schema,
        rule: rule.map(|(rule, _)| rule),
        is_placed: placed.is_some(),
        path: placed.unwrap_or_else(|| change.path.clone()),
        has_unsure_positions: schema.is_none() || change.positions == Positions::Shown,
        is_damaged: change.is_damaged,
        is_replaced: change.forces_replacement || change.is_beside_replacement,
        sides: reversed.as_ref().unwrap_or(&change.sides),
    };
    let is_read_only = writer.is_read_only() && !change.sides.after.has_unknown();
    let advice: &[Advice] = match basis {
        Basis::Rule(rule, _) => &rule.remedy,
        Basis::Shape(_) if is_read_only && is_drift => &Kind::ReadOnlyDrift.shape().remedy,
        Basis::Shape(shape) if !is_drift || shape.advises_on_drift() => &shape.remedy,
        Basis::Shape(_) | Basis::Nothing => &[],
    };
    let fixes = change.evidence.iter().filter_map(|evidence| writer.fix_by_release(evidence));
    let mut remedies = writer.all(advice);
    remedies.splice(0..0, fixes);
    let is_for_update = match basis {
        Basis::Rule(rule, _) => rule.verdict < Verdict::Danger,
        // To undo an outside change stays a choice, at any cost.
        Basis::Shape(shape) => shape.cause != Cause::OutOfBand,
        Basis::Nothing => false,
    };
    if change.forces_replacement && is_for_update {
        // The advice was written for an update in place. Here, to apply is to destroy.
        remedies.retain(|remedy| !remedy.caveats.contains(&Caveat::ApplyingReplaces));
        if rule.is_some() && remedies.is_empty() && change.sides.before.is_empty() {
            remedies = writer.all(&Kind::NewlyForcing.shape().remedy);
        }
    }
    // A new resource lacks whatever the API gave the old one, which looks like any other diff.
    if change.is_beside_replacement {
        remedies.iter_mut().for_each(|remedy| remedy.caveats.push(Caveat::ComesWithReplacement));
    }
    remedies
}

/// The remedies for a resource as a whole. `rule` is the one that `advice` is from.
pub fn for_resource(
    advice: &[Advice],
    rule: Option<&Rule>,
    resource: &Resource,
    context: &Context<'_>,
) -> Vec<Remedy> {
    let writer = Writer {
        resource,
        context,
        schema: None,
        rule,
        path: Path::default(),
        is_placed: true,
        has_unsure_positions: false,
        is_damaged: false,
        is_replaced: false,
        sides: &Sides::default(),
    };
    writer.all(advice)
}

/// A path with names and keys as the schema has them. A plan prints both alike, but
/// `ignore_changes` takes `labels.team` and then ignores nothing.
fn retagged(mut path: Vec<Step>, schema: &Fact) -> Path {
    let facts = Vec::from_iter(schema.along(&path));
    for (at, step) in path.iter_mut().enumerate() {
        let holder = at.checked_sub(1).and_then(|before| facts[before]);
        if let Step::Name(name) | Step::Key(name) = step {
            if facts[at].is_some() {
                *step = Step::Name(name.clone());
            } else if holder.is_some_and(|holder| holder.shape == Shape::Map) {
                *step = Step::Key(name.clone());
            }
        }
    }
    Path(path)
}

/// Gives a fragment's path the parents that the rule's path names.
fn restore(path: &[Step], glob: &PathGlob) -> Option<Path> {
    let first = path.iter().find_map(Step::name)?;
    let parents = &glob.steps()
        [..glob.steps().iter().rposition(|step| step.as_str() != "**" && step.matches(first))?];
    let mut steps = Vec::new();
    for parent in parents {
        steps.extend([
            parent.is_literal().then(|| Step::Name(parent.as_str().into()))?,
            Step::Index(0),
        ]);
    }
    if matches!(path.first(), Some(Step::Key(_))) {
        steps.pop();
    }
    Some(Path([&steps, path].concat()))
}

struct Writer<'a> {
    resource: &'a Resource,
    context: &'a Context<'a>,
    /// The schema of the resource's type, if `path` is known to start at its top.
    schema: Option<&'a Fact>,
    rule: Option<&'a Rule>,
    path: Path,
    /// Whether `path` starts at the top of the resource.
    is_placed: bool,
    has_unsure_positions: bool,
    is_damaged: bool,
    is_replaced: bool,
    sides: &'a Sides,
}

impl Writer<'_> {
    fn all(&self, advice: &[Advice]) -> Vec<Remedy> {
        if advice.is_empty() {
            return Vec::new();
        }
        let address = || self.resource.address.as_deref().and_then(Address::parse);
        let in_root = || address().is_some_and(|address| address.module.is_empty());
        let usable = advice.iter().filter(|advice| !(advice.module.is_some() && in_root()));
        let mut remedies = Vec::with_capacity(advice.len());
        remedies.extend(usable.filter_map(|advice| self.one(advice)));
        // The provider's own fix beats a way around it, if it is known to be lacking and near.
        remedies.sort_by_key(|remedy| !matches!(remedy.caveats[..], [Caveat::ProviderInUse(_)]));
        if let Some(source) = self.context.published_module(self.resource) {
            fit_to_module(&mut remedies, source);
        }
        remedies
    }

    fn one(&self, advice: &Advice) -> Option<Remedy> {
        let mut remedy = Remedy {
            kind: advice.kind,
            audience: audience(advice),
            module: advice.module.clone(),
            title: advice.title.clone(),
            detail: advice.detail.clone(),
            caveats: Vec::new(),
            edit: None,
        };
        match (advice.kind, &advice.snippet) {
            (_, Some(template)) => self.fill(template, &mut remedy),
            (RemedyKind::Pin | RemedyKind::Ignore, None) if self.is_read_only() => return None,
            (RemedyKind::Pin, None) => self.pin(&mut remedy),
            (RemedyKind::Ignore, None) => self.ignore(advice, &mut remedy),
            (RemedyKind::Upgrade, None) if advice.module.is_none() => {
                self.upgrade(advice, &mut remedy)?;
            }
            _ => {}
        }
        if self.is_replaced && advice.applies() {
            remedy.caveats.push(Caveat::ApplyingReplaces);
        }
        Some(remedy)
    }

    fn is_read_only(&self) -> bool {
        self.schema.is_some_and(|schema| schema.is_read_only_at(&self.path.0))
    }

    /// A side of the change, as far as it can be trusted.
    fn trusted<'v>(&self, value: &'v Value) -> &'v Value {
        if self.is_damaged { &Value::Unknown } else { value }
    }

    fn fill(&self, template: &str, remedy: &mut Remedy) {
        let language = match remedy.kind {
            RemedyKind::Command => Language::Shell,
            _ => Language::Hcl(self.context.syntax),
        };
        let address = self.resource.address.as_deref().unwrap_or("ADDRESS");
        let values = [
            ("before", self.trusted(&self.sides.before)),
            ("after", self.trusted(&self.sides.after)),
            ("key", &Value::String(self.path.leaf().into())),
            ("address", &Value::String(address.into())),
        ];
        remedy.edit = template::fill(template, language, &values).map(Edit::Written);
        if remedy.edit.is_none() {
            remedy.caveats.push(Caveat::ValueNotShown);
        } else if matches!(language, Language::Hcl(Syntax::Legacy)) {
            remedy.caveats.push(Caveat::NewerSyntax);
        }
    }
}

fn audience(advice: &Advice) -> Audience {
    match advice.kind {
        _ if advice.module.is_some() => Audience::Module,
        _ if advice.snippet.as_deref().is_some_and(template::is_top_level) => Audience::Anyone,
        RemedyKind::Upgrade | RemedyKind::Command => Audience::Anyone,
        RemedyKind::Pin | RemedyKind::Config | RemedyKind::Ignore => Audience::Resource,
    }
}

/// Puts first what a user of the module at `source` can do without editing it.
fn fit_to_module(remedies: &mut [Remedy], source: &str) {
    // A source may carry a token before its host, or a key in its query.
    let place = source.split('?').next().unwrap_or(source);
    let place = place.rsplit('@').next().unwrap_or(place);
    let is_other = |module: &str| !place.contains(short_name(module));
    remedies.sort_by_key(|remedy| {
        (remedy.module.as_deref().is_some_and(is_other), remedy.audience == Audience::Resource)
    });
    for remedy in remedies.iter_mut().filter(|remedy| remedy.audience == Audience::Resource) {
        remedy.caveats.push(Caveat::InsideModule(place.into()));
    }
}

/// What a module's registry address, its repository and its forks share: `aks` for both
/// `Azure/aks` and `Azure/terraform-azurerm-aks`.
fn short_name(module: &str) -> &str {
    let name = module.rsplit('/').next().unwrap_or(module);
    let repository = name.strip_prefix("terraform-").and_then(|rest| rest.split_once('-'));
    repository.map_or(name, |(_provider, name)| name)
}

#[cfg(test)]
mod tests;
