//! The list, its filter and its selection.

use super::page::*;
use crate::model::{Action, Verdict};
use crate::session::examples::Example;
use crate::session::protocol::*;

#[test]
fn every_example_opens_on_a_finding_with_its_worst_verdict() {
    for (example, name, _) in Example::ALL {
        let page = Page::with(example.text());
        assert!(page.summary.verdict.is_some(), "{name}");
        assert_eq!(page.detail().verdict, page.summary.verdict, "{name}");
    }
}

#[test]
fn text_with_no_plan_leaves_the_open_plan_and_its_ticks() {
    let mut page = Page::with(&updates(["~ size = 1 -> 2"]));
    page.tick();
    page.read(Purpose::Plan, "hello");
    assert!(matches!(page.others[..], [Update::Problem(_)]));
    page.ask(Request::Window(0));
    assert_eq!((page.titles(), page.list.tally.left), (vec!["a_b.r0".into()], 0));
}

#[test]
fn a_different_value_is_never_folded_into_a_group() {
    let lines = (0..9).map(|n| format!("~ size = 1 -> {}", if n == 4 { 99 } else { 2 }));
    let mut page = Page::with(&updates(lines));
    assert_eq!(page.titles(), ["size on 8 resources", "a_b.r4"]);
    page.tick();
    assert_eq!(page.tally(), "1 of 9 left to review");
}

#[test]
fn hidden_values_are_not_the_same_change() {
    assert_eq!(Page::with(&updates(["~ password = (sensitive value)"; 6])).list.total, 6);
}

#[test]
fn ticking_a_filtered_group_ticks_only_what_is_listed() {
    let mut page = Page::with(&updates(["~ size = 1 -> 2"; 20]));
    page.search("a_b.r1");
    assert_eq!((page.titles(), page.list.hidden), (vec!["size on 11 resources".into()], (9, 0)));
    page.tick();
    assert_eq!(page.list.tally.ticked, 11);
}

#[test]
fn selecting_a_folded_resource_unfolds_its_group() {
    let mut page = Page::with(&updates(["~ size = 1 -> 2"; 200]));
    page.ask(Request::Select(RowId::Finding(Place { plan: 0, index: 150 })));
    assert!(page.titles().contains(&"a_b.r150".into()));
    assert_eq!((page.list.total, page.list.rows.len()), (201, WINDOW_ROWS));
}

#[test]
fn folding_a_cascade_keeps_the_dependants_with_changes_of_their_own() {
    let mut page = Page::with(CASCADE);
    assert_eq!(
        page.list.rows.iter().filter(|row| row.depth == 0 && row.verdict.is_some()).count(),
        1
    );
    page.ask(Request::Unfold(Target::Selection, false));
    let under: Vec<_> = page.list.rows.iter().filter(|row| row.depth == 1).collect();
    assert!(under.iter().any(|row| row.kind == "aws_subnet"));
    assert!(under.iter().all(|row| row.badges.contains(&"own change".into())));
}

#[test]
fn the_summary_leads_to_the_root_cause() {
    let mut page = Page::with(CASCADE);
    let root = page.summary.root.clone().unwrap();
    assert!(root.label.contains("19 more changes"), "{}", root.label);
    page.ask(Request::Step(1));
    page.ask(Request::Select(RowId::Finding(root.place)));
    assert_eq!(page.detail().title, "module.network.aws_vpc.this");
}

#[test]
fn chips_of_one_kind_widen_and_chips_of_two_kinds_narrow() {
    let mut page = Page::with(CASCADE);
    let mut total = |facets: &[Facet]| {
        page.ask(Request::Filter(Filter { facets: facets.into(), ..Filter::default() }));
        20 - page.list.hidden.0
    };
    let [replace, update] = [Action::Replace, Action::Update].map(Facet::Action);
    assert_eq!(total(&[replace, update]), total(&[replace]) + total(&[update]));
    assert_eq!(total(&[replace, Facet::Verdict(Verdict::Noise)]), 0);
    assert_eq!(page.detail, None);
}

#[test]
fn steps_pass_over_headings_and_stop_at_the_ends() {
    let mut page = Page::with(TERRAGRUNT);
    page.ask(Request::Step(i32::MIN));
    let rows: Vec<_> = page.list.rows.iter().filter_map(|row| row.id).collect();
    assert!(rows.len() < page.list.total);
    for id in rows.iter().chain(rows.last()) {
        assert_eq!((page.selected(), page.list.plan), (*id, id.plan()));
        page.ask(Request::Step(1));
    }
}

#[test]
fn a_row_of_an_earlier_plan_is_ignored() {
    let mut page = Page::with(&updates(["~ size = 1 -> 2"]));
    page.ask(Request::Select(RowId::Finding(Place { plan: 3, index: 9 })));
    assert_eq!(page.detail().title, "a_b.r0");
}

#[test]
fn no_answer_and_no_search_reveals_a_secret() {
    let mut page = Page::with(SENSITIVE);
    for id in page.list.rows.iter().filter_map(|row| row.id).collect::<Vec<_>>() {
        let updates = page.session.handle(Request::Select(id));
        assert!(!format!("{updates:?}").contains("SECRET-CANARY"));
    }
    page.search("secret-canary");
    assert_eq!(page.list.total, 0);
}

#[test]
fn every_chip_counts_the_findings_that_it_lists() {
    for plan in [CASCADE, TERRAGRUNT, SENSITIVE] {
        let mut page = Page::with(plan);
        page.search("nothing has this");
        let all = page.list.hidden.0;
        page.search("");
        for chip in page.list.chips.clone() {
            page.ask(Request::Filter(Filter { facets: vec![chip.facet], ..Filter::default() }));
            assert_eq!(all - page.list.hidden.0, chip.count, "{}", chip.label);
        }
    }
}

