//! Turns the document that `terraform show -json` prints into a plan.

use foldhash::{HashMap, HashSet};
use serde_json::value::RawValue;

use super::diff::{Differ, Marked, fill_unknown, mark_forcing};
use super::format::{Change, Deferred, Document, Entry, Identified, Invocation};
use super::reason;
use crate::input::Line;
use crate::limits::LimitExceeded;
use crate::model::{
    Action, Attributes, Diff, Existing, Format, Lines, Node, Order, Plan, Reason, Resource,
    Section, Status, Step, Text, Value, contains, raw_value,
};
use crate::parse::{Harvest, references};

/// `document` borrows from `text`, which is `lines` joined.
pub fn read(
    document: Document<'_>,
    text: &str,
    lines: &[Line<'_>],
    harvest: &mut Harvest,
) -> Result<Plan, LimitExceeded> {
    let mut reader = Reader { plan: Plan::default(), text, lines, counted: (0, 0) };
    reader.document(document, harvest)?;
    Ok(reader.plan)
}

struct Reader<'a> {
    plan: Plan,
    text: &'a str,
    lines: &'a [Line<'a>],
    /// An offset in `text`, and the index of its line.
    counted: (usize, usize),
}

impl Reader<'_> {
    fn document(
        &mut self,
        document: Document<'_>,
        harvest: &mut Harvest,
    ) -> Result<(), LimitExceeded> {
        let changes = document.resource_changes.unwrap_or_default();
        let drift = document.resource_drift.unwrap_or_default();
        let deferred = document.deferred_changes.unwrap_or_default();
        let changing = changes.iter().filter(|entry| entry.change.actions != ["no-op"]).count();
        harvest.admit(changing + drift.len() + deferred.len())?;

        self.plan.format = Format::Json;
        self.plan.versions.terraform = document.terraform_version;
        if document.errored == Some(true) {
            self.plan.status = Status::Failed;
        } else if document.complete == Some(false) {
            self.plan.status = Status::Partial;
        }
        let first_line = Lines::at(self.lines[0].number);
        let checks = document.checks.iter().flatten();
        self.plan.diagnostics.extend(checks.flat_map(|check| check.warnings(first_line)));
        let mut stored = changes.iter().filter(|entry| entry.mode.as_deref() != Some("ephemeral"));
        if stored.any(|entry| entry.change.after_sensitive.is_none()) {
            let notice = "This JSON has no sensitivity marks, so secrets in it cannot be masked.";
            self.plan.notices.push(notice.into());
        }
        self.drifted_secrets(&drift, &changes)?;
        for (entries, section) in [(drift, Section::Drift), (changes, Section::Plan)] {
            for entry in entries {
                let resource = self.entry(entry, section)?;
                self.plan.resources.extend(resource);
            }
        }
        for Deferred { reason: code, resource_change } in deferred {
            if let Some(mut resource) = self.entry(resource_change, Section::Plan)? {
                resource.deferred = true;
                resource.reasons.extend(code.as_deref().and_then(reason));
                self.plan.resources.push(resource);
            }
        }
        for Invocation { address, config_values, config_sensitive } in
            document.action_invocations.unwrap_or_default()
        {
            self.keep_secrets(optional(config_values)?, &mask(config_sensitive)?);
            let resource = Resource::at(&address, None, Lines::at(self.lines[0].number));
            self.plan
                .resources
                .push(Resource { reasons: vec!["will be invoked".into()], ..resource });
        }
        let planned = document.planned_values.unwrap_or_default();
        let sensitive = HashSet::from_iter(planned.sensitive_outputs().map(|(name, _)| name));
        for (name, change) in document.output_changes.unwrap_or_default() {
            let is_sensitive = sensitive.contains(name.as_str());
            self.output(name, &change, is_sensitive)?;
        }

        let configuration = document.configuration.unwrap_or_default();
        let state = document.prior_state.unwrap_or_default();
        let variables = document.variables.unwrap_or_default();
        let given = |name: &str| variables.get(name)?.value;
        for value in references::sensitive_values(&configuration, given)? {
            self.keep_secrets(value, &Value::Bool(true));
        }
        state.values.iter().chain([&planned]).try_for_each(|values| self.marks(values))?;
        self.plan.module_sources = configuration.module_sources();
        self.plan.dependencies = references::dependencies(&configuration, &state);
        Ok(())
    }

    /// The resource that an entry changes. One that changes nothing is kept as existing.
    fn entry(
        &mut self,
        entry: Entry<'_>,
        section: Section,
    ) -> Result<Option<Resource>, LimitExceeded> {
        let change = &entry.change;
        let actions: Vec<&str> = change.actions.iter().map(Text::as_str).collect();
        let moved_from = entry.previous_address.filter(|previous| *previous != entry.address);
        let mut reasons: Vec<Reason> =
            entry.action_reason.as_deref().and_then(reason).into_iter().collect();
        let action = match actions[..] {
            ["no-op"] if change.importing.is_some() => Some(Action::Import),
            ["no-op"] if moved_from.is_some() => Some(Action::Move),
            ["no-op"] => return self.existing(entry.address, change).map(|()| None),
            // An ephemeral resource lives only as long as the run.
            ["open" | "renew" | "close"] => return Ok(None),
            // Text never shows a data source leaving the state.
            ["delete"] if entry.mode.as_deref() == Some("data") => {
                return self.unshown(change).map(|()| None);
            }
            ["create"] => Some(Action::Create),
            ["read"] => Some(Action::Read),
            ["update"] => Some(Action::Update),
            ["delete"] => Some(Action::Delete),
            ["forget"] => Some(Action::Forget),
            ["delete", "create"] | ["create", "delete"] => Some(Action::Replace),
            ["forget", "create"] | ["create", "forget"] => {
                reasons.push("the existing object will not be destroyed".into());
                Some(Action::Replace)
            }
            _ => {
                reasons.push(format!("has the unknown action {actions:?}").into());
                None
            }
        };
        let order = match actions[..] {
            ["delete" | "forget", "create"] => Some(Order::DestroyFirst),
            ["create", "delete" | "forget"] => Some(Order::CreateFirst),
            _ => None,
        };
        let lines = self.lines_of(change);
        let [before_mask, after_mask] = masks(change)?;
        let is_forgotten = action == Some(Action::Forget);
        let after_mask = if is_forgotten { &before_mask } else { &after_mask };
        let (before, after) = sides(change)?;
        let after = if is_forgotten { before.clone() } else { after };
        let mut differ = self.differ(lines);
        let body = differ.body(
            Marked { value: before, mask: &before_mask },
            Marked { value: after, mask: after_mask },
        );
        let mut clear = None;
        if differ.has_masked && !is_forgotten {
            let (before, after) = sides(change)?;
            clear = Some(differ.body(Marked::clear(before), Marked::clear(after)));
        }
        let forcing = optional(change.replace_paths)?;
        let with_forcing = |mut body: Vec<Node>| {
            forcing.items().iter().for_each(|path| _ = mark_forcing(&mut body, path.items()));
            body
        };
        let bare = Resource {
            address: Some(entry.address),
            kind: entry.kind,
            imported: change
                .importing
                .as_ref()
                .map(|importing| importing.id.clone().unwrap_or_default()),
            deposed: entry.deposed,
            rooted: true,
            section,
            action,
            order,
            reasons,
            moved_from,
            lines,
            ..Resource::default()
        };
        let unmasked = clear.map(|body| Resource { body: with_forcing(body), ..bare.clone() });
        Ok(Some(Resource { body: with_forcing(body), unmasked: unmasked.map(Box::new), ..bare }))
    }

    /// Keeps the secrets of a state. A data source is marked nowhere else.
    fn marks(&mut self, values: &references::Values<'_>) -> Result<(), LimitExceeded> {
        for (object, marks) in values.objects() {
            let marks = mask(Some(marks))?;
            if !marks.is_unset() {
                self.keep_secrets(raw_value(object)?, &marks);
            }
        }
        for (_, value) in values.sensitive_outputs() {
            self.keep_secrets(optional(value)?, &Value::Bool(true));
        }
        Ok(())
    }

    /// Keeps what drift shows of an attribute that only the planned change marks. Drift has the
    /// marks of the state, which lacks those that the configuration has just gained.
    fn drifted_secrets(
        &mut self,
        drift: &[Entry<'_>],
        changes: &[Entry<'_>],
    ) -> Result<(), LimitExceeded> {
        let mut drifted = HashMap::from_iter(drift.iter().map(|it| (&it.address, &it.change)));
        for entry in changes {
            let Some(outside) = drifted.remove(&entry.address) else { continue };
            for mask in masks(&entry.change)?.iter().filter(|mask| !mask.is_unset()) {
                self.keep_secrets(optional(outside.before)?, mask);
            }
        }
        Ok(())
    }

    /// Keeps the secrets of a change that is not shown.
    fn unshown(&mut self, change: &Change<'_>) -> Result<(), LimitExceeded> {
        for mask in masks(change)?.iter().filter(|mask| !mask.is_unset()) {
            self.keep_secrets(optional(change.before)?, mask);
        }
        Ok(())
    }

    fn keep_secrets(&mut self, value: Value, mask: &Value) {
        self.differ(Lines::default()).masked(value, mask);
    }

    fn existing(&mut self, address: Text, change: &Change<'_>) -> Result<(), LimitExceeded> {
        self.unshown(change)?;
        let identified =
            change.before.and_then(|raw| serde_json::from_str::<Identified>(raw.get()).ok());
        let id = identified.and_then(|object| object.id);
        let attributes = Attributes::new(change.before.map_or("", RawValue::get));
        self.plan.existing.push(Existing { address, id, attributes });
        Ok(())
    }

    fn output(
        &mut self,
        name: Text,
        change: &Change<'_>,
        sensitive: bool,
    ) -> Result<(), LimitExceeded> {
        let lines = self.lines_of(change);
        let masks = if sensitive { [true; 2].map(Value::Bool) } else { masks(change)? };
        let (before, after) = sides(change)?;
        let (before, after) =
            (Marked { value: before, mask: &masks[0] }, Marked { value: after, mask: &masks[1] });
        let node = self.differ(lines).node(Step::Name(name), before, after);
        if change.actions != ["no-op"] && !matches!(node.diff, Diff::Same(_)) {
            self.plan.outputs.push(node);
        }
        Ok(())
    }

    fn differ(&mut self, lines: Lines) -> Differ<'_> {
        Differ { secrets: &mut self.plan.secrets, lines, next_id: 0, has_masked: false }
    }

    /// The lines that hold the two states of a change.
    fn lines_of(&mut self, change: &Change<'_>) -> Lines {
        let states = change.before.into_iter().chain(change.after).map(RawValue::get);
        let offset = |state: &str| state.as_ptr().addr() - self.text.as_ptr().addr();
        let range = states.map(|state| (offset(state), offset(state) + state.len()));
        let (start, end) = range
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((self.counted.0, self.counted.0));
        Lines { first: self.line_at(start), last: self.line_at(end) }
    }

    /// Counts from the last offset asked for, since changes are read nearly in order.
    fn line_at(&mut self, offset: usize) -> u32 {
        let (from, index) = self.counted;
        if self.lines.len() > 1 {
            let between = &self.text.as_bytes()[from.min(offset)..from.max(offset)];
            let breaks = memchr::memchr_iter(b'\n', between).count();
            self.counted = (offset, if offset < from { index - breaks } else { index + breaks });
        }
        self.lines[self.counted.1].number
    }
}

fn optional(raw: Option<&RawValue>) -> Result<Value, LimitExceeded> {
    raw.map_or(Ok(Value::Absent), raw_value)
}

/// A mask, left unread if it marks nothing, as most do.
fn mask(raw: Option<&RawValue>) -> Result<Value, LimitExceeded> {
    optional(raw.filter(|raw| contains(raw.get(), "true")))
}

fn masks(change: &Change<'_>) -> Result<[Value; 2], LimitExceeded> {
    Ok([mask(change.before_sensitive)?, mask(change.after_sensitive)?])
}

fn sides(change: &Change<'_>) -> Result<(Value, Value), LimitExceeded> {
    let mut after = optional(change.after)?;
    fill_unknown(&mut after, mask(change.after_unknown)?);
    Ok((optional(change.before)?, after))
}
