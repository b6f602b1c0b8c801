//! When two plans hold the same resource, and the same change to it.
//!
//! Text and JSON show one change differently: text hides what stays, and shows a changed item of a
//! set as one that goes and one that comes. What they agree on is which values go and which come
//! under each attribute. So plans of one form are compared exactly, and others by those values.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{
    Action, Analysis, Change, Digest, Finding, Format, Positions, Secret, Section, Sides, Text,
    Value,
};
use crate::limits;

/// One object in one section of one stack's plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceId {
    /// The unit or workspace.
    pub unit: Option<Text>,
    /// The part of the plan.
    pub section: Section,
    /// Its address, or what stands for it.
    pub address: Text,
    /// The key of a deposed object.
    pub deposed: Option<Text>,
}

impl ResourceId {
    /// The object that a finding is about.
    pub fn of(plan: &Analysis, finding: &Finding) -> Self {
        Self {
            unit: plan.unit.clone(),
            section: finding.section,
            address: finding.label().into(),
            deposed: finding.deposed.clone(),
        }
    }

    /// In text, Terraform takes `[red]` and the like in a key for colour codes, and drops them.
    fn uncoloured(mut self) -> Self {
        const CODES: [&str; 12] = [
            "[black]",
            "[red]",
            "[green]",
            "[yellow]",
            "[blue]",
            "[magenta]",
            "[cyan]",
            "[white]",
            "[default]",
            "[bold]",
            "[dim]",
            "[reset]",
        ];
        for code in CODES.into_iter().filter(|code| self.address.contains(code)).collect::<Vec<_>>()
        {
            self.address = self.address.replace(code, "").into();
        }
        self
    }
}

/// What the plans of one input do, to hold another input against.
pub struct Identities<'p>(HashMap<ResourceId, Vec<(Identity, &'p Finding)>>);

impl<'p> Identities<'p> {
    /// Of every resource, in both sections.
    pub fn of(plans: &'p [Analysis]) -> Self {
        let mut all = HashMap::<_, Vec<_>>::default();
        for plan in plans {
            for finding in plan.resources.iter() {
                let same = all.entry(ResourceId::of(plan, finding).uncoloured()).or_default();
                same.push((Identity::of(plan, finding), finding));
            }
        }
        Self(all)
    }

    /// What they do to the object that `finding` is about. Only fragments and repeated plans have several.
    pub fn at<'s>(
        &'s self,
        plan: &'s Analysis,
        finding: &'s Finding,
    ) -> impl Iterator<Item = &'s (Identity, &'p Finding)> + Clone {
        let same = self.0.get(&ResourceId::of(plan, finding).uncoloured()).into_iter().flatten();
        same.take(limits::CANDIDATES).filter(|(identity, other)| {
            identity.format != plan.format || other.address == finding.address
        })
    }
}

/// Whether two plans hold the same change, ordered from yes to no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They do.
    Same,
    /// They look alike, but a sensitive value is withheld.
    CannotTell,
    /// They do not.
    Different,
}

/// What a plan does to one resource, in a form that another plan can be held against.
#[derive(Clone, Debug)]
pub struct Identity {
    format: Format,
    action: Option<Action>,
    moved_from: Option<Text>,
    /// In the order of the finding's changes. `None` for one that only comes with the action.
    changes: Vec<Option<ChangeId>>,
    /// The secrets of each change, by its exact digest.
    exact: HashMap<Digest, Vec<Secret>>,
    /// For each place, named without list positions: the values that go and come.
    places: BTreeMap<Vec<Text>, Digest>,
    /// The same, of only the values that are shown.
    shown: Vec<Digest>,
    /// The top-level attributes that change, and those of them that hold a secret.
    attributes: HashSet<Text>,
    secretive: HashSet<Text>,
}

#[derive(Clone, Debug)]
struct ChangeId {
    exact: Digest,
    attribute: Text,
    places: Vec<Vec<Text>>,
}

/// For each place and value: how many more of it there are afterwards.
type Balance = BTreeMap<Vec<Text>, BTreeMap<Text, isize>>;

impl Identity {
    /// The identity of what `plan` does in `finding`.
    pub fn of(plan: &Analysis, finding: &Finding) -> Self {
        let mut this = Self {
            format: plan.format,
            action: finding.action,
            moved_from: finding.moved_from.clone(),
            changes: Vec::with_capacity(finding.changes.len()),
            exact: HashMap::default(),
            places: BTreeMap::new(),
            shown: Vec::new(),
            attributes: HashSet::default(),
            secretive: HashSet::default(),
        };
        let mut balance = Balance::new();
        for change in &finding.changes {
            let id = counts(finding, change).then(|| this.add(finding, change, &mut balance));
            this.changes.push(id);
        }
        for (place, values) in balance {
            let net = values.iter().filter(|(_, count)| **count != 0);
            let spell = |(value, count): (&Text, &isize)| format!("{count} {value}");
            let shown =
                Vec::from_iter(net.clone().filter(|(it, _)| it.starts_with('=')).map(spell));
            if !shown.is_empty() {
                this.shown.push(Digest::of([digest_of_names(&place), Digest::of(shown)]));
            }
            let net = Vec::from_iter(net.map(spell));
            if !net.is_empty() {
                this.places.insert(place, Digest::of(net));
            }
        }
        this
    }

