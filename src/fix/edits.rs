//! Collects edits, and makes them in the text. All other bytes of a file stay as they are.

use std::collections::BTreeMap;
use std::ops::Range;

use super::diff::FileChange;
use super::obstacle::Obstacle;
use super::render::{self, Entry};
use super::{align, splice};
use crate::config::{Call, Configuration, Expr, File, Form};
use crate::model::{Location, Text, Value};

/// One change to one file.
#[derive(Clone, Debug)]
pub struct Edit<'a> {
    pub file: &'a File,
    /// The bytes that are replaced, or the block, the object or the list that gets an entry.
    span: Range<usize>,
    action: Action<'a>,
}

#[derive(Clone, Debug)]
enum Action<'a> {
    Replace(String),
    /// The entry goes inside new maps, or a new `lifecycle` block, with these names.
    Insert(&'a Expr, Vec<Text>, Entry),
}

/// Whether a file that `call` loads is the user's to edit.
pub fn check(configuration: &Configuration, call: &Call, file: &File) -> Result<(), Obstacle> {
    if call.is_published {
        Err(Obstacle::Published(configuration.entry_to(call).map(|block| block.location())))
    } else if !is_writable(&file.path) || file.is_linked {
        Err(Obstacle::Outside(file.path.clone()))
    } else if file.is_json() {
        Err(Obstacle::JsonSyntax)
    } else {
        Ok(())
    }
}

/// Whether a path stays in the root module's folder, and out of what tools keep there.
fn is_writable(path: &str) -> bool {
    let is_foreign = |part: &str| {
        ["..", ".terraform", ".terragrunt-cache", ".git"]
            .iter()
            .any(|name| part.eq_ignore_ascii_case(name))
    };
    !path.split('/').any(is_foreign) && !path.contains(|c: char| c == ':' || c.is_control())
}

impl<'a> Edit<'a> {
    pub fn replace(file: &'a File, expr: &Expr, value: &Value) -> Self {
        let text = render::expression(value)
            .replace('\n', &format!("\n{}", file.indentation(expr.span.start)));
        Self { file, span: expr.span.clone(), action: Action::Replace(text) }
    }

    /// Removes an argument, a block or an element.
    pub fn remove(file: &'a File, span: Range<usize>) -> Result<Self, Obstacle> {
        let at = file.location(span.start);
        let (span, kept) = splice::removal(file, span).ok_or(Obstacle::Layout(at))?;
        Ok(Self { file, span, action: Action::Replace(kept) })
    }

    pub fn insert(
        file: &'a File,
        into: &'a Expr,
        parents: Vec<Text>,
        entry: Entry,
    ) -> Result<Self, Obstacle> {
        if matches!(into.form, Form::Unread)
            || splice::insertion(file, into, std::slice::from_ref(&entry)).is_none()
        {
            return Err(Obstacle::Layout(file.location(into.span.start)));
        }
        Ok(Self { file, span: into.span.clone(), action: Action::Insert(into, parents, entry) })
    }

    pub fn location(&self) -> Location {
        self.file.location(self.span.start)
    }
}

/// The edits of all files. An edit that several instances ask for is made once.
#[derive(Default)]
pub struct Edits<'a>(BTreeMap<&'a str, (&'a File, FileEdits<'a>)>);

#[derive(Default)]
struct FileEdits<'a> {
    /// By where they start: where they end, and the new text.
    replaced: BTreeMap<usize, (usize, String)>,
    /// By where the block, the object or the list starts.
    inserted: BTreeMap<usize, (&'a Expr, Additions)>,
}

type Additions = Vec<(Vec<Text>, Entry)>;

