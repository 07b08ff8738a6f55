//! A tag's text.

/// A tag, and the length of the text that it takes.
pub struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub length: usize,
}

/// The name of the tag that a text begins with, and what follows the quote that opens its value.
pub fn opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'"' | b']' | b'[' | 0xc2))?);
    Some((name, rest.trim_start().strip_prefix('"')?)).filter(|_| !name.is_empty())
}

/// Some programs leave quotes in a value unescaped, so only `"]` ends one.
pub fn parse(text: &str) -> Option<Tag<'_>> {
    let (name, mut rest) = opening(text)?;
    let mut value = String::new();
    loop {
        let special = memchr::memchr2(b'"', b'\\', rest.as_bytes())?;
        value.push_str(&rest[..special]);
        let (sign, after) = rest[special..].split_at(1);
        if sign == "\""
            && let Some(after) = after.trim_start().strip_prefix(']')
        {
            return Some(Tag { name, value, length: text.len() - after.len() });
        }
        // A path such as `C:\` ends in a backslash that escapes nothing.
        let ends_line = after.strip_prefix("\"]").is_some_and(|rest| rest.trim_start().is_empty());
        let (kept, after) = if sign == "\\" && after.starts_with(['"', '\\']) && !ends_line {
            after.split_at(1)
        } else {
            (sign, after)
        };
        value.push_str(kept);
        rest = after;
    }
}

/// A tag with no quotes, such as `[Round 3]`. It may have no value, as in `[Round]`, and no name either.
pub fn parse_unquoted(text: &str) -> Option<Tag<'_>> {
    let inside = text.strip_prefix('[')?;
    let inside = &inside[..inside.find([']', '"', '['])?];
    let (name, value) = inside.trim().split_once(' ').unwrap_or((inside.trim(), ""));
    let is_name = name.is_empty() || name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric);
    let length = inside.len() + "[]".len();
    (is_name && text[length - 1..].starts_with(']')).then(|| Tag { name, value: value.trim().to_owned(), length })
}
