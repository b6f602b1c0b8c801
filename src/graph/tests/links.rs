use std::collections::BTreeSet;

use super::*;
use crate::limits;
use crate::model::{Confidence, EdgeSource, Origin};
use crate::present;

fn pairs(analysis: &Analysis) -> Vec<(&str, &str)> {
    analysis.edges.iter().map(|edge| (edge.from.as_str(), edge.to.as_str())).collect()
}

fn closure(
    edges: impl Iterator<Item = (String, String)>,
    among: &BTreeSet<String>,
) -> BTreeSet<(String, String)> {
    let mut all = BTreeSet::from_iter(edges);
    for middle in all.iter().map(|(from, _)| from.clone()).collect::<BTreeSet<_>>() {
        let onward = Vec::from_iter(
            all.iter().filter(|(from, _)| *from == middle).map(|(_, to)| to.clone()),
        );
        let inward = Vec::from_iter(
            all.iter().filter(|(_, to)| *to == middle).map(|(from, _)| from.clone()),
        );
        all.extend(
            inward.iter().flat_map(|from| onward.iter().map(|to| (from.clone(), to.clone()))),
        );
    }
    all.retain(|(from, to)| from != to && among.contains(from) && among.contains(to));
    all
}

#[test]
fn edges_agree_with_terraform_graph() {
    let dot = fixture("plans/terraform-1.15.5-aws-cascade/graph.dot");
    let drawn = dot.lines().filter_map(|line| {
        line.trim().strip_prefix('"')?.strip_suffix("\";")?.split_once("\" -> \"")
    });
    for (file, least) in [("plan.json", 0.98), ("plan.txt", 0.85)] {
        let analysis = cascade(file);
        let unkeyed = |address: &str| Address::parse(address).unwrap().unkeyed().into_owned();
        let planned = analysis.resources.iter().filter(|finding| finding.section == Section::Plan);
        let changed = planned.map(|finding| unkeyed(finding.label())).collect();
        let truth = closure(drawn.clone().map(|(from, to)| (from.into(), to.into())), &changed);
        let listed =
            analysis.edges.iter().filter(|e| file == "plan.txt" || e.source != EdgeSource::Value);
        let found = closure(listed.map(|edge| (unkeyed(&edge.from), unkeyed(&edge.to))), &changed);
        let shared = found.intersection(&truth).count() as f64;
        assert!(
            shared / truth.len().max(found.len()) as f64 >= least,
            "{file}: {shared} of {} and {}",
            truth.len(),
            found.len()
        );
    }
}

#[test]
fn the_cascade_leads_back_to_the_vpc_and_only_the_subnets_change_by_themselves() {
    for file in ["plan.json", "plan.txt"] {
        let analysis = cascade(file);
        let followers = analysis.resources.iter().filter(|finding| finding.caused_by == [VPC]);
        assert_eq!(followers.clone().count(), 19, "{file}");
        let own = followers
            .filter(|finding| finding.own_change)
            .map(|finding| finding.kind.as_deref().unwrap());
        assert_eq!(own.collect::<Vec<_>>(), ["aws_subnet"; 4], "{file}");
        let summaries = Vec::from_iter(
            analysis.cascades.iter().map(|cascade| present::cascade::summary(&analysis, cascade)),
        );
        assert_eq!(summaries, ["`cidr_block` replaces the VPC, and 19 more changes follow"]);
    }
}

