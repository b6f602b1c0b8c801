//! What the engine finds in a plan. `judge` makes each finding once, and nothing alters it later.

use std::sync::Arc;

use super::{
    Action, Backdrop, Cause, Changes, Confidence, Damage, Diagnostic, Digest, Edit, Fate, Format,
    Gap, LazyBackdrop, Lines, Location, Marks, MoveSet, Order, Origin, Path, Reason, ReasonKind,
    Release, Remedy, Rename, Section, Status, Text, Totals, Value, Verdict, Versions, words,
};

/// The findings of one plan.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The Terragrunt unit or other named job that it came from.
    pub unit: Option<Text>,
    /// The root module's folder, from where the command runs. Empty if that is it, or is not known.
    pub folder: Text,
    /// The form that it was read from.
    pub format: Format,
    /// How much of a plan it is.
    pub status: Status,
    /// The versions that the advice is for.
    pub versions: Versions,
    /// Things about the reading that the user should know.
    pub notices: Vec<Text>,
    /// What its `Plan:` line says.
    pub stated: Option<Totals>,
    /// What changes, moves or drifted, in the order of the input.
    pub resources: Arc<[Finding]>,
    /// What accept files and the like say about those.
    pub marks: Marks,
    /// Dependencies that touch what changes.
    pub edges: Vec<Edge>,
    /// Root causes that other changes follow from, the largest first.
    pub cascades: Vec<Cascade>,
    /// What would keep the objects that look renamed.
    pub moves: Vec<MoveSet>,
    /// Changes to outputs.
    pub outputs: Vec<Output>,
    /// Terraform's warnings and errors.
    pub diagnostics: Vec<Diagnostic>,
    /// Lines that were not read as part of the plan.
    pub gaps: Vec<Gap>,
}

impl Analysis {
    /// Makes all that its findings have put off, which frees what was read of the plan.
    pub fn make_lazy_parts(&self) {
        for finding in self.resources.iter() {
            let _made: (&Backdrop, &[Change]) = (finding.backdrop.get(), &finding.changes);
        }
    }
}

/// One resource, judged.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its index in [`Analysis::resources`].
    pub position: usize,
    /// Its address, if the paste has one.
    pub address: Option<Text>,
    /// Its type, if the paste has one.
    pub kind: Option<Text>,
    /// The id of the live object, if the input shows it.
    pub object: Option<Text>,
    /// What stands around its changes, for an accept file to hold it by.
    pub backdrop: LazyBackdrop,
    /// The part of the plan that lists it.
    pub section: Section,
    /// What happens to it, if the paste says.
    pub action: Option<Action>,
    /// For a replacement: which half comes first, if the input says.
    pub order: Option<Order>,
    /// What applying does to it. For drift, how much the outside change matters.
    pub verdict: Verdict,
    /// The cause of the change that decides the verdict.
    pub cause: Cause,
    /// Whose change it is. Drift is always from outside.
    pub origin: Origin,
    /// For drift: what applying does to it, if the input can tell.
    pub fate: Option<Fate>,
    /// Whether it is created again after it was deleted outside Terraform.
    pub is_recreated: bool,
    /// Another resource that manages the same thing, so that each apply undoes the other's.
    pub rival: Option<Text>,
    /// Terraform's stated reasons.
    pub reasons: Vec<Reason>,
    /// The key of a deposed object.
    pub deposed: Option<Text>,
    /// Its address before a move.
    pub moved_from: Option<Text>,
    /// The id that it is imported from, or `""` if the plan does not give it.
    pub imported: Option<Text>,
    /// Whether the change waits for a later plan.
    pub deferred: bool,
    /// Why it was not read whole.
    pub damage: Option<Damage>,
    /// Where it stands in the input.
    pub lines: Lines,
    /// The header of its block, if the configuration is known and still has the block.
    pub location: Option<Location>,
    /// Inside a published module: the user's own `module` block that leads to it.
    pub called_at: Option<Location>,
    /// The rule about the resource as a whole, such as what deleting it loses.
    pub rule: Option<Text>,
    /// The pack that the rule is from.
    pub pack: Option<Text>,
    /// What that rule says.
    pub explanation: Option<Text>,
    /// That rule's remedies.
    pub remedies: Vec<Remedy>,
    /// The `ignore` remedies of all its changes as one edit, since a resource has one `lifecycle`.
    pub lifecycle: Option<Edit>,
    /// The addresses of the root causes upstream of its change.
    pub caused_by: Vec<Text>,
    /// Whether something changes in it besides what follows from upstream.
    pub own_change: bool,
    /// The other half, if this delete or create looks like a rename.
    pub rename: Option<Rename>,
    /// Its changes.
    pub changes: Changes,
}

impl Finding {
    /// What to call it in a list.
    pub fn label(&self) -> &str {
        super::plan::label(&self.address, &self.kind)
    }

    /// Its changes, without those that only come with its action.
    pub fn own_changes(&self) -> &[Change] {
        self.changes.own()
    }

