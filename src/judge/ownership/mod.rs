//! Which other resource in the state manages a value too.
//!
//! A role lists the policies that attachment resources attach, and a security group the rules of
//! rule resources. Drift that such a resource accounts for is noise, and drift that none accounts
//! for is real. A plan that removes what another resource manages will alternate for ever.

mod mirror;

use std::cell::OnceCell;

use foldhash::HashMap;
use mirror::{Mirror, Part};

use crate::limits;
use crate::model::{Action, Address, Existing, Path, Plan, Resource, Section, Side, Text, Value};

/// The attributes by which an owner may name a resource.
const NAMES: [&str; 5] = ["id", "arn", "name", "url", "self_link"];

/// Who else manages what a change touches.
#[derive(Clone)]
pub enum Ownership {
    /// No other resource could.
    Sole,
    /// Another could, but the input does not show the resources that stay.
    Hidden,
    /// Another could, and none does.
    Unaccounted,
    /// This resource manages a part of the change, and for some other part none does.
    Partly(Text),
    /// Every part is managed by another resource. This is the first.
    Shared { address: Text, form: Sharing },
}

/// How two resources come to manage one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// One has it inline, and the other is a resource for just that item.
    Inline,
    /// One has it in `tags`, and the other is a tag resource.
    Tag,
    /// Both are the same object.
    Object,
}

struct Owner {
    address: Text,
    kind: Text,
    live: Value,
    /// Whether the plan leaves it in place.
    stays: bool,
}

/// The resources of a plan that may own a part of another. Nothing is read until it is asked for.
pub struct Owners<'p> {
    plan: &'p Plan,
    /// By the text that names the resource that they own a part of.
    by_link: OnceCell<HashMap<Text, Vec<Owner>>>,
    /// The objects that do not change, by id.
    by_id: OnceCell<HashMap<&'p str, Vec<&'p Existing>>>,
    /// What changed outside Terraform, by address.
    drift: OnceCell<HashMap<&'p str, &'p Resource>>,
    /// The attributes that others may own a part of, for each type in the plan.
    mirrors: OnceCell<HashMap<&'p str, Vec<&'static Mirror>>>,
}

