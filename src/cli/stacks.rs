//! Finds the plans in several files and folders, and makes one report of them.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use foldhash::HashSet;

use super::Fault;
use crate::model::{Analysis, Text};
use crate::report::Report;
use crate::team::units;

/// Larger files are read one at a time, so that memory stays near that of the largest plan.
const SMALL_BYTES: u64 = 4 << 20;
const MOST_THREADS: usize = 8;

/// One report, and why each file that is missing from it could not be used.
pub struct Stacks {
    pub report: Report,
    pub faults: Vec<Fault>,
}

/// `not_plans` are files that the command names for another purpose.
pub fn read(
    inputs: &[PathBuf],
    not_plans: &[&Path],
    analyze: &(impl Fn(&Path) -> Result<Report, Fault> + Sync),
) -> Result<Stacks, Fault> {
    if let [file] = inputs
        && !file.is_dir()
    {
        return Ok(Stacks { report: analyze(file)?, faults: Vec::new() });
    }
    let files = find(inputs, not_plans)?;
    let results = on_every_core(&files, |(_, path)| {
        let report = analyze(path)?;
        // So that only findings are kept of each file, and not all that was read.
        report.plans.iter().for_each(Analysis::make_lazy_parts);
        report.problem.map_or(Ok(report.plans), Err)
    });
    let (mut plans, mut faults) = (Vec::new(), Vec::new());
    for ((unit, _), result) in files.iter().zip(results) {
        faults.extend(result.as_ref().err().map(|fault| format!("{unit}: {fault}")));
        plans.extend(units::named(unit, result));
    }
    plans.sort_by_cached_key(units::worst_first);
    Ok(Stacks { report: Report::new(plans, None), faults })
}

/// Each file with the name of its unit.
fn find(inputs: &[PathBuf], not_plans: &[&Path]) -> Result<Vec<(Text, PathBuf)>, Fault> {
    let (folders, named): (Vec<_>, Vec<_>) = inputs.iter().cloned().partition(|path| path.is_dir());
    let not_plans =
        HashSet::from_iter(not_plans.iter().filter_map(|path| path.canonicalize().ok()));
    let mut files = with_units(&shared_folder(&named), named);
    for folder in folders {
        let mut found = Vec::new();
        walk(&folder, &mut found)?;
        found.retain(|path| !path.canonicalize().is_ok_and(|path| not_plans.contains(&path)));
        if found.is_empty() {
            return Err(format!(
                "{} holds no plan: name each one plan.json or tfplan, or end its name in .json, .txt or .tfplan",
                folder.display()
            ));
        }
        files.extend(with_units(&folder, found));
    }
    if HashSet::from_iter(files.iter().map(|(unit, _)| unit)).len() < files.len() {
        let mut paths = Vec::from_iter(files.into_iter().map(|(_, path)| path));
        paths.sort();
        paths.dedup();
        return Ok(with_units(&shared_folder(&paths), paths));
    }
    Ok(files)
}

fn with_units(folder: &Path, files: Vec<PathBuf>) -> Vec<(Text, PathBuf)> {
    let relative = |path: &PathBuf| {
        let steps = path.strip_prefix(folder).unwrap_or(path).iter();
        Vec::from_iter(steps.map(|step| step.to_string_lossy())).join("/")
    };
    units::names(&Vec::from_iter(files.iter().map(relative))).into_iter().zip(files).collect()
}

/// The deepest folder that all of `files` are in.
fn shared_folder(files: &[PathBuf]) -> PathBuf {
    let mut folders = files.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    folders
        .find(|folder| files.iter().all(|file| file.starts_with(folder)))
        .unwrap_or(Path::new(""))
        .into()
}

/// Hidden folders, such as `.terraform`, and links to folders are not entered.
fn walk(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), Fault> {
    let unreadable = |error| format!("cannot read {}: {error}", folder.display());
    let mut entries: Vec<_> = folder.read_dir().and_then(Iterator::collect).map_err(unreadable)?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().map_err(unreadable)?.is_dir() {
            if !name.starts_with('.') && name != "node_modules" {
                walk(&entry.path(), found)?;
            }
        } else if units::may_hold_plan(&name) && !entry.path().is_dir() {
            found.push(entry.path());
        }
    }
    Ok(())
}

/// The result of `work` for each file, in their order.
fn on_every_core<T: Send>(
    files: &[(Text, PathBuf)],
    work: impl Fn(&(Text, PathBuf)) -> T + Sync,
) -> Vec<T> {
    let is_small =
        |(_, path): &(Text, PathBuf)| path.metadata().is_ok_and(|it| it.len() <= SMALL_BYTES);
    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    let threads = if files.iter().all(is_small) { cores } else { 1 };
    let next = AtomicUsize::new(0);
    let share = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(turns.map_while(|at| Some((at, work(files.get(at)?)))))
    };
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, share).ok();
        let others = Vec::from_iter((1..threads).filter_map(spawn));
        let mut results = share();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
