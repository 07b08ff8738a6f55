//! Plays as players write them: `bar/9`, `5/4(2)`, `6/1*`, `24/18*/13`. Any spelling that gives a legal result is read.

use std::fmt;

use gamehouse_core::number;

use super::tokens::{POINT_NAMES, spell_move};
use crate::board::{BAR, Board, HOME, OFF, Points, Side, each, mirrored};
use crate::moves::Dice;
use crate::plays::{self, Play};
use crate::{Error, Move, Position};

pub fn spell_written(position: &Position, legal: Move) -> String {
    match legal {
        Move::Play(play) if play != Play::PASS => spell_play(play, mirrored(position.board.other.blots())),
        _ => spell_move(position, legal),
    }
}

fn spell_play(play: Play, mut blots: Points) -> String {
    let (paths, mut parts) = (paths(play, blots), Vec::new());
    for same in paths.chunk_by(Vec::eq) {
        let mut part = Point(same[0][0]).to_string();
        for &point in &same[0][1..] {
            part += &format!("/{}{}", Point(point), if blots >> point & 1 == 1 { "*" } else { "" });
            blots &= !(1 << point);
        }
        if same.len() > 1 {
            part += &format!("({})", same.len());
        }
        parts.push(part);
    }
    parts.join(" ")
}

/// The points to write for each checker that moves, the rearmost checker first.
fn paths(play: Play, blots: Points) -> Vec<Vec<u8>> {
    let mut paths: Vec<Vec<u8>> = Vec::new();
    for (from, to) in play.steps() {
        match paths.iter_mut().find(|path| path.last() == Some(&from)) {
            Some(path) => path.push(to),
            None => paths.push(vec![from, to]),
        }
    }
    // A merged step hits nothing on its way, so a stop is written where only it can show a hit.
    let ends = paths.iter().fold(0, |ends: Points, path| ends | 1 << path[path.len() - 1]);
    for path in &mut paths {
        let (first, last) = (path[0], path[path.len() - 1]);
        path.retain(|&point| point == first || point == last || (blots & !ends) >> point & 1 == 1);
    }
    paths.sort_by(|a, b| b.cmp(a));
    paths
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

struct Point(u8);

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(POINT_NAMES[usize::from(self.0)])
    }
}
