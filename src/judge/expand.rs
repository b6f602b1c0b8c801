//! Opens a map or blocks that change whole, so that rules on their parts can be tried.

use foldhash::HashMap;

use crate::model::{Diff, Node, Step, Text, Value};

/// One level of the diff between two values, if they are maps or lists of blocks. The parts take
/// their lines and their note from `whole`.
pub fn parts(before: &Value, after: &Value, whole: &Node) -> Option<Diff> {
    let is_map = |value: &Value| matches!(value, Value::Object(_)) || value.is_unset();
    let is_blocks =
        |value: &Value| value.items().iter().all(|item| matches!(item, Value::Object(_)));
    if before == after || before.is_empty() && after.is_empty() {
        None
    } else if is_map(before) && is_map(after) {
        let is_simple = |value: &Value| !matches!(value, Value::List(_) | Value::Object(_));
        let is_flat =
            members(before).iter().chain(members(after)).all(|(_, value)| is_simple(value));
        Some(Diff::Fields(fields(
            before,
            after,
            if is_flat { Step::Key } else { Step::Name },
            whole,
        )))
    } else if is_blocks(before) && is_blocks(after) {
        let block = |(at, (old, new))| {
            part(Step::Index(at), Diff::Fields(fields(old, new, Step::Name, whole)), whole)
        };
        let (old, new) = (before.items(), after.items());
        let pairs: Vec<_> = if old.len() == new.len() {
            old.iter().zip(new).enumerate().collect()
        } else {
            let removed = old.iter().map(|old| (old, &Value::Absent)).enumerate();
            removed.chain(new.iter().map(|new| (&Value::Absent, new)).enumerate()).collect()
        };
        Some(Diff::Items(pairs.into_iter().map(block).collect()))
    } else {
        None
    }
}

fn members(value: &Value) -> &[(Text, Value)] {
    if let Value::Object(fields) = value { fields } else { &[] }
}

fn fields(before: &Value, after: &Value, step: fn(Text) -> Step, whole: &Node) -> Vec<Node> {
    let field = |key: &Text, old: &Value, new: &Value| {
        let diff = match (old, new) {
            (Value::Unchanged(_), _) => Diff::Same(old.clone()),
            (_, Value::Unchanged(_)) => Diff::Same(new.clone()),
            _ if old == new && old.is_whole() => Diff::Same(new.clone()),
            _ => Diff::Changed { before: old.clone(), after: new.clone() },
        };
        part(step(key.clone()), diff, whole)
    };
    if members(before).is_empty() {
        return members(after).iter().map(|(key, new)| field(key, &Value::Absent, new)).collect();
    }
    let mut new: HashMap<_, _> = members(after).iter().map(|(key, value)| (key, value)).collect();
    let old = members(before).iter();
    let mut nodes: Vec<_> =
        old.map(|(key, old)| field(key, old, new.remove(key).unwrap_or(&Value::Absent))).collect();
    let added = members(after).iter().filter(|(key, _)| new.contains_key(key));
    nodes.extend(added.map(|(key, value)| field(key, &Value::Absent, value)));
    nodes
}

fn part(step: Step, diff: Diff, whole: &Node) -> Node {
    Node { note: whole.note, ..Node::new(step, diff, whole.lines) }
}
