//! Adds the `moved` blocks that keep renamed objects to the root module's `moved.tf`.

use foldhash::HashMap;

use super::diff::FileChange;
use super::is_masked;
use super::patch::{Note, Patch};
use crate::config::{Configuration, File, Item};
use crate::model::{Analysis, Finding, Rename};
use crate::present::moved;

/// The file that the blocks go into.
pub const FILE: &str = "moved.tf";

pub fn patch(analysis: &Analysis, configuration: &Configuration) -> Patch {
    let mut patch = Patch::default();
    let root = configuration.call("").map_or(&[][..], |root| &configuration.module(root).files);
    let written =
        root.iter().flat_map(|file| file.items.iter().filter_map(move |item| ends(file, item)));
    let written: HashMap<_, _> = written.collect();
    let all = moved::all(analysis);
    let blocks = File::alone(FILE.into(), all.clone().unwrap_or_default());
    let mut new = Vec::new();
    for item in &blocks.items {
        let Some((from, to)) = ends(&blocks, item) else { continue };
        let note = |text| Note { address: from.into(), text, ..Note::default() };
        match written.get(from) {
            _ if is_masked(from) || is_masked(to) => patch.left.push(note(format!(
                "It looks renamed to {to}. A key is sensitive, so write the moved block yourself."
            ))),
            Some(&other) if other == to => {}
            Some(other) => patch.left.push(note(format!(
                "It looks renamed to {to}, but a moved block already takes it to {other}."
            ))),
            None => {
                new.push(&blocks.text[item.span.clone()]);
                patch.made.push(note(format!("Moved to {to}.")));
            }
        }
    }
    if !new.is_empty() {
        patch.files.push(appended(root.iter().find(|file| file.path == FILE), &new.join("\n\n")));
    }

    let renames = analysis.resources.iter().filter_map(|one| Some((one, one.rename.as_ref()?)));
    let needs_a_look = |(finding, rename): &(&Finding, &Rename)| {
        finding.label() == rename.to && (rename.moves.is_none() || !rename.differs.is_empty())
    };
    patch.left.extend(renames.filter(needs_a_look).map(|(finding, rename)| Note {
        address: rename.to.clone(),
        location: finding.location.clone(),
        text: moved::sentence(rename),
        ..Note::default()
    }));
    let others =
        moved::sections(analysis).into_iter().filter(|(_, text)| Some(text) != all.as_ref());
    patch.left.extend(others.map(|(text, snippet)| Note {
        text,
        snippet: Some(snippet),
        ..Note::default()
    }));
    patch
}

/// What to say where moves are not asked for.
pub fn hint(analysis: &Analysis) -> Option<String> {
    let hint = "Some objects look renamed, and applying would destroy them. `driftlens fix --moves` \
        gives the moves that keep them.";
    (!analysis.moves.is_empty()).then(|| hint.into())
}

/// The source of `from` and `to`, if `item` is a `moved` block.
fn ends<'f>(file: &'f File, item: &Item) -> Option<(&'f str, &'f str)> {
    let end = |name| Some(&file.text[item.value.item(name)?.value.span.clone()]);
    end("from").zip(end("to")).filter(|_| item.name == "moved")
}

fn appended(file: Option<&File>, blocks: &str) -> FileChange {
    let before = file.map(|file| file.text.clone());
    let old = before.as_deref().unwrap_or_default();
    let gap = match old {
        "" => "",
        _ if old.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    let added = format!("{gap}{blocks}\n").replace('\n', file.map_or("\n", File::line_ending));
    let after = format!("{old}{added}");
    FileChange::new(FILE.into(), before, after)
}
