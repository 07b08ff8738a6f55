//! GNU Backgammon's external-player lines. They have the shape of a FIBS board, but are always from the side of
//! its player 1, who is our player 1 too.

use gamehouse_core::Refusal;
use gamehouse_core::formats::dialect::Socket;

use super::{board_of, check_board, phase_of, spell_position};
use crate::board::{BAR, CHECKERS};
use crate::position::{Cube, MAX_MATCH_LENGTH, Phase, Terms};
use crate::{Backgammon, Error, Position};

pub const SOCKET: Socket = Socket { read_position, spell_move };

/// The numbers that end a line. Names come before them, and may hold anything.
const NUMBERS: usize = 50;
// Places among those numbers.
const LENGTH: usize = 0;
const SCORES: usize = 1;
const BOARD: usize = 3;
const TURN: usize = 29;
const DICE: usize = 30;
const CUBE: usize = 34;
const MAY_DOUBLE: usize = 35;
const IS_DOUBLED: usize = 37;
const MAY_USE_CUBE: usize = 49;

fn read_position(line: &str) -> Result<String, Refusal> {
    let (line, jacoby) = line.rsplit_once(" jacobyrule ").map_or((line, false), |(line, rule)| (line, rule == "on"));
    let fields: Vec<&str> = line.split(':').collect();
    if fields[0] != "board" || fields.len() < NUMBERS + 3 {
        return Err(Error::ExternalLine(line.into()).into());
    }
    let fields = &fields[fields.len() - NUMBERS..];
    let read = |place: usize, field, allowed, least: i32, most: i32| {
        let figure = fields[place].trim().parse().ok().filter(|figure| (least..=most).contains(figure));
        figure.ok_or_else(|| Error::OutOfRange { field, allowed, given: fields[place].into() })
    };
    let flag = |place| read(place, "flag", "0 or 1", 0, 1).map(|flag| flag == 1);
    let score = |place| read(place, "score", "0 to 32767", 0, i16::MAX.into()).map(|score| score as u16);
    let die = |place| read(place, "die", "0 to 6", 0, 6).map(|face| face as u8);

    let mut counts = [[0; 26]; 2];
    for index in 0..=usize::from(BAR) {
        let count = read(BOARD + index, "count on a point", "-15 to 15", -(CHECKERS as i32), CHECKERS as i32)?;
        let (player, point) = if count > 0 { (0, index) } else { (1, usize::from(BAR) - index) };
        if point == 0 && count != 0 {
            return Err(Error::WrongBar(player + 1).into());
        }
        counts[player][point] = count.unsigned_abs();
    }
    let turn = u8::from(read(TURN, "turn", "1 or -1", -1, 1)? < 0);
    let is_doubled = flag(IS_DOUBLED)?;
    let value = read(CUBE, "cube", "a power of 2 up to 32768", 1, 1 << 15)?;
    let owner = match [flag(MAY_DOUBLE)?, flag(MAY_DOUBLE + 1)?] {
        [true, false] => Some(0),
        [false, true] => Some(1),
        _ => None,
    };
    let cube = Cube { level: value.ilog2() as u8, owner };
    let length = read(LENGTH, "match length", "0 to 64", 0, MAX_MATCH_LENGTH.into())? as u8;
    // The scores are the other way round while a double awaits its answer.
    let scores = if is_doubled { [score(SCORES)?, score(SCORES + 1)?] } else { [score(SCORES + 1)?, score(SCORES)?] };
    let terms = Terms {
        scores: if length == 0 { [0; 2] } else { scores },
        is_crawford: length > 0 && !flag(MAY_USE_CUBE)? && scores.contains(&(u16::from(length) - 1)),
        max_cube_level: Terms::USUAL_MAX_CUBE_LEVEL.max(cube.level + 1).min(15),
        ..Terms::new(length, jacoby)
    };
    let phase = if is_doubled { Phase::Doubled } else { phase_of(die(DICE)?, die(DICE + 1)?)? };
    let position = Position { board: board_of(counts, turn)?, turn, phase, cube, terms };
    check_board(&position)?;
    Ok(spell_position(&Backgammon::STANDARD, &position))
}

fn spell_move(token: &str) -> String {
    match token {
        "pass" => String::new(),
        _ if token == "nodouble" || token.starts_with('r') => "roll".to_owned(),
        _ => token.replace(',', " "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "board:gnubg:root:5:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:1:0:-3:0:-5:0:0:0:0:1:0:-1:5:6:5:6:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1";

    fn with(changes: &[(usize, &str)]) -> Result<String, Refusal> {
        let mut fields: Vec<&str> = LINE.split(':').collect();
        changes.iter().for_each(|&(field, text)| fields[field] = text);
        read_position(&fields.join(":"))
    }

    #[test]
    fn a_line_is_read_from_the_side_of_player_one() {
        let state = |changes| with(changes).unwrap().replace("XGID=-b----E-C---eE-A-c-e----A-:", "");
        assert_eq!(state(&[(1, "a:b")]), "0:0:-1:65:0:0:0:5:10");
        assert_eq!(state(&[(4, "4"), (5, "1"), (52, "0")]), "0:0:-1:65:1:4:1:5:10");
        assert_eq!(state(&[(4, "2"), (37, "2"), (38, "0"), (40, "1")]), "1:-1:-1:D:2:0:0:5:10");
    }

    #[test]
    fn no_field_can_make_it_panic() {
        for (field, text) in (3..53).flat_map(|field| ["", "x", "-1", "0", "15", "32768"].map(|text| (field, text))) {
            let is_checked = field <= 34 || (37..=40).contains(&field) || field == 52;
            let outcome = with(&[(field, text)]);
            assert!(outcome.is_err() || !is_checked || !["", "x"].contains(&text), "{field}");
        }
    }
}
