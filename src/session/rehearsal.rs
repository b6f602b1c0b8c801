//! Made-up plans that the worker opens while it waits for a real one.
//!
//! A browser compiles a function when it is first called, and optimises it once it has run often.
//! So most of the work here is what a large plan repeats for each resource.

use super::Session;
use super::examples::Example;
use super::protocol::{Purpose, Request, Update};
use super::review::Input;

/// Each has five resources. A request waits for the rehearsal that is under way, so they are few.
const MODULES: usize = 40;

/// Opens a plan in a session of its own. The first turn is a small one that reaches much code, and
/// the others are text and JSON in turn.
pub fn rehearse(turn: usize) -> Vec<Update> {
    let plan = match turn {
        0 => Example::Cascade.text().into(),
        _ if turn.is_multiple_of(2) => modules(include_str!("rehearsal/module.txt"), "\n"),
        _ => json(),
    };
    let mut session = Session::default();
    session.supply(0, plan.into_bytes());
    session.handle(Request::Read(Purpose::Plan, vec![Input::default()]))
}

fn json() -> String {
    let changes = modules(include_str!("rehearsal/changes.txt"), ",");
    let state = modules(include_str!("rehearsal/state.txt"), ",");
    let calls = modules(include_str!("rehearsal/call.txt"), ",");
    let plan = [
        r#"{"format_version":"1.2","resource_changes":["#,
        &changes,
        r#"],"prior_state":{"values":{"root_module":{"child_modules":["#,
        &state,
        r#"]}}},"configuration":{"root_module":{"module_calls":{"#,
        &calls,
        "}}}}",
    ];
    plan.concat().split('\n').collect()
}

/// `template` once for each module, with that module's number.
fn modules(template: &str, separator: &str) -> String {
    let parts = Vec::from_iter(template.split("NUMBER"));
    Vec::from_iter((0..MODULES).map(|number| parts.join(&number.to_string()))).join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_are_read_whole() {
        for turn in [1, 2] {
            let summary = rehearse(turn).into_iter().find_map(|update| match update {
                Update::Summary(summary) => Some(summary),
                _ => None,
            });
            let summary = summary.unwrap();
            assert_eq!((summary.resources, summary.roots), (5 * MODULES, MODULES), "{turn}");
            assert!(summary.alerts.is_empty(), "{turn}");
        }
    }
}
