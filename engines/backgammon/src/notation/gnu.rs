//! GNU Backgammon's position and match IDs. Its player 1 is ours, and its player 0 is our player 2.

use super::{board_of, phase_of};
use crate::board::{BAR, Board};
use crate::position::{Cube, MAX_MATCH_LENGTH, Phase, Terms};
use crate::{Error, Position};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Money without the Jacoby rule, the cube in the middle, and player 1 about to roll.
const PLAIN_MATCH_ID: &str = "cAkAAAAAAAAE";

const POSITION_ID_LENGTH: usize = 14;
const MATCH_ID_LENGTH: usize = 12;
/// The words that are copied along with the IDs.
const LABELS: [&str; 7] = ["gnu", "backgammon", "gnubg", "gnubgid", "position", "match", "id"];

/// The position ID and the match ID in a text that has the shape of one or both, in either order, with or without
/// labels.
pub fn find_ids(text: &str) -> Option<[&str; 2]> {
    let is_label = |word: &&str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    let words = text.split(|glyph: char| glyph.is_whitespace() || ":=,;".contains(glyph));
    let ids: Vec<&str> = words.filter(|word| !word.is_empty() && !is_label(word)).take(3).collect();
    match ids[..] {
        // These are an XGID that was cut short.
        [first, ..] if first.eq_ignore_ascii_case("xgid") || text.contains('-') => None,
        [position_id] => Some([position_id, PLAIN_MATCH_ID]),
        [first, second] if first.len() == MATCH_ID_LENGTH && second.len() != MATCH_ID_LENGTH => Some([second, first]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}

/// What is left to read of an ID, the next bit lowest.
struct Bits(u128);

impl Bits {
    fn decode(part: &'static str, length: usize, text: &str) -> Result<Self, Error> {
        let sextet = |letter| ALPHABET.iter().position(|&known| known == letter);
        let append = |bits: u128, letter| Some(bits << 6 | sextet(letter)? as u128);
        let bits = text.bytes().try_fold(0, append).filter(|_| text.len() == length);
        let bits = bits.ok_or_else(|| Error::Base64 { part, length, given: text.into() })?;
        // Base64 fills bytes from their top, while an ID is read from their bottom. A last part byte is padding.
        let (bytes, padding) = (6 * length / 8, 6 * length % 8);
        Ok(Self((bits >> padding).swap_bytes() >> (128 - 8 * bytes)))
    }

    fn take(&mut self, width: u32) -> u16 {
        let value = self.0 & ((1 << width) - 1);
        self.0 >>= width;
        value as u16
    }

    fn flag(&mut self) -> bool {
        self.take(1) == 1
    }

    /// The length of a run of ones, which ends at a zero.
    fn run(&mut self) -> u32 {
        let length = self.0.trailing_ones();
        self.0 >>= length + 1;
        length
    }
}

/// Leaves [`Phase::Cube`] for any turn that has not begun, whether or not the player may double.
pub fn parse([position_id, match_id]: [&str; 2]) -> Result<Position, Error> {
    let mut checkers = Bits::decode("position", POSITION_ID_LENGTH, position_id)?;
    let position = parse_match(Bits::decode("match", MATCH_ID_LENGTH, match_id)?)?;
    let mut counts = [[0; 26]; 2];
    for player in [1 - position.turn(), position.turn()] {
        counts[player][1..=BAR.into()].fill_with(|| checkers.run());
    }
    let board = board_of(counts, position.turn)?;
    if checkers.0 == 0 { Ok(Position { board, ..position }) } else { Err(Error::StrayBits) }
}

/// All of a position but its board.
fn parse_match(mut bits: Bits) -> Result<Position, Error> {
    let refuse = |field, allowed, value: u16| Error::OutOfRange { field, allowed, given: (&*value.to_string()).into() };
    let level = bits.take(4) as u8;
    let owner = match bits.take(2) {
        3 => None,
        2 => return Err(refuse("cube's owner", "0, 1 or 3", 2)),
        theirs => Some(1 - theirs as u8),
    };
    let turn = 1 - bits.take(1) as u8;
    let is_crawford = bits.flag();
    match bits.take(3) {
        0 | 1 => {}
        2..=4 => return Err(Error::EndedGame),
        state => return Err(refuse("game state", "0 or 1", state)),
    }
    let (_to_decide, is_doubled, _resignation) = (bits.flag(), bits.flag(), bits.take(2));
    let phase = match (bits.take(3), bits.take(3)) {
        (7, _) | (_, 7) => return Err(refuse("die", "0 to 6", 7)),
        (0, 0) if is_doubled => Phase::Doubled,
        _ if is_doubled => return Err(Error::ImpossibleDouble),
        (first, second) => phase_of(first as u8, second as u8)?,
    };
    let length = match bits.take(15) {
        length if length > MAX_MATCH_LENGTH.into() => return Err(refuse("match length", "0 to 64", length)),
        length => length as u8,
    };
    let (second_score, first_score, jacoby) = (bits.take(15), bits.take(15), !bits.flag());
    let terms = Terms {
        scores: [first_score, second_score],
        max_cube_level: level.max(Terms::USUAL_MAX_CUBE_LEVEL),
        is_crawford: is_crawford && length > 0,
        ..Terms::new(length, jacoby)
    };
    Ok(Position { turn, phase, cube: Cube { level, owner }, ..Position::start(Board::START, terms) })
}
