//! Finds the values that a plan marks as sensitive, wherever else they stand.

use aho_corasick::Input;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::noncontiguous::NFA;
use foldhash::HashSet;

use super::spelling::{base64_start, base64_text, skeleton};
use crate::limits::{EMBEDDED_SECRET_BYTES, KEY_LINE_BYTES, SECRET_PREFIX_BYTES};
use crate::model::{Text, Value, json_value};

/// The marked values of one input.
#[derive(Default)]
pub struct Marked {
    /// Each without the space around it.
    whole: HashSet<Text>,
    /// The start of each long one, as it is, as a [`skeleton`] and in base64.
    starts: Option<NFA>,
}

impl Marked {
    pub fn new(values: impl IntoIterator<Item = Text>) -> Self {
        let mut values = HashSet::from_iter(values);
        let decoded = values.iter().filter_map(|value| base64_text(value.trim()));
        let decoded = decoded.filter(|text| text.trim().len() >= EMBEDDED_SECRET_BYTES);
        let decoded = Vec::from_iter(decoded.map(Text::from));
        values.extend(decoded);
        let parts = values.iter().flat_map(|value| parts(value));
        let all = values.iter().cloned().chain(parts).map(|value| Text::new(value.trim()));
        let whole = HashSet::from_iter(all.filter(|value| !value.is_empty()));

        let long = whole.iter().filter(|value| value.len() >= EMBEDDED_SECRET_BYTES);
        let patterns = HashSet::from_iter(long.flat_map(|value| patterns(value)));
        let build = || NFA::builder().prefilter(false).build(&patterns).ok();
        Self { starts: (!patterns.is_empty()).then(build).flatten(), whole }
    }

    pub fn is_empty(&self) -> bool {
        self.whole.is_empty()
    }

    /// Whether `text` is one of them, but for the space around it.
    pub fn equals(&self, text: &str) -> bool {
        !self.is_empty() && self.whole.contains(text.trim())
    }

    /// Whether `text` holds a long one, however it is escaped, quoted or laid out.
    pub fn is_inside(&self, text: &str) -> bool {
        let Some(starts) = &self.starts else { return false };
        // Only an anchored search can fail.
        let holds = |bytes: &[u8]| !matches!(starts.try_find(&Input::new(bytes)), Ok(None));
        text.len() >= EMBEDDED_SECRET_BYTES && (holds(text.as_bytes()) || holds(&skeleton(text)))
    }
}

fn patterns(secret: &str) -> [Vec<u8>; 3] {
    let mut bare = skeleton(secret);
    if bare.len() < EMBEDDED_SECRET_BYTES {
        // It is mostly quotes or spaces, and what is left would match too much.
        let quoted = serde_json::Value::from(secret).to_string();
        bare = quoted.as_bytes()[1..quoted.len() - 1].into();
    }
    // Among other letters, base64 has no sure start from which to decode it.
    let encoded = skeleton(&base64_start(secret, SECRET_PREFIX_BYTES));
    [secret.as_bytes(), &bare, encoded.as_slice()]
        .map(|bytes| bytes[..bytes.len().min(SECRET_PREFIX_BYTES)].into())
}

/// The parts of a secret that are secrets by themselves: the lines of a key, and the credentials
/// in a JSON document. Its other parts, such as a region, would mask half of the plan.
fn parts(secret: &str) -> Vec<Text> {
    let is_key_line = |line: &&str| {
        line.len() >= KEY_LINE_BYTES
            && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
    };
    let mut parts =
        Vec::from_iter(secret.lines().map(str::trim).filter(is_key_line).map(Text::new));
    let document = secret.trim_start().starts_with(['{', '[']).then(|| json_value(secret));
    document.flatten().unwrap_or_default().any(&mut |value| {
        if let Value::Object(fields) = value {
            parts.extend(fields.iter().filter_map(|(name, field)| match field {
                Value::String(text) if names_credential(name) => Some(text.clone()),
                _ => None,
            }));
        }
        false
    });
    parts
}

/// Whether a name ends as `db_password` or `apiKey` does.
pub fn names_credential(name: &str) -> bool {
    const ENDS: [&str; 8] =
        ["password", "passwd", "secret", "token", "privatekey", "apikey", "accesskey", "secretkey"];
    let name = name.to_ascii_lowercase().replace(['_', '-'], "");
    ENDS.iter().any(|end| name.ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base64_is_found_when_a_url_escapes_its_plus() {
        assert!(Marked::new(["made-up>>".into()]).is_inside("?a=bWFkZS11cD4%2B"));
    }

    #[test]
    fn a_secret_is_found_in_base64_among_other_letters_and_when_it_is_decoded() {
        let marked = Marked::new(["made-up-one".into(), "bWFkZS11cC10d28=".into()]);
        for text in ["https://host/a/bWFkZS11cC1vbmU%3D", r"x\nbWFkZS11cC1vbmU=", "pw=made-up-two"]
        {
            assert!(marked.is_inside(text), "{text}");
        }
    }

    #[test]
    fn of_a_marked_document_only_the_credentials_are_secrets_by_themselves() {
        let marked = Marked::new([r#"{"region": "eu-west-1", "dbPassword": "made-up"}"#.into()]);
        assert_eq!(["pw=made-up", "eu-west-1"].map(|text| marked.is_inside(text)), [true, false]);
    }
}
