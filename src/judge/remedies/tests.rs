use serde_json::json;

use crate::model::{Audience, Caveat, Finding, Remedy, RemedyKind, Versions};
use crate::present;
use crate::rules::RuleSet;

const POLICY: &str = r#"
~ resource "google_container_node_pool" "pool" {
    ~ autoscaling {
        - location_policy = "ANY" -> null
      }
  }"#;

const LABELS: &str = r#"
~ resource "google_container_cluster" "primary" {
    ~ resource_labels = {
        - "asmv"    = "1-10-4-asm-6" -> null
        - "mesh_id" = "proj-1" -> null
      }
  }"#;

fn finding(input: &str, using: &[(&str, &str)]) -> Finding {
    let mut versions = Versions::default();
    using.iter().for_each(|(name, version)| versions.set(name, version));
    let mut report = crate::analyze(input, &RuleSet::builtin(), &versions).unwrap();
    report.plans.remove(0).resources[0].clone()
}

fn remedy(finding: &Finding, kind: RemedyKind) -> Option<&Remedy> {
    finding.changes[0].remedies.iter().find(|remedy| remedy.kind == kind)
}

fn snippet(finding: &Finding, kind: RemedyKind) -> String {
    present::remedy::snippet(remedy(finding, kind).unwrap()).unwrap()
}

fn detail(finding: &Finding, kind: RemedyKind) -> String {
    present::remedy::detail(remedy(finding, kind).unwrap()).unwrap()
}

/// The location policy of a pool inside the module at `source`.
fn in_module(source: &str) -> Finding {
    let pool = |policy| json!({ "autoscaling": [{ "location_policy": policy }] });
    let plan = json!({
        "format_version": "1.2",
        "resource_changes": [{
            "address": "module.gke.google_container_node_pool.pool",
            "type": "google_container_node_pool",
            "change": { "actions": ["update"], "before": pool(Some("ANY")), "after": pool(None) },
        }],
        "configuration": { "root_module": { "module_calls": { "gke": { "source": source, "module": {} } } } },
    });
    finding(&plan.to_string(), &[])
}

