//! Sentences that keep the plan's own text apart from ours, so that each output can escape it.

use std::borrow::Cow;
use std::fmt;

/// Words, with names and values from the plan among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(pub Vec<Piece>);

/// A stretch of a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Words(String),
    /// An address, a path or a value.
    Code(String),
}

impl Phrase {
    /// Adds words.
    pub fn words(&mut self, words: impl Into<String>) -> &mut Self {
        self.0.push(Piece::Words(words.into()));
        self
    }

    /// Adds an address, a path or a value.
    pub fn code(&mut self, code: impl Into<String>) -> &mut Self {
        self.0.push(Piece::Code(code.into()));
        self
    }

    /// Adds `a, b and 3 more`.
    pub fn list(&mut self, codes: &[&str], most: usize) -> &mut Self {
        let (named, rest) = codes.split_at(codes.len().min(most));
        for (at, &code) in named.iter().enumerate() {
            let is_last = at + 1 == named.len() && rest.is_empty();
            self.words(if at == 0 {
                ""
            } else if is_last {
                " and "
            } else {
                ", "
            })
            .code(code);
        }
        if rest.is_empty() { self } else { self.words(format!(" and {} more", rest.len())) }
    }
}

/// Without any markup.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(Piece::Words(text) | Piece::Code(text))| f.write_str(text))
    }
}

/// `text` with every character that a terminal would act on spelled out.
pub fn plain(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_printable_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_printable_ascii || !text.contains(acts) {
        return text.into();
    }
    text.chars()
        .flat_map(|c| if acts(c) { c.escape_default().collect() } else { vec![c] })
        .collect::<String>()
        .into()
}
