//! What each score of a match is worth between equal players, worked out from the end of the match back.

use gamehouse_core::Player;

use super::{Shares, Stakes};
use crate::Backgammon;
use crate::position::{Cube, MAX_MATCH_LENGTH};

/// The share of wins that are gammons.
const GAMMON_RATE: f32 = 0.26;
/// After the Crawford game, a trailer who needs two points loses this much to the leader's free drop.
const FREE_DROP: f32 = 0.024;
const SIZE: usize = MAX_MATCH_LENGTH as usize + 1;

/// Worth from -1 to 1 before a game, by the points that the players still need.
pub struct MatchEquity {
    /// To the first of the two players. Where one needs a single point, the game is the Crawford game.
    before: Box<[[f32; SIZE]; SIZE]>,
    /// To the trailer, against a leader who needs a single point.
    after_crawford: [f32; SIZE],
}

impl MatchEquity {
    /// For scores at which nobody needs more than `longest`.
    pub fn new(game: &Backgammon, longest: i32) -> Self {
        let gammon_rate = if game.has_gammons { GAMMON_RATE } else { 0.0 };
        let shares = Shares([1.0 - gammon_rate, gammon_rate, 0.0]);
        let mut table = Self { before: Box::new([[0.0; SIZE]; SIZE]), after_crawford: [0.0; SIZE] };
        for trailer in 2..=longest {
            // The trailer has nothing to lose, and so doubles at once.
            let cube = if game.has_cube { Cube::default().doubled_by(0) } else { Cube::default() };
            let worth = NextGame { table: &table, away: [trailer, 1], has_cube: false }.worth(cube, shares);
            table.after_crawford[trailer as usize] =
                worth - if trailer == 2 && game.has_cube { FREE_DROP } else { 0.0 };
        }
        for (trailer, leader) in (2..=longest).flat_map(|trailer| (1..trailer).map(move |leader| (trailer, leader))) {
            let next = NextGame { table: &table, away: [trailer, leader], has_cube: game.has_cube && leader > 1 };
            let worth = next.worth(Cube::default(), shares);
            table.before[trailer as usize][leader as usize] = worth;
            table.before[leader as usize][trailer as usize] = -worth;
        }
        table
    }

    /// The worth to the winner of a game, who needed the first of `away` before it.
    #[inline(always)]
    pub fn after_win(&self, away: [i32; 2], points: u32) -> f32 {
        let (winner, loser) = ((away[0] - points as i32).max(0) as usize, away[1] as usize);
        match (winner, loser) {
            (0, _) => 1.0,
            (_, 1) => self.after_crawford[winner],
            _ => self.before[winner][loser],
        }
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
        self.table.after_win([self.away[winner], self.away[1 - winner]], points)
    }

    fn may_double(&self, cube: Cube, player: Player) -> bool {
        self.has_cube && (cube.value() as i32) < self.away[player]
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn the_table_is_close_to_rolled_out_ones() {
        let table = MatchEquity::new(&game_with(""), 5);
        for (needs, against, published) in [(1, 2, 0.677), (2, 3, 0.599), (2, 4, 0.669), (3, 5, 0.648)] {
            let chance = (table.before[needs][against] + 1.0) / 2.0;
            assert!((chance - published).abs() < 0.01, "{chance} at {needs} against {against}");
        }
    }

    #[test]
    fn needing_more_points_never_helps() {
        for options in ["", "Cube=false", "Gammons=false"] {
            let table = MatchEquity::new(&game_with(options), MAX_MATCH_LENGTH.into());
            for row in &table.before[1..] {
                assert!(row[1..].is_sorted_by(|nearer, further| *nearer <= further + 1e-6), "{options}: {row:?}");
            }
        }
    }
}