    /// Whether Terraform states such a reason.
    pub fn has_reason(&self, kind: ReasonKind) -> bool {
        self.reasons.iter().any(|reason| reason.kind == kind)
    }

    /// Whether both show the id of their object, and the ids differ.
    pub(crate) fn has_another_id(&self, other: &Self) -> bool {
        matches!((&self.object, &other.object), (Some(ours), Some(theirs)) if ours != theirs)
    }

    /// How and why its action comes about. Accept files store it, so it must never change.
    pub(crate) fn manner(&self) -> Digest {
        const REASONS: [(ReasonKind, &str); 5] = [
            (ReasonKind::Tainted, "tainted"),
            (ReasonKind::Requested, "requested"),
            (ReasonKind::Triggered, "triggered"),
            (ReasonKind::KeepsOldObject, "forgets"),
            (ReasonKind::Invoked, "invoked"),
        ];
        let reasons =
            REASONS.iter().filter(|(kind, _)| self.has_reason(*kind)).map(|(_, word)| *word);
        let deferred = self.deferred.then_some("deferred");
        Digest::of(self.order.map(Order::as_str).into_iter().chain(reasons).chain(deferred))
    }

    /// The changes that a dangerous one can depend on, with their indices. A rule that opens a range
    /// is another danger on another port, but not with another tag.
    pub(crate) fn weighty_changes(&self) -> impl Iterator<Item = (usize, &Change)> {
        const NOTES: [&str; 4] = ["tags", "tags_all", "labels", "description"];
        self.own_changes().iter().enumerate().filter(|(_, change)| {
            let is_note = change.path.names().next().is_some_and(|name| NOTES.contains(&name));
            change.verdict == Verdict::Danger || change.verdict == Verdict::Review && !is_note
        })
    }

    /// Whether applying it undoes an outside change that is more than noise.
    pub fn is_revert(&self) -> bool {
        self.section == Section::Plan
            && (self.is_recreated || self.own_changes().iter().any(Change::is_revert))
    }
}

/// One changed attribute or block, judged.
#[derive(Clone, Debug)]
pub struct Change {
    /// Where it is in the resource.
    pub path: Path,
    /// What the list positions in its path are worth.
    pub positions: Positions,
    /// Its two values: live and planned. For drift: stored and live.
    pub sides: Sides,
    /// The value that the state had stored, where the live one is known to differ from it.
    pub stored: Option<Box<Value>>,
    /// Whether the plan marks it as forcing the replacement.
    pub forces_replacement: bool,
    /// Whether it only comes with its resource being created, replaced, deleted or read.
    pub follower: bool,
    /// Why it is in the plan.
    pub cause: Cause,
    /// How the cause is known.
    pub confidence: Confidence,
    /// What applying it does.
    pub verdict: Verdict,
    /// Whose change it is. Drift is always from outside.
    pub origin: Origin,
    /// For drift: what applying does to it, if the input can tell.
    pub fate: Option<Fate>,
    /// Its cause in words, if a rule or its shape explains it. Most changes only follow an action.
    pub words: Option<Box<Words>>,
    /// What the judgement rests on in this plan, and how to confirm it.
    pub evidence: Vec<Evidence>,
    /// The real differences inside a document or a list.
    pub differences: Vec<Difference>,
    /// For a document or a list that changed on both sides: what each side did.
    pub split: Option<Box<Split>>,
    /// What to do about it, best first.
    pub remedies: Vec<Remedy>,
    /// Where it stands in the input.
    pub lines: Lines,
    /// The line of the configuration that sets it, if one does.
    pub location: Option<Box<Location>>,
}

/// What a rule, or the shape of a change, says about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    /// The rule that decided it.
    pub rule: Option<Text>,
    /// The pack that the rule is from.
    pub pack: Option<Text>,
    /// The cause in a few words.
    pub title: Option<Text>,
    /// What happens and why.
    pub explanation: Option<Text>,
}

/// The two halves of a change whose origin is both.
#[derive(Clone, Debug)]
pub struct Split {
    /// From the stored value to the planned one.
    pub edit: Vec<Difference>,
    /// From the live value back to the stored one.
    pub revert: Vec<Difference>,
}

impl Change {
    /// The id of the rule that decided it.
    pub fn rule(&self) -> Option<&str> {
        self.words.as_ref()?.rule.as_deref()
    }

    /// The pack that the rule is from.
    pub fn pack(&self) -> Option<&str> {
        self.words.as_ref()?.pack.as_deref()
    }

    /// The cause in a few words.
    pub fn title(&self) -> Option<&str> {
        self.words.as_ref()?.title.as_deref()
    }

    /// What happens and why.
    pub fn explanation(&self) -> Option<&str> {
        self.words.as_ref()?.explanation.as_deref()
    }

    /// The other resource that manages the value too.
    pub fn owner(&self) -> Option<&Text> {
        self.evidence.iter().find_map(|evidence| match evidence {
            Evidence::OwnedBy(address) => Some(address),
            _ => None,
        })
    }

