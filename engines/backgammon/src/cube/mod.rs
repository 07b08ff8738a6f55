//! From cubeless chances to what a position is worth with the cube, by the net or by Janowski's blend.
//!
//! Worth is counted in points for money, and in a match from -1 for losing it to 1 for winning it.

mod at_score;
mod chosen_table;
mod match_equity;
pub mod table_file;

use gamehouse_core::Player;

pub use self::chosen_table::{ChosenTable, MATCH_EQUITY_FILE, computed_table, show_table};
use self::match_equity::MatchEquity;
use crate::Backgammon;
use crate::eval::{Chances, MoneyEquities, Outlook};
use crate::position::{Cube, Terms};

/// A chance to win, and the worth at that chance.
type Knot = (f32, f32);

/// The worth at `chance` on the straight line through two knots.
#[inline(always)]
fn on_line((left, low): Knot, (right, high): Knot, chance: f32) -> f32 {
    low + (high - low) * (chance - left) / (right - left).max(f32::EPSILON)
}

/// The same knot, as the other player sees it.
#[inline(always)]
fn flipped((chance, worth): Knot) -> Knot {
    (1.0 - chance, -worth)
}

/// The worth at `chance` with a fully live cube. Its lines run from the sure loss through the take point and the cash
/// point to the sure win. The take point is given as the other player's cash point.
#[inline(always)]
fn on_live_line([lost, won]: [Knot; 2], [cash, others_cash]: [Option<Knot>; 2], chance: f32) -> f32 {
    match (others_cash.map(flipped), cash) {
        (Some(take), _) if chance < take.0 => on_line(lost, take, chance),
        (_, Some(cash)) if chance > cash.0 => on_line(cash, won, chance),
        (take, cash) => on_line(take.unwrap_or(lost), cash.unwrap_or(won), chance),
    }
}

/// Janowski's cash point for money, by the mean sizes of the doubler's wins and losses. It is the limit of an endless
/// chain of redoubles.
#[inline(always)]
fn money_cash_point(won: f32, lost: f32) -> f32 {
    (lost + 1.0) / (won + lost + 0.5)
}

/// Janowski's blend: a real cube is worth a share of the way from a dead one to a fully live one.
#[inline(always)]
fn blend(dead: f32, live: f32, efficiency: f32) -> f32 {
    dead + efficiency * (live - dead)
}

/// The chance at which the rising line through two knots reaches `worth`.
#[inline(always)]
fn reaching((left, low): Knot, (right, high): Knot, worth: f32) -> f32 {
    on_line((low, left), (high, right), worth).clamp(0.0, 1.0)
}

/// Of one player's wins, the shares that are single, gammons and backgammons.
#[derive(Clone, Copy)]
pub struct Shares([f32; 3]);

impl Shares {
    const SINGLE: Self = Self([1.0, 0.0, 0.0]);

    #[inline(always)]
    fn new(win: f32, gammon: f32, backgammon: f32) -> Self {
        if win > 0.0 {
            Self([win - gammon, gammon - backgammon, backgammon].map(|part| part / win))
        } else {
            Self::SINGLE
        }
    }
}

/// What can be won and lost in one game, and who may raise it.
pub trait Stakes {
    /// The worth to `winner` of winning so many points. It costs the loser as much.
    fn prize(&self, winner: Player, points: u32) -> f32;

    fn may_double(&self, cube: Cube, player: Player) -> bool;

    #[inline(always)]
    fn mean_prize(&self, winner: Player, cube: Cube, shares: Shares) -> f32 {
        (1..).zip(shares.0).map(|(size, share)| share * self.prize(winner, size * cube.value())).sum()
    }

    /// A player's worth at some chance to win, if every double is perfectly timed.
    #[inline(always)]
    fn live_worth(&self, player: Player, cube: Cube, shares: [Shares; 2], ends: [Knot; 2], chance: f32) -> f32 {
        let cashing = |doubler| {
            let knot = || (self.cash_point(doubler, cube, shares), self.prize(doubler, cube.value()));
            self.may_double(cube, doubler).then(knot)
        };
        on_live_line(ends, [cashing(player), cashing(1 - player)], chance)
    }

    /// A player's sure loss and sure win.
    #[inline(always)]
    fn ends(&self, player: Player, cube: Cube, shares: [Shares; 2]) -> [Knot; 2] {
        let mean_prize = |winner: Player| self.mean_prize(winner, cube, shares[winner]);
        [(0.0, -mean_prize(1 - player)), (1.0, mean_prize(player))]
    }

    /// The chance to win above which a double should be dropped.
    fn cash_point(&self, doubler: Player, cube: Cube, shares: [Shares; 2]) -> f32;

    /// Finds the cash point from the taker's, one cube higher, and so on until the cube is dead. Every
    /// double is perfectly timed.
    fn cash_point_by_redoubles(&self, doubler: Player, cube: Cube, shares: [Shares; 2]) -> f32 {
        let (taker, taken) = (1 - doubler, cube.doubled_by(doubler));
        let [mut worst, best] = self.ends(doubler, taken, shares);
        if self.may_double(taken, taker) {
            worst = flipped((self.cash_point_by_redoubles(taker, taken, shares), self.prize(taker, taken.value())));
        }
        reaching(worst, best, self.prize(doubler, cube.value()))
    }
}

