//! Rolls, cube actions and plays. A play is written in one way, and read in any that gives its result.

use std::fmt;

use gamehouse_core::{Die, number};

use crate::board::{BAR, Board, HOME, OFF, Points, Side, each, mirrored};
use crate::moves::Dice;
use crate::plays::{self, Play};
use crate::position::Phase;
use crate::{Backgammon, Error, Move, Position};

/// By the doubles that already await an answer.
const DOUBLES: [&str; 3] = ["double", "beaver", "raccoon"];
#[rustfmt::skip]
const POINT_NAMES: [&str; BAR as usize + 1] = [
    "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12",
    "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar",
];

pub fn spell_move(position: &Position, legal: Move) -> String {
    let mut text = String::new();
    spell_move_over(position, legal, &mut text);
    text
}

pub fn spell_move_over(position: &Position, legal: Move, text: &mut String) {
    text.clear();
    if legal == Move::Double { text.push_str(DOUBLES[usize::from(position.offers())]) } else { append(legal, text) }
}

/// A position has dozens of plays to list, and `write!` would take most of that time.
fn append(legal: Move, text: &mut String) {
    let roll = |first: u8, second: u8| ['r', char::from(b'0' + first), char::from(b'0' + second)];
    match legal {
        Move::Opening(first, second) => text.extend(roll(first, second)),
        Move::Roll(dice) => text.extend(roll(dice.high(), dice.low())),
        Move::Double => text.push_str("double"),
        Move::NoDouble => text.push_str("nodouble"),
        Move::Take => text.push_str("take"),
        Move::Drop => text.push_str("drop"),
        Move::Play(Play::PASS) => text.push_str("pass"),
        Move::Play(play) => {
            for (from, to) in play.steps() {
                text.push_str(POINT_NAMES[usize::from(from)]);
                text.push('/');
                text.push_str(POINT_NAMES[usize::from(to)]);
                text.push(',');
            }
            text.pop();
        }
    }
}

pub fn parse_move(game: &Backgammon, position: &Position, text: &str) -> Result<Move, Error> {
    let token = text.trim().to_ascii_lowercase();
    let named = |choices: &[Move]| {
        choices.iter().copied().find(|&choice| spell_move(position, choice) == token.replace(' ', ""))
    };
    let faces = Die::parse_roll(&token).map(|[first, second]| (first.pips(), second.pips()));
    match position.phase {
        Phase::Opening => faces
            .and_then(|(first, second)| (first != second).then_some(Move::Opening(first, second)))
            .ok_or_else(|| Error::OpeningExpected(text.into())),
        Phase::Roll => faces
            .map(|(first, second)| Move::Roll(Dice::new(first, second)))
            .ok_or_else(|| Error::RollExpected(text.into())),
        Phase::Cube => named(&[Move::Double, Move::NoDouble]).ok_or_else(|| Error::CubeExpected(text.into())),
        Phase::Doubled | Phase::Beavered | Phase::Raccooned | Phase::Dropped => match named(game.answers(position)) {
            Some(answer) => Ok(answer),
            None if position.phase != Phase::Dropped
                && DOUBLES.get(usize::from(position.offers())) == Some(&token.as_str()) =>
            {
                Err(Error::Beaver)
            }
            None => Err(Error::AnswerExpected(text.into())),
        },
        Phase::Play(dice) => Written::parse(&token)?.identify(&position.board, dice, text).map(Move::Play),
    }
}

/// What some written steps would do, in whatever order.
#[derive(Default)]
pub struct Written {
    /// The checkers that each point gains.
    gains: [i64; 26],
    landings: Points,
}

impl Written {
    pub fn parse(token: &str) -> Result<Self, Error> {
        let mut written = Self::default();
        if token == "pass" {
            return Ok(written);
        }
        let malformed = || Error::PlayExpected(token.into());
        for group in token.replace('*', "").split(',') {
            if group.trim().is_empty() {
                return Err(malformed());
            }
            for part in group.split_whitespace() {
                let (path, times) = parse_part(part).ok_or_else(malformed)?;
                for step in path.windows(2) {
                    if step[1] >= step[0] {
                        return Err(Error::Backward(part.into()));
                    }
                    written.gains[usize::from(step[0])] -= times;
                    written.gains[usize::from(step[1])] += times;
                    written.landings |= 1 << step[1];
                }
            }
        }
        Ok(written)
    }

