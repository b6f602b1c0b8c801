use crate::model::{Cause, Change, Confidence, Finding, RemedyKind, Verdict, Versions};
use crate::present;
use crate::rules::RuleSet;

/// Judges with the facts and no rules, so that a new rule cannot change these results.
fn judge(input: &str, using: &[(&str, &str)]) -> Finding {
    let mut rules = RuleSet::default();
    rules.facts = crate::facts::Facts::builtin();
    let mut versions = Versions::default();
    using.iter().for_each(|(name, version)| versions.set(name, version));
    crate::analyze(input, &rules, &versions).unwrap().plans[0].resources[0].clone()
}

fn update(kind: &str, lines: &str, using: &[(&str, &str)]) -> Finding {
    judge(&format!("~ resource \"{kind}\" \"this\" {{\n{lines}\n}}"), using)
}

fn change(kind: &str, lines: &str) -> Change {
    update(kind, lines, &[]).changes[0].clone()
}

fn evidence(change: &Change) -> String {
    present::evidence::of(change).join(" ")
}

fn kinds(change: &Change) -> Vec<RemedyKind> {
    change.remedies.iter().map(|remedy| remedy.kind).collect()
}

#[test]
fn forms_have_their_likely_causes_and_are_never_noise() {
    let cases = [
        (r#""arn:aws:iam::1:role/app" -> "app""#, Cause::Equivalent),
        (r#""projects/1234/topics/a" -> "projects/shop/topics/a""#, Cause::Equivalent),
        (r#""family:7" -> "family""#, Cause::Equivalent),
        (r#""READ_ONLY" -> "ReadOnly""#, Cause::Equivalent),
        ("0.10000000149011612 -> 0.1", Cause::Equivalent),
        (r#""1" -> "true""#, Cause::Equivalent),
        (r#""14" -> "latest""#, Cause::Equivalent),
        ("3000 -> 0", Cause::ServerDefault),
        (r#""projects/1234/topics/a" -> "projects/shop/topics/b""#, Cause::Unexplained),
        (r#""family:7" -> "family:8""#, Cause::Unexplained),
        (r#""my-app" -> "my_app""#, Cause::Unexplained),
        ("0.25 -> 0.1", Cause::Unexplained),
    ];
    for (sides, cause) in cases {
        let found = change("example_thing", &format!("~ setting = {sides}"));
        assert_eq!((found.cause, found.verdict), (cause, Verdict::Review), "{sides}");
    }
}

#[test]
fn a_read_only_attribute_that_becomes_unknown_follows_the_real_change() {
    let stamp = "~ last_modified = \"a\" -> (known after apply)";
    let found = update("aws_lambda_function", &format!("{stamp}\n~ timeout = 3 -> 9"), &[]);
    assert_eq!(Vec::from_iter(found.own_changes().iter().map(|c| c.path.leaf())), ["timeout"]);
    assert!(found.changes[1].remedies.is_empty());

    let alone = change("aws_lambda_function", stamp);
    assert_eq!((alone.follower, alone.verdict), (false, Verdict::Review));
    assert_eq!(kinds(&alone), [RemedyKind::Config]);
    assert!(!format!("{:?}", alone.remedies).contains("depends_on"));
}

#[test]
fn the_schema_tells_a_server_default_from_a_deleted_line() {
    let cause = |line| change("aws_db_instance", line).cause;
    assert_eq!(cause(r#"- backup_window = "01:00-02:00" -> null"#), Cause::ServerDefault);
    assert_eq!(cause(r#"- domain_ou = "OU=a b" -> null"#), Cause::Unexplained);
}

#[test]
fn a_block_of_a_set_is_judged_by_the_attribute_that_differs() {
    let swap = |old: &str, new: &str| {
        let name = "device_name = \"xvdb\"";
        let gone = format!(
            "- ebs_block_device {{\n- {name} -> null\n- iops = 3 -> null\n- {old} -> null\n}}"
        );
        let come =
            format!("+ ebs_block_device {{\n+ {name}\n+ iops = (known after apply)\n+ {new}\n}}");
        change("aws_instance", &format!("{gone}\n{come}")).cause
    };
    assert_eq!(swap("volume_type = \"gp3\"", "volume_type = \"GP3\""), Cause::Equivalent);
    assert_eq!(swap("volume_size = 8", "volume_size = 16"), Cause::Unexplained);
}

#[test]
fn a_removal_names_the_resource_type_that_may_own_it() {
    let found = change(
        "azurerm_storage_account",
        "- customer_managed_key {\n- key_vault_key_id = \"k\" -> null\n}",
    );
    assert_eq!(found.cause, Cause::ManagedElsewhere);
    assert!(evidence(&found).contains("`azurerm_storage_account_customer_managed_key`"));
}

#[test]
fn a_fix_is_offered_first_to_those_who_lack_it() {
    let line = r#"- availability_zone_rebalancing = "ENABLED" -> null"#;
    let on = |version| update("aws_ecs_service", line, &[("aws", version)]).changes[0].clone();
    assert!(evidence(&on("6.3.0")).contains("; you have 6.3.0."));
    assert_eq!(kinds(&on("6.3.0"))[0], RemedyKind::Upgrade);
    assert!(!kinds(&on("6.50.0")).contains(&RemedyKind::Upgrade));
}

#[test]
fn an_upgrade_is_blamed_only_on_evidence() {
    let added =
        |line, version| update("aws_eks_cluster", line, &[("aws", version)]).changes[0].cause;
    assert_eq!(added("+ deletion_protection = true", "6.10.0"), Cause::ProviderUpgrade);
    assert_ne!(added("+ deletion_protection = true", "6.8.0"), Cause::ProviderUpgrade);
    assert_ne!(added("+ role_arn = \"a\" # forces replacement", "6.10.0"), Cause::ProviderUpgrade);
}

#[test]
fn lines_with_no_header_get_the_one_type_that_has_them() {
    let found = judge("- sigint_rollback = true -> null\n  desired_count = 2", &[]);
    let change = &found.changes[0];
    assert!(evidence(change).contains("only in `aws_ecs_service`"), "{change:?}");
    assert_eq!((&found.kind, change.confidence), (&None, Confidence::Likely));

    let plain = judge("- sigint_rollback = true -> null", &[]);
    assert!(!evidence(&plain.changes[0]).contains("only in"));
}

#[test]
fn a_fragment_gets_its_parent_blocks_from_the_schema() {
    let found = judge("- cpu_cfs_quota_period = \"9ms\" -> null", &[]);
    assert!(found.changes[0].remedies.iter().all(|remedy| !remedy.caveats.is_empty()));

    let found = judge("~ deployment_circuit_breaker {\n- rollback = true -> null\n}", &[]);
    assert!(found.changes[0].remedies.iter().all(|remedy| remedy.caveats.is_empty()));
}

#[test]
fn with_no_schema_an_unknown_timestamp_explains_the_other_unknowns() {
    let lines = "+ meta = (known after apply)\n~ ttl = 1 -> 2\n\
        ~ created_on = \"2025-05-04T07:21:18Z\" -> (known after apply)";
    let found = update("example_record", lines, &[]);
    assert_eq!(found.changes[0].path.leaf(), "ttl");
    assert!(!format!("{:?}", found.changes).contains("depends_on"));
}

#[test]
fn the_empty_fields_of_an_object_that_goes_have_its_cause() {
    let lines = "- limits = {\n- date = \"a\" -> null\n- flags = [] -> null\n} -> null";
    let found = update("example_thing", lines, &[]);
    assert!(found.changes.iter().all(|change| change.cause != Cause::Equivalent));
}

#[test]
fn a_false_that_the_state_lacks_is_why_the_resource_is_replaced() {
    let forcing = change("example_thing", "+ public = false # forces replacement");
    assert_eq!((forcing.cause, kinds(&forcing)[0]), (Cause::NotReadBack, RemedyKind::Ignore));
    assert_eq!(change("example_thing", "+ public = false").cause, Cause::Equivalent);
}

#[test]
fn indentation_that_moves_a_yaml_key_is_no_respelling() {
    let cause =
        |new| change("example_thing", &format!(r#"~ file = "a:\n  b: 1\n" -> "{new}""#)).cause;
    assert_eq!(cause(r"a:\n    b: 1\n"), Cause::Equivalent);
    assert_ne!(cause(r"a:\nb: 1\n"), Cause::Equivalent);
}

#[test]
fn a_reordered_list_in_a_document_warns_that_order_can_matter() {
    let line = r#"~ job = "{\"args\":[\"a\",\"b\"]}" -> "{\"args\":[\"b\",\"a\"]}""#;
    let found = change("example_thing", line);
    assert!(found.remedies[0].title.contains("order"), "{found:?}");
}
