//! Which resource a string names.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use crate::limits;
use crate::model::Network;
use crate::model::{Action, Address, Diff, Node, Plan, Resource, Section, Value, contains};

/// The attributes by which providers name an object.
pub const NAMES: [&str; 3] = ["id", "arn", "self_link"];

/// An id that a person could have chosen counts inside other text from this length on.
const PLAIN_ID_BYTES: usize = 4;
/// A value is looked for inside other text if it has at most this many words, and this many bytes.
const EMBEDDED_WORDS: usize = 16;
const EMBEDDED_BYTES: usize = 200;
/// No ARN is longer.
const ARN_BYTES: usize = 2_048;

/// The ids, ARNs and links of a plan's objects.
pub struct Identities<'p> {
    plan: &'p Plan,
    network: &'p Network,
    owners: HashMap<&'p str, Owners>,
    /// The values that objects lose by being made anew, such as an id or an IP address.
    given_up: OnceCell<HashMap<&'p str, Owners>>,
}

/// Objects can share an id: a bucket's settings often have the bucket's.
struct Owners {
    first: usize,
    others: Vec<usize>,
}

impl<'p> Identities<'p> {
    pub fn new(plan: &'p Plan, network: &'p Network) -> Self {
        let owners = HashMap::with_capacity(2 * network.vertices.len());
        let mut this = Self { plan, network, owners, given_up: OnceCell::new() };
        for (resource, vertex) in addressed(plan, network) {
            let named = |node: &&Node| node.step.name().is_some_and(|name| NAMES.contains(&name));
            for id in resource.body.iter().filter(named).filter_map(identity) {
                claim(&mut this.owners, id, vertex);
            }
        }
        for existing in &plan.existing {
            if let (Some(id), Some(vertex)) = (&existing.id, network.find(&existing.address)) {
                claim(&mut this.owners, id, vertex);
            }
        }
        this
    }

    /// The object that `text` names when the attribute `name` holds it.
    pub fn named(&self, text: &str, name: &str) -> Option<usize> {
        let has_others =
            matches!(text.as_bytes(), [b'h', b't', ..] | [b'/', b'/', ..] | [.., b'*']);
        let by_other = || other_spellings(text).find_map(|id| self.owner(id, name));
        self.owner(text, name).or_else(|| has_others.then(by_other)?)
    }

    /// The object whose id is a path that `id` goes on from, as a node pool's does from its cluster's.
    pub fn parent(&self, id: &str) -> Option<usize> {
        memchr::memchr(b'/', id.as_bytes())?;
        let paths = id.rmatch_indices('/').skip(1).take(3).map(|(end, _)| &id[..end]);
        paths.filter(|path| path.matches('/').count() >= 3).find_map(|path| self.owner(path, ""))
    }

    /// The objects other than `holder` that give up `text`, or a run of whole words in it, as the
    /// VPC does in `logs/vpc-0a1b2c3d/flow`. An id that is a plain word counts only if no other does.
    pub fn given_up_in(&self, text: &str, holder: usize) -> Vec<usize> {
        let given_up = self.given_up.get_or_init(|| given_up(self.plan, self.network));
        let owner = |part: &str| {
            let Owners { first, others } = given_up.get(part)?;
            let mut others = [first].into_iter().chain(others).filter(|&&owner| owner != holder);
            others.next().copied().filter(|_| others.next().is_none())
        };
        if let Some(whole) = owner(text) {
            return vec![whole];
        }
        let words = if given_up.is_empty() { Vec::new() } else { words(text) };
        let (mut found, mut next) = (Vec::new(), 0);
        while let Some(first) = words.get(next) {
            let runs =
                words[next..].iter().take(EMBEDDED_WORDS).map(|last| &text[first.start..last.end]);
            let mut runs = runs.enumerate().rev().filter(|(_, run)| run.len() <= EMBEDDED_BYTES);
            let longest =
                runs.find_map(|(more, run)| owner(run).map(|owner| (more, is_opaque(run), owner)));
            found.extend(longest.map(|(_, is_opaque, owner)| (is_opaque, owner)));
            next += 1 + longest.map_or(0, |(more, ..)| more);
        }
        let has_opaque = found.iter().any(|&(is_opaque, _)| is_opaque);
        found.into_iter().filter(|&(is_opaque, _)| is_opaque == has_opaque).map(|f| f.1).collect()
    }

