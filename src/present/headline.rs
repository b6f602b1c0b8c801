//! The answer in a sentence or two. Only a complete plan is ever called clean.

use super::counts::Counts;
use super::news;
use super::noun::noun;
use super::overview::{Group, Line, Overview, Topic};
use super::summary::outcome;
use crate::model::{
    Action, Address, Analysis, Change, Fate, Finding, Section, Status, Verdict, count, shorten,
};

/// How many resources must share an edit for the headline to name it.
const WIDESPREAD: usize = 5;

/// The verdict, and then whose changes they are, where the plans show that.
pub fn of(plans: &[Analysis], overview: &Overview<'_>) -> String {
    let Some(status) = plans.iter().map(|plan| plan.status).max() else {
        return "No plan found".into();
    };
    let counts = Counts::of(plans);
    let (subject, rest) = findings(plans, counts, status);
    let spoiled = plans.iter().filter(|plan| plan.status >= Status::Incomplete).count();
    let verdict = match status {
        _ if spoiled > 0 && plans.len() > 1 => {
            format!(
                "{spoiled} of {} failed or could not be read whole. {subject}{rest}",
                count(plans.len(), "plan")
            )
        }
        Status::Complete => format!("{subject}{rest}"),
        Status::Fragment => format!("{subject} in the lines pasted{rest}"),
        Status::Partial => format!("The plan is partial. {subject}{rest}"),
        Status::Incomplete => format!("The plan is incomplete. {subject}{rest}"),
        Status::Failed => format!("The plan failed. {subject}{rest}"),
    };
    let (verdict, staying) = match staying(plans, overview) {
        Some(staying) if counts.resources == 0 => (format!("{verdict}, but {staying}"), None),
        staying => (verdict, staying),
    };
    let more = [renames(overview), origins(plans, overview, counts), conflicts(overview), staying];
    let more = more.into_iter().flatten().chain(news::sentences(plans));
    more.fold(verdict, |headline, sentence| headline + ". " + &sentence)
}

fn members(lines: &[Line<'_>]) -> usize {
    lines.iter().map(|line| line.members.len()).sum()
}

fn renames(overview: &Overview<'_>) -> Option<String> {
    let lines = overview.lines.iter().filter(|line| matches!(line.topic, Topic::Rename));
    match lines.map(|line| line.members.len()).sum() {
        0 => None,
        1 => Some("1 deletion looks like a rename".into()),
        n => Some(format!("{} look like renames", count(n, "deletion"))),
    }
}

/// "4 edits, and applying undoes 6 changes made outside Terraform".
fn origins(plans: &[Analysis], overview: &Overview<'_>, counts: Counts) -> Option<String> {
    let edits = overview.group(Group::Edit);
    let is_widespread = |line: &&Line<'_>| {
        line.members.len() >= WIDESPREAD && 2 * line.members.len() > counts.resources
    };
    let widespread =
        overview.lines.iter().filter(is_widespread).find_map(|line| match line.topic {
            Topic::Change(change) if matches!(line.group, Group::Edit | Group::Unknown) => {
                Some(format!(
                    "One change to {} touches {}",
                    shorten(change.path.leaf(), 60),
                    count(line.members.len(), "resource")
                ))
            }
            _ => None,
        });
    let is_undone_danger = |(_, drift): &(_, &Finding)| {
        let mut changes = drift.own_changes().iter();
        changes.any(|it| it.verdict == Verdict::Danger && it.fate == Some(Fate::Undone))
    };
    let dangers = match section(plans, Section::Drift).filter(is_undone_danger).count() {
        0 => String::new(),
        n => format!(" ({n} dangerous)"),
    };
    let undoes = |n| format!("undoes {} made outside Terraform{dangers}", count(n, "change"));
    let whose = match (edits.len(), members(overview.group(Group::Revert))) {
        (_, 0) => None,
        (0, reverts) => Some(format!("Applying {}", undoes(reverts))),
        (edits, reverts) => {
            Some(format!("{}, and applying {}", count(edits, "edit"), undoes(reverts)))
        }
    };
    whose.into_iter().chain(widespread).reduce(|a, b| a + ". " + &b)
}

fn conflicts(overview: &Overview<'_>) -> Option<String> {
    let n = overview.group(Group::Conflict).len();
    (n > 0).then(|| {
        format!("{} will alternate, since two resources manage one thing", count(n, "diff"))
    })
}

