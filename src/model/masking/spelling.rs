//! Undoes the ways in which a configuration respells a text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

/// What stays of a text when it is trimmed, indented, wrapped, quoted or escaped for JSON, YAML,
/// HCL or a URL, any number of times. Escapes are decoded, and all spaces and quotes are dropped.
pub fn skeleton(text: &str) -> Vec<u8> {
    let mut bytes = without_backslashes(&without_percents(text.as_bytes()));
    // HCL doubles `$` and `%`, and a URL writes a space as `+`.
    bytes.retain(|&byte| byte > b' ' && !b"\"'\\$%+\x7f".contains(&byte));
    bytes
}

fn without_percents(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, after @ ..] = rest {
        let mut byte = *first;
        rest = after;
        // `%2541` is `%41` encoded once more.
        while byte == b'%'
            && let Some(code) = hexadecimal(rest, 2)
        {
            (byte, rest) = (code as u8, &rest[2..]);
        }
        bytes.push(byte);
    }
    bytes
}

/// Each escaping doubles the backslashes, so a run of them counts as one.
fn without_backslashes(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    let (mut is_escaped, mut high_surrogate) = (false, 0);
    while let [byte, after @ ..] = rest {
        rest = after;
        let digits = match byte {
            b'x' if is_escaped => 2,
            b'u' if is_escaped => 4,
            b'U' if is_escaped => 8,
            _ => 0,
        };
        if let Some(code) = hexadecimal(rest, digits) {
            rest = &rest[digits..];
            let decoded = match code {
                0xdc00..0xe000 => char::from_u32(0x10000 + (high_surrogate << 10) + (code & 0x3ff)),
                _ => char::from_u32(code),
            };
            high_surrogate = code & 0x3ff;
            decoded.into_iter().for_each(|c| bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()));
        } else if !(is_escaped && b"bfnrt".contains(byte)) {
            bytes.push(*byte);
        }
        is_escaped = *byte == b'\\';
    }
    bytes
}

/// The number that the first `digits` bytes spell, if there are any.
fn hexadecimal(bytes: &[u8], digits: usize) -> Option<u32> {
    let add = |sum: u32, &byte: &u8| Some(sum << 4 | char::from(byte).to_digit(16)?);
    bytes.get(..digits).filter(|_| digits > 0)?.iter().try_fold(0, add)
}

/// The texts of at least `least` bytes that `text` holds as base64.
pub fn base64_texts(text: &str, least: usize) -> impl Iterator<Item = String> {
    let is_long = move |run: &&[u8]| run.len() * 3 / 4 >= least;
    let ends = |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'+' | b'/');
    let runs = Some(text.as_bytes()).filter(is_long).unwrap_or_default().split(ends);
    runs.filter(is_long).filter_map(|run| String::from_utf8(STANDARD_NO_PAD.decode(run).ok()?).ok())
}

/// What `text` says, if all of it is base64.
pub fn base64_text(text: &str) -> Option<String> {
    String::from_utf8(STANDARD_NO_PAD.decode(text.trim_end_matches('=')).ok()?).ok()
}

/// The base64 of up to `most` bytes of `text`, without the last digits, which depend on what follows.
pub fn base64_start(text: &str, most: usize) -> String {
    STANDARD_NO_PAD.encode(&text.as_bytes()[..text.len().min(most) / 3 * 3])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_skeleton() {
        let spellings = [
            "a/b 'é'\n<😀>",
            r"a\/b 'é'\n\u003c\ud83d\ude00>",
            r"a\\/b ''\xe9''\\n<\U0001F600>",
            "a%2Fb+%27%C3%A9%27%0A%253C😀%3E",
            "  a/b\n    'é'\n  <😀>\n",
        ];
        for spelling in spellings {
            assert_eq!(String::from_utf8_lossy(&skeleton(spelling)), "a/bé<😀>", "{spelling}");
        }
    }
}
