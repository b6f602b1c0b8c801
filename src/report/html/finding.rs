//! One resource: a line that opens into its changes, their causes and their remedies.

use super::diff;
use super::markup::Html;
use super::parts::left_out;
use crate::limits::{PAGE_ITEMS, PAGE_VALUE_CHARS, QUOTE_CHARS};
use crate::model::{Analysis, Cause, Change, Finding, Remedy, count, shorten};
use crate::present;
use crate::present::outline;

/// A finding, with its details if there is room for them.
pub struct Row<'r> {
    pub plan: &'r Analysis,
    pub finding: &'r Finding,
    pub details: Option<Html>,
}

pub fn row(html: &mut Html, &Row { plan, finding, ref details }: &Row, open: bool) {
    let address = shorten(finding.label(), PAGE_VALUE_CHARS);
    let attributes = [
        ("class", "row"),
        ("data-address", &*address),
        ("data-verdict", finding.verdict.as_str()),
        ("open", if open && details.is_some() { "open" } else { "" }),
    ];
    let Some(details) = details else {
        return html.element("div", &attributes, |html| {
            html.within("div", "line", |html| line(html, plan, finding, &address));
        });
    };
    html.element("details", &attributes, |html| {
        html.within("summary", "line", |html| line(html, plan, finding, &address));
        html.within("div", "details", |html| html.append(details));
    });
}

fn line(html: &mut Html, plan: &Analysis, finding: &Finding, address: &str) {
    html.badge(finding.verdict, finding.verdict.as_str());
    html.leaf("span", "action", finding.action.map_or("change", |action| action.as_str()));
    html.within("span", "subject", |html| {
        html.leaf("code", "", address);
        html.within("span", "gist", |html| {
            html.prose(&shorten(&present::summary::of(finding), QUOTE_CHARS));
            if let Some(reason) = plan.marks.accepted(finding) {
                html.text(&format!(" · Accepted: {}", shorten(reason, QUOTE_CHARS)));
            }
        });
    });
    let follows = !finding.caused_by.is_empty();
    let tags = [
        (finding.damage.is_some(), "not read whole"),
        (finding.rename.is_some(), "renamed?"),
        (follows && finding.own_change, "own change"),
        (follows && !finding.own_change, "follows"),
    ];
    let tag = tags.into_iter().find(|&(holds, _)| holds).map(|(_, tag)| tag);
    if let Some(tag) = tag.or(outline::origin(finding)) {
        html.leaf("span", "tag", tag);
    }
}

pub fn details(html: &mut Html, plan: &Analysis, finding: &Finding) {
    for fact in outline::facts(plan, finding) {
        html.paragraph("", &shorten(&fact, PAGE_VALUE_CHARS));
    }
    runs(html, finding);
    let followers = &finding.changes[finding.own_changes().len()..];
    match outline::followers(finding) {
        Some(title) => html.fold(&title, |html| diff::changes(html, followers)),
        None if followers.is_empty() => {}
        None => diff::changes(html, followers),
    }
    remedies(html, "For the resource as a whole", &finding.remedies);
    if let Some(block) = present::remedy::merged_lifecycle(finding) {
        html.fold("To ignore all of these, in one block", |html| snippet(html, &block));
    }
    let rule = finding.rule.as_ref().zip(finding.pack.as_ref());
    let rule = rule.map(|(rule, pack)| format!(" · rule {rule} of pack {pack}"));
    let source = if finding.location.is_some() { "At" } else { "Input" };
    html.leaf(
        "p",
        "small-print",
        &format!("{source} {}{}", outline::place(finding), rule.unwrap_or_default()),
    );
}

/// Its own changes, each run with the explanation that they share.
fn runs(html: &mut Html, finding: &Finding) {
    let (mut room, mut unlisted) = (PAGE_ITEMS, 0);
    for run in outline::runs(finding) {
        let (listed, rest) = run.split_at(run.len().min(room));
        (room, unlisted) = (room - listed.len(), unlisted + rest.len());
        if let Some(first) = listed.first() {
            html.within("div", "run", |html| {
                diff::changes(html, listed);
                cause(html, first, outline::is_aside(finding, run));
            });
        }
    }
    if unlisted > 0 {
        left_out(html, &count(unlisted, "more change"));
    }
}

fn cause(html: &mut Html, change: &Change, is_aside: bool) {
    let Some(title) = change.title() else { return };
    html.within("p", "cause", |html| {
        html.badge(change.verdict, change.verdict.as_str());
        html.within("strong", "", |html| html.prose(title));
        if change.cause != Cause::Unexplained {
            html.leaf("span", "tag", &format!("{} · {}", change.cause, change.confidence));
        }
    });
    if is_aside {
        html.fold("Why, and what to do", |html| explanation(html, change));
    } else {
        explanation(html, change);
    }
}

fn explanation(html: &mut Html, change: &Change) {
    change.explanation().iter().for_each(|text| html.paragraph("", text));
    for evidence in &present::evidence::of(change) {
        html.paragraph("evidence", &shorten(evidence, PAGE_VALUE_CHARS));
    }
    remedies(html, "What to do", &change.remedies);
    if let Some((rule, pack)) = change.rule().zip(change.pack()) {
        html.leaf("p", "small-print", &format!("Rule {rule} of pack {pack}"));
    }
}

fn remedies(html: &mut Html, title: &str, remedies: &[Remedy]) {
    if remedies.is_empty() {
        return;
    }
    html.leaf("h3", "", title);
    html.within("ol", "remedies", |html| {
        for remedy in remedies {
            html.within("li", "", |html| {
                html.paragraph("lead", &present::remedy::title(remedy));
                present::remedy::detail(remedy)
                    .iter()
                    .for_each(|detail| html.paragraph("muted", detail));
                present::remedy::snippet(remedy).iter().for_each(|text| snippet(html, text));
            });
        }
    });
}

/// Whole or not at all: part of a snippet would be pasted as if it were all of it.
pub fn snippet(html: &mut Html, text: &str) {
    if text.len() > 4 * PAGE_VALUE_CHARS {
        left_out(html, "a long snippet");
    } else {
        html.leaf("pre", "snippet", text);
    }
}
