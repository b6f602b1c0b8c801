//! The vocabulary that every other module shares: what a plan says, and what we find in it.

mod address;
mod backdrop;
mod changes;
mod digest;
mod finding;
mod hcl;
mod identity;
mod json;
mod lazy;
mod location;
mod marks;
mod masking;
mod moves;
mod network;
mod path;
mod plan;
mod reason;
mod release;
mod remedy;
mod secret;
mod shell;
mod toml;
mod tree;
mod value;
mod verdict;
mod version;

pub use address::Address;
pub use backdrop::{Backdrop, LazyBackdrop};
pub use changes::Changes;
pub use digest::Digest;
pub use finding::{
    Analysis, Cascade, Change, Difference, Edge, EdgeSource, Evidence, Finding, Output, Positions,
    Sides, Split, Words,
};
pub use hcl::{Syntax, is_identifier, is_invisible, quote as quote_hcl};
pub use identity::{Identities, Identity, Likeness, ResourceId};
pub use json::{json_value, raw_value};
pub use lazy::Lazy;
pub use location::Location;
pub use marks::{Gone, Marks, Novelty, Recurrence, Seen, Standing};
pub use masking::Secrets;
pub(crate) use masking::names_credential;
pub use moves::{Move, MoveSet, Rename};
pub use network::{Adjacency, Network};
pub use path::{Path, Step};
pub use plan::{
    Action, Attributes, Damage, Dependency, Diagnostic, Existing, Format, Gap, GapKind, Lines,
    Order, Plan, Resource, Section, Severity, Status, Totals,
};
pub use reason::{Reason, ReasonKind};
pub use release::{Event, Release};
pub use remedy::{Audience, Caveat, Edit, Remedy, RemedyKind};
pub use secret::Secret;
pub use shell::quote_shell;
pub use toml::{FormatOne, PackError, quote_toml, read_toml, unwrap_pasted_toml};
pub use tree::{Diff, Node, Note, Side};
pub use value::{Unchanged, Value};
pub use verdict::{Cause, Confidence, Fate, Origin, Verdict};
pub use version::{Version, Versions};

/// An immutable string that is cheap to clone.
pub type Text = smol_str::SmolStr;

/// `1 resource`, `2 resources`, `10,000 resources`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(n), if n == 1 { "" } else { "s" })
}

/// `10,000`.
pub fn grouped(n: usize) -> String {
    let mut digits = n.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// Like `str::contains`, which in a browser is slow to start a search and to get through a long text.
pub fn contains(text: &str, needle: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some()
}

/// At most `chars` characters of `text`, with an ellipsis where it was cut.
pub fn shorten(text: &str, chars: usize) -> std::borrow::Cow<'_, str> {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Declares an enum of plain words, with one spelling for serde, `Display` and `as_str`.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// The word that reports and rule packs use.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use words;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_plural() {
        let counts = [1, 999, 1_000, 1_234_567].map(|n| count(n, "line"));
        assert_eq!(counts, ["1 line", "999 lines", "1,000 lines", "1,234,567 lines"]);
    }
}