    /// A plain word is as likely a coincidence as a reference, so the attribute must be named after
    /// the type, as `bucket` or `role` is. The same settles which of several owners is meant.
    fn owner(&self, id: &str, name: &str) -> Option<usize> {
        let Owners { first, others } = self.owners.get(id).filter(|_| id.len() >= 3)?;
        let opaque = is_opaque(id);
        if opaque && others.is_empty() {
            return Some(*first);
        }
        let kind = |&vertex: &usize| {
            Some((Address::parse(&self.network.vertices[vertex].label)?.kind, vertex))
        };
        let all = Vec::from_iter([first].into_iter().chain(others).filter_map(kind));
        let hinted = Vec::from_iter(all.iter().copied().filter(|(kind, _)| hints(name, kind)));
        principal(if hinted.is_empty() && opaque { &all } else { &hinted })
    }
}

/// The resources that an edge can name, with their vertices.
pub fn addressed<'p>(
    plan: &'p Plan,
    network: &Network,
) -> impl Iterator<Item = (&'p Resource, usize)> {
    let all = plan.resources.iter().zip(network.of_finding.iter().copied());
    all.filter(|&(_, vertex)| network.vertices[vertex].addressed)
}

/// The string that an attribute holds now, or will hold if it is new.
pub fn identity(node: &Node) -> Option<&str> {
    match &node.diff {
        Diff::Same(Value::String(id))
        | Diff::Changed { before: Value::String(id), .. }
        | Diff::Changed { after: Value::String(id), .. } => Some(id),
        _ => None,
    }
}

fn claim<'p>(owners: &mut HashMap<&'p str, Owners>, id: &'p str, vertex: usize) {
    let Owners { first, others } =
        owners.entry(id).or_insert(Owners { first: vertex, others: Vec::new() });
    if *first != vertex && others.len() < limits::CANDIDATES && !others.contains(&vertex) {
        others.push(vertex);
    }
}

fn given_up<'p>(plan: &'p Plan, network: &Network) -> HashMap<&'p str, Owners> {
    let mut owners = HashMap::new();
    for (resource, vertex) in addressed(plan, network) {
        let is_gone = resource.section == Section::Drift && resource.action == Some(Action::Delete);
        if !is_gone && !matches!(resource.action, Some(Action::Replace | Action::Read)) {
            continue;
        }
        let arn = resource.attribute("arn").and_then(identity).filter(|arn| arn.len() <= ARN_BYTES);
        for node in resource.body.iter().filter(|node| !node.forces_replacement) {
            let Diff::Changed { before: Value::String(old), after } = &node.diff else { continue };
            let is_name = node.step.name().is_some_and(|name| NAMES.contains(&name));
            let is_its_own = match is_name {
                true => old.len() >= PLAIN_ID_BYTES,
                // What is a part of its ARN, such as the account, it shares with others.
                false => !is_gone && is_opaque(old) && !arn.is_some_and(|arn| contains(arn, old)),
            };
            if is_its_own && (is_gone || *after == Value::Unknown) {
                claim(&mut owners, old, vertex);
            }
        }
    }
    owners
}

/// Where the runs of letters and digits are.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        match words.last_mut() {
            Some(word) if word.end == at => word.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}

/// `text` without a policy's wildcard, then without the start of a URL.
fn other_spellings(text: &str) -> impl Iterator<Item = &str> {
    let bare = text.strip_suffix("/*").or_else(|| text.strip_suffix(":*"));
    let url = text.strip_prefix("https:").unwrap_or(text).strip_prefix("//").unwrap_or_default();
    let paths = url.match_indices('/').take(3).map(|(at, _)| &url[at + 1..]);
    bare.into_iter().chain(paths.filter(|path| path.contains('/')))
}

/// Whether a machine made it up, so that two equal ones are no accident.
fn is_opaque(id: &str) -> bool {
    let digits = id.bytes().filter(u8::is_ascii_digit).count();
    let hex_tail = id.bytes().rev().take_while(u8::is_ascii_hexdigit).count();
    id.len() >= 7 && (digits >= 4 || hex_tail >= 8 || id.contains(['/', ':']))
}

fn hints(attribute: &str, kind: &str) -> bool {
    let mut words = attribute.split('_').map(|word| word.trim_end_matches('s'));
    words.any(|word| kind.split('_').skip(1).any(|part| part.trim_end_matches('s') == word))
}

/// The owner whose type the others' types extend, as a bucket's versioning does the bucket's.
fn principal(owners: &[(&str, usize)]) -> Option<usize> {
    let &(kind, vertex) = owners.iter().min_by_key(|(kind, _)| kind.len())?;
    let extends = |other: &str| other.strip_prefix(kind).is_some_and(|rest| rest.starts_with('_'));
    owners.iter().all(|&(other, at)| at == vertex || extends(other)).then_some(vertex)
}
