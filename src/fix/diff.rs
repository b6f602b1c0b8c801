//! The unified diff of one file, in the form that `git apply` and `patch -p1` take.

use std::fmt::Write;

use foldhash::HashSet;
use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffOp, DiffTag, group_diff_ops};

use crate::config::{MASKED_LINE, join};
use crate::model::Text;

const CONTEXT: usize = 3;

/// One file, before and after. Both can hold secrets: show only its diff.
pub struct FileChange {
    /// From the root module's folder.
    pub path: Text,
    /// `None` for a new file.
    pub before: Option<String>,
    pub after: String,
    /// The lines, before and after, that hold a secret.
    pub(super) secret_lines: [HashSet<usize>; 2],
}

impl FileChange {
    pub fn new(path: Text, before: Option<String>, after: String) -> Self {
        Self { path, before, after, secret_lines: Default::default() }
    }
}

pub struct Unified {
    pub text: String,
    /// Whether a line that the diff needs had to be masked.
    pub is_masked: bool,
}

/// A line of a hunk.
struct Line<'t> {
    sign: char,
    text: &'t str,
    is_secret: bool,
}

pub fn unified(change: &FileChange, folder: &str) -> Unified {
    let sides = [change.before.as_deref().unwrap_or_default(), &change.after];
    let [old, new] = sides.map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut capture = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut capture, &old, 0..old.len(), &new, 0..new.len());

    let path = join(folder, &change.path);
    // A tab ends a name that has spaces.
    let end = if path.contains(' ') { "\t" } else { "" };
    let source = change.before.as_ref().map_or("/dev/null".into(), |_| format!("a/{path}{end}"));
    let mut diff = Unified { text: format!("--- {source}\n+++ b/{path}{end}\n"), is_masked: false };
    for group in group_diff_ops(capture.into_inner().into_ops(), CONTEXT) {
        let lines = |op: &DiffOp| {
            let (tag, from, to) = op.as_tag_tuple();
            let line = |side: usize, sign, at: usize| Line {
                sign,
                text: [&old, &new][side][at],
                is_secret: change.secret_lines[side].contains(&(at + 1)),
            };
            let is_equal = tag == DiffTag::Equal;
            let added = to.filter(|_| !is_equal).map(|at| line(1, '+', at));
            Vec::from_iter(
                from.map(|at| line(0, if is_equal { ' ' } else { '-' }, at)).chain(added),
            )
        };
        let starts = [group[0].old_range().start, group[0].new_range().start];
        diff.hunk(&Vec::from_iter(group.iter().flat_map(lines)), starts);
    }
    diff
}

impl Unified {
    /// Context stops short of a secret. Git needs one line of it after the change, and none before.
    fn hunk(&mut self, lines: &[Line<'_>], starts: [usize; 2]) {
        let is_context = |line: &&Line<'_>| line.sign == ' ';
        let leading = lines.iter().take_while(is_context).count();
        let trailing = lines.len() - lines.iter().rev().take_while(is_context).count();
        let first = lines[..leading].iter().rposition(|line| line.is_secret).map_or(0, |at| at + 1);
        let last = lines[trailing..].iter().position(|line| line.is_secret);
        let lines = &lines[first..last.map_or(lines.len(), |at| trailing + at.max(1))];

        let range = |start: usize, other: char| {
            let length = lines.iter().filter(|line| line.sign != other).count();
            format!("{},{length}", start + first + usize::from(length > 0))
        };
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "@@ -{} +{} @@", range(starts[0], '+'), range(starts[1], '-'));
        for line in lines {
            let text = if line.is_secret { &format!("{MASKED_LINE}\n") } else { line.text };
            self.is_masked |= line.is_secret;
            self.text.push(line.sign);
            self.text.push_str(text);
            if !text.ends_with('\n') {
                self.text.push_str("\n\\ No newline at end of file\n");
            }
        }
    }
}