/// The ownership of the changes of one resource.
pub struct Claims<'a, 'p> {
    owners: &'a Owners<'p>,
    resource: &'a Resource,
    mirrors: OnceCell<Vec<Claim>>,
    /// The objects that do not change and have its id, type and ARN.
    doubles: OnceCell<Vec<(&'p Text, Value)>>,
}

struct Claim {
    mirror: &'static Mirror,
    owned: HashMap<Part, Text>,
    /// For a list: the ownership of all that changes in it.
    whole: Ownership,
}

impl<'p> Owners<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self {
            plan,
            by_link: OnceCell::new(),
            by_id: OnceCell::new(),
            drift: OnceCell::new(),
            mirrors: OnceCell::new(),
        }
    }

    pub fn of<'a>(&'a self, resource: &'a Resource) -> Claims<'a, 'p> {
        Claims { owners: self, resource, mirrors: OnceCell::new(), doubles: OnceCell::new() }
    }

    fn mirrors_of(&self, kind: &str) -> &[&'static Mirror] {
        let index = || {
            let mut by_kind = HashMap::default();
            for kind in self.plan.resources.iter().filter_map(|it| it.kind.as_deref()) {
                let fitting = mirror::all().iter().filter(|mirror| mirror.is_for(kind));
                by_kind.entry(kind).or_insert_with(|| fitting.collect());
            }
            by_kind
        };
        self.mirrors.get_or_init(index).get(kind).map_or(&[], Vec::as_slice)
    }

    fn linked_to(&self, name: &str) -> &[Owner] {
        let index = || {
            let mut by_link = HashMap::<_, Vec<_>>::default();
            let mut links = HashMap::<&str, Vec<&Text>>::default();
            for mirror in mirror::all() {
                mirror.owners.iter().for_each(|o| links.entry(o).or_default().extend(&mirror.link));
            }
            let mut add = |address: &Text, stays: bool, live: &dyn Fn() -> Option<Value>| {
                let kind = Address::parse(address).filter(|address| !address.is_data)?.kind;
                let (links, live) = (links.get(kind)?, live()?);
                let held = links.iter().filter_map(|link| live.field(link)).flat_map(Value::items);
                let mut names = Vec::from_iter(held.filter_map(Value::as_str));
                names.sort();
                names.dedup();
                for name in names.into_iter().take(limits::REFERENCES) {
                    let (address, kind, live) = (address.clone(), kind.into(), live.clone());
                    by_link.entry(name.into()).or_default().push(Owner {
                        address,
                        kind,
                        live,
                        stays,
                    });
                }
                Some(())
            };
            for existing in &self.plan.existing {
                add(&existing.address, true, &|| existing.attributes.read());
            }
            for resource in &self.plan.resources {
                let is_gone = resource.action == Some(Action::Delete);
                if let Some(address) = &resource.address
                    && (resource.section == Section::Plan || is_gone)
                {
                    let stays = matches!(resource.action, Some(Action::Update | Action::Move));
                    add(address, stays, &|| Some(resource.side(Side::Before)));
                }
            }
            by_link
        };
        self.by_link.get_or_init(index).get(name).map_or(&[], Vec::as_slice)
    }

    fn with_id(&self, id: &str) -> &[&'p Existing] {
        let index = || {
            let mut by_id = HashMap::<_, Vec<_>>::default();
            for existing in &self.plan.existing {
                if let Some(id) = &existing.id {
                    by_id.entry(id.as_str()).or_default().push(existing);
                }
            }
            by_id
        };
        let all = self.by_id.get_or_init(index).get(id).map_or(&[][..], Vec::as_slice);
        &all[..all.len().min(limits::CANDIDATES)]
    }

    /// For a resource that is created again: the one whose own attribute keeps removing it.
    pub fn remover_of(&self, resource: &Resource) -> Option<(Text, Sharing)> {
        let (kind, planned) = (resource.kind.as_ref()?, resource.side(Side::After));
        let mirrors = mirror::all().iter().filter(|mirror| mirror.owners.contains(kind));
        mirrors.filter(|mirror| !mirror.owned_by(&planned).is_empty()).find_map(|mirror| {
            let link = mirror.link.iter().find_map(|link| planned.field(link)?.as_str())?;
            let parent = self.with_id(link).iter().find(|existing| {
                Address::parse(&existing.address)
                    .is_some_and(|a| !a.is_data && mirror.is_for(a.kind))
            })?;
            let live = parent.attributes.read()?;
            let items = live.field(&mirror.attribute)?;
            let owned = self.owned(mirror, &live, false);
            // Items that no other resource manages are most likely declared inline, unless they
            // were added outside Terraform.
            let stored = self.stored(&parent.address, &mirror.attribute);
            let stored = mirror.parts(stored.as_ref().unwrap_or(items));
            let is_inline = |part: &Part| stored.contains(part) && !owned.contains_key(part);
            let has_inline = || mirror.parts(items).iter().any(is_inline);
            (mirror.is_map() || has_inline()).then(|| (parent.address.clone(), mirror.sharing()))
        })
    }

    /// What the state has for an attribute of a resource that changed outside Terraform.
    fn stored(&self, address: &str, attribute: &str) -> Option<Value> {
        let drift = self.drift.get_or_init(|| {
            let drift = self.plan.resources.iter().filter(|it| it.section == Section::Drift);
            drift.map(|resource| (resource.label(), resource)).collect()
        });
        Some(drift.get(address)?.attribute(attribute)?.side(Side::Before))
    }

    /// The parts of the resource with the values `live` that others manage, and who manages each.
    fn owned(&self, mirror: &Mirror, live: &Value, must_stay: bool) -> HashMap<Part, Text> {
        let names = NAMES.iter().filter_map(|name| live.field(name)?.as_str());
        let owners = names.flat_map(|name| self.linked_to(name));
        let fitting = owners.filter(|o| mirror.owners.contains(&o.kind) && (o.stays || !must_stay));
        let parts = |owner: &Owner| {
            let address = owner.address.clone();
            mirror.owned_by(&owner.live).into_iter().map(move |part| (part, address.clone()))
        };
        fitting.flat_map(parts).collect()
    }
}

impl Mirror {
    fn sharing(&self) -> Sharing {
        if self.is_map() { Sharing::Tag } else { Sharing::Inline }
    }
}

