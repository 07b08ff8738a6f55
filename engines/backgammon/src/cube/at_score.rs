//! The cube at a match score: Janowski's blend, with an efficiency that suits the score and the position.
//!
//! The figures here are fitted to truncated rollouts of our own games, put at random scores.

use gamehouse_core::Player;

use super::{Knot, Shares, Stakes, Valuer, blend, flipped, money_cash_point, on_line, on_live_line};
use crate::eval::{MoneyEquities, Outlook};
use crate::position::Cube;

/// A cube lets its holder cash early: by about this much in the chance to win, for money. Where it is more, less of it is
/// lost by overshooting the cash point.
const USUAL_GAIN: f32 = 0.18;
const EFFICIENCY_PER_GAIN: f32 = 0.62;
/// If the taker would win the match at the cube's present value, a double risks nothing and comes at once.
const FREE_DOUBLE_EFFICIENCY: f32 = 0.89;
/// This share of the net's correction to the money blend holds at a score. A cube that gains little gets less of it.
const MONEY_SHARE: f32 = 0.75;
const GAIN_FOR_WHOLE_SHARE: f32 = 0.14;

impl Valuer {
    #[inline(always)]
    pub(super) fn cubeful_at_score(&self, roller: Player, cube: Cube, outlook: &Outlook, shares: [Shares; 2]) -> f32 {
        let (other, chance) = (1 - roller, outlook.chances.win);
        let ends = self.ends(roller, cube, shares);
        let cash = self.early_cash(roller, cube, shares, ends);
        let take = self.early_cash(other, cube, shares, [flipped(ends[1]), flipped(ends[0])]);
        let dead = on_line(ends[0], ends[1], chance);
        let live = on_live_line(ends, [cash.map(|(knot, _)| knot), take.map(|(knot, _)| knot)], chance);
        let Some((_, gain)) = (if live > dead { cash } else { take }) else { return dead };
        if let MoneyEquities::Exact(exact) = outlook.money {
            // The table is for money, but how well a cube can be timed is much the same at any score.
            return blend(dead, live, exact.efficiency(live > dead));
        }
        let taker = if live > dead { other } else { roller };
        if self.terms.away(taker) <= cube.value() as i32 {
            return blend(dead, live, FREE_DOUBLE_EFFICIENCY);
        }
        let efficiency = outlook.cube_efficiency + EFFICIENCY_PER_GAIN * (gain - USUAL_GAIN);
        let point = (self.prize(roller, cube.value()) + self.prize(other, cube.value())) / 2.0;
        let largest_gain = cash.map_or(0.0, |(_, gain)| gain).max(take.map_or(0.0, |(_, gain)| gain));
        let share = MONEY_SHARE * (largest_gain / GAIN_FOR_WHOLE_SHARE).min(1.0);
        blend(dead, live, efficiency) + share * point * self.beyond_blend(roller, cube, outlook)
    }

    /// A player's cash point, and how much sooner it comes than a dead cube would be worth as much. None if it does not.
    #[inline(always)]
    fn early_cash(&self, doubler: Player, cube: Cube, shares: [Shares; 2], ends: [Knot; 2]) -> Option<(Knot, f32)> {
        if !self.may_double(cube, doubler) {
            return None;
        }
        let ([(_, lost), (_, won)], prize) = (ends, self.prize(doubler, cube.value()));
        let cash_point = self.cash_point(doubler, cube, shares);
        let gain = on_line((lost, 0.0), (won, 1.0), prize) - cash_point;
        (gain > 0.0).then_some(((cash_point, prize), gain))
    }

    /// What the net's equity for money is above the blend's, with the cube in reach of the same players.
    #[inline(always)]
    fn beyond_blend(&self, roller: Player, cube: Cube, outlook: &Outlook) -> f32 {
        let (MoneyEquities::Estimated(money), true) = (outlook.money, self.game.has_gammons) else { return 0.0 };
        let (chances, [own, others]) =
            (&outlook.chances, [roller, 1 - roller].map(|player| self.may_double(cube, player)));
        let size = |win: f32, larger: f32| 1.0 + larger / win.max(f32::EPSILON);
        let won = size(chances.win, chances.win_gammon + chances.win_backgammon);
        let lost = size(1.0 - chances.win, chances.lose_gammon + chances.lose_backgammon);
        let cashes =
            [own.then(|| (money_cash_point(won, lost), 1.0)), others.then(|| (money_cash_point(lost, won), 1.0))];
        let live = on_live_line([(0.0, -lost), (1.0, won)], cashes, chances.win);
        money.in_reach_of(own, others) - money.dead - outlook.cube_efficiency * (live - money.dead)
    }
}