    /// The board that the steps leave, whatever the dice.
    fn made_on(&self, board: &Board) -> Result<Board, Error> {
        let mut own = Side::default();
        for point in (1..=BAR).rev() {
            let count = u32::try_from(i64::from(board.own.on(point)) + self.gains[usize::from(point)]);
            own = own.with(point, count.map_err(|_| Error::NoChecker(Point(point).to_string()))?);
        }
        Ok(Board { own, other: board.other.hit(mirrored(self.landings) & board.other.blots()) })
    }

    /// The play that leaves the mover's checkers so, if there is just one. Some programs leave out a hit on the way.
    pub fn with_unwritten_hits(&self, board: &Board, dice: Dice) -> Option<Play> {
        let (wanted, mut found) = (self.made_on(board).ok()?, Vec::new());
        plays::for_each(board, dice, |play| found.extend((play.made_on(board).own == wanted.own).then_some(play)));
        if let [only] = found[..] { Some(only) } else { None }
    }

    /// Whether the steps could be made with some of the dice.
    pub fn is_unfinished(&self, board: &Board, dice: Dice) -> bool {
        let (high, low) = (dice.high(), dice.low());
        let orders: [&[u8]; 2] = if high == low { [&[high; 3], &[]] } else { [&[high], &[low]] };
        self.made_on(board).is_ok_and(|wanted| orders.iter().any(|dice| reaches(*board, dice, wanted.own)))
    }

    /// The legal play with the same result, or the likeliest reason why there is none.
    pub fn identify(&self, board: &Board, dice: Dice, text: &str) -> Result<Play, Error> {
        let wanted = self.made_on(board)?;
        let (mut found, mut longest) = (None, 0);
        plays::for_each(board, dice, |play| {
            let result = play.made_on(board);
            found = found.or((result == wanted).then_some(play));
            longest = longest.max(board.own.pips() - result.own.pips());
        });
        let blocked = self.landings & mirrored(board.other.held());
        if let Some(play) = found {
            Ok(play)
        } else if longest == 0 {
            Err(Error::MustPass)
        } else if blocked != 0 {
            Err(Error::Blocked(blocked.ilog2() as u8))
        } else if wanted.own.on(BAR) > 0 && self.gains[..BAR.into()].iter().any(|&gain| gain < 0) {
            Err(Error::MustEnter)
        } else if self.gains[usize::from(OFF)] > 0 && wanted.own.occupied() & !HOME != 0 {
            Err(Error::NotHome)
        } else if is_short(board.own.pips() - wanted.own.pips(), longest, dice) {
            Err(Error::DiceUnplayed { given: text.into() })
        } else {
            Err(Error::WrongDice { given: text.into(), high: dice.high(), low: dice.low() })
        }
    }
}

/// Whether the first few of some dice can leave the mover's checkers as `wanted`.
fn reaches(board: Board, dice: &[u8], wanted: Side) -> bool {
    let Some((&die, rest)) = dice.split_first() else { return false };
    each(plays::movable(&board, die)).any(|from| {
        let own = board.own.moved(from, from.saturating_sub(die));
        own == wanted || reaches(Board { own, ..board }, rest, wanted)
    })
}

/// Whether some pips are the sum of some of the dice, but fewer than can be played.
fn is_short(pips: u32, playable: u32, dice: Dice) -> bool {
    let (high, low) = (u32::from(dice.high()), u32::from(dice.low()));
    pips < playable && if high == low { pips.is_multiple_of(high) } else { [0, low, high].contains(&pips) }
}

/// Reads `13/10/9` or `8/5(2)` as its points and how often it is played.
fn parse_part(part: &str) -> Option<(Vec<u8>, i64)> {
    let (path, times) = match part.strip_suffix(')') {
        Some(rest) => rest.split_once('(').and_then(|(path, times)| Some((path, number(times, 1..=4)?)))?,
        None => (part, 1),
    };
    let point = |name| match name {
        "bar" => Some(BAR),
        "off" => Some(OFF),
        digits => number(digits, OFF..=BAR),
    };
    path.split('/').map(point).collect::<Option<Vec<_>>>().filter(|path| path.len() > 1).map(|path| (path, times))
}

pub struct Point(pub u8);

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(POINT_NAMES[usize::from(self.0)])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        append(*self, &mut text);
        out.write_str(&text)
    }
}
