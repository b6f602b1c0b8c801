//! The versioned output of an analysis, and its renderings.

mod accept;
mod annotation;
mod compare;
mod compare_forms;
mod github;
mod html;
mod json;
mod markdown;
mod sarif;
mod terminal;

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::present::counts::Counts;
pub use crate::present::outline::{is_aside, plan_name};
pub use crate::present::phrase::plain;
pub use accept::{AcceptFile, accept_file, merged as merged_accept_file};
pub use compare::{Comparison, Entry};
#[cfg(test)]
pub use json::Report as JsonReport;

use crate::config::Configuration;
use crate::input;
use crate::model::{Analysis, Finding, Lines, Secrets, Section, Status, Text, Verdict};
use crate::present::overview::{self, Overview};
use crate::present::{headline, outline};

/// The version of the JSON report. Fields are added without changing it, and never renamed.
const SCHEMA: u32 = 1;

/// What driftlens finds in one input.
#[derive(Clone, Debug)]
pub struct Report {
    /// The answer in one sentence.
    pub(crate) headline: String,
    /// The worst verdict in the plan sections, or null if they are empty.
    pub(crate) verdict: Option<Verdict>,
    /// How many resources have each verdict.
    pub(crate) counts: Counts,
    /// If the input holds no plan: what it is instead, and what to run.
    pub(crate) problem: Option<String>,
    /// One for each plan in the input.
    pub(crate) plans: Vec<Analysis>,
    /// If the input names no resource: the ids of the rules that fit its words, best first.
    pub(crate) related_rules: Vec<Text>,
    overview: overview::Kept,
    pub(crate) secrets: Arc<Secrets>,
    pub(crate) withheld: Vec<Lines>,
    pub(crate) configuration: Option<std::sync::Arc<Configuration>>,
}

/// A rendering of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// For a terminal.
    Text,
    /// For programs; the schemas are in `schema/`.
    Json,
    /// For a pull request comment.
    Markdown,
    /// One self-contained page, with the graphs.
    Html,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
    /// Annotations for a GitHub Actions workflow.
    Github,
}

impl Report {
    /// The headline as a title and the sentences after it. A caution stays in the title.
    fn verdict_and_rest(&self) -> (&str, &str) {
        let parts = self.headline.split_once(". ").filter(|_| self.is_trustworthy());
        parts.unwrap_or((&self.headline, ""))
    }

    pub(crate) fn new(plans: Vec<Analysis>, problem: Option<String>) -> Self {
        let mut report = Self {
            headline: String::new(),
            verdict: None,
            related_rules: Vec::new(),
            overview: overview::Kept::default(),
            secrets: Arc::default(),
            withheld: Vec::new(),
            configuration: None,
            counts: Counts::of(&plans),
            problem,
            plans,
        };
        report.verdict = report.findings(Section::Plan).map(|(_, finding)| finding.verdict).max();
        report.sum_up();
        report
    }

    /// Lets a baseline, a history or an accept file mark the findings, which the headline then tells of.
    pub(crate) fn mark(&mut self, mark: impl FnOnce(&mut [Analysis])) {
        mark(&mut self.plans);
        self.sum_up();
    }

    fn sum_up(&mut self) {
        let overview = Overview::of(&self.plans);
        self.headline = headline::of(&self.plans, &overview);
        self.overview = overview::Kept::of(&overview, &self.plans);
    }

    /// What the plans come to in a few lines.
    pub(crate) fn overview(&self) -> Overview<'_> {
        self.overview.open(&self.plans)
    }

    /// A copy without the plans, which still knows what to mask in their input.
    pub(crate) fn masking(&self) -> Self {
        let (secrets, withheld) = (Arc::clone(&self.secrets), self.withheld.clone());
        let configuration = self.configuration.clone();
        Self { secrets, withheld, configuration, ..Self::new(Vec::new(), None) }
    }

    /// The answer in one sentence.
    pub fn headline(&self) -> &str {
        &self.headline
    }

    /// The worst verdict on what the plans will do, or `None` if they do nothing.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether the input held a plan, and every plan in it succeeded and was read to its end.
    pub fn is_trustworthy(&self) -> bool {
        self.status().is_some_and(|status| matches!(status, Status::Complete | Status::Partial))
            && self.plans.iter().all(|plan| plan.status != Status::Fragment)
    }

    /// The report as text, without colour.
    pub fn render(&self, form: Form) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write(form, false, &mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    pub(crate) fn write(
        &self,
        form: Form,
        colour: bool,
        out: &mut impl io::Write,
    ) -> io::Result<()> {
        match form {
            Form::Text => terminal::report(self, colour, out),
            Form::Json => write_json(self, out),
            Form::Markdown => out.write_all(markdown::report(self).as_bytes()),
            Form::Sarif => write_json(&sarif::log(self), out),
            Form::Github => github::write(self, out),
            Form::Html => out.write_all(html::render(self).as_bytes()),
        }
    }

    /// The worst status among the plans.
    pub(crate) fn status(&self) -> Option<Status> {
        self.plans.iter().map(|plan| plan.status).max()
    }

    /// The findings of one section in every plan, in the order of the input.
    pub(crate) fn findings(&self, section: Section) -> impl Iterator<Item = (&Analysis, &Finding)> {
        let all = self
            .plans
            .iter()
            .flat_map(|plan| plan.resources.iter().map(move |finding| (plan, finding)));
        all.filter(move |(_, finding)| finding.section == section)
    }

    /// The file and the numbered lines of a resource's block, with secrets masked.
    pub(crate) fn configuration_lines(
        &self,
        finding: &Finding,
    ) -> Option<(Text, Vec<(u32, String)>)> {
        let (_, block) = self.configuration.as_ref()?.resource(finding.address.as_deref()?)?;
        let block = block.base();
        Some((block.file.path.clone(), block.excerpt(&|text| self.secrets.is_in_line(text))))
    }

    /// The input's own lines, with secrets masked. JSON is never quoted: it holds them in clear.
    pub(crate) fn excerpt(&self, input: &str, lines: Lines) -> Vec<(u32, String)> {
        let is_withheld =
            |number| self.withheld.iter().any(|json| (json.first..=json.last).contains(&number));
        if (lines.first..=lines.last).all(is_withheld) {
            return Vec::new();
        }
        let end = if input.contains('\n') { '\n' } else { '\r' };
        let wanted =
            (1..=lines.last).zip(input.split(end)).skip(lines.first.saturating_sub(1) as usize);
        let masked = |number, line: &str| {
            let text = input::clean(line.trim_end_matches('\r')).text;
            self.secrets.mask_line(number, &text).into_owned()
        };
        wanted
            .filter(|&(number, _)| !is_withheld(number))
            .map(|(number, line)| (number, masked(number, line)))
            .collect()
    }
}

fn write_json(value: &impl Serialize, out: &mut impl io::Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
