//! The XGID of eXtreme Gammon, and the word that follows it where it cannot say all.

use std::ops::RangeToInclusive;
use std::str::FromStr;

use gamehouse_core::number;

use super::{MAX_SCORE, board_of, phase_of};
use crate::board::BAR;
use crate::position::{Cube, MAX_MATCH_LENGTH, Phase, Terms};
use crate::{Backgammon, Error, Position};

const PREFIX: &str = "XGID=";
const MAX_CUBE_LEVEL: u8 = 15;

/// Leaves [`Phase::Cube`] for any turn that has not begun, whether or not the player may double.
pub fn parse(text: &str) -> Result<Position, Error> {
    let unprefixed = text.split_at_checked(PREFIX.len()).filter(|(prefix, _)| prefix.eq_ignore_ascii_case(PREFIX));
    let fields: Vec<&str> = unprefixed.map_or(text, |(_, rest)| rest).split(':').map(str::trim).collect();
    let [board, level, owner, turn, dice, first_score, second_score, rules, length, last] = fields[..] else {
        return Err(Error::Fields(text.into()));
    };
    let (maximum, word) = last.split_once(char::is_whitespace).unwrap_or((last, ""));

    let counts = parse_board(board)?;
    let level = field("cube", level, ..=MAX_CUBE_LEVEL, "0 to 15")?;
    let owner = parse_player(owner).map(Some).or((owner == "0").then_some(None)).ok_or_else(|| Error::OutOfRange {
        field: "cube's owner",
        allowed: "0, 1 or -1",
        given: owner.into(),
    })?;
    let turn = parse_player(turn).ok_or_else(|| Error::OutOfRange {
        field: "turn",
        allowed: "1 or -1",
        given: turn.into(),
    })?;
    let score = |text| field("score", text, ..=MAX_SCORE, "0 to 32767");
    let length = field("match length", length, ..=MAX_MATCH_LENGTH, "0 to 64")?;
    let rules: u8 = field("rules field", rules, ..=if length == 0 { 3 } else { 1 }, "0 or 1, or for money 0 to 3")?;
    let terms = Terms {
        scores: [score(first_score)?, score(second_score)?],
        length,
        max_cube_level: field("maximum cube", maximum, ..=MAX_CUBE_LEVEL, "0 to 15")?,
        is_crawford: length > 0 && rules == 1,
        jacoby: length == 0 && rules & 1 != 0,
        beavers: rules & 2 != 0,
    };
    let (board, phase) = (board_of(counts, turn)?, parse_dice(dice)?);
    with_word(Position { board, turn, phase, cube: Cube { level, owner }, terms }, word.trim())
}

fn field<T: FromStr + PartialOrd>(
    field: &'static str,
    text: &str,
    range: RangeToInclusive<T>,
    allowed: &'static str,
) -> Result<T, Error> {
    number(text, range).ok_or_else(|| Error::OutOfRange { field, allowed, given: text.into() })
}

const PLAYERS: [&str; 2] = ["1", "-1"];

fn parse_player(text: &str) -> Option<u8> {
    (0..2).find(|&player| PLAYERS[usize::from(player)] == text)
}

pub fn parse_board(text: &str) -> Result<[[u32; 26]; 2], Error> {
    if text.chars().count() != 26 {
        return Err(Error::BoardLength(text.into()));
    }
    let mut counts = [[0; 26]; 2];
    for (index, letter) in text.chars().enumerate() {
        let (player, point, one) = match letter {
            '-' => continue,
            'A'..='O' => (0, index, 'A'),
            'a'..='o' => (1, usize::from(BAR) - index, 'a'),
            _ => return Err(Error::Checkers(letter)),
        };
        if point == 0 {
            return Err(Error::WrongBar(player + 1));
        }
        counts[player][point] = u32::from(letter) - u32::from(one) + 1;
    }
    Ok(counts)
}

fn parse_dice(text: &str) -> Result<Phase, Error> {
    match *text.to_ascii_uppercase().as_bytes() {
        [b'D'] => Ok(Phase::Doubled),
        [b'B'] => Ok(Phase::Beavered),
        [b'R'] => Ok(Phase::Raccooned),
        [first @ b'0'..=b'6', second @ b'0'..=b'6'] => phase_of(first - b'0', second - b'0'),
        _ => Err(Error::OutOfRange {
            field: "dice",
            allowed: "00, two digits from 1 to 6, D, B or R",
            given: text.into(),
        }),
    }
}

fn with_word(position: Position, word: &str) -> Result<Position, Error> {
    let misfit = |word, needs| Err(Error::MisfitWord { word, needs });
    let is_untouched = position.board.is_start() && position.cube == Cube::default();
    match (word.to_ascii_lowercase().as_str(), position.phase) {
        ("", _) => Ok(position),
        ("opening", Phase::Cube) if is_untouched => Ok(Position::start(position.board, position.terms)),
        ("opening", _) => misfit("opening", "the start board, the cube at 1 in the middle, and dice 00"),
        ("roll", Phase::Cube) => Ok(Position { phase: Phase::Roll, ..position }),
        ("roll", _) => misfit("roll", "dice 00"),
        ("dropped", Phase::Doubled) => Ok(Position { phase: Phase::Dropped, ..position }),
        ("dropped", _) => misfit("dropped", "dice D"),
        _ => Err(Error::UnknownWord(word.into())),
    }
}

pub fn spell_board(position: &Position) -> String {
    let letter = |index: u8| match (position.side(0).on(index) as u8, position.side(1).on(BAR - index) as u8) {
        (0, 0) => '-',
        (0, count) => char::from(b'a' + count - 1),
        (count, _) => char::from(b'A' + count - 1),
    };
    (0..=BAR).map(letter).collect()
}

pub fn spell_position(game: &Backgammon, position: &Position) -> String {
    let board = spell_board(position);
    let dice = match position.phase {
        Phase::Play(dice) => format!("{}{}", dice.high(), dice.low()),
        Phase::Doubled | Phase::Dropped => "D".to_owned(),
        Phase::Beavered => "B".to_owned(),
        Phase::Raccooned => "R".to_owned(),
        Phase::Opening | Phase::Cube | Phase::Roll => "00".to_owned(),
    };
    let word = match position.phase {
        Phase::Opening => " opening",
        Phase::Roll if game.first_phase(position) == Phase::Cube => " roll",
        Phase::Dropped => " dropped",
        _ => "",
    };
    let Terms { scores: [first, second], length, max_cube_level, is_crawford, jacoby, beavers } = position.terms;
    let rules = u8::from(is_crawford || jacoby) + 2 * u8::from(beavers);
    let (level, turn) = (position.cube.level, PLAYERS[position.turn()]);
    let owner = position.cube.owner.map_or("0", |owner| PLAYERS[usize::from(owner)]);
    format!("{PREFIX}{board}:{level}:{owner}:{turn}:{dice}:{first}:{second}:{rules}:{length}:{max_cube_level}{word}")
}
