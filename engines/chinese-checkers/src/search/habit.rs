//! Guessing a rival's moves, by the rule that has best foretold them so far.

use gamehouse_core::{MAX_PLAYERS, Player, mix};

use crate::ChineseCheckers;
use crate::gain::Costs;
use crate::moves::{Move, Reach};
use crate::position::Position;
use crate::star::RADIUS;

/// The rounds over which a rule is judged.
const MEMORY: usize = 12;

/// A simple rule for choosing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// The greatest gain by the rule of thumb, which minds stragglers and the centre.
    Careful,
    /// The longest move toward the target, as beginners play, and of those the hindmost pawn's.
    Hasty,
}

impl Habit {
    #[inline(always)]
    fn liking(self, costs: &Costs, legal: Move) -> i32 {
        let (from, to) = (costs.steps_to_tip(legal.from) as i32, costs.steps_to_tip(legal.to) as i32);
        match self {
            Self::Careful => costs.gain(legal),
            Self::Hasty => (2 * RADIUS + 1) * (from - to) + from,
        }
    }

    /// The move that it likes best. `seed` settles ties.
    #[inline(always)]
    pub fn choice(self, game: &ChineseCheckers, position: &Position, seed: u64) -> Move {
        let (costs, mut best) = (Costs::of(position, position.mover()), (i32::MIN, Move::PASS));
        let scrambler = mix([seed, position.played().into()]) as u32 | 1;
        Reach::new(game, position).for_each(
            #[inline(always)]
            |legal| {
                let luck = u32::from(legal.code()).wrapping_mul(scrambler) >> 24;
                let liking = self.liking(costs, legal) << 8 | luck as i32;
                best = if liking > best.0 { (liking, legal) } else { best };
            },
        );
        best.1
    }

    /// Whether it liked no move better than the one that led to `next`.
    fn foretold(self, game: &ChineseCheckers, position: &Position, next: &Position) -> bool {
        let (before, after) = (*position.pawns(position.mover()), *next.pawns(position.mover()));
        let (costs, choice) = (Costs::of(position, position.mover()), self.choice(game, position, 0));
        let played = (before - after).take_first().zip((after - before).take_first());
        played.is_some_and(|(from, to)| self.liking(costs, Move { from, to }) >= self.liking(costs, choice))
    }
}

/// What the game so far shows of each player.
pub struct Habits {
    by_player: [Habit; MAX_PLAYERS],
    is_predictable: [bool; MAX_PLAYERS],
}

impl Habits {
    pub const UNKNOWN: Self = Self { by_player: [Habit::Careful; _], is_predictable: [false; _] };

    pub fn seen(game: &ChineseCheckers, earlier: &[Position], now: &Position) -> Self {
        let lately = &earlier[earlier.len().saturating_sub(MEMORY * now.players())..];
        let [careful, hasty] = [Habit::Careful, Habit::Hasty].map(|habit| {
            let mut surprises = [0; MAX_PLAYERS];
            for (position, next) in lately.iter().zip(lately.iter().chain([now]).skip(1)) {
                surprises[position.mover()] += usize::from(!habit.foretold(game, position, next));
            }
            surprises
        });
        let mut habits = Self::UNKNOWN;
        for player in 0..now.players() {
            habits.by_player[player] = if hasty[player] < careful[player] { Habit::Hasty } else { Habit::Careful };
            habits.is_predictable[player] = lately.len() >= now.players() && hasty[player].min(careful[player]) == 0;
        }
        habits
    }

    #[inline(always)]
    pub fn of(&self, player: Player) -> Habit {
        self.by_player[player]
    }

    /// Whether a player's habit has foretold each of their latest moves.
    pub fn is_predictable(&self, player: Player) -> bool {
        self.is_predictable[player]
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::{Game, Random};
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn each_players_habit_is_told_from_their_moves() {
        let (game, mut random) = (game_with::<ChineseCheckers>("Players=3"), Random::new(1));
        let (mut position, mut earlier) = (game.start(), Vec::new());
        assert!(!Habits::seen(&game, &earlier, &position).is_predictable(0));
        for _ in 0..3 * MEMORY {
            earlier.push(position);
            position.play(match position.mover() {
                0 => Habit::Hasty.choice(&game, &position, random.bits()),
                1 => Habit::Careful.choice(&game, &position, random.bits()),
                _ => random.pick(&game.moves(&position)),
            });
        }
        let habits = Habits::seen(&game, &earlier, &position);
        assert_eq!([habits.of(0), habits.of(1)], [Habit::Hasty, Habit::Careful]);
        assert_eq!([0, 1, 2].map(|player| habits.is_predictable(player)), [true, true, false]);
    }
}
