//! What is known about a plan beyond any one resource.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::spelling::Respelled;
use crate::facts::Facts;
use crate::meaning::policy::Accounts;
use crate::model::{
    Address, Format, Plan, Release, Resource, Secrets, Syntax, Text, Version, Versions,
};

/// The form, versions and modules of the plan that is being judged.
pub struct Context<'a> {
    pub format: Format,
    pub versions: &'a Versions,
    /// The language that snippets must be in.
    pub syntax: Syntax,
    pub accounts: Accounts,
    pub facts: &'a Facts,
    pub secrets: &'a Secrets,
    module_sources: HashMap<&'a str, &'a Text>,
    histories: RefCell<HashMap<Text, Rc<[Release]>>>,
    /// What is known of the pairs of strings met so far. A large plan has the same few again and again.
    pub respelled: Respelled,
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, versions: &'a Versions, facts: &'a Facts) -> Self {
        let module_sources =
            plan.module_sources.iter().map(|(module, source)| (module.as_str(), source)).collect();
        let mut this = Self {
            format: plan.format,
            secrets: &plan.mask,
            versions,
            syntax: Syntax::Current,
            accounts: Accounts::of(plan),
            facts,
            module_sources,
            histories: RefCell::default(),
            respelled: Respelled::default(),
        };
        if this.terraform_is_before(&[0, 12]).unwrap_or(plan.format == Format::Flatmap) {
            this.syntax = Syntax::Legacy;
        }
        this
    }

    /// What the provider's releases did to a type, read once for each type.
    pub fn history(&self, kind: &str) -> Rc<[Release]> {
        let mut histories = self.histories.borrow_mut();
        if let Some(known) = histories.get(kind) {
            return Rc::clone(known);
        }
        Rc::clone(histories.entry(kind.into()).or_insert_with(|| self.facts.history(kind).into()))
    }

    /// `None` if Terraform's version is not known.
    pub fn terraform_is_before(&self, numbers: &[u64]) -> Option<bool> {
        Some(Version::parse(self.versions.terraform.as_deref()?)?.is_before(numbers))
    }

    /// Whether the input lists every outside change. Text lists only those that Terraform thinks
    /// relevant, and JSON lists none before Terraform 0.15.4.
    pub fn shows_all_drift(&self) -> bool {
        self.format.has_states() && self.terraform_is_before(&[0, 15, 4]) != Some(true)
    }

    /// The source of the nearest module around a resource that is not a local folder.
    pub fn published_module(&self, resource: &Resource) -> Option<&Text> {
        let address = resource.address.as_deref().filter(|address| address.starts_with("module."));
        let address = address.filter(|_| !self.module_sources.is_empty())?;
        let unkeyed = match address.contains('[') {
            true => Address::parse(address)?.unkeyed(),
            false => Cow::Borrowed(address),
        };
        let parents = unkeyed.rmatch_indices('.').map(|(end, _)| &unkeyed[..end]);
        parents
            .filter_map(|module| self.module_sources.get(module).copied())
            .find(|source| !source.starts_with('.'))
    }
}