#[test]
fn an_upgrade_has_an_upper_bound_only_above_the_version_in_use() {
    let found = finding(POLICY, &[("google", "3.90.0")]);
    assert!(snippet(&found, RemedyKind::Upgrade).contains(r#"version = ">= 4.48.0, < 5.0.0""#));
    assert!(detail(&found, RemedyKind::Upgrade).contains("another major version"));
    let found = finding(POLICY, &[]);
    assert!(snippet(&found, RemedyKind::Upgrade).contains(r#"version = ">= 4.48.0""#));
    assert!(detail(&found, RemedyKind::Upgrade).contains("only helps if it is older than 4.48.0"));
}

#[test]
fn an_upgrade_that_the_user_has_is_not_advised() {
    assert!(remedy(&finding(POLICY, &[("google", "4.48.0")]), RemedyKind::Upgrade).is_none());
}

#[test]
fn an_upgrade_fits_the_provider_and_the_terraform_in_use() {
    let found = finding(POLICY, &[("google-beta", "4.42.0")]);
    assert!(snippet(&found, RemedyKind::Upgrade).contains(r#""hashicorp/google-beta""#));
    let found = finding(POLICY, &[("terraform", "0.12.6")]);
    assert!(snippet(&found, RemedyKind::Upgrade).contains(r#"provider "google" {"#));
}

#[test]
fn absent_keys_are_ignored_by_their_map_where_nothing_else_works() {
    let merged = |version| {
        present::snippet::of(&finding(LABELS, &[("terraform", version)]).lifecycle.unwrap())
            .unwrap()
    };
    assert_eq!(merged("0.13.7"), "lifecycle {\n  ignore_changes = [\n    resource_labels,\n  ]\n}");
    assert!(merged("0.14.0").contains("[\"asmv\"],\n    resource_labels[\"mesh_id\"],"));
    assert!(merged("0.11.14").contains(r#""resource_labels.asmv","#));
    assert_eq!(detail(&finding(LABELS, &[]), RemedyKind::Ignore).matches("0.13").count(), 1);
}

#[test]
fn values_that_would_fight_the_service_are_never_advised() {
    let istio = r#"addons_config.0.istio_config.0.auth: "" => "AUTH_NONE""#;
    for (input, value) in [(LABELS, "1-10-4-asm-6"), (istio, "AUTH_NONE")] {
        let found = finding(input, &[]);
        let remedies = found.changes.iter().flat_map(|change| &change.remedies);
        let snippets: String = remedies.filter_map(present::remedy::snippet).collect();
        assert!(snippets.contains("ignore_changes") && !snippets.contains(value), "{snippets}");
    }
}

#[test]
fn users_of_a_published_module_get_its_input_first() {
    let audiences = |found: &Finding| -> Vec<_> {
        found.changes[0].remedies.iter().map(|remedy| remedy.audience).collect()
    };
    let [module, anyone, own] = [Audience::Module, Audience::Anyone, Audience::Resource];
    let found = in_module("terraform-google-modules/kubernetes-engine/google");
    assert_eq!((audiences(&found), found.lifecycle), (vec![module, anyone, own, own], None));
    assert_eq!(audiences(&in_module("example/pools/google")), [anyone, own, own, module]);
    assert_eq!(audiences(&in_module("./gke")), [own, module, anyone, own]);
}

#[test]
fn a_module_is_known_by_its_registry_name_or_its_repository() {
    assert_eq!(["Azure/aks", "Azure/terraform-azurerm-aks"].map(super::short_name), ["aks"; 2]);
}

#[test]
fn a_module_is_named_without_its_credentials() {
    let found = in_module("git::https://me:token@example.com/gke.git?sshkey=key");
    assert!(detail(&found, RemedyKind::Pin).contains("inside example.com/gke.git, so"));
}

#[test]
fn a_block_outside_the_resource_is_for_anyone() {
    let input = r#"
~ resource "kubernetes_config_map" "options" {
    ~ data = {
        - "ASM_OPTS" = "CNI=on" -> null
      }
  }"#;
    let found = finding(input, &[]);
    let is_fleet = |remedy: &&Remedy| remedy.title.contains("fleet");
    assert_eq!(found.changes[0].remedies.iter().find(is_fleet).unwrap().audience, Audience::Anyone);
}

#[test]
fn a_redacted_value_is_not_pinned() {
    let found = finding(&LABELS.replace("1-10-4-asm-6", "***").replace("asmv", "owner"), &[]);
    let owner = found.changes.iter().find(|change| change.path.leaf() == "owner").unwrap();
    let pin = owner.remedies.iter().find(|remedy| remedy.kind == RemedyKind::Pin).unwrap();
    assert_eq!((&pin.edit, &pin.caveats[..]), (&None, &[Caveat::ValueNotShown][..]));
}

#[test]
fn advice_on_what_does_not_force_a_replacement_waits_for_the_next_plan() {
    let forced = "~ name = \"a\" -> \"b\" # forces replacement\n    ~ autoscaling";
    let found = finding(
        &POLICY.replace("~ resource", "-/+ resource").replace("~ autoscaling", forced),
        &[],
    );
    let policy = found.changes.iter().find(|change| !change.forces_replacement).unwrap();
    assert!(policy.remedies[0].caveats.contains(&Caveat::ComesWithReplacement));
    assert_eq!(found.lifecycle, None);
}

#[test]
fn a_set_is_ignored_whole_and_says_so() {
    let stage = |block: &str| {
        let head = r#"~ resource "aws_apigatewayv2_stage" "main""#;
        finding(&format!("{head} {{\n  ~ {block} {{\n    + logging_level = \"OFF\"\n  }}\n}}"), &[])
    };
    let set = stage("route_settings");
    assert!(snippet(&set, RemedyKind::Ignore).contains("    route_settings,\n"));
    assert!(detail(&set, RemedyKind::Ignore).contains("every change inside `route_settings`"));

    let list = stage("default_route_settings");
    assert!(snippet(&list, RemedyKind::Ignore).contains("default_route_settings[0].logging_level"));
    assert!(!detail(&list, RemedyKind::Ignore).contains("every change"));
}

fn update(kind: &str, lines: &str) -> Finding {
    finding(&format!("~ resource \"{kind}\" \"this\" {{\n{lines}\n}}"), &[])
}

#[test]
fn the_schema_cuts_an_ignored_path_at_a_set() {
    let found = update("aws_instance", "~ ebs_block_device {\n- snapshot_id = \"snap\" -> null\n}");
    assert!(snippet(&found, RemedyKind::Ignore).contains("    ebs_block_device,\n"));
}

#[test]
fn a_key_of_a_map_is_ignored_in_brackets_however_the_plan_prints_it() {
    let found = update("aws_glue_job", "~ default_arguments = {\n- owner = \"ops\" -> null\n}");
    assert!(snippet(&found, RemedyKind::Ignore).contains(r#"default_arguments["owner"]"#));
}

#[test]
fn one_snippet_ignores_all_the_keys_that_it_is_offered_for() {
    let keys = ["a", "b", "c"].map(|key| format!("- \"{key}\" = \"1\" -> null\n")).concat();
    let found = update("example_thing", &format!("~ settings = {{\n{keys}}}"));
    assert_eq!(snippet(&found, RemedyKind::Ignore).matches("settings[").count(), 3);
    assert!(detail(&found, RemedyKind::Pin).contains("one of these 3 changes"));
}

#[test]
fn a_pin_holds_only_what_can_be_set_in_the_form_that_the_provider_takes() {
    let disk =
        "- ebs_block_device {\n- device_name = \"xvdb\" -> null\n- volume_id = \"v\" -> null\n}";
    let pin = |kind, lines| snippet(&update(kind, lines), RemedyKind::Pin);
    assert_eq!(
        pin("aws_spot_instance_request", disk),
        "ebs_block_device {\n  device_name = \"xvdb\"\n}"
    );

    let listed = "- postrender = {\n- binary_path = \"a\" -> null\n} -> null";
    assert!(pin("helm_release", listed).starts_with("postrender = {"));
}

#[test]
fn an_update_that_shows_no_change_says_how_to_see_more() {
    let found = update("aws_notifications_event_rule", "# (6 unchanged attributes hidden)");
    assert!(found.explanation.as_ref().unwrap().contains("null"));
    assert!(present::remedy::snippet(&found.remedies[0]).unwrap().contains("show -json"));
}

#[test]
fn a_change_that_forces_a_replacement_is_never_one_to_just_apply() {
    let flag = |mark| update("aws_instance", &format!("+ force_destroy = false{mark}"));
    assert!(flag("").changes[0].remedies[0].title.starts_with("Apply"));
    let forced = flag(" # forces replacement");
    assert_eq!(forced.changes[0].remedies[0].kind, RemedyKind::Ignore);
}

#[test]
fn a_path_of_terraform_0_11_lacks_no_parents() {
    let found = finding(r#"settings.0.mode: "A" => """#, &[]);
    assert!(!remedy(&found, RemedyKind::Ignore).unwrap().caveats.contains(&Caveat::ParentsUnknown));
}

#[test]
fn advice_to_apply_is_left_out_where_applying_would_destroy() {
    let titles = |end: &str| {
        let plan = format!(
            "~ resource \"google_container_cluster\" \"a\" {{\n+ remove_default_node_pool = true{end}\n}}"
        );
        let finding = finding(&plan, &[]);
        Vec::from_iter(finding.changes[0].remedies.iter().map(|remedy| remedy.title.clone()))
    };
    let applies = |end| titles(end).iter().any(|title| title.ends_with("then apply once"));
    assert_eq!(["", " # forces replacement"].map(applies), [true, false]);
}

#[test]
fn advice_to_undo_an_outside_change_says_if_that_replaces_the_resource() {
    let entry = |actions: &[&str], [before, after]: [&str; 2], forcing| {
        let change = json!({"actions": actions, "before": {"zone": before}, "after": {"zone": after}, "replace_paths": forcing});
        json!([{"address": "x_db.a", "type": "x_db", "change": change}])
    };
    let warns = |actions, forcing| {
        let plan = json!({
            "format_version": "1.2",
            "resource_drift": entry(&["update"], ["a", "b"], json!([])),
            "resource_changes": entry(actions, ["b", "a"], forcing),
        });
        let report = crate::analyze(&plan.to_string(), &RuleSet::builtin(), &Versions::default());
        detail(&report.unwrap().plans[0].resources[1], RemedyKind::Config)
            .starts_with("Applying destroys")
    };
    assert!(warns(&["delete", "create"], json!([["zone"]])));
    assert!(warns(&["delete", "create"], json!([])), "replaced for another reason");
    assert!(!warns(&["update"], json!([])));
}
