//! A plan in a wrapper that is not understood, such as the rows of a table.
//!
//! Read as it stands, each of its lines would pass for a fragment, so none of it is read.

use super::cursor::Cursor;
use super::{header, phrases};
use crate::limits::RECORD_LINES;
use crate::parse::json;
use crate::parse::leftovers::signs::Signs;

/// How many lines such a plan takes, if the header of one of its resources is next.
///
/// `is_header` is whether the next line reads as a header by itself.
pub fn length(cursor: &Cursor<'_>, is_header: bool) -> Option<usize> {
    let first = cursor.peek(0)?;
    let ahead = || (1..RECORD_LINES).map_while(|ahead| cursor.peek(ahead));
    let suffix = if is_header {
        // The start of each line is Terraform's, so only their ends can be wrapped.
        let block = ahead().take(3).find(|text| header::opening(text).is_some())?;
        let is_wrapped = !block.ends_with('{') && block.contains('{') && !block.contains(" # ");
        Some(ending(block).filter(|&last| is_wrapped && Some(last) == ending(first))?)
    } else {
        let signs = first.contains(['#', '%']).then(|| Signs::of(first)).filter(|s| s.header)?;
        // One line that holds both may hold the whole plan, or be a sentence about it.
        if signs.block {
            return Some(1);
        }
        let block =
            ahead().find(|text| header::opening(text).is_some() || Signs::of(text).block)?;
        if header::opening(block).is_some() {
            return None;
        }
        None
    };
    let is_bare = |text: &str| {
        let starts = header::parse(text).is_some()
            || phrases::recognise(text).is_some()
            || json::document_start(text) == Some(0)
            || text.is_empty();
        starts && (suffix.is_none() || ending(text) != suffix)
    };
    let rest = (1..).map_while(|ahead| cursor.peek(ahead));
    Some(1 + rest.take_while(|text| !is_bare(text)).count())
}

/// The last character of a line, with all digits alike.
fn ending(text: &str) -> Option<char> {
    text.chars().next_back().map(|last| if last.is_ascii_digit() { '0' } else { last })
}