impl Claims<'_, '_> {
    /// The ownership of what changes at `path`. `has_drifted` is whether it changed outside too.
    pub fn at(&self, path: &Path, has_drifted: bool) -> Ownership {
        let mut names = path.names();
        let attribute = names.next().unwrap_or_default();
        let is_drift = self.resource.section == Section::Drift;
        let claims = self.mirrors.get_or_init(|| self.claims());
        let ownership = match claims.iter().find(|claim| claim.mirror.attribute == attribute) {
            Some(Claim { mirror, owned, .. }) if mirror.is_map() => {
                let owner = names.next().and_then(|key| owned.get(&(Vec::new(), key.into())));
                owner.cloned().map_or(Ownership::Sole, |address| Ownership::Shared {
                    address,
                    form: Sharing::Tag,
                })
            }
            // Without drift, this may be the first time that the value is set here.
            Some(claim) if claim.mirror.is_one_value() && !is_drift && !has_drifted => {
                Ownership::Sole
            }
            Some(claim) => claim.whole.clone(),
            None => Ownership::Sole,
        };
        match ownership {
            Ownership::Sole if has_drifted => self.double_with(attribute),
            other => other,
        }
    }

    fn claims(&self) -> Vec<Claim> {
        let resource = self.resource;
        let is_drift = resource.section == Section::Drift;
        let claim = |mirror: &'static Mirror| {
            let node = resource.attribute(&mirror.attribute).filter(|node| node.changes())?;
            if !self.owners.plan.format.has_states() {
                return Some(Claim { mirror, owned: HashMap::default(), whole: Ownership::Hidden });
            }
            let named = NAMES.iter().filter_map(|&name| {
                Some((Text::new_static(name), resource.attribute(name)?.side(Side::Before)))
            });
            let owned = self.owners.owned(mirror, &Value::Object(named.collect()), !is_drift);
            let mut touched = match mirror.is_one_value() {
                _ if mirror.is_map() => Vec::new(),
                true => vec![Part::default()],
                false => {
                    let [old, new] =
                        [Side::Before, Side::After].map(|s| mirror.parts(&node.side(s)));
                    // What a plan adds is the configuration's own, whoever owns the rest.
                    let added = new.difference(&old).filter(|_| is_drift);
                    old.difference(&new).chain(added).cloned().collect()
                }
            };
            touched.sort();
            let owners: Option<Vec<_>> = touched.iter().map(|part| owned.get(part)).collect();
            let whole = match owners.as_deref() {
                Some(&[first, ..]) => {
                    Ownership::Shared { address: first.clone(), form: Sharing::Inline }
                }
                _ => {
                    let owner = touched.iter().find_map(|part| owned.get(part));
                    owner.cloned().map_or(Ownership::Unaccounted, Ownership::Partly)
                }
            };
            Some(Claim { mirror, owned, whole })
        };
        let Some(kind) = &resource.kind else { return Vec::new() };
        self.owners.mirrors_of(kind).iter().copied().filter_map(claim).collect()
    }

    /// Another resource for the very same object, which is content with the live value.
    fn double_with(&self, attribute: &str) -> Ownership {
        let resource = self.resource;
        let live = |name: &str| resource.attribute(name).map(|node| node.side(Side::Before));
        let agrees = |other: &Value, name: &str| {
            other.field(name).filter(|v| !v.is_unset())
                == live(name).as_ref().filter(|v| !v.is_unset())
        };
        let doubles = self.doubles.get_or_init(|| {
            let same_id = resource.object().map_or(&[][..], |id| self.owners.with_id(id));
            let same_type = same_id.iter().filter(|other| {
                Address::parse(&other.address)
                    .is_some_and(|at| !at.is_data && Some(at.kind) == resource.kind.as_deref())
            });
            let read =
                same_type.filter_map(|other| Some((&other.address, other.attributes.read()?)));
            read.filter(|(_, other)| agrees(other, "arn") && agrees(other, "region")).collect()
        });
        let double = doubles.iter().find(|(_, other)| agrees(other, attribute));
        double.map_or(Ownership::Sole, |&(address, _)| Ownership::Shared {
            address: address.clone(),
            form: Sharing::Object,
        })
    }
}