impl<'a> Edits<'a> {
    /// Takes all of them, or none.
    pub fn add(&mut self, edits: Vec<Edit<'a>>) -> Result<(), Obstacle> {
        let conflicts = |edit: &Edit<'a>| {
            self.0.get(&*edit.file.path).is_some_and(|(_, own)| own.conflicts(edit))
        };
        if edits.iter().any(conflicts) {
            return Err(Obstacle::Conflict);
        }
        for Edit { file, span, action } in edits {
            let (_, own) = self.0.entry(&file.path).or_insert_with(|| (file, FileEdits::default()));
            match action {
                Action::Replace(text) => drop(own.replaced.insert(span.start, (span.end, text))),
                Action::Insert(into, parents, entry) => {
                    let (_, additions) =
                        own.inserted.entry(span.start).or_insert((into, Vec::new()));
                    let addition = (parents, entry);
                    if !additions.contains(&addition) {
                        additions.push(addition);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn apply(self) -> Result<Vec<FileChange>, String> {
        let changed = self.0.into_values().map(|(file, edits)| {
            let after = edits.apply(file).ok_or_else(|| {
                format!(
                    "The edits would leave {} invalid, so none was made. Please report this.",
                    file.path
                )
            })?;
            Ok(FileChange::new(file.path.clone(), Some(file.text.clone()), after))
        });
        changed.collect()
    }
}

impl FileEdits<'_> {
    fn conflicts(&self, edit: &Edit<'_>) -> bool {
        let Range { start, end } = edit.span;
        match &edit.action {
            Action::Replace(text) => {
                let last =
                    self.replaced.range(..end).next_back().filter(|(_, (to, _))| *to > start);
                // Two removals can both take the comma between them.
                let last = last.filter(|(_, (_, own))| !own.is_empty() || !text.is_empty());
                last.is_some_and(|(&from, (to, own))| (from, *to, own) != (start, end, text))
                    || self.inserted.range(start..end).next().is_some()
            }
            Action::Insert(_, parents, entry) => {
                let clashes = |(own_parents, own): &(Vec<Text>, Entry)| match (own, entry) {
                    (Entry::Argument(a, _), Entry::Argument(b, _)) => {
                        own_parents == parents && a == b && own != entry
                    }
                    _ => false,
                };
                self.replaced.range(..=start).next_back().is_some_and(|(_, (to, _))| *to > start)
                    || self.inserted.get(&start).is_some_and(|(_, all)| all.iter().any(clashes))
            }
        }
    }

    /// `None` if the result does not parse.
    fn apply(self, file: &File) -> Option<String> {
        let mut splices =
            Vec::from_iter(self.replaced.into_iter().map(|(from, (to, text))| (from..to, text)));
        for (into, additions) in self.inserted.into_values() {
            splices.extend(splice::insertion(file, into, &merged(additions))?);
        }
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        let splices = splice::joined(file, splices);
        let (mut text, mut touched, mut done) = (String::new(), Vec::new(), 0);
        for (span, new) in splices {
            text.push_str(file.text.get(done..span.start)?);
            let new = new.replace('\n', file.line_ending());
            touched.push(text.len()..text.len() + new.len());
            text.push_str(&new);
            done = span.end;
        }
        text.push_str(&file.text[done..]);
        let edited = File::alone(file.path.clone(), text);
        (edited.faults.len() <= file.faults.len()).then(|| align::around(&edited, &touched))
    }
}

/// Gives the additions that have one new parent a single copy of it.
fn merged(additions: Additions) -> Vec<Entry> {
    let (mut entries, mut ignored) = (Vec::new(), Vec::new());
    let mut nested = BTreeMap::<Text, Additions>::new();
    for (parents, entry) in additions {
        match (parents.split_first(), entry) {
            (Some((first, rest)), entry) => {
                nested.entry(first.clone()).or_default().push((rest.to_vec(), entry))
            }
            (None, Entry::Ignored(path)) => ignored.push(path),
            (None, entry) => entries.push(entry),
        }
    }
    if !ignored.is_empty() {
        entries.push(Entry::Argument("ignore_changes".into(), render::list(&ignored)));
    }
    for (name, inner) in nested {
        let is_block = matches!(inner[0].1, Entry::Ignored(_));
        let body = render::braced(merged(inner).iter().map(Entry::text));
        entries.push(if is_block {
            Entry::Block(format!("{name} {body}"))
        } else {
            Entry::Argument(name, body)
        });
    }
    entries
}
