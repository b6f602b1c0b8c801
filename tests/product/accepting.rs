//! An accept file lets one exact change pass `--fail-on`.

use serde_json::{Value, json};

use crate::support::{Run, entry, fixture, resources, run, scratch, update, whole};

fn plan(body: &str) -> String {
    whole(&update("aws_db_instance", body))
}

fn check(plan: &str, accept: &str) -> Run {
    run(&["check", "--format", "json", "--fail-on", "danger", "--accept", accept], plan)
}

const UNPROTECTED: &str = "~ deletion_protection = true -> false";

#[test]
fn an_entry_needs_a_reason_and_covers_only_its_change() {
    let file = scratch("written.toml", "");
    run(&["check", "--fail-on", "danger", "--write-accept", &file], &plan(UNPROTECTED));
    let refused = check(&plan(UNPROTECTED), &file);
    assert_eq!(refused.status, 2);
    assert!(
        refused.err.contains("line 7, column 10: every entry needs a reason"),
        "{}",
        refused.err
    );

    let filled = std::fs::read_to_string(&file).unwrap().replace("\"\"", "\"Retiring it\"");
    let file = scratch("filled.toml", filled);
    let passed = check(&format!("Acquiring state lock.\n\n{}", plan(UNPROTECTED)), &file);
    let report = passed.json();
    let finding = resources(&report).next().unwrap();
    assert_eq!(passed.status, 0);
    assert_eq!([&finding["verdict"], &finding["accepted"]], ["danger", "Retiring it"]);

    let grown = plan(&format!("{UNPROTECTED}\n~ port = 1 -> 2"));
    for other in [grown, plan(UNPROTECTED).replace("main", "other")] {
        let failed = check(&other, &file);
        assert_eq!(failed.status, 1);
        assert!(failed.err.contains("matches no change"), "{}", failed.err);
    }
}

#[test]
fn the_headline_names_the_danger_that_fails_the_gate() {
    let deleted = |name: &str| entry(&format!("x_db.{name}"), json!({"id": name}), Value::Null);
    let file = scratch("first-danger.toml", "");
    run(
        &["check", "--fail-on", "danger", "--write-accept", &file],
        &crate::support::json_plan(&[], &[deleted("old")]),
    );
    let filled = std::fs::read_to_string(&file).unwrap().replace("\"\"", "\"Retiring it\"");
    let failed = check(
        &crate::support::json_plan(&[], &[deleted("old"), deleted("orders")]),
        &scratch("one-of-two.toml", filled),
    );
    assert_eq!(failed.status, 1);
    assert_eq!(
        failed.json()["headline"],
        "2 dangerous changes: the DB orders will be destroyed, and 1 other"
    );
}

/// Teams commit these files, so the fingerprint of a change must not move between releases.
#[test]
fn a_file_of_format_1_keeps_matching() {
    let stored = crate::support::fixture_path("stored/accept-1.toml");
    assert_eq!(check(&plan(UNPROTECTED), stored.to_str().unwrap()).status, 0);
}

#[test]
fn a_file_of_format_2_keeps_matching_text_and_json() {
    let stored = crate::support::fixture_path("stored/accept-2.toml");
    for form in ["plan.txt", "plan.json"] {
        let plan = fixture(&format!("plans/terraform-1.15.5-aws-cascade/{form}"));
        let passed = check(&plan, stored.to_str().unwrap());
        assert_eq!((passed.status, &*passed.err), (0, ""), "{form}");
    }
}

fn write(plan: &str, file: &str) -> Run {
    run(&["check", "--fail-on", "review", "--write-accept", file], plan)
}

fn read(file: &str) -> String {
    std::fs::read_to_string(file).unwrap()
}

/// Writes an accept file for all of `plan`, with its reasons filled in.
fn accepted(name: &str, plan: &str) -> String {
    let file = scratch(name, "");
    write(plan, &file);
    scratch(name, read(&file).replace("reason = \"\"", "reason = \"Intended\""))
}

fn gate(plan: &str, file: &str) -> Run {
    run(&["check", "--fail-on", "review", "--accept", file], plan)
}

fn json_plan(entry: &Value) -> String {
    json!({ "format_version": "1.2", "resource_changes": [entry] }).to_string()
}

fn replacement() -> Value {
    json!({
        "address": "a_b.c", "type": "a_b", "action_reason": "replace_because_tainted",
        "change": {
            "actions": ["create", "delete"], "after_sensitive": {},
            "before": { "id": "1", "port": 22, "size": 1, "seen": "2026-01-01T00:00:00Z" },
            "after": { "port": 22, "size": 2 }, "after_unknown": { "id": true, "seen": true },
        },
    })
}