#[test]
fn values_pick_the_instance_and_the_edge_confirms_the_cause() {
    let analysis = cascade("plan.json");
    let instance = "module.app.aws_instance.web";
    let needed = Vec::from_iter(pairs(&analysis).into_iter().filter(|&(from, _)| from == instance));
    assert_eq!(needed, [(instance, r#"module.network.aws_subnet.private["a"]"#)]);
    let forcing = &finding(&analysis, instance).changes[0];
    assert_eq!(forcing.confidence, Confidence::Known);
    assert!(
        present::evidence::of(forcing)[0]
            .contains(r#"aws_subnet.private["a"]`, which is replaced"#)
    );
}

#[test]
fn a_link_and_an_ip_address_tie_dependants_to_the_autopilot_cluster() {
    let analysis = linked(&fixture("founding/autopilot-node-config/input.txt"));
    for address in ["google_gke_hub_membership.fleet", "google_compute_firewall.to_control_plane"] {
        assert_eq!(
            finding(&analysis, address).caused_by,
            ["module.cluster.google_container_cluster.cluster"]
        );
    }
}

#[test]
fn a_late_read_passes_a_cause_on() {
    let changes = [
        update("x_bucket.b", json!({"size": 1}), json!({"size": 2})),
        change("data.x_document.d", &["read"], Value::Null, json!({"json": "?"})),
        update("x_policy.p", json!({"parent": "{}"}), json!({"parent": "?"})),
    ];
    let read = json!({"address": "data.x_document.d", "depends_on": ["x_bucket.b"]});
    let analysis =
        plan(changes, json!({"resources": [read, refers("x_policy.p", "data.x_document.d.json")]}));
    assert_eq!(finding(&analysis, "x_policy.p").caused_by, ["x_bucket.b"]);
    assert_eq!(
        present::cascade::summary(&analysis, &analysis.cascades[0]),
        "`size` changes in the bucket, and 2 more changes follow"
    );
}

#[test]
fn a_dependant_that_changes_for_its_own_reasons_does_not_follow() {
    let changes = [
        replace("x_a.a", &id(1), "old", "new"),
        update("x_b.ordered", json!({"parent": "p"}), json!({"parent": "?"})),
        update("x_b.resized", json!({"parent": "p", "size": 1}), json!({"parent": "p", "size": 2})),
    ];
    let ordered = json!({"address": "x_b.ordered", "depends_on": ["x_a.a"]});
    let analysis =
        plan(changes, json!({"resources": [ordered, refers("x_b.resized", "x_a.a.name")]}));
    assert_eq!(analysis.edges.len(), 2);
    assert!(
        analysis.cascades.is_empty() && analysis.resources.iter().all(|finding| finding.own_change)
    );
}

#[test]
fn a_plain_word_is_a_reference_only_in_an_attribute_named_after_the_type() {
    let holder = |address, name: &str| {
        update(address, json!({name: "worker", "n": 1}), json!({name: "worker", "n": 2}))
    };
    let changes = [
        replace("x_role.r", "worker", "a", "b"),
        holder("x_job.named", "name"),
        holder("x_job.user", "role"),
    ];
    assert_eq!(pairs(&plan(changes, json!({}))), [("x_job.user", "x_role.r")]);
}

#[test]
fn a_reference_that_is_switched_holds_on_one_side_each() {
    let switched = update("x_vm.v", json!({"net": id(1)}), json!({"net": id(2)}));
    let kept = |n| change(&plain(n), &["no-op"], json!({"id": id(n)}), json!({"id": id(n)}));
    let analysis = plan([switched, kept(1), kept(2)], json!({}));
    let sides = Vec::from_iter(
        analysis.edges.iter().map(|edge| (edge.to.as_str(), edge.before, edge.after)),
    );
    assert_eq!(sides, [("x_node.n1", true, false), ("x_node.n2", false, true)]);
}

#[test]
fn instances_of_a_module_do_not_depend_on_each_other() {
    let addresses =
        ["module.m[0].x_a.a", "module.m[0].x_b.b", "module.m[1].x_a.a", "module.m[1].x_b.b"];
    let module =
        json!({"module_calls": {"m": {"module": {"resources": [refers("x_b.b", "x_a.a.id")]}}}});
    let analysis = plan(addresses.map(|address| create(address, json!({}))), module);
    assert_eq!(pairs(&analysis), [(addresses[1], addresses[0]), (addresses[3], addresses[2])]);
}

#[test]
fn a_cycle_of_unknown_values_has_no_root() {
    assert_eq!(linked_by_ids(5_000, |n| Some((n + 1) % 5_000), plain).cascades, []);
}

#[test]
fn a_hub_and_a_chain_of_thousands_each_have_one_root() {
    let shapes: [fn(usize) -> Option<usize>; 2] = [|n| (n > 0).then_some(0), |n| n.checked_sub(1)];
    for parent in shapes {
        let analysis = linked_by_ids(5_000, parent, plain);
        assert_eq!(
            Vec::from_iter(analysis.cascades.iter().map(|cascade| cascade.followers)),
            [4_999]
        );
    }
}

#[test]
fn many_that_need_many_get_a_linear_number_of_edges_and_a_notice() {
    let sources = (0..1_000).map(|n| replace(&format!("x_a.a[{n}]"), &id(n), "a", "b"));
    let users = (0..1_000).map(|n| {
        update(&format!("x_b.b[\"{n}\"]"), json!({"parent": "p"}), json!({"parent": "?"}))
    });
    let analysis = plan(sources.chain(users), json!({"resources": [refers("x_b.b", "x_a.a")]}));
    assert!(analysis.edges.len() <= 1_000 * (limits::FAN + 1));
    assert!(analysis.notices.iter().any(|notice| notice.contains("more dependencies")));
    assert_eq!(finding(&analysis, "x_b.b[\"999\"]").caused_by.len(), limits::ROOT_CAUSES);
}

/// The text of a replacement that `attribute` forces by changing from `old` to `new`.
fn renamed(kind: &str, attribute: &str) -> String {
    let change = format!(r#"~ {attribute} = "old" -> "new" # forces replacement"#);
    format!("# {kind}.a must be replaced\n-/+ resource \"{kind}\" \"a\" {{\n  {change}\n}}\n\n")
}

#[test]
fn a_new_name_is_the_root_of_what_holds_it_in_an_attribute_named_after_the_type() {
    let resources = [
        ("x_resource_group_v2", "name"),
        ("x_security_group", "name"),
        ("x_disk", "resource_group_name"),
        ("x_queue", "description"),
    ];
    let analysis = linked(&resources.map(|(kind, attribute)| renamed(kind, attribute)).concat());
    assert_eq!(pairs(&analysis), [("x_disk.a", "x_resource_group_v2.a")]);
    let disk = finding(&analysis, "x_disk.a");
    assert!(disk.caused_by == ["x_resource_group_v2.a"] && !disk.own_change);
}

#[test]
fn of_namesakes_only_the_one_in_the_same_module_is_meant() {
    let changes = [
        create("module.a.x_namespace.n", json!({"metadata": [{"name": "shop"}]})),
        create("module.b.x_namespace.n", json!({"metadata": [{"name": "shop"}]})),
        update("module.b.x_pod.p", json!({"namespace": "old"}), json!({"namespace": "shop"})),
        update("x_pod.p", json!({"namespace": "old"}), json!({"namespace": "shop"})),
    ];
    assert_eq!(pairs(&plan(changes, json!({}))), [("module.b.x_pod.p", "module.b.x_namespace.n")]);
}

/// The text of a replacement that gives up `id`, and is forced by `change`.
fn replaced(address: &str, id: &str, change: &str) -> String {
    let (kind, name) = address.split_once('.').unwrap();
    let body =
        format!("  ~ id = \"{id}\" -> (known after apply)\n  ~ {change} # forces replacement");
    format!("# {address} must be replaced\n-/+ resource \"{kind}\" \"{name}\" {{\n{body}\n}}\n\n")
}

#[test]
fn an_id_inside_a_longer_string_leads_to_the_true_root() {
    for (id, name) in [
        ("vpc-0a1b2c3d4e", "/flow/vpc-0a1b2c3d4e/logs"),
        ("vpc-0a1b2c3d4e", "logs-vpc-0a1b2c3d4e-all"),
        ("fond-mole", "assets-fond-mole"),
    ] {
        let text = [
            replaced("x_root.r", id, r#"size = 1 -> 2"#),
            replaced("x_group.g", name, &format!(r#"name = "{name}" -> (known after apply)"#)),
            replaced(
                "x_stream.s",
                "s-12345678",
                &format!(r#"group = "{name}" -> (known after apply)"#),
            ),
        ];
        let analysis = linked(&text.concat());
        for follower in ["x_group.g", "x_stream.s"] {
            let follower = finding(&analysis, follower);
            assert!(follower.caused_by == ["x_root.r"] && !follower.own_change, "{name}");
        }
    }
}

#[test]
fn neither_part_of_a_word_nor_a_shared_account_is_a_reference() {
    let owner = r#"owner = "123456789012" -> (known after apply)
  ~ arn = "arn:x:123456789012:net/net-0a1b2c3d" -> (known after apply)
  ~ size = 1 -> 2"#;
    let text = [
        replaced("x_net.n", "net-0a1b2c3d", owner),
        replaced("x_a.a", "a-12345678", r#"name = "subnet-0a1b2c3d" -> (known after apply)"#),
        replaced(
            "x_b.b",
            "b-12345678",
            r#"role = "arn:x:123456789012:role/r" -> (known after apply)"#,
        ),
    ];
    assert_eq!(pairs(&linked(&text.concat())), []);
}

#[test]
fn what_is_forced_only_by_an_unknown_value_is_no_root() {
    let text = [
        replaced("x_a.a", "a-12345678", r#"source = "hidden" -> (known after apply)"#),
        replaced("x_b.b", "b-12345678", r#"a_id = "a-12345678" -> (known after apply)"#),
    ];
    let analysis = linked(&text.concat());
    let follower = finding(&analysis, "x_b.b");
    assert!(analysis.cascades.is_empty() && follower.caused_by.is_empty());
    assert_eq!((follower.own_change, follower.origin), (false, Origin::Upstream));
    assert!(scene(&analysis).svg(Pane::After).contains(">cause not shown<"));
}
