//! Many plans in one report, a baseline, the gates for outside changes, and the history.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{entry, fixture, items, json_plan, resources, run, scratch};

fn size(address: &str, before: u32, after: u32) -> Value {
    entry(address, json!({"size": before}), json!({"size": after}))
}

/// Someone set the size from 1 to `live`, and applying puts it back.
fn reverted(live: u32) -> String {
    json_plan(&[size("x_pool.a", 1, live)], &[size("x_pool.a", live, 1)])
}

fn clean() -> String {
    json_plan(&[], &[size("x_pool.a", 1, 1)])
}

/// A new folder with a `plan.json` for each unit.
fn folder(name: &str, units: &[(&str, String)]) -> String {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&root);
    for (unit, plan) in units {
        fs::create_dir_all(root.join(unit)).unwrap();
        fs::write(root.join(unit).join("plan.json"), plan).unwrap();
    }
    root.display().to_string()
}

#[test]
fn each_gate_is_reached_by_its_own_kind_of_finding() {
    let stays = json_plan(&[size("x_pool.a", 1, 2)], &[size("x_pool.a", 2, 2)]);
    let edit = json_plan(&[], &[size("x_pool.a", 1, 2)]);
    let statuses = |plan: &str| {
        ["danger", "review", "revert", "drift", "danger,revert"]
            .map(|gate| run(&["check", "--fail-on", gate], plan).status)
    };
    assert_eq!(statuses(&reverted(2)), [0, 1, 1, 1, 1]);
    assert_eq!(statuses(&stays), [0, 0, 0, 1, 0]);
    assert_eq!(statuses(&edit), [0, 1, 0, 0, 0]);
}

#[test]
fn a_baseline_marks_changes_and_softens_the_gate_only_when_asked() {
    let gone = entry("x_db.old", json!({"size": 1}), Value::Null);
    let base = scratch("baseline.json", json_plan(&[], &[gone.clone(), size("x_pool.a", 1, 2)]));
    let plan = json_plan(&[], &[gone, size("x_pool.a", 1, 3)]);
    let check = |more: &[&str]| run(&[&["check", "--baseline", &base], more].concat(), &plan);
    let report = check(&["--format", "json"]).json();
    assert_eq!(Vec::from_iter(resources(&report).map(|r| &r["new"])), [false, true]);
    assert_eq!(check(&["--fail-on", "danger"]).status, 1);
    assert_eq!(check(&["--fail-on", "danger", "--only-new"]).status, 0);
    assert_eq!(check(&["--fail-on", "review", "--only-new"]).status, 1);
    assert_eq!(run(&["check", "--only-new"], &plan).status, 2);
}

#[test]
fn the_same_drift_in_many_stacks_is_one_line_and_a_bad_file_spoils_no_other() {
    let units = [("a", clean()), ("b", reverted(2)), ("eu/c", reverted(2)), ("d", String::new())];
    let root = folder("fleet", &units);
    let done = run(&["check", &root], "");
    assert!(done.out.starts_with("1 of 4 plans failed"), "{}", done.out);
    assert!(done.out.contains("x_pool.a: size 2 → 1, in 2 stacks: b and eu/c"), "{}", done.out);
    assert!(done.out.contains("No changes in a.") && done.err.contains("d: "));
    assert_eq!([done.status, run(&["check", &root, "--fail-on", "danger"], "").status], [2, 2]);
    let report = run(&["check", &root, "--format", "json"], "").json();
    let order = Vec::from_iter(items(&report["plans"]).iter().map(|plan| &plan["unit"]));
    assert_eq!(order, ["d", "b", "eu/c", "a"]);
}

#[test]
fn a_history_tells_new_still_there_gone_and_come_back() {
    let history = scratch("nights.json", "");
    fs::remove_file(&history).unwrap();
    let night = |plan: String| {
        let root = folder("night", &[("a", plan), ("b", clean())]);
        let report = run(&["check", &root, "--history", &history, "--format", "json"], "").json();
        let plan = items(&report["plans"]).iter().find(|plan| plan["unit"] == "a").unwrap();
        let state = plan["resources"][0]["history"]["state"].as_str().unwrap_or("none");
        format!("{state}, {} gone", items(&plan["gone"]).len())
    };
    let plans = [reverted(2), String::new(), reverted(2), reverted(3), clean(), reverted(3)];
    let expected = ["new, 0", "none, 0", "still, 0", "new, 0", "none, 2", "came-back, 0"];
    assert_eq!(plans.map(night), expected.map(|start| format!("{start} gone")));
}

#[test]
fn a_history_of_format_1_is_still_read() {
    let history = scratch("format-1-history.json", fixture("history/format-1.json"));
    let done = run(&["check", "--history", &history], &reverted(2));
    assert!(done.out.contains("[since 2026-12-29]"), "{}", done.out);
}

