//! What the reports say, apart from how each marks it up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::diff::Shown;
use super::grouping::{Entry, Kinship};
use super::variation::Variation;
use super::{moved, remedy, summary, wording};
use crate::limits::QUOTE_CHARS;
use crate::model::{
    Analysis, Cause, Change, Finding, Format, GapKind, Origin, Path, Section, Sides, Standing,
    Status, Text, Value, Verdict, count, shorten,
};

/// One block of a report: a resource, or several that have the same change.
#[derive(Clone)]
pub struct Item<'a> {
    pub plan: &'a Analysis,
    pub finding: &'a Finding,
    /// The other resources with the same change.
    pub alike: Vec<&'a Finding>,
}

/// The findings of a plan in the page's order: what it will do before what drifted, the worst
/// first, and each root cause before what follows from it.
pub fn items(plan: &Analysis) -> Vec<Item<'_>> {
    fn flatten<'a>(plan: &'a Analysis, entry: &Entry, items: &mut Vec<Item<'a>>) {
        let (alike, under) = match entry {
            Entry::One(_, under) => (&[][..], &under[..]),
            Entry::Alike(_, members) => (&members[1..], &[][..]),
        };
        let alike = alike.iter().map(|&at| &plan.resources[at]).collect();
        items.push(Item { plan, finding: &plan.resources[entry.lead()], alike });
        under.iter().for_each(|entry| flatten(plan, entry, items));
    }
    let kinship = Kinship::new(plan);
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for finding in plan.resources.iter() {
        let part = (finding.section, plan.marks.accepted(finding).is_some());
        parts.entry(part).or_default().push(finding.position);
    }
    let mut items = Vec::new();
    let entries = Vec::from_iter(parts.values().flat_map(|part| kinship.entries(plan, part)));
    for entry in Variation::of(plan, &entries).set_apart(entries) {
        flatten(plan, &entry, &mut items);
    }
    items
}

impl Item<'_> {
    /// Names the other resources with the same change.
    pub fn others(&self) -> Option<String> {
        let names = Vec::from_iter(self.alike.iter().map(|finding| finding.label())).join(", ");
        let n = self.alike.len();
        (n > 0).then(|| format!("The same on {}: {names}", count(n, "more resource")))
    }
}

/// Whether an overview says more than the findings below it: for several, or for one with marks.
pub fn needs_overview(plans: &[Analysis]) -> bool {
    let mut findings = plans.iter().flat_map(|plan| plan.resources.iter().map(move |f| (plan, f)));
    let has_marks =
        |(plan, f): (&Analysis, &Finding)| plan.marks.standing(f, None) != Standing::default();
    findings.next().is_some_and(has_marks) || findings.next().is_some()
}

/// Sorts the findings of several plans, where only the worst have room.
pub fn rank(plan: &Analysis, finding: &Finding) -> impl Ord + use<> {
    (
        finding.section,
        Reverse(finding.verdict),
        plan.marks.accepted(finding).is_some(),
        !finding.caused_by.is_empty(),
    )
}

/// `replace`, `drift: update`.
pub fn action(finding: &Finding) -> String {
    let action = finding.action.map_or("change", |action| action.as_str());
    if finding.section == Section::Drift { format!("drift: {action}") } else { action.into() }
}

/// Where a resource is: in the configuration if that is known, and otherwise in the input.
pub fn place(finding: &Finding) -> String {
    let set_at = finding.own_changes().first().and_then(|change| change.location.as_deref());
    let location = finding.called_at.as_ref().or(set_at).or(finding.location.as_ref());
    location.map_or_else(|| finding.lines.to_string(), ToString::to_string)
}

/// What must be said about a plan before its findings.
pub fn cautions(plan: &Analysis) -> Vec<String> {
    let notices = plan.notices.iter().map(ToString::to_string);
    let diagnostics = plan
        .diagnostics
        .iter()
        .map(|d| format!("Terraform {} ({}): {}", d.severity, d.lines, d.summary));
    let holes = plan.gaps.iter().filter_map(|gap| match gap.kind {
        GapKind::Unread => Some(format!("Not understood ({}): {}", gap.lines, gap.text)),
        GapKind::Elision => Some(format!("Left out of the paste ({}): {}", gap.lines, gap.text)),
        GapKind::Configuration | GapKind::Other => None,
    });
    notices.chain(diagnostics).chain(holes).collect()
}

