//! Ways in which an API returns another text than it was sent. None of them proves anything.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::equiv::{self, Check, Equivalence};
use crate::model::{Sides, Text, Value};

/// Checks that make a difference of spelling likely wherever it is found.
const RESPELLINGS: [&[Check]; 8] = [
    &[Check::Json, Check::Yaml, Check::Xml, Check::Trim],
    &[Check::IamPolicy, Check::DeepSet, Check::Empty, Check::Number],
    &[Check::Json, Check::Yaml, Check::Zero],
    &[Check::VersionPrefix],
    &[Check::Duration],
    &[Check::Quantity],
    &[Check::Cidr, Check::Timestamp, Check::Recurrence],
    &[Check::CommaList],
];

/// The same for names and other plain text. In YAML, indentation is structure.
const TEXT_RESPELLINGS: &[Check] =
    &[Check::Case, Check::Spaceless, Check::DnsName, Check::SelfLink, Check::Arn];

/// Whether a list in a document changes its order, and nothing else differs.
pub fn is_reordered_document(sides: &Sides) -> bool {
    let holds = |checks| Equivalence::of(checks).holds(sides);
    let is_json = |text: &str| equiv::document(text).is_some();
    let is_document =
        matches!(sides.before, Value::Document(_)) || sides.before.as_str().is_some_and(is_json);
    // A policy's lists have no order.
    is_document && holds(&[Check::Json, Check::DeepSet]) && !holds(&[Check::IamPolicy])
}

fn is_yaml_mapping(value: &Value) -> bool {
    let lines = value.as_str().filter(|text| text.trim().contains('\n'));
    matches!(lines.and_then(equiv::yaml_document), Some(Value::Object(_)))
}

/// Remembers which pairs of strings are probably one value.
#[derive(Default)]
pub struct Respelled(RefCell<HashMap<[Text; 2], bool>>);

impl Respelled {
    /// Whether the two sides are probably one value.
    pub fn holds(&self, sides: &Sides) -> bool {
        let Sides { before: Value::String(old), after: Value::String(new) } = sides else {
            return is_respelled(sides);
        };
        *self
            .0
            .borrow_mut()
            .entry([old.clone(), new.clone()])
            .or_insert_with(|| is_respelled(sides))
    }
}

fn is_respelled(sides: &Sides) -> bool {
    let holds = |checks| Equivalence::of(checks).holds(sides);
    let is_yaml = || is_yaml_mapping(&sides.before) && is_yaml_mapping(&sides.after);
    let is_checked = || RESPELLINGS.into_iter().any(holds) || holds(TEXT_RESPELLINGS) && !is_yaml();
    let Some((old, new)) = sides.before.as_str().zip(sides.after.as_str()) else {
        return is_checked();
    };
    let either_way = |test: fn(&str, &str) -> bool| test(old, new) || test(new, old);
    // Two unrelated words are spared every check.
    let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase());
    either_way(is_same_switch)
        || !(is_word(old) && is_word(new))
            && (is_checked()
                || either_way(is_name_of)
                || either_way(has_project_number_of)
                || is_completed(old, new)
                || is_same_keyword(old, new)
                || is_rounded(old, new))
}

/// Whether the live value is a mask or a hash, which is all that some APIs give back of a secret.
pub fn is_stand_in(live: &str, planned: &str) -> bool {
    let is_hash = |text: &str| {
        matches!(text.len(), 32 | 40 | 64 | 128) && text.bytes().all(|b| b.is_ascii_hexdigit())
    };
    let is_mask =
        |text: &str| text.contains(['*', '•']) && (text.contains("****") || text.contains("••••"));
    !planned.is_empty()
        && (is_mask(live) && !is_mask(planned) || is_hash(live) && planned.len() > 2 * live.len())
}

fn is_same_switch(one: &str, other: &str) -> bool {
    let other = || other.to_ascii_lowercase();
    one == "true" && matches!(&*other(), "1" | "on" | "yes" | "enabled")
        || one == "false" && matches!(&*other(), "0" | "off" | "no" | "disabled")
}

/// Whether `short` is the last steps of a link or an ARN, or a URL without its scheme.
fn is_name_of(short: &str, long: &str) -> bool {
    let is_link = long.matches('/').count() > 2 || long.starts_with("arn:") || long.contains("://");
    let head = long.strip_suffix(short).filter(|head| !head.is_empty());
    is_link && head.is_some_and(|head| head.ends_with(['/', ':']) || short.starts_with('/'))
}

/// `projects/1234/x` for `projects/shop/x`.
fn has_project_number_of(numbered: &str, named: &str) -> bool {
    let project = |text| str::split_once(text, "projects/").map(|(_, rest)| rest);
    let parts = |text| project(text).map(|rest: &str| rest.split_once('/').unwrap_or((rest, "")));
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    parts(numbered).zip(parts(named)).is_some_and(|((number, rest), (name, other_rest))| {
        is_number(number) && !is_number(name) && rest == other_rest
    })
}

/// Whether the live value is the planned one with a revision, a digest, a port or a slash after it.
fn is_completed(live: &str, planned: &str) -> bool {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let is_ending = |end: &str| {
        matches!(end, "/" | ":*" | ":latest" | ":$LATEST")
            || end.starts_with("@sha256:")
            || end.strip_prefix(':').or(end.strip_prefix("/versions/")).is_some_and(is_number)
    };
    live.strip_prefix(planned).is_some_and(is_ending) || planned.strip_prefix(live) == Some("/")
}

/// `READ_ONLY` for `ReadOnly`. Names that differ only in punctuation are different names.
fn is_same_keyword(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
    let is_keyword =
        |text: &str| text.bytes().all(|b| b.is_ascii_alphabetic() || b"_-".contains(&b));
    let has_capital = |text: &str| text.bytes().any(|byte| byte.is_ascii_uppercase());
    is_keyword(one) && (has_capital(one) || has_capital(other)) && letters(one) == letters(other)
}

/// `0.10000000149011612` for `0.1`, as an API that keeps 32 bits returns it.
fn is_rounded(one: &str, other: &str) -> bool {
    let number = |text: &str| text.parse::<f32>().ok().filter(|_| text.contains('.'));
    one.len().abs_diff(other.len()) > 4 && number(one).is_some() && number(one) == number(other)
}