    fn add(&mut self, finding: &Finding, change: &Change, all: &mut Balance) -> ChangeId {
        let mut names = Vec::from_iter(change.path.names().map(Text::new));
        let attribute = names.first().cloned().unwrap_or_default();
        let mut secrets = Vec::new();
        let mut own = Balance::new();
        // Text and JSON differ in which of a new object's unknown values they list.
        let is_new = finding.action == Some(Action::Create);
        for (value, count) in [(&change.sides.before, -1), (&change.sides.after, 1)] {
            leaves(value, &mut names, &mut |place, leaf| {
                if let Value::Sensitive(secret) = leaf {
                    secrets.push(*secret);
                }
                if !(is_new && *leaf == Value::Unknown) {
                    let values = own.entry(place.to_vec()).or_default();
                    *values.entry(spelling(leaf)).or_default() += count;
                }
            });
        }
        let mut places = Vec::new();
        for (place, values) in own {
            if values.values().any(|count| *count != 0) {
                places.push(place.clone());
            }
            let sum = all.entry(place).or_default();
            values.into_iter().for_each(|(value, count)| *sum.entry(value).or_default() += count);
        }
        let item = match change.positions {
            Positions::Among(item) => item,
            Positions::Only | Positions::Shown => Digest::of([""]),
        };
        let [before, after] = [&change.sides.before, &change.sides.after].map(Value::digest);
        let exact = Digest::of([digest_of_names(&names), item, before, after]);
        if !secrets.is_empty() {
            self.secretive.insert(attribute.clone());
        }
        self.exact.entry(exact).or_default().extend(secrets);
        self.attributes.insert(attribute.clone());
        ChangeId { exact, attribute, places }
    }

    /// A digest of the change at this index of the finding's changes, unless it only comes with the action.
    pub fn change(&self, index: usize) -> Option<Digest> {
        self.changes[index].as_ref().map(|change| change.exact)
    }

    /// Whether `other` has the change at this index of the finding's changes.
    pub fn change_in(&self, index: usize, other: &Self) -> Likeness {
        if self.action != other.action {
            return Likeness::Different;
        }
        if self.changes[index].is_none() { Likeness::Same } else { self.values_in(index, other) }
    }

    /// Whether `other` changes the same values as the change at this index, whatever its action.
    pub(crate) fn values_in(&self, index: usize, other: &Self) -> Likeness {
        let Some(change) = &self.changes[index] else { return Likeness::Different };
        if let Some(theirs) = other.exact.get(&change.exact) {
            let ours = &self.exact[&change.exact];
            return match ours.iter().chain(theirs).all(|secret| secret.is_comparable()) {
                true if ours == theirs => Likeness::Same,
                true => Likeness::Different,
                false => Likeness::CannotTell,
            };
        }
        // Of a new object, text also lists as sensitive what is unknown or write-only.
        let is_listed = other.attributes.contains(&change.attribute);
        if self.format == other.format || !is_listed && self.action != Some(Action::Create) {
            return Likeness::Different;
        }
        if [self, other].iter().any(|side| side.secretive.contains(&change.attribute)) {
            return Likeness::CannotTell;
        }
        let agrees = |place: &Vec<Text>| self.places.get(place) == other.places.get(place);
        let is_same = if change.places.is_empty() {
            // Only order or layout changes, so the other must not change more than this one.
            other.places_in(&change.attribute).all(agrees)
        } else {
            change.places.iter().all(agrees)
        };
        if is_same { Likeness::Same } else { Likeness::Different }
    }

    fn places_in(&self, attribute: &Text) -> impl Iterator<Item = &Vec<Text>> {
        let from = self.places.range(vec![attribute.clone()]..).map(|(place, _)| place);
        from.take_while(move |place| place.first() == Some(attribute))
    }

    /// Whether `other` does the very same to the resource, and no more.
    pub fn likeness(&self, other: &Self) -> Likeness {
        if (self.action, &self.moved_from) != (other.action, &other.moved_from) {
            return Likeness::Different;
        }
        let ours = (0..self.changes.len()).map(|index| self.change_in(index, other));
        let theirs = (0..other.changes.len()).map(|index| other.change_in(index, self));
        ours.chain(theirs).max().unwrap_or(Likeness::Same)
    }