/// The lines that are no part of the plan.
pub fn set_aside(plan: &Analysis) -> Option<String> {
    const LISTED: usize = 12;
    let aside =
        plan.gaps.iter().filter(|gap| matches!(gap.kind, GapKind::Configuration | GapKind::Other));
    let range = |gap: &crate::model::Gap| {
        format!(
            "{}{}",
            gap.lines,
            if gap.kind == GapKind::Configuration { " (configuration)" } else { "" }
        )
    };
    let mut ranges: Vec<_> = aside.clone().take(LISTED).map(range).collect();
    ranges.extend(aside.count().checked_sub(LISTED + 1).map(|more| count(more + 1, "more place")));
    (!ranges.is_empty()).then(|| format!("Not part of the plan: {}.", ranges.join(", ")))
}

/// Facts about a resource beside its changes.
pub fn facts(plan: &Analysis, finding: &Finding) -> Vec<String> {
    let damage = finding.damage.map(wording::damage);
    let own = if finding.own_change { ", and has a change of its own" } else { "" };
    let roots =
        finding.caused_by.iter().take(3).map(|root| root.as_str()).collect::<Vec<_>>().join(", ");
    let rename = finding.rename.as_ref().map(|rename| moved::sentence(rename).replace('`', ""));
    let summary = summary::of(finding);
    let reasons = finding.reasons.iter().filter(|r| !r.words.eq_ignore_ascii_case(&summary));
    let facts = [
        plan.marks.accepted(finding).map(|reason| format!("Accepted: {reason}")),
        damage.map(Into::into),
        finding.deferred.then(|| "Deferred to a later plan.".into()),
        finding.deposed.as_ref().map(|key| format!("Deposed object {key}")),
        finding
            .moved_from
            .as_ref()
            .filter(|_| !summary::is_of_move(finding))
            .map(|from| format!("Moved from {from}.")),
        (!roots.is_empty()).then(|| format!("Follows from {roots}{own}.")),
        rename,
        finding
            .rival
            .as_ref()
            .filter(|_| finding.is_recreated)
            .map(|rival| format!("{rival} most likely removed it.")),
        finding.explanation.as_ref().map(ToString::to_string),
    ];
    reasons
        .map(|reason| format!("Terraform says: {reason}."))
        .chain(facts.into_iter().flatten())
        .collect()
}

pub fn value(value: &Value) -> String {
    shorten(&value.to_string(), QUOTE_CHARS).into_owned()
}

pub fn sides(sides: &Sides) -> String {
    format!("{} -> {}", value(&sides.before), value(&sides.after))
}

/// A change as lines of text: its values, or what differs inside them.
pub fn diff(change: &Change) -> Vec<String> {
    let forces = if change.forces_replacement { " # forces replacement" } else { "" };
    let told = |indent: &str, path: &Path, sides: &Sides, end: &str| match Shown::of(sides) {
        Shown::Inline(before, after) => {
            vec![format!("{indent}{path}: {before} -> {after}{end}")]
        }
        Shown::Lines(lines) => {
            let lines = lines.iter().map(|line| {
                let text = String::from_iter(line.spans.iter().map(|span| span.text.as_str()));
                format!("{indent}  {} {text}", line.mark.sign())
            });
            std::iter::once(format!("{indent}{path}:{end}")).chain(lines).collect()
        }
    };
    let mut lines = match change.differences[..] {
        [] => told("", &change.path, &change.sides, forces),
        _ => vec![format!("{}: differs in{forces}", change.path)],
    };
    lines.extend(change.differences.iter().flat_map(|one| told("  ", &one.path, &one.sides, "")));
    lines.extend(three_values(change).map(|values| format!("  {values}")));
    lines
}