#[test]
fn an_instance_that_stands_out_is_not_covered_by_its_groups_tick() {
    let create = |n| {
        let size = if n == 3 { "p5.48xlarge" } else { "t3.micro" };
        format!(
            "  # a_b.c[{n}] will be created\n  + resource \"a_b\" \"c\" {{\n      \
             + name = \"n{n}\"\n      + size = \"{size}\"\n    }}\n\n"
        )
    };
    let mut page = Page::with(&String::from_iter((0..5).map(create)));
    assert_eq!(page.rows(|row| row.subtitle.contains("p5.48xlarge")), ["a_b.c[3]"]);
    page.ask(Request::Select(RowId::Alike(Place { plan: 0, index: 0 })));
    assert_eq!(page.detail().differing, [("name".into(), r#""n0", "n1", "n2", "n4""#.into())]);
    page.tick();
    assert_eq!(page.tally(), "1 of 5 left to review");
}

#[test]
fn search_finds_actions_and_outputs() {
    let gone = "  # a_b.old will be destroyed\n  - resource \"a_b\" \"old\" {\n    }\n\n";
    let outputs = "Changes to Outputs:\n  ~ endpoint = \"x\" -> \"y\"\n";
    let mut page = Page::with(&[&updates(["~ size = 1 -> 2"]), gone, outputs].concat());
    for (words, found) in [("delete", "a_b.old"), ("Destroy", "a_b.old"), ("endpoint", "1 output")]
    {
        page.search(words);
        assert_eq!(page.titles(), [found], "{words}");
    }
}

#[test]
fn choosing_a_unit_that_a_chip_hides_still_shows_a_finding() {
    let mut page = Page::with(TERRAGRUNT);
    for (plan, chip) in (0..3)
        .flat_map(|plan| page.list.chips.clone().into_iter().map(move |c| (plan, c)))
        .collect::<Vec<_>>()
    {
        page.ask(Request::Filter(Filter { facets: vec![chip.facet], ..Filter::default() }));
        page.ask(Request::Plan(plan));
        assert_eq!(page.detail().id.plan(), plan);
    }
}

#[test]
fn several_files_open_as_units_and_one_with_no_plan_is_not_clean() {
    let plan = updates(["~ size = 1 -> 2"]);
    let mut page = Page::default();
    let files = [
        ("mon/a/plan.txt", plan.as_bytes()),
        ("mon/b/plan.txt", plan.as_bytes()),
        ("mon/c/plan.txt", b"hello"),
    ];
    page.read_files(Purpose::Plan, &files);
    let tabs =
        Vec::from_iter(page.summary.plans.iter().map(|tab| format!("{} {}", tab.name, tab.about)));
    assert_eq!(tabs, ["c failed", "a 1 change", "b 1 change"]);
    page.tick_all();
    assert_eq!(page.tally(), "All 2 reviewed, but the plan is incomplete");
}

#[test]
fn a_baseline_marks_only_what_it_lacks() {
    let mut page = Page::with(&updates(["~ size = 1 -> 2", "~ size = 1 -> 3"]));
    page.read(Purpose::Baseline, &updates(["~ size = 1 -> 2", "~ size = 1 -> 4"]));
    assert_eq!(page.badged("new"), ["a_b.r1"]);
    assert_eq!(Page::with(&page.export(Export::Review).unwrap()).badged("new"), ["a_b.r1"]);
    page.ask(Request::RemoveBaseline);
    assert_eq!((page.badged("new").len(), page.settings.baseline), (0, None));
}

#[test]
fn a_revert_has_a_chip_a_badge_and_three_values() {
    let resource = |before, after| {
        serde_json::json!([{"address": "a_b.c", "mode": "managed", "type": "a_b", "name": "c",
            "change": {"actions": ["update"], "before": {"size": before}, "after": {"size": after}}}])
    };
    let plan = serde_json::json!({"format_version": "1.2", "terraform_version": "1.9.0",
        "planned_values": {}, "resource_drift": resource(1, 5), "resource_changes": resource(5, 1)});
    let page = Page::with(&plan.to_string());
    let label = "undoes an outside change";
    assert_eq!(page.badged(label), ["a_b.c"]);
    assert!(page.list.chips.iter().any(|chip| (chip.label.as_str(), chip.count) == (label, 1)));
    let states = page.detail().changes.items[0].states.iter().map(|(_, value)| value);
    assert_eq!(Vec::from_iter(states), ["1", "5", "1"]);
}

#[test]
fn a_saved_plan_opens_and_takes_the_ticks_of_its_json() {
    let json = include_str!("../../../tests/fixtures/saved/terraform-1.15.5-queues/plan.json");
    let saved = include_bytes!("../../../tests/fixtures/saved/terraform-1.15.5-queues/tfplan");
    let mut page = Page::with(json);
    page.tick_all();
    let ticked = page.rows(|row| row.reviewed);
    page.read_files(Purpose::Plan, &[("tfplan", saved)]);
    assert!(page.summary.facts.contains("saved plan"), "{}", page.summary.facts);
    assert_eq!((page.rows(|row| row.reviewed), page.detail().source.total), (ticked, 0));
    page.ask(Request::Input);
    assert!(page.said().unwrap().contains("not text"));
}

#[test]
fn the_first_examples_root_cause_is_explained() {
    let page = Page::with(Example::Cascade.text());
    let advice = page.detail().changes.items[0].advice.as_ref().unwrap();
    assert!(advice.explanation.contains("cidr_block") && !advice.remedies.is_empty(), "{advice:?}");
}