/// Puts a worth on results and chances, under the terms of one game.
pub struct Valuer {
    pub game: Backgammon,
    pub terms: Terms,
    /// None for money.
    table: Option<MatchEquity>,
}

impl Stakes for Valuer {
    #[inline(always)]
    fn prize(&self, winner: Player, points: u32) -> f32 {
        let away = [self.terms.away(0), self.terms.away(1)];
        self.table.as_ref().map_or(points as f32, |table| table.after_win(winner, away, points))
    }

    #[inline(always)]
    fn may_double(&self, cube: Cube, player: Player) -> bool {
        self.game.may_double(&self.terms, cube, player)
    }

    #[inline(always)]
    fn cash_point(&self, doubler: Player, cube: Cube, shares: [Shares; 2]) -> f32 {
        if self.table.is_some() {
            return self.cash_point_by_redoubles(doubler, cube, shares);
        }
        let size = |player: Player| self.mean_prize(player, Cube::default(), shares[player]);
        money_cash_point(size(doubler), size(1 - doubler))
    }
}

impl Valuer {
    pub fn new(game: &Backgammon, terms: Terms, chosen: &ChosenTable) -> Self {
        let longest = terms.away(0).max(terms.away(1));
        Self {
            game: *game,
            terms,
            table: (terms.length > 0).then(|| MatchEquity::new(game, longest, chosen.get(game))),
        }
    }

    /// A player's worth on the scale where a single win at this cube is 1, and a single loss -1.
    pub fn normalised(&self, player: Player, cube: Cube, worth: f32) -> f32 {
        let (loss, win) = (-self.prize(1 - player, cube.value()), self.prize(player, cube.value()));
        2.0 * (worth - loss) / (win - loss).max(f32::EPSILON) - 1.0
    }

    /// The worth to `roller`, who does not double now, of a position with this outlook.
    #[inline(always)]
    pub fn cubeful(&self, roller: Player, cube: Cube, outlook: &Outlook) -> f32 {
        let (other, chances) = (1 - roller, &outlook.chances);
        // A net's equities count gammons, and a table's bear-offs have none.
        let money = match outlook.money {
            MoneyEquities::Exact(money) => Some(money),
            MoneyEquities::Estimated(money) if self.game.counts_gammons(&self.terms, cube) => Some(money),
            _ => None,
        };
        if let (Some(money), None) = (money, &self.table) {
            return cube.value() as f32
                * money.in_reach_of(self.may_double(cube, roller), self.may_double(cube, other));
        }
        let mut shares = [Shares::SINGLE; 2];
        if self.game.has_gammons {
            shares[roller] = Shares::new(chances.win, chances.win_gammon, chances.win_backgammon);
            shares[other] = Shares::new(1.0 - chances.win, chances.lose_gammon, chances.lose_backgammon);
        }
        if self.table.is_some() {
            return self.cubeful_at_score(roller, cube, outlook, shares);
        }
        let counted = if self.game.counts_gammons(&self.terms, cube) { shares } else { [Shares::SINGLE; 2] };
        let ends = self.ends(roller, cube, counted);
        let (live, dead) =
            (self.live_worth(roller, cube, shares, ends, chances.win), on_line(ends[0], ends[1], chances.win));
        blend(dead, live, outlook.cube_efficiency)
    }

    /// The worth of a player's chances if the cube is never turned again.
    pub fn cubeless(&self, player: Player, cube: Cube, chances: &Chances) -> f32 {
        let won = |winner: Player, chances: Chances| {
            let counts_gammons = self.game.counts_gammons(&self.terms, cube);
            let shares = Shares::new(chances.win, chances.win_gammon, chances.win_backgammon);
            chances.win * self.mean_prize(winner, cube, if counts_gammons { shares } else { Shares::SINGLE })
        };
        won(player, *chances) - won(1 - player, chances.flipped())
    }

    /// The points that each player can expect if the cube stays where it is, the roller's first.
    pub fn expected_points(&self, cube: Cube, chances: &Chances) -> [f32; 2] {
        let bonus = f32::from(self.game.counts_gammons(&self.terms, cube));
        let won = chances.win + bonus * (chances.win_gammon + chances.win_backgammon);
        let lost = 1.0 - chances.win + bonus * (chances.lose_gammon + chances.lose_backgammon);
        [won, lost].map(|size| size * cube.value() as f32)
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn the_closed_form_for_money_is_the_limit_of_the_redoubles() {
        let valuer = Valuer::new(&game_with(""), Terms::new(0, false), &ChosenTable::default());
        let shares = [Shares([0.7, 0.28, 0.02]), Shares([0.85, 0.15, 0.0])];
        let cube = Cube::default();
        assert!((valuer.cash_point_by_redoubles(0, cube, shares) - valuer.cash_point(0, cube, shares)).abs() < 1e-4);
        assert_eq!(valuer.cash_point(0, cube, [Shares::SINGLE; 2]), 0.8);
    }
}
