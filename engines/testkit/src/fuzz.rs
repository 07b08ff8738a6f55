//! Damaging input, for tests.

use std::ops::Range;

use gamehouse_core::Random;

#[rustfmt::skip]
const ODD: [&str; 30] = [
    "", " ", "\n", "\0", "0", "1", "9", "-", "-1", "/", ",", ":", "=", "\"", "\\", "{", "(", "[", "x", "é", "\u{1f600}",
    "127", "255", "65536", "2147483647", "4294967295", "9223372036854775807", "99999999999999999999", "1e308", "NaN",
];

/// The seeds of a test's cases: so many, times `GAMEHOUSE_FUZZ` if that is set.
pub fn rounds(cases: u64) -> Range<u64> {
    0..cases * std::env::var("GAMEHOUSE_FUZZ").map_or(1, |times| times.parse().expect("GAMEHOUSE_FUZZ is a number"))
}

/// The bytes with one to three slips in them.
pub fn damage(sound: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=random.below(3) {
        if bytes.is_empty() {
            break;
        }
        let (at, other) = (random.below(bytes.len()), random.below(bytes.len()));
        let digits = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |skipped| at + skipped);
        let number = digits..digits + bytes[digits..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let piece = other..bytes.len().min(other + 1 + random.below(12));
        match random.below(16) {
            0..3 => drop(bytes.splice(at..=at, random.pick(&ODD).bytes())),
            3..6 => drop(bytes.splice(number, random.pick(&ODD).bytes())),
            6..9 => bytes[at] = bytes[other],
            9..12 => bytes.swap(at, other),
            12 => drop(bytes.splice(at..at, bytes[piece].to_vec())),
            13 => drop(bytes.drain(piece)),
            14 => bytes[at] = random.bits() as u8,
            _ => bytes.truncate(at),
        }
    }
    bytes
}