#[test]
fn a_history_that_cannot_be_used_is_left_as_it_is() {
    for (text, why) in [
        (r#"{"driftlens_history": 2, "nights": []}"#, "later release"),
        (r#"{"driftlens_history": 1, "findings": [{"#, "damaged"),
        (&clean(), "not a history file"),
    ] {
        let history = scratch("unusable-history.json", text);
        let done = run(&["check", "--history", &history], &reverted(2));
        assert!(done.status == 2 && done.err.contains(why), "{}", done.err);
        assert_eq!(fs::read_to_string(&history).unwrap(), text);
    }
}

#[test]
fn an_edit_that_replaces_a_resource_does_not_make_its_revert_new() {
    let pool = |size: u32, zone: &str| json!({"size": size, "zone": zone});
    let drift = [entry("x_pool.a", pool(1, "a"), pool(2, "a"))];
    let base = json_plan(&drift, &[entry("x_pool.a", pool(2, "a"), pool(1, "a"))]);
    let base = scratch("baseline-with-revert.json", base);
    let mut replace = entry("x_pool.a", pool(2, "a"), pool(1, "b"));
    replace["change"]["actions"] = json!(["delete", "create"]);
    replace["change"]["replace_paths"] = json!([["zone"]]);
    let plan = json_plan(&drift, &[replace]);
    let status =
        |gate| run(&["check", "--baseline", &base, "--only-new", "--fail-on", gate], &plan).status;
    assert_eq!(["revert", "review"].map(status), [0, 1]);
}

#[test]
fn a_text_plan_does_not_show_that_an_outside_change_is_gone() {
    let history = scratch("json-then-text.json", "");
    fs::remove_file(&history).unwrap();
    let night = |plan: &str| run(&["check", "--history", &history], plan).out;
    let drifted = json_plan(&[size("x_pool.a", 1, 2)], &[]);
    night(&drifted);
    let text = night("No changes. Your infrastructure matches the configuration.\n");
    assert!(text.starts_with("No changes") && !text.contains("Gone"), "{text}");
    assert!(night(&drifted).contains("1 still there"));
}

#[test]
fn a_history_cannot_tell_one_rotation_of_a_secret_from_another() {
    let history = scratch("rotations.json", "");
    fs::remove_file(&history).unwrap();
    let night = |old: &str, new: &str| {
        let mut rotated = entry("x_db.a", json!({"key": old}), json!({"key": new}));
        rotated["change"]["before_sensitive"] = json!({"key": true});
        rotated["change"]["after_sensitive"] = json!({"key": true});
        let plan = json_plan(&[], &[rotated, size("x_pool.a", 1, 2)]);
        run(&["check", "--history", &history], &plan).out
    };
    assert!(!night("made-up-1", "made-up-2").contains("cannot tell"));
    let second = night("made-up-2", "made-up-3");
    let unsure = Vec::from_iter(second.lines().filter(|line| line.contains("cannot tell")));
    assert!(matches!(unsure[..], [line] if line.contains("x_db.a")), "{second}");
}

#[test]
fn only_new_stops_another_danger_on_the_same_resource() {
    let opened = |ports: [u32; 2], tag: &str| {
        let rule = |port: u32, range: &str, tag: &str| json!({"from_port": port, "to_port": port, "ip_protocol": "tcp", "cidr_ipv4": range, "tags": {"a": tag}});
        let (before, after) = (rule(ports[0], "10.0.0.0/8", "x"), rule(ports[1], "0.0.0.0/0", tag));
        entry("aws_vpc_security_group_ingress_rule.a", before, after)
    };
    let created = |port: u32| {
        let rule = opened([port; 2], "x")["change"]["after"].clone();
        entry("aws_vpc_security_group_ingress_rule.a", Value::Null, rule)
    };
    let deleted = |id: &str| entry("x_db.a", json!({"id": id}), Value::Null);
    let replaced = |actions: [&str; 2]| {
        let mut replaced = entry("x_db.a", json!({"size": 1}), json!({"size": 1}));
        replaced["change"]["actions"] = json!(actions);
        replaced
    };
    for (old, new, status) in [
        (opened([22, 22], "x"), opened([22, 22], "y"), 0),
        (deleted("a"), deleted("a"), 0),
        (opened([22, 22], "x"), opened([3389, 3389], "x"), 1),
        (opened([443, 443], "x"), opened([443, 22], "x"), 1),
        (deleted("a"), deleted("b"), 1),
        (created(22), created(3389), 1),
        (replaced(["create", "forget"]), replaced(["create", "delete"]), 1),
    ] {
        let [old, new] = [old, new].map(|entry| json_plan(&[], &[entry]));
        let (base, history) = (scratch("old-danger.json", &old), scratch("dangers-seen.json", ""));
        fs::remove_file(&history).unwrap();
        run(&["check", "--history", &history], &old);
        for (flag, file) in [("--baseline", &base), ("--history", &history)] {
            let done = run(&["check", "--fail-on", "danger", "--only-new", flag, file], &new);
            assert_eq!(done.status, status, "{flag} {new}");
            let calls_it_old = done.out.contains("The baseline has every one of these changes");
            assert!(status == 0 || !calls_it_old, "{}", done.out);
        }
    }
}

#[test]
fn an_old_danger_beside_a_new_edit_stays_old_but_fails_the_gate() {
    let db = |protected: bool, size: u32| json!({"deletion_protection": protected, "size": size});
    let plan = |size| json_plan(&[], &[entry("x_db.a", db(true, 1), db(false, size))]);
    let base = scratch("old-danger.json", plan(1));
    let flags =
        ["check", "--baseline", &base, "--only-new", "--fail-on", "danger", "--format", "json"];
    let done = run(&flags, &plan(2));
    let changes = &done.json()["plans"][0]["resources"][0]["changes"];
    assert_eq!(json!([done.status, changes[0]["new"], changes[1]["new"]]), json!([1, false, true]));
    assert_eq!(run(&flags, &plan(1)).status, 0);
}
