//! Explains a Terraform plan: what is noise, what is real, what is dangerous, and how to fix it.
//!
//! ```
//! use driftlens::{RuleSet, Verdict, Versions, analyze};
//!
//! let paste = "~ deletion_protection = true -> false";
//! let report = analyze(paste, &RuleSet::builtin(), &Versions::default())?;
//! assert_eq!(report.verdict(), Some(Verdict::Danger));
//! # Ok::<(), driftlens::LimitExceeded>(())
//! ```
//!
//! `docs/architecture.md` maps the code.

// The default build has every user of the engine, so that is where unused code is found.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod equiv;
mod facts;
mod fix;
mod graph;
mod input;
mod judge;
mod limits;
mod meaning;
mod model;
mod parse;
mod present;
mod report;
mod review_file;
mod rules;
#[cfg(test)]
mod schemas;
mod selftest;
#[doc(hidden)]
pub mod session;
mod team;
#[cfg(any(feature = "page", feature = "worker"))]
#[doc(hidden)]
pub mod web;

pub use limits::LimitExceeded;
pub use model::{PackError, Verdict, Versions};
pub use report::{Form, Report};
pub use rules::RuleSet;

/// Reads every plan in `input` and judges its changes.
///
/// `versions` adds to, and overrides, those that the input states. An input with no plan in it gives
/// a report that says what it is instead.
///
/// # Errors
///
/// Only an input past one of the limits is refused.
pub fn analyze(input: &str, rules: &RuleSet, versions: &Versions) -> Result<Report, LimitExceeded> {
    analyze_input(&input.into(), None, rules, versions)
}

/// Like [`analyze`], for the content of a file: a saved plan, or text in UTF-8 or UTF-16.
///
/// # Errors
///
/// Only an input past one of the limits is refused.
pub fn analyze_bytes(
    bytes: &[u8],
    rules: &RuleSet,
    versions: &Versions,
) -> Result<Report, LimitExceeded> {
    analyze_input(&parse::Input::from_bytes(bytes), None, rules, versions)
}

/// `configuration` is for the plans that do not hold their own.
fn analyze_input(
    input: &parse::Input<'_>,
    configuration: Option<std::sync::Arc<config::Configuration>>,
    rules: &RuleSet,
    versions: &Versions,
) -> Result<Report, LimitExceeded> {
    Ok(judge_reading(parse::read(input, configuration, &rules.facts)?, rules, versions))
}

fn judge_reading(reading: parse::Reading, rules: &RuleSet, versions: &Versions) -> Report {
    let mut index = rules::Index::new(rules);
    let configuration = reading.configuration.as_ref();
    let plans = reading
        .plans
        .into_iter()
        .map(|plan| judge::plan(&plan.into(), configuration, &mut index, versions));
    let mut report = Report::new(plans.collect(), reading.problem);
    if let Some(prose) = reading.prose {
        let related = rules.search(&prose).into_iter().take(limits::RELATED_RULES);
        report.related_rules = related.map(|rule| rule.id.clone()).collect();
    }
    (report.secrets, report.withheld) = (reading.secrets, reading.withheld);
    report.configuration = reading.configuration;
    report
}