    /// The other resource that manages some of the items that it removes.
    pub(crate) fn part_owner(&self) -> Option<&Text> {
        self.evidence.iter().find_map(|evidence| match evidence {
            Evidence::PartlyOwnedBy(address) => Some(address),
            _ => None,
        })
    }

    /// The evidence that the provider's facts give about this very attribute.
    pub fn facts(&self) -> impl Iterator<Item = &Evidence> {
        let is_fact =
            |it: &&Evidence| matches!(it, Evidence::Release { .. } | Evidence::AlsoManagedBy(_));
        self.evidence.iter().filter(is_fact)
    }

    /// The top-level attribute that it is in.
    pub fn attribute(&self) -> &str {
        self.path.names().next().unwrap_or_default()
    }

    /// Whether it is a planned change that undoes an outside change, and is more than noise.
    pub fn is_revert(&self) -> bool {
        self.verdict != Verdict::Noise
            && self.evidence.iter().any(|evidence| matches!(evidence, Evidence::Drifted(_)))
    }
}

/// What the list positions in a path are worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Positions {
    /// Each is the true one, in a list of one item. A path with no position is of this kind too.
    #[default]
    Only,
    /// Each is the true one, and one picks an item among several. This is that item's digest.
    Among(Digest),
    /// One counts only the blocks that a text plan shows, and Terraform may have hidden others.
    Shown,
}

/// Something that a judgement rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// What a rule found in the resource, or its way to confirm the cause.
    FromRule(Text),
    /// The provider version in use is outside those that the rule is about.
    OtherProviderVersion(Text),
    /// Part of the value is cut off, left out, redacted or re-indented.
    Damaged,
    /// The value comes from another resource, which changes.
    Upstream { address: Text, action: Option<Action>, source: EdgeSource },
    /// The drift section shows an outside change at the same place.
    Drifted(Lines),
    /// The resource at this address manages the value too.
    OwnedBy(Text),
    /// The resource at this address manages some of the items that the change removes.
    PartlyOwnedBy(Text),
    /// The rule with this title has another cause for it, which nothing in the plan confirms.
    Unconfirmed(Text),
    /// What a release of the provider with this source did, and the version in use if it is known.
    Release { provider: Text, release: Release, used: Option<Text> },
    /// Its rule takes it for harmless, but in this plan it forces a replacement.
    ForcesReplacement,
    /// The paste has no header, and only these types have its attributes.
    InferredType(Vec<Text>),
    /// The provider has this resource type for the same setting.
    AlsoManagedBy(Text),
    /// The resource's block does not set it.
    NotConfigured,
    /// Its value is made with a function such as `timestamp()`.
    EverChanging { function: Text, location: Location },
    /// For drift: this entry of `ignore_changes` covers it.
    Ignored(Location),
    /// It is planned although this entry of `ignore_changes` covers it.
    StillPlanned(Location),
    /// It forces a replacement, which this `prevent_destroy` refuses.
    PreventsDestroy(Location),
}

/// The value before and after.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides {
    /// The value now.
    pub before: Value,
    /// The value after apply.
    pub after: Value,
}

impl Sides {
    /// Whether any part of either side is sensitive.
    pub fn has_sensitive(&self) -> bool {
        [&self.before, &self.after].iter().any(|side| side.any(&mut Value::is_sensitive))
    }

    /// The change that undoes it.
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone() }
    }
}

/// A difference inside a document or a list, once order and layout are set aside.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Where it is inside the value.
    pub path: Path,
    /// The `Sid` or name of the innermost list item that it is in, if that has one.
    pub item: Option<Text>,
    /// Its two values.
    pub sides: Sides,
}

/// A change to a root module output.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The output's name.
    pub name: Text,
    /// Its two values.
    pub sides: Sides,
    /// Where it stands in the input.
    pub lines: Lines,
}

/// A dependency between two resource instances.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The dependant's address.
    pub from: Text,
    /// The address that it needs.
    pub to: Text,
    /// How it is known.
    pub source: EdgeSource,
    /// The dependant's attribute that holds the reference.
    pub attribute: Option<Text>,
    /// Whether the dependant changes because of what it needs.
    pub causal: bool,
    /// Whether it holds now. Only values can show that it does not.
    pub before: bool,
    /// Whether it holds after apply. Only values can show that it does not.
    pub after: bool,
}

words! {
    /// Where an edge came from.
    EdgeSource {
        /// A reference or `depends_on` in the configuration.
        Config = "config",
        /// The dependencies that the state records.
        State = "state",
        /// Inferred: one resource's attribute holds the other's id, ARN or link.
        Value = "value",
    }
}

/// A root cause and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cascade {
    /// The root's address.
    pub root: Text,
    /// The root's index in [`Analysis::resources`].
    pub position: usize,
    /// How many other changes follow. There may be more, since a plan does not list every dependency.
    pub followers: usize,
    /// Whether nothing else of the root's type changes, so that the type is enough to name it.
    pub is_only_of_type: bool,
}
