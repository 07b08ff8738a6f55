//! The figures of a line, as data.

use gamehouse_core::Board;
use gamehouse_core::search::{Chances, CubeEquities, Line, Odds, Score};
use serde::{Deserialize, Serialize};

use super::words::figure;
use super::worth::{is_won, proven_share, share};

/// No double is a decision worth counting unless doubling is within this much of it, as in GNU Backgammon.
const CLOSE_CUBE: f64 = 0.16;

/// How a game stands, from player 1's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The score in hundredths of the game's unit, unless the game is won or lost by force.
    pub centi: Option<i32>,
    /// The moves to a forced win, or below zero to a forced loss. It is 0 once the game has been won or lost.
    pub mate: Option<i32>,
    /// The cubeful equity, in a game of points.
    pub equity: Option<f64>,
    /// Each player's expected score, in games with dice or with more than two players.
    pub expect: Option<Vec<f64>>,
    /// The standard error, if the score was sampled.
    pub stderr: Option<f64>,
    pub is_proven: bool,
    /// The score on a scale from 0 for lost to 1 for won.
    pub standing: f64,
    /// The score in words.
    pub text: String,
    #[serde(flatten)]
    pub outlook: Option<Outlook>,
}

/// The figures behind one backgammon player's equity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    #[serde(deserialize_with = "StoredChances::deserialize")]
    pub chances: Chances,
    /// The equity if the cube is never turned again.
    pub cubeless: f64,
    /// In a match, the chance to win it.
    pub match_chance: Option<f64>,
}

#[derive(Deserialize)]
#[serde(remote = "Chances")]
struct StoredChances {
    win: f64,
    win_gammon: f64,
    win_backgammon: f64,
    lose_gammon: f64,
    lose_backgammon: f64,
}

/// The doubler's equities at a cube decision, a pass being 1, and what both players should do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cube {
    pub no_double: f64,
    pub double_take: f64,
    pub double_pass: f64,
    /// `no double`, `double` or `too good`, and then `take` or `pass`.
    pub verdict: String,
}

impl Evaluation {
    /// How the board's position stands, given its best line.
    pub fn of(board: &dyn Board, line: &Line) -> Self {
        Self::counting(board, line, 0)
    }

    /// How the game stands once the line's first move has been played on the board.
    pub fn after(board: &dyn Board, line: &Line) -> Self {
        Self::counting(board, line, 1)
    }

    fn counting(board: &dyn Board, line: &Line, moves_made: i32) -> Self {
        let mover = board.turn().player();
        let sign = if mover == 0 { 1 } else { -1 };
        let proven = proven_share(line, mover);
        let own = proven.unwrap_or_else(|| share(&board.about(), line, mover));
        let shares = line.expect.filter(|_| line.equity.is_none());
        let standing = shares.map_or(if mover == 0 { own } else { 1.0 - own }, |shares| shares[0]);
        let mate = match line.score {
            Score::Mate(moves @ 1..) => Some(sign * (moves - moves_made)),
            Score::Mate(moves) => Some(sign * moves),
            Score::Centi(_) => None,
        };
        let centi = shares.map_or(sign * line.score.rank(), |shares| (200.0 * shares[0] - 100.0).round() as i32);
        let text = match proven.filter(|&share| share == 0.0 || share == 1.0) {
            Some(share) if board.players() == 1 && share == 0.0 => figure(board, line, 0),
            Some(share) if board.players() <= 2 || share == 1.0 => {
                let winner = if share == 1.0 { mover } else { 1 - mover };
                let how = match mate {
                    Some(0) => "wins".to_owned(),
                    Some(moves) => format!("wins in {}", moves.abs()),
                    None if is_won(line).is_some() || shares.is_some() => "wins".to_owned(),
                    None => figure(board, line, winner),
                };
                let side = board.view(&[]).map_or("", |view| view.players[winner].name);
                if board.players() == 1 { how } else { format!("{side} {how}") }
            }
            _ => figure(board, line, 0),
        };
        Self {
            centi: is_won(line).is_none().then_some(centi),
            mate,
            equity: line.equity.map(|equity| f64::from(sign) * equity),
            expect: line.expect.map(|expect| expect.to_vec()),
            stderr: line.stderr,
            is_proven: line.is_proven || proven.is_some(),
            standing,
            text,
            outlook: Outlook::of(line).map(|outlook| if mover == 0 { outlook } else { outlook.reversed() }),
        }
    }
}

impl Outlook {
    /// The mover's, if the line has one.
    pub fn of(line: &Line) -> Option<Self> {
        line.odds.map(|Odds { chances, cubeless, match_chance, .. }| Self { chances, cubeless, match_chance })
    }

    /// The other player's.
    pub fn reversed(self) -> Self {
        let own = self.chances;
        let chances = Chances {
            win: 1.0 - own.win,
            win_gammon: own.lose_gammon,
            win_backgammon: own.lose_backgammon,
            lose_gammon: own.win_gammon,
            lose_backgammon: own.win_backgammon,
        };
        Self { chances, cubeless: -self.cubeless, match_chance: self.match_chance.map(|chance| 1.0 - chance) }
    }
}

impl Cube {
    /// The cube decision that a line begins with, if it does.
    pub fn of(line: &Line) -> Option<Self> {
        line.odds?.cube.map(Self::from)
    }

    /// Whether doubling is right or nearly so.
    pub(super) fn is_close(&self) -> bool {
        self.no_double - self.double_take.min(self.double_pass) < CLOSE_CUBE
    }
}

impl From<CubeEquities> for Cube {
    fn from(CubeEquities { no_double, double_take, double_pass }: CubeEquities) -> Self {
        // A player who can cash next turn just as well is not too good, whatever the rounding says.
        const ROUNDING: f64 = 0.0001;
        let action = if double_take.min(double_pass) >= no_double - ROUNDING {
            "double"
        } else if no_double > double_pass {
            "too good"
        } else {
            "no double"
        };
        let answer = if double_take < double_pass { "take" } else { "pass" };
        Self { no_double, double_take, double_pass, verdict: format!("{action}, {answer}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_equities_give_the_verdict() {
        for (no_double, double_take, verdict, is_close) in [
            (0.2, -0.1, "no double, take", false),
            (0.55, 0.5, "no double, take", true),
            (0.7, 0.8, "double, take", true),
            (0.9, 1.3, "double, pass", true),
            (1.000_001, 1.9, "double, pass", true),
            (1.1, 2.0, "too good, pass", true),
            (1.4, 2.6, "too good, pass", false),
        ] {
            let cube = Cube::from(CubeEquities { no_double, double_take, double_pass: 1.0 });
            assert_eq!((cube.verdict.as_str(), cube.is_close()), (verdict, is_close));
        }
    }
}
