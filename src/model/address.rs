//! Resource addresses, such as `module.env["eu.west"].aws_vpc.this[0]`.

use std::borrow::Cow;

/// The parts of an address, borrowed from its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address<'a> {
    text: &'a str,
    /// The module path with its keys, or `""` in the root module.
    pub module: &'a str,
    /// Whether it names a data source.
    pub is_data: bool,
    /// The resource type.
    pub kind: &'a str,
    /// The resource name.
    pub name: &'a str,
    /// The instance key with its brackets, or `""`.
    pub key: &'a str,
}

impl<'a> Address<'a> {
    /// Reads a whole address.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut steps = Steps { text, at: 0 };
        let mut module_end = 0;
        loop {
            let (first, mut second) = (steps.next()?, steps.next()?);
            if first == "module" && steps.at < text.len() {
                module_end = steps.at - 1;
                continue;
            }
            let (mut kind, is_data) = (first, first == "data" && steps.at < text.len());
            if is_data || (first == "ephemeral" && steps.at < text.len()) {
                (kind, second) = (second, steps.next()?);
            }
            let (name, key) = split_key(second);
            let whole = steps.at > text.len() && kind != "module";
            return whole.then(|| Self {
                text,
                module: &text[..module_end],
                is_data,
                kind,
                name,
                key,
            });
        }
    }

    /// Splits `text` where an address that starts it would end: at a space or a colon outside keys.
    pub fn split_off(text: &str) -> (&str, &str) {
        text.split_at(scan(text, |byte| matches!(byte, b' ' | b'\t' | b':')))
    }

    /// The module calls from the root down, each with its key: `env["eu"]`, `app`.
    pub fn modules(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        Steps { text: self.module, at: 0 }.skip(1).step_by(2)
    }

    /// The address within its module: `aws_vpc.this[0]`.
    pub fn local(&self) -> &'a str {
        self.text[self.module.len()..].trim_start_matches('.')
    }

    /// The address as configuration names it, with no instance key at any level.
    pub fn unkeyed(&self) -> Cow<'a, str> {
        if !self.module.contains('[') {
            return self.text[..self.text.len() - self.key.len()].into();
        }
        let names: Vec<_> =
            Steps { text: self.text, at: 0 }.map(|step| split_key(step).0).collect();
        names.join(".").into()
    }
}

fn split_key(step: &str) -> (&str, &str) {
    // A step that starts with a bracket is a redaction, such as `[REDACTED]`.
    step.split_at(
        step.bytes().position(|byte| byte == b'[').filter(|&at| at > 0).unwrap_or(step.len()),
    )
}

/// The dot-separated steps of an address.
struct Steps<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Steps<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.at..)?;
        let end = match rest.bytes().position(|byte| matches!(byte, b'.' | b'[' | b'<')) {
            Some(at) if rest.as_bytes()[at] == b'.' => at,
            Some(at) => at + scan(&rest[at..], |byte| byte == b'.'),
            None => rest.len(),
        };
        self.at += end + 1;
        (end > 0).then(|| &rest[..end])
    }
}

/// The first position outside brackets and quotes whose byte is a `stop`, or the length.
fn scan(text: &str, stop: impl Fn(u8) -> bool) -> usize {
    let (mut bracketed, mut quoted, mut escaped) = (false, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if quoted => escaped = true,
            b'"' if bracketed => quoted = !quoted,
            _ if quoted => {}
            b'[' | b'<' => bracketed = true,
            b']' | b'>' => bracketed = false,
            _ if !bracketed && stop(byte) => return at,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_names_may_look_like_syntax() {
        let text = r#"module.env["eu.\"]"].module.data[0].null_resource.module["k.1"]"#;
        let address = Address::parse(text).unwrap();
        assert_eq!(address.modules().collect::<Vec<_>>(), [r#"env["eu.\"]"]"#, "data[0]"]);
        assert_eq!(
            (address.kind, address.name, address.key),
            ("null_resource", "module", r#"["k.1"]"#)
        );
        assert_eq!(address.local(), r#"null_resource.module["k.1"]"#);
        assert_eq!(address.unkeyed(), "module.env.module.data.null_resource.module");
        assert!(!address.is_data);
    }

    #[test]
    fn data_sources_are_told_from_resources() {
        let address = Address::parse("module.a.data.aws_ami.base").unwrap();
        assert_eq!((address.is_data, address.kind, address.module), (true, "aws_ami", "module.a"));
    }

    #[test]
    fn incomplete_addresses_are_refused() {
        for text in ["", "a", "a.", "module.a", "module.a.b", "a.b.c"] {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }

    #[test]
    fn an_address_ends_outside_its_key() {
        let split = Address::split_off(r#"a.b["x will be destroyed"] must be replaced"#);
        assert_eq!(split, (r#"a.b["x will be destroyed"]"#, " must be replaced"));
    }
}
