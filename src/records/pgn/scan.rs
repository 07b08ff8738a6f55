//! Where the spaces and the words of a line end.

/// The longest jump is shorter than this, even with spaces in it.
const MAX_MOVE_BYTES: usize = 80;
const NO_BREAK_SPACE: &str = "\u{a0}";

/// How much of a text is spaces. Text copied from a web page has spaces that do not break.
pub fn space_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        match text.as_bytes()[length..] {
            [b'\0'..=b' ', ..] => length += 1,
            [0xc2, 0xa0, ..] => length += NO_BREAK_SPACE.len(),
            _ => return length,
        }
    }
}

pub fn word_length(text: &str) -> usize {
    let (bytes, mut length) = (text.as_bytes(), 1);
    loop {
        match bytes[length..] {
            [] | [b'\0'..=b' ' | b'{' | b'(' | b')' | b';' | b'[' | b'$' | b'*', ..] | [0xc2, 0xa0, ..] => {
                return length;
            }
            _ => length += 1,
        }
    }
}

/// The length of a move or a result that is typed with spaces in it, such as `11 - 15` or `1 - 0`.
pub fn spaced_length(text: &str, first_word: usize) -> Option<usize> {
    let is_figure = |sign: char| sign.is_ascii_digit() || matches!(sign, '.' | '-' | 'x' | '/');
    let starts_with_digit = |text: &str| text.starts_with(|sign: char| sign.is_ascii_digit());
    let (mut last, mut length) = (&text[..first_word], first_word);
    while length < MAX_MOVE_BYTES
        && last.chars().all(is_figure)
        && let Some(rest) = text[length..].strip_prefix(' ')
    {
        let goes_on = match last.ends_with(['-', 'x']) {
            true => starts_with_digit(rest),
            false => rest.strip_prefix(['-', 'x']).is_some_and(|after| starts_with_digit(after.trim_start())),
        };
        if !goes_on {
            break;
        }
        last = &rest[..word_length(rest)];
        length += 1 + last.len();
    }
    // A dash before a move's number is only punctuation.
    (length > first_word && !last.ends_with('.')).then_some(length)
}
