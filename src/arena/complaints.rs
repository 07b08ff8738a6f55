//! Telling another engine's error messages from its chatter.

/// Whether a line that is no part of the protocol, or is an `info string`, says that something has gone wrong.
pub fn is_complaint(line: &str) -> bool {
    const BEGINNINGS: [&str; 3] = ["error", "fatal", "invalid"];
    const PHRASES: [&str; 19] = [
        "error:",
        "no such option",
        "no such file",
        "unknown option",
        "unrecognized option",
        "invalid value",
        "not found",
        "not loaded",
        "failed to load",
        "failed to open",
        "failed to read",
        "unable to load",
        "unable to open",
        "not load ",
        "not open ",
        "not read ",
        "can't open",
        "found 0 tablebases",
        "found 0 wdl",
    ];
    let line = line.to_ascii_lowercase();
    let text = line.trim_start().trim_start_matches("info string");
    let first_word = text.split(|glyph: char| !glyph.is_ascii_alphabetic()).find(|word| !word.is_empty());
    first_word.is_some_and(|word| BEGINNINGS.contains(&word)) || PHRASES.iter().any(|phrase| text.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_told_from_chatter() {
        for line in ["info string ERROR: no net", "No such option: Foo", "[error] x", "Could not open a.bin"] {
            assert!(is_complaint(line), "{line}");
        }
        for line in ["info string NNUE evaluation using a.nnue", "Terror 1.0 by A. Author", "info string 0 errors"] {
            assert!(!is_complaint(line), "{line}");
        }
    }
}