fn staying(plans: &[Analysis], overview: &Overview<'_>) -> Option<String> {
    let lines = overview.group(Group::Stays);
    let (dangers, _) =
        lines.split_at(lines.partition_point(|line| line.verdict == Verdict::Danger));
    let stay =
        |n: usize, noun| format!("{} {}", count(n, noun), if n == 1 { "stays" } else { "stay" });
    if dangers.is_empty() {
        return (!lines.is_empty()).then(|| stay(members(lines), "outside change"));
    }
    let named = dangers.iter().take(2).map(|line| {
        let (_, finding) = line.members[0];
        let subject = subject(plans, finding);
        match line.topic {
            Topic::Change(change) => format!("{} of {subject}", shorten(change.path.leaf(), 60)),
            _ => format!("{subject} {}", outcome(finding)),
        }
    });
    let named = Vec::from_iter(named).join(", and ");
    Some(format!("{}: {named}", stay(members(dangers), "dangerous outside change")))
}

fn section(plans: &[Analysis], section: Section) -> impl Iterator<Item = (&Analysis, &Finding)> {
    let all = plans.iter().flat_map(|plan| plan.resources.iter().map(move |f| (plan, f)));
    all.filter(move |(_, finding)| finding.section == section)
}

/// What was found, split where the words for a fragment go.
fn findings(plans: &[Analysis], counts: Counts, status: Status) -> (String, String) {
    let Counts { resources, danger, review, noise, .. } = counts;
    let and =
        |n: usize, words: String| if n > 0 { format!(", and {words}") } else { String::new() };
    let outputs = plans.iter().map(|plan| plan.outputs.len()).sum();
    let outputs = and(outputs, count(outputs, "output change"));
    if danger > 0 {
        let others = and(danger - 1, count(danger - 1, "other"));
        return (count(danger, "dangerous change"), format!(": {}{others}", worst(plans)));
    }
    if review > 0 {
        return (
            format!("{} to review", count(review, "change")),
            and(noise, format!("{noise} that you can skip")),
        );
    }
    match (status, resources) {
        (Status::Complete, 0) if outputs.is_empty() => ("No changes".into(), outputs),
        (Status::Complete, 0) => ("No resource changes".into(), outputs),
        (Status::Fragment, 0) => ("Only drift".into(), outputs),
        (Status::Complete | Status::Fragment, 1) => {
            ("1 change".into(), format!(", which is noise{outputs}"))
        }
        (Status::Complete | Status::Fragment, _) => {
            (count(resources, "change"), format!(", all of them noise{outputs}"))
        }
        _ => ("What it would change is not known".into(), String::new()),
    }
}

/// The danger to name: one that would fail a gate first, then a root cause, and then a loss before
/// an update.
fn worst(plans: &[Analysis]) -> String {
    let dangers = section(plans, Section::Plan).filter(|(_, f)| f.verdict == Verdict::Danger);
    let first = dangers.min_by_key(|(plan, f)| {
        let leads =
            plan.cascades.first().is_some_and(|first| Some(&first.root) == f.address.as_ref());
        let standing = plan.marks.standing(f, None);
        let passes = (standing.accepted.is_some(), !standing.is_new());
        (passes, !f.caused_by.is_empty(), !destroys(f), !leads, f.rule.is_none())
    });
    first.map_or_else(String::new, |(_, finding)| what_happens(&subject(plans, finding), finding))
}

/// Its type in words, and its name too if others have that type.
fn subject(plans: &[Analysis], finding: &Finding) -> String {
    let Some(kind) = finding.kind.as_deref() else { return "the resource".into() };
    let Some(noun) = noun(kind) else { return shorten(finding.label(), 80).into() };
    let mut alike = section(plans, finding.section).filter(|(_, f)| f.kind == finding.kind);
    match finding.address.as_deref().and_then(Address::parse).filter(|_| alike.nth(1).is_some()) {
        Some(Address { name, key, .. }) => format!("{noun} {}", shorten(&[name, key].concat(), 60)),
        None => noun,
    }
}

fn what_happens(noun: &str, finding: &Finding) -> String {
    let outcome = outcome(finding);
    let own = finding.own_changes().first();
    let Some(change) = own.filter(|change| !destroys(finding) && !change.forces_replacement) else {
        return format!("{noun} {outcome}");
    };
    let name = |change: &Change| shorten(change.path.leaf(), 60).into_owned();
    let is_alike = |next: &&Change| {
        next.verdict == change.verdict
            && next.sides.after.is_empty() == change.sides.after.is_empty()
            && name(next) != name(change)
    };
    let attribute = match finding.changes.get(1).filter(is_alike) {
        Some(next) => format!("{} and {}", name(change), name(next)),
        None => name(change),
    };
    match finding.action {
        Some(Action::Create) => format!("{noun} {outcome} with a risky {attribute}"),
        _ if change.sides.after.is_empty() => format!("{noun} loses {attribute}"),
        _ if noun.ends_with(&format!(" {attribute}")) => format!("{noun} changes"),
        _ => format!("{noun} changes {attribute}"),
    }
}

fn destroys(finding: &Finding) -> bool {
    matches!(finding.action, Some(Action::Delete | Action::Replace))
}
