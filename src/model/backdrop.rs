//! What tells a change from the same change to something else, such as a rule for another port.

use std::fmt;
use std::sync::Arc;

use foldhash::HashSet;

use super::{Action, Diff, Digest, Format, Lazy, Node, Plan, Resource, Secrets, Side, Value};

/// A backdrop that is worked out on first use, since most runs hold a plan against nothing.
#[derive(Clone)]
pub struct LazyBackdrop {
    /// Those of one plan are made together and in order, so that masked keys get the same numbers.
    all: Lazy<Vec<Backdrop>>,
    position: usize,
}

impl LazyBackdrop {
    /// The backdrop of a plan's first resource.
    pub fn first_in(plan: &Arc<Plan>) -> Self {
        let plan = Arc::clone(plan);
        let all = Lazy::new(move || {
            let of = |resource| Backdrop::of(resource, plan.format, &plan.mask);
            plan.resources.iter().map(of).collect()
        });
        Self { all, position: 0 }
    }

    /// The backdrop of another resource of the same plan.
    pub fn at(&self, position: usize) -> Self {
        Self { all: self.all.clone(), position }
    }

    /// The backdrop.
    pub fn get(&self) -> &Backdrop {
        &self.all[self.position]
    }
}

impl From<Backdrop> for LazyBackdrop {
    fn from(known: Backdrop) -> Self {
        Self { all: Lazy::new(|| vec![known]), position: 0 }
    }
}

impl fmt::Debug for LazyBackdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Digests of what stands around the changes of one resource. No secret goes into them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backdrop {
    /// All that the plan shows of the object as it is now. A new object has none.
    pub object: Option<Digest>,
    /// Each block that goes or comes, whole, in sorted order. Text shows only some blocks whole, so
    /// its list is part of the list from the JSON of the same plan.
    pub blocks: Vec<Digest>,
}

impl Backdrop {
    /// The backdrop of a resource that was read from this form of plan.
    fn of(resource: &Resource, format: Format, secrets: &Secrets) -> Self {
        if matches!(resource.action, Some(Action::Create | Action::Read)) {
            return Self::default();
        }
        let mut shown = Vec::new();
        spell(&secrets.masked(resource.side(Side::Before)), &mut shown);

        let is_kept = matches!(resource.action, Some(Action::Update | Action::Replace) | None);
        let changed = resource.body.iter().filter(|node| is_kept && node.changes());
        let [gone, come] = [Side::Before, Side::After].map(|side| {
            let mut blocks = Blocks { side, secrets, found: HashSet::default() };
            for node in changed.clone() {
                if format.has_states() {
                    blocks.all(&secrets.masked(node.side(side)));
                } else {
                    blocks.exchanged(node);
                }
            }
            blocks.found
        });
        let tagged = |tag: &[u8], block: &Digest| Digest::of([tag, block.as_ref()]);
        let mut blocks = Vec::from_iter(gone.difference(&come).map(|block| tagged(b"-", block)));
        blocks.extend(come.difference(&gone).map(|block| tagged(b"+", block)));
        blocks.sort();
        Self { object: Some(Digest::of([shown])), blocks }
    }
}

/// Writes a value out, without what a new provider or the passing of time adds: zeros and times.
fn spell(value: &Value, out: &mut Vec<u8>) {
    let text = |text: &str, out: &mut Vec<u8>| {
        out.extend((text.len() as u64).to_le_bytes());
        out.extend(text.as_bytes());
    };
    match value {
        Value::Document(inner) => spell(inner, out),
        Value::List(items) => {
            out.push(b'[');
            items.iter().for_each(|item| spell(item, out));
            out.push(b']');
        }
        Value::Object(fields) => {
            out.push(b'{');
            for (name, field) in fields.iter().filter(|(_, field)| says_something(field)) {
                text(name, out);
                spell(field, out);
            }
            out.push(b'}');
        }
        _ => value.as_str().into_iter().for_each(|scalar| text(scalar, out)),
    }
}

fn says_something(value: &Value) -> bool {
    let is_time = |text: &str| {
        matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', _, _, b':', ..])
    };
    !value.is_zero() && value.placeholder().is_none() && !value.as_str().is_some_and(is_time)
}

/// Collects the digests of the blocks on one side.
struct Blocks<'s> {
    side: Side,
    secrets: &'s Secrets,
    found: HashSet<Digest>,
}

impl Blocks<'_> {
    /// Collects those that text prints whole: the ones that it shows as removed or added.
    fn exchanged(&mut self, node: &Node) {
        for child in node.diff.children() {
            match (&node.diff, &child.diff) {
                (Diff::Items(_), Diff::Changed { before, after })
                    if before.is_unset() || after.is_unset() =>
                {
                    self.item(&self.secrets.masked(child.side(self.side)));
                }
                _ => self.exchanged(child),
            }
        }
    }

    /// Collects every block inside a value, and returns its digest unless it shows nothing.
    fn all(&mut self, value: &Value) -> Option<Digest> {
        if let Some(document) = value.document() {
            return self.all(&document);
        }
        let parts = match value {
            Value::List(items) => Vec::from_iter(items.iter().filter_map(|item| self.item(item))),
            Value::Object(fields) => Vec::from_iter(fields.iter().filter_map(|(name, field)| {
                Some(Digest::of([name.as_bytes(), self.all(field)?.as_ref()]))
            })),
            _ if value.is_zero() => return None,
            _ => return value.as_str().map(|text| Digest::of([text.trim()])),
        };
        (!parts.is_empty()).then(|| Digest::of_set(parts))
    }

    fn item(&mut self, item: &Value) -> Option<Digest> {
        let digest = self.all(item);
        self.found.extend(digest.filter(|_| matches!(item, Value::Object(_))));
        digest
    }
}
