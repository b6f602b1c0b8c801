//! The words on each row of the list.

use super::list::{Listing, Slot};
use super::marks::Placed;
use super::origins;
use super::protocol::{Badge, Place, Row, RowId};
use crate::limits::QUOTE_CHARS;
use crate::model::{Address, Analysis, Change, Finding, Section, count, grouped, shorten};
use crate::present::variation::Odd;
use crate::present::{self, grouping, wording};
use crate::report::plan_name;

/// A row as the page draws it.
pub fn marked(
    plans: &[Analysis],
    listing: &Listing,
    placed: &Placed,
    position: usize,
    slot: &Slot,
) -> Row {
    let row = Row { position, ..row(plans, listing, slot) };
    let Some(id) = slot.id() else { return row };
    let places = || listing.findings(&id).iter().map(|&index| Place { plan: id.plan(), index });
    let badges = [
        places().any(|place| placed.new.contains(&place)).then_some("new"),
        places().any(|place| placed.notes.contains_key(&place)).then_some("note"),
    ];
    let badges = badges.into_iter().flatten().map(Badge::from).chain(row.badges).collect();
    Row { reviewed: listing.is_ticked(id, &placed.ticks), badges, ..row }
}

fn row(plans: &[Analysis], listing: &Listing, slot: &Slot) -> Row {
    match *slot {
        Slot::Heading(plan, section, findings) => heading(plans, plan, section, findings),
        Slot::Row { id, depth, unfolded } => {
            let plan = &plans[id.plan()];
            let row = match (id, listing.findings(&id)) {
                (RowId::Finding(place), _) => {
                    let row = resource(plan, &plan.resources[place.index]);
                    Row {
                        subtitle: listing
                            .variation(place.plan)
                            .odd(place.index)
                            .map_or(row.subtitle, Odd::to_string),
                        ..row
                    }
                }
                (RowId::Alike(place), members @ [first, ..]) => {
                    let finding = &plan.resources[*first];
                    let subtitle = match listing.variation(place.plan).attributes(place.index) {
                        Some(attributes) => format!("They differ in {attributes}"),
                        None => alike_subtitle(finding),
                    };
                    Row { title: alike_title(finding, members.len()), subtitle, ..judged(finding) }
                }
                _ => outputs(plan),
            };
            Row { id: Some(id), depth, unfolded, ..row }
        }
    }
}

/// What to call the resources that have the same change as `finding`.
pub fn alike_title(finding: &Finding, members: usize) -> String {
    let own = finding.own_changes().first();
    match (own, finding.address.as_deref().and_then(Address::parse)) {
        (Some(change), _) => format!("{} on {}", change.path, count(members, "resource")),
        (None, Some(address)) => format!("{} × {}", grouped(members), address.unkeyed()),
        (None, None) => count(members, "resource"),
    }
}

/// Groups on one attribute differ only in its values, so those are shown where they are short.
fn alike_subtitle(finding: &Finding) -> String {
    let mut own = finding.own_changes().iter();
    let only = own.next().filter(|change| change.rule().is_none() && own.next().is_none());
    let values = only.map(|Change { sides, .. }| format!("{} → {}", sides.before, sides.after));
    values
        .filter(|values| values.len() < QUOTE_CHARS)
        .unwrap_or_else(|| present::summary::of(finding).into())
}

fn heading(plans: &[Analysis], plan: usize, section: Section, findings: usize) -> Row {
    let name = plan_name(plans[plan].unit.as_deref(), plan);
    let title = match section {
        Section::Plan => name,
        Section::Drift if plans.len() > 1 => format!("{name}: drift"),
        Section::Drift => "Changed outside Terraform".into(),
    };
    Row { title, subtitle: count(findings, "resource"), ..Row::default() }
}

fn judged(finding: &Finding) -> Row {
    Row {
        verdict: Some(finding.verdict),
        action: wording::action(finding).into(),
        drift: finding.section == Section::Drift,
        badges: origins::of_finding(finding).into_iter().collect(),
        ..Row::default()
    }
}

fn resource(plan: &Analysis, finding: &Finding) -> Row {
    let address = finding.address.as_deref().and_then(Address::parse);
    let cascade =
        plan.cascades.iter().find(|c| grouping::planned_address(finding) == Some(&c.root));
    let story = cascade.map_or_else(
        || present::summary::of(finding).into(),
        |cascade| present::cascade::summary(plan, cascade),
    );
    let module = address.map(|address| address.modules().collect::<Vec<_>>().join(" › "));
    let role = match cascade {
        Some(_) => Some("root cause"),
        None => (finding.own_change && !finding.caused_by.is_empty()).then_some("own change"),
    };
    let (kind, title) = match address {
        Some(Address { is_data, kind, name, key, .. }) => {
            (format!("{}{kind}", if is_data { "data." } else { "" }), format!(".{name}{key}"))
        }
        None => (String::new(), finding.label().into()),
    };
    let parts = [module.as_deref(), Some(&story)];
    let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    let row = judged(finding);
    Row {
        address: Some(finding.address.as_deref().unwrap_or_default().into()),
        kind,
        title,
        badges: role.map(Badge::from).into_iter().chain(row.badges).collect(),
        subtitle: shorten(&parts.join(" · "), QUOTE_CHARS).into(),
        ..row
    }
}

fn outputs(plan: &Analysis) -> Row {
    let names: Vec<_> = plan.outputs.iter().take(10).map(|output| output.name.as_str()).collect();
    Row { title: count(plan.outputs.len(), "output"), subtitle: names.join(", "), ..Row::default() }
}