#[test]
fn an_entry_passes_no_other_danger() {
    let file = accepted("one-thing.toml", &json_plan(&replacement()));
    let status = |edits: &[(&str, Value)]| {
        let mut entry = replacement();
        edits.iter().for_each(|(at, value)| *entry.pointer_mut(at).unwrap() = value.clone());
        gate(&json_plan(&entry), &file).status
    };
    assert_eq!(status(&[("/change/before/seen", json!("2026-02-02T00:00:00Z"))]), 0);
    let others: [&[_]; 6] = [
        &[("/change/before/port", json!(3389)), ("/change/after/port", json!(3389))],
        &[("/change/actions", json!(["delete", "create"]))],
        &[("/change/actions", json!(["create", "forget"]))],
        &[("/action_reason", json!("replace_by_request"))],
        &[("/change/before/id", json!("2"))],
        &[("/change/after/size", json!(3))],
    ];
    assert_eq!(others.map(status), [1; 6]);
}

#[test]
fn what_a_reviewer_reads_in_an_entry_is_checked() {
    let plan = plan(UNPROTECTED);
    let new = read(&accepted("honest.toml", &plan));
    for edited in [
        new.replace("aws_db_instance", "null_resource"),
        new.replace("\"update\"", "\"create\""),
        new.replace("\"danger\"", "\"review\""),
        fixture("stored/accept-1.toml").replace("aws_db_instance", "null_resource"),
    ] {
        assert_eq!(gate(&plan, &scratch("edited.toml", &edited)).status, 1, "{edited}");
    }
}

#[test]
fn a_block_that_text_shows_whole_is_held_against_json() {
    let block = |sign, range, port| {
        format!(
            "    {sign} {{\n        {sign} port = {port}\n        {sign} range = \"{range}\"\n      }},\n"
        )
    };
    let text = |port| {
        let blocks = block('-', "near", port) + &block('+', "far", port);
        whole(&update("a_b", &format!("~ ingress = [\n{blocks}  ]")))
    };
    let json = |port: u16| {
        let side = |range| json!({ "id": "main", "ingress": [{ "port": port, "range": range }] });
        let change = json!({ "actions": ["update"], "before": side("near"), "after": side("far") });
        json_plan(&json!({ "address": "a_b.main", "type": "a_b", "change": change }))
    };
    for written_from in [text(22), json(22)] {
        let file = accepted("blocks.toml", &written_from);
        let plans = [text(22), json(22), text(3389), json(3389)];
        assert_eq!(plans.map(|plan| gate(&plan, &file).status), [0, 0, 1, 1]);
    }
}

#[test]
fn writing_keeps_what_the_file_has_and_renews_format_1() {
    let other = "\n[[accept]]\naddress = 'x_y.z'\nfingerprint = '00'\nreason = 'Another stack'\n";
    let old = format!("# Ask the data team.\n{}{other}", fixture("stored/accept-1.toml"));
    let file = scratch("merged.toml", format!("```toml\n{}```\n", old.replace(" = ", "\u{a0}= ")));
    let plan = plan(UNPROTECTED);
    assert!(gate(&plan, &file).err.contains("format 1"));

    let both = ["check", "--fail-on", "danger", "--accept", &file, "--write-accept", &file];
    assert_eq!(run(&both, &plan).status, 0);
    let renewed = read(&file);
    for kept in ["# Ask the data team.\nformat = 2\n", "\"Retiring it\"", other, "seen = "] {
        assert!(renewed.contains(kept), "{kept} in {renewed}");
    }
    assert_eq!(gate(&plan, &file).status, 0);

    for _ in 0..2 {
        write(&json_plan(&replacement()), &file);
        let added = read(&file).strip_prefix(&renewed).unwrap().matches("[[accept]]").count();
        assert_eq!(added, 1);
    }
}

#[test]
fn nothing_is_written_for_an_unusable_plan_or_over_another_file() {
    let plan = plan(UNPROTECTED);
    let kept = fixture("stored/accept-1.toml");
    let file = scratch("kept.toml", &kept);
    for unusable in
        ["Error: No valid credential sources found\n", &plan[..plan.len() - 50], "hello"]
    {
        assert_ne!(write(unusable, &file).status, 0);
        assert_eq!(read(&file), kept);
    }
    for other in [&plan, "format = 1\n[[rule]]\nid = 'a'\n", "format = 3\n"] {
        let file = scratch("other-file", other);
        let refused = write(&plan, &file);
        assert_eq!((refused.status, &*read(&file)), (2, other));
        assert!(refused.err.contains("is left as it is"), "{}", refused.err);
    }
}