/// For a change that overwrites an outside change: the stored value beside the other two.
pub fn three_values(change: &Change) -> Option<String> {
    let [stored, live, planned] =
        [change.stored.as_deref()?, &change.sides.before, &change.sides.after].map(value);
    Some(match change.origin {
        _ if stored.len() + live.len() + planned.len() <= QUOTE_CHARS => {
            format!("stored: {stored}, live: {live}, planned: {planned}")
        }
        Origin::Outside => "stored: the same as planned".into(),
        _ => format!("stored: {stored}"),
    })
}

/// Whose change it is, if the input shows that. For drift, what applying does to it.
pub fn origin(finding: &Finding) -> Option<&'static str> {
    match (finding.section, finding.fate) {
        _ if finding.verdict == Verdict::Noise => None,
        (Section::Plan, _) if finding.origin == Origin::Unknown => None,
        (Section::Plan, _) => Some(wording::origin(finding.origin)),
        (Section::Drift, fate) => fate.map(wording::fate),
    }
}

/// How to learn the origins that a text plan does not show.
pub fn about_origins(plans: &[Analysis]) -> Option<&'static str> {
    let is_text = |plan: &&Analysis| plan.format == Format::Text && plan.status == Status::Complete;
    let mut findings = plans.iter().filter(is_text).flat_map(|plan| plan.resources.iter());
    findings.any(|f| f.origin == Origin::Unknown && f.verdict > Verdict::Noise && !f.own_changes().is_empty()).then_some(
        "A text plan hides most changes made outside Terraform. To see whose change each one is, check the saved plan, or the output of `terraform show -json`.",
    )
}

/// `noise, server-default (known), rule google/x from pack google`. Nothing for an ordinary change.
pub fn judgement(change: &Change) -> Option<String> {
    change.title()?;
    let cause = if change.cause == Cause::Unexplained {
        String::new()
    } else {
        format!(", {} ({})", change.cause, change.confidence)
    };
    let rule = change
        .rule()
        .zip(change.pack())
        .map(|(rule, pack)| format!(", rule {rule} of pack {pack}"));
    Some(format!("{}{cause}{}", change.verdict, rule.unwrap_or_default()))
}

/// A resource's own changes, in runs that one explanation covers.
pub fn runs(finding: &Finding) -> impl Iterator<Item = &[Change]> {
    finding.own_changes().chunk_by(|a, b| {
        (a.title(), a.verdict, a.confidence) == (b.title(), b.verdict, b.confidence)
            && a.facts().eq(b.facts())
    })
}

/// Equal for changes whose remedies need telling only once. A revert's hold its own live value.
pub fn advice(change: &Change) -> Text {
    let own = change.remedies.iter().filter(|_| change.is_revert());
    let snippets = own.filter_map(remedy::snippet);
    let title = change.title().unwrap_or_default();
    snippets.fold(format!("{title}\n"), |advice, snippet| advice + &snippet).into()
}

pub fn followers(finding: &Finding) -> Option<String> {
    let n = finding.changes.beside_own();
    (n > 0).then(|| {
        format!("{} with it", count(n, "more attribute") + if n == 1 { " goes" } else { " go" })
    })
}

/// Whether a run only rides along with a replacement that something else forces.
pub fn is_aside(finding: &Finding, run: &[Change]) -> bool {
    let forces =
        |changes: &[Change]| changes.first().is_some_and(|change| change.forces_replacement);
    forces(&finding.changes)
        && !forces(run)
        && run.iter().all(|change| change.verdict != Verdict::Danger)
}

/// The HCL that is for a resource as a whole, each under its caption.
pub fn closing_snippets(finding: &Finding) -> impl Iterator<Item = (&'static str, String)> {
    let merged = remedy::merged_lifecycle(finding)
        .map(|block| ("To ignore all of these, in one block:", block));
    merged.into_iter()
}

/// The name of one of several plans.
pub fn plan_name(unit: Option<&str>, index: usize) -> String {
    unit.map_or_else(|| format!("Plan {}", index + 1), String::from)
}
