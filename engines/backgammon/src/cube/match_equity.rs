//! What each score of a match is worth between equal players, worked out from the end of the match back.

use gamehouse_core::Player;
use gamehouse_core::formats::match_equity::MatchEquityTable;

use super::{Shares, Stakes, flipped, on_line, reaching};
use crate::Backgammon;
use crate::position::{Cube, MAX_MATCH_LENGTH};

/// How games end when they are played to the end.
const USUAL_SHARES: Shares = Shares([0.72, 0.27, 0.01]);
/// How much of a perfectly timed redouble's worth a taker can count on. With all of it, trailers come out too well.
const REDOUBLE_EFFICIENCY: f32 = 0.6;
/// After the Crawford game, what a trailer who needs two points, or four, loses to the leader's free drop.
const FREE_DROPS: [(i32, f32); 2] = [(2, 0.024), (4, 0.012)];
const SIZE: usize = MAX_MATCH_LENGTH as usize + 1;

/// Worth from -1 to 1 before a game, by the points that the players still need.
pub struct MatchEquity {
    /// To player 1. Where a player needs a single point, the game is the Crawford game.
    before: Box<[[f32; SIZE]; SIZE]>,
    /// To each player as the trailer, against a leader who needs a single point.
    after_crawford: [[f32; SIZE]; 2],
}

impl MatchEquity {
    /// For scores at which nobody needs more than `longest`. Those that a given table lacks are worked out from it.
    pub fn new(game: &Backgammon, longest: i32, given: Option<&MatchEquityTable>) -> Self {
        let shares = if game.has_gammons { USUAL_SHARES } else { Shares::SINGLE };
        let worth_in = |chances: &[f32], needed: i32| chances.get(needed as usize - 1).map(|chance| 2.0 * chance - 1.0);
        let mut table = Self { before: Box::new([[0.0; SIZE]; SIZE]), after_crawford: [[0.0; SIZE]; 2] };
        for needed in 1..=longest {
            for trailer in 0..2 {
                let known = given.and_then(|given| worth_in(&given.after_crawford[trailer], needed));
                table.after_crawford[trailer][needed as usize] =
                    known.unwrap_or_else(|| table.work_out_after_crawford(game, trailer, needed, shares));
            }
        }
        for first in 1..=longest {
            for second in 1..=longest {
                let known = given.and_then(|given| worth_in(given.before_crawford.get(first as usize - 1)?, second));
                let next =
                    NextGame { table: &table, away: [first, second], has_cube: game.has_cube && first.min(second) > 1 };
                table.before[first as usize][second as usize] =
                    known.unwrap_or_else(|| next.worth(Cube::default(), shares));
            }
        }
        table
    }

    fn work_out_after_crawford(&self, game: &Backgammon, trailer: Player, needed: i32, shares: Shares) -> f32 {
        let (away, sign) = if trailer == 0 { ([needed, 1], 1.0) } else { ([1, needed], -1.0) };
        let next = NextGame { table: self, away, has_cube: false };
        if !game.has_cube {
            return sign * next.worth(Cube::default(), shares);
        }
        // The trailer has nothing to lose, and so doubles at once.
        let free_drop = FREE_DROPS.iter().find(|(points, _)| *points == needed).map_or(0.0, |(_, cost)| *cost);
        sign * next.worth(Cube::default().doubled_by(trailer), shares) - free_drop
    }

    /// The worth to the winner of a game, given what each player needed before it.
    #[inline(always)]
    pub fn after_win(&self, winner: Player, away: [i32; 2], points: u32) -> f32 {
        let (needed, losers) = ((away[winner] - points as i32).max(0) as usize, away[1 - winner] as usize);
        match (needed, losers) {
            (0, _) => 1.0,
            (_, 1) => self.after_crawford[winner][needed],
            _ if winner == 0 => self.before[needed][losers],
            _ => -self.before[losers][needed],
        }
    }

    /// As chances, up to a length that it was made for.
    pub fn to_table(&self, name: String, length: usize) -> MatchEquityTable {
        let chances = |worths: &[f32; SIZE]| worths[1..=length].iter().map(|worth| (worth + 1.0) / 2.0).collect();
        let before_crawford = self.before[1..=length].iter().map(chances).collect();
        MatchEquityTable { name, before_crawford, after_crawford: self.after_crawford.each_ref().map(chances) }
    }
}

/// A game at a score whose worth is sought, when that of every later score is known.
struct NextGame<'a> {
    table: &'a MatchEquity,
    away: [i32; 2],
    has_cube: bool,
}

impl NextGame<'_> {
    /// To player 1, at even chances.
    fn worth(&self, cube: Cube, shares: Shares) -> f32 {
        self.live_worth(0, cube, [shares; 2], self.ends(0, cube, [shares; 2]), 0.5)
    }
}

impl Stakes for NextGame<'_> {
    fn prize(&self, winner: Player, points: u32) -> f32 {
        self.table.after_win(winner, self.away, points)
    }

    fn may_double(&self, cube: Cube, player: Player) -> bool {
        self.has_cube && (cube.value() as i32) < self.away[player]
    }

    /// Between the points for a dead cube and for a live one.
    fn cash_point(&self, doubler: Player, cube: Cube, shares: [Shares; 2]) -> f32 {
        let (taker, taken, cash) = (1 - doubler, cube.doubled_by(doubler), self.prize(doubler, cube.value()));
        let [worst, best] = self.ends(doubler, taken, shares);
        let dead = reaching(worst, best, cash);
        if !self.may_double(taken, taker) {
            return dead;
        }
        let redouble = flipped((self.cash_point(taker, taken, shares), self.prize(taker, taken.value())));
        on_line((0.0, dead), (1.0, reaching(redouble, best, cash)), REDOUBLE_EFFICIENCY)
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn the_table_is_close_to_rolled_out_ones() {
        let table = MatchEquity::new(&game_with(""), 7, None);
        for (needs, against, published) in
            [(1, 2, 0.6774), (2, 3, 0.5995), (2, 4, 0.6687), (3, 5, 0.6480), (2, 7, 0.8423)]
        {
            let chance = (table.before[needs][against] + 1.0) / 2.0;
            assert!((chance - published).abs() < 0.003, "{chance} at {needs} against {against}");
        }
    }

    #[test]
    fn needing_more_points_never_helps() {
        for options in ["", "Cube=false", "Gammons=false"] {
            let table = MatchEquity::new(&game_with(options), MAX_MATCH_LENGTH.into(), None);
            for row in &table.before[1..] {
                assert!(row[1..].is_sorted_by(|nearer, further| *nearer <= further + 1e-6), "{options}: {row:?}");
            }
        }
    }
}