    /// Whether both plans show as much of an object, so that their backdrops can be compared.
    pub(crate) fn shows_as_much_as(&self, other: &Self) -> bool {
        self.format.has_states() == other.format.has_states()
    }

    /// Whether a sensitive value changes. No digest covers one, so a stored digest that matches
    /// then means [`Likeness::CannotTell`].
    pub fn has_secrets(&self) -> bool {
        !self.secretive.is_empty()
    }

    /// A digest to store, which only a plan of the same form can match.
    pub fn exact(&self) -> Digest {
        Digest::of([self.heading(), Digest::of_set(self.exact.keys().copied())])
    }

    /// A digest to store, which is the same from text and from JSON where both show the change.
    pub fn portable(&self) -> Digest {
        // Text calls sensitive what JSON calls unknown, or leaves out of a new object.
        let attributes = self.attributes.iter().filter(|_| self.action != Some(Action::Create));
        let attributes = attributes.map(|name| Digest::of([name.as_str()]));
        Digest::of([self.heading(), Digest::of_set(attributes), Digest::of(&self.shown)])
    }

    fn heading(&self) -> Digest {
        let action = self.action.map_or("", Action::as_str);
        Digest::of([action, self.moved_from.as_deref().unwrap_or_default()])
    }
}

/// Whether a change tells this plan from another. The values of a new object do. Those that go with
/// an old one, or that the provider computes again, do not.
fn counts(finding: &Finding, change: &Change) -> bool {
    match finding.action {
        Some(Action::Create) => {
            let mut is_set = false;
            leaves(&change.sides.after, &mut Vec::new(), &mut |_, leaf| {
                is_set |= *leaf != Value::Unknown;
            });
            is_set
        }
        Some(Action::Delete | Action::Read) => false,
        _ => !change.follower,
    }
}

/// Visits what a value holds, inside JSON documents too, but nothing that is empty or hidden.
fn leaves(value: &Value, place: &mut Vec<Text>, visit: &mut impl FnMut(&[Text], &Value)) {
    if let Some(document) = value.document() {
        return leaves(&document, place, visit);
    }
    match value {
        // Text can list each attribute of a block that JSON calls unknown as a whole.
        _ if value.is_all_unknown() => visit(place, &Value::Unknown),
        Value::List(items) => items.iter().for_each(|item| leaves(item, place, visit)),
        Value::Object(fields) => {
            for (name, field) in fields {
                place.push(name.clone());
                leaves(field, place, visit);
                place.pop();
            }
        }
        Value::Unchanged(_) => {}
        _ if value.is_empty() => {}
        _ => visit(place, value),
    }
}

fn digest_of_names(names: &[Text]) -> Digest {
    Digest::of(names.iter().map(Text::as_str))
}

/// A text plan shows a string of several lines as a heredoc, without the space around it, and
/// its carriage returns cannot be told from those of the file.
fn spelling(leaf: &Value) -> Text {
    // Some versions of Terraform round a long number in one form, and not in the other.
    if let Value::Number(digits) = leaf
        && let Ok(number) = digits.parse::<f64>()
    {
        return format!("={number}").into();
    }
    match leaf.as_str() {
        Some(text) => format!("={}", text.trim().replace("\r\n", "\n")).into(),
        None => leaf.placeholder().unwrap_or_default().into(),
    }
}

impl Sides {
    /// Whether `other` shows the same two values.
    pub fn likeness(&self, other: &Self) -> Likeness {
        let digests = |sides: &Self| [&sides.before, &sides.after].map(Value::digest);
        match () {
            () if digests(self) != digests(other) => Likeness::Different,
            () if self.has_sensitive() => Likeness::CannotTell,
            () => Likeness::Same,
        }
    }
}

impl Value {
    /// A digest of what it shows. Sensitive parts all count alike, and unchanged ones not at all.
    pub fn digest(&self) -> Digest {
        let is_shown = |value: &Self| !matches!(value, Self::Unchanged(_));
        let tagged = |tag: &str, digest: Digest| Digest::of([tag.as_bytes(), digest.as_ref()]);
        match self {
            _ if self.is_empty() => Digest::of([""]),
            Self::Document(inner) => tagged("document", inner.digest()),
            Self::List(items) => {
                tagged("list", Digest::of(items.iter().filter(|v| is_shown(v)).map(Self::digest)))
            }
            Self::Object(fields) => {
                let shown = fields.iter().filter(|(_, value)| is_shown(value));
                tagged("map", Digest::of_set(shown.map(|(key, value)| tagged(key, value.digest()))))
            }
            _ => match self.as_str() {
                Some(text) => Digest::of(["text", text]),
                None => Digest::of([self.placeholder().unwrap_or_default().as_bytes()]),
            },
        }
    }
}
