//! Dice as text.

/// The face that one die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die(u8);

impl Die {
    /// Reads a roll of `N` dice: `r` in either case and a digit for each, as in `r4` or `r52`.
    pub fn parse_roll<const N: usize>(text: &str) -> Option<[Self; N]> {
        Self::parse_faces(text.trim().strip_prefix(['r', 'R'])?)
    }

    /// Reads exactly `N` digits from 1 to 6.
    pub fn parse_faces<const N: usize>(digits: &str) -> Option<[Self; N]> {
        let digits: [u8; N] = digits.as_bytes().try_into().ok()?;
        let are_faces = digits.iter().all(|digit| (b'1'..=b'6').contains(digit));
        are_faces.then(|| digits.map(|digit| Self(digit - b'0')))
    }

    /// From 1 to 6.
    pub fn pips(self) -> u8 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_is_a_letter_and_a_face_for_each_die() {
        assert_eq!(Die::parse_roll(" R16\n"), Some([Die(1), Die(6)]));
        assert_eq!(Die::parse_roll("r4"), Some([Die(4)]));
        for text in ["", "r", "r5", "r523", "52", "r50", "r72", "r 5", "rr5", "ré"] {
            assert_eq!(Die::parse_roll::<2>(text), None, "{text}");
        }
    }
}
