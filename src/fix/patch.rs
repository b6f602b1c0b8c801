//! The result: the new text of each file, and what was and was not done.

use foldhash::HashMap;

use super::diff::{self, FileChange};
use crate::config::{Configuration, File};
use crate::model::{Location, Secrets, Text};

/// Changes to a configuration.
#[derive(Default)]
pub struct Patch {
    pub files: Vec<FileChange>,
    /// The planned changes that it ends.
    pub made: Vec<Note>,
    /// Those that are left to do by hand, each with why and how.
    pub left: Vec<Note>,
    pub warnings: Vec<String>,
}

/// A sentence or two about one change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The resource, or `""` if it is about several.
    pub address: Text,
    /// The attribute, or `""` for the resource as a whole.
    pub path: String,
    pub location: Option<Location>,
    pub text: String,
    /// Blocks or commands to copy.
    pub snippet: Option<String>,
}

impl Patch {
    /// A unified diff, with `folder` before each path.
    pub fn diff(&self, folder: &str) -> String {
        self.files.iter().map(|file| diff::unified(file, folder).text).collect()
    }

    /// Keeps secrets out of the diff, and warns if that leaves one that does not apply.
    pub(super) fn hide(&mut self, secrets: &Secrets) {
        for change in &mut self.files {
            let lines = |text: &str| {
                File::alone(change.path.clone(), text.into())
                    .secret_lines(&|text| secrets.is_in_line(text))
            };
            change.secret_lines =
                [lines(change.before.as_deref().unwrap_or_default()), lines(&change.after)];
            if diff::unified(change, "").is_masked {
                self.warnings.push(format!(
                    "An edit of {} is next to a secret, which the diff masks, so `git apply` will \
                     refuse it. `driftlens fix --write` makes the edit all the same.",
                    change.path
                ));
            }
        }
    }

    /// Checks that the files are `now` as they were `saved` with the plan, and drops the changes
    /// that have been made already.
    pub(super) fn compare(
        &mut self,
        saved: &Configuration,
        now: &Configuration,
    ) -> Result<(), String> {
        let (saved, now) = (own_files(saved), own_files(now));
        let patched: HashMap<_, _> =
            self.files.iter().map(|file| (&*file.path, &*file.after)).collect();
        let differs = |path: &&str| {
            let text =
                |files: &HashMap<&str, &'_ File>| files.get(path).map(|file| file.text.clone());
            let now = text(&now);
            now != text(&saved) && (now.is_none() || now.as_deref() != patched.get(path).copied())
        };
        if let Some(path) = saved.keys().chain(now.keys()).copied().filter(differs).min() {
            return Err(format!(
                "The configuration has changed since the plan was saved: {path} is not as it was. \
                 Run `terraform plan -out tfplan` again."
            ));
        }
        self.files
            .retain(|change| now.get(&*change.path).is_none_or(|file| file.text != change.after));
        if let Some(linked) = self
            .files
            .iter()
            .find(|change| now.get(&*change.path).is_some_and(|file| file.is_linked))
        {
            return Err(format!(
                "{} is behind a symbolic link, so it may be outside the folder. Give the output of \
                 `terraform show -json tfplan` to change the other files.",
                linked.path
            ));
        }
        if self.files.is_empty() {
            self.made.clear();
        }
        Ok(())
    }
}

/// Published modules are left out, since they are only there after `terraform init`.
fn own_files(configuration: &Configuration) -> HashMap<&str, &File> {
    let own = configuration.calls().iter().filter(|call| !call.is_published);
    own.flat_map(|call| &configuration.module(call).files).map(|file| (&*file.path, file)).collect()
}
