//! Late two-player endings, by value iteration. Captures and passes make cycles, so one backward pass is not enough.

mod stands;

use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, Refusal, Scores, with_cpu};

use self::stands::{Stand, stands};
use crate::moves::Rules;
use crate::track::RING;
use crate::{Ludo, Move, Position};

/// Enough for two unfinished pawns each, wherever they are.
const MAX_PAIRS: usize = 3_000_000;
/// Sweeps end when no chance changes by more than this.
const SETTLED: f64 = 1e-10;
/// Chances closer than this are equal.
const TIE: f64 = 1e-8;
/// What is left to change shrinks by much the same factor in each sweep, so after this many it is added at once.
const SWEEPS_BETWEEN_LEAPS: usize = 7;

struct Ending {
    rules: Rules,
    stands: [Vec<Stand>; 2],
    /// Whether both players have the same stands, so that half of the pairs mirror the others.
    is_even: bool,
    /// The roller's chance to win, by the first player's stand, the second's, the sixes so far and the roller.
    chances: Vec<f64>,
}

impl Ending {
    /// With the chances of all that a position can lead to.
    fn solved(game: &Ludo, position: &Position, request: &Request<'_>) -> Result<Self, Refusal> {
        let too_large = || {
            out_of_reach("it takes two players with two unfinished pawns each, or more where one side is off the track")
        };
        let has_contact = position.pawns[..2].iter().all(|pawns| u32::from(pawns.squares()[0]) < RING);
        let stands =
            |player: usize| stands(game.rules, position.pawns[player], has_contact).filter(|_| position.players() == 2);
        let stands = [stands(0).ok_or_else(too_large)?, stands(1).ok_or_else(too_large)?];
        let pairs =
            Some(stands[0].len() * stands[1].len()).filter(|&pairs| pairs <= MAX_PAIRS).ok_or_else(too_large)?;
        let is_even = stands[0].iter().map(|stand| stand.pawns).eq(stands[1].iter().map(|stand| stand.pawns));
        let (mut chances, size) = (Vec::new(), 2 * pairs * usize::from(game.rules.runs_of_sixes()));
        chances.try_reserve_exact(size)?;
        chances.resize(size, 0.5);

        let mut ending = Self { rules: game.rules, stands, is_even, chances };
        ending.settle(request)?;
        Ok(ending)
    }

    #[inline(always)]
    fn place(&self, rules: Rules, pair: [usize; 2], sixes: u8, roller: usize) -> usize {
        ((pair[0] * self.stands[1].len() + pair[1]) * usize::from(rules.runs_of_sixes()) + usize::from(sixes)) * 2
            + roller
    }

    #[inline(always)]
    fn before_roll<const ROLLER: usize>(&self, rules: Rules, pair: [usize; 2], sixes: u8) -> f64 {
        let (own, other) = (pair[ROLLER], pair[1 - ROLLER]);
        if own == 0 || other == 0 {
            return f64::from(own == 0);
        }
        let (mine, theirs, mut sum) = (&self.stands[ROLLER][own], &self.stands[1 - ROLLER][other], 0.0);
        for (die, steps) in (1..7).zip(&mine.steps) {
            let movable = rules.movable(mine.occupied, die, sixes, || theirs.stacks);
            let (again, sixes) = rules.sequel(die, sixes);
            let after = |own: usize, other: usize| {
                let pair = if ROLLER == 0 { [own, other] } else { [other, own] };
                let chance = self.chances[self.place(rules, pair, sixes, ROLLER ^ usize::from(!again))];
                if again { chance } else { 1.0 - chance }
            };
            let mut best = if movable == 0 { after(own, other) } else { f64::MIN };
            for &(from, to, next) in steps {
                let captured =
                    (theirs.exposed >> to & 1 == 1).then(|| theirs.captures.iter().find(|&&(square, _)| square == to));
                let chance = after(next as usize, captured.flatten().map_or(other, |&(_, stand)| stand as usize));
                best =
                    if chance > best && (rules == Rules::STANDARD || movable >> from & 1 == 1) { chance } else { best };
            }
            sum += best;
        }
        sum * (1.0 / 6.0)
    }

    /// Returns the greatest change and the sum of their sizes. The first stand of each side is the finished one.
    #[inline(always)]
    fn sweep<const HOUSE: bool>(&mut self) -> (f64, f64) {
        let (rules, mut greatest, mut sum) = (self.rules.specialised::<HOUSE>(), 0.0, 0.0);
        for first in 0..self.stands[0].len() {
            for second in 0..if self.is_even { first + 1 } else { self.stands[1].len() } {
                for sixes in (0..rules.runs_of_sixes()).rev() {
                    for roller in 0..2 {
                        let pair = [first, second];
                        let chance = match roller {
                            0 => self.before_roll::<0>(rules, pair, sixes),
                            _ => self.before_roll::<1>(rules, pair, sixes),
                        };
                        let (place, mirror) = (
                            self.place(rules, pair, sixes, roller),
                            self.place(rules, [second, first], sixes, 1 - roller),
                        );
                        let change = (std::mem::replace(&mut self.chances[place], chance) - chance).abs();
                        (greatest, sum) = (if change > greatest { change } else { greatest }, sum + change);
                        if self.is_even {
                            self.chances[mirror] = chance;
                        }
                    }
                }
            }
        }
        (greatest, sum)
    }

    fn settle(&mut self, request: &Request<'_>) -> Result<(), Refusal> {
        /// A leap is only a guess, so in the end plain sweeps are left to do the work.
        const MOST_LEAPS: usize = 20;
        const GREATEST_RATIO: f64 = 0.9;
        let (mut before, mut last_sum) = (Vec::new(), 0.0);
        before.try_reserve_exact(self.chances.len())?;
        request.progress.begin("sweeps", 0);
        for sweep in 1.. {
            let leaps = sweep % SWEEPS_BETWEEN_LEAPS == 0 && sweep <= MOST_LEAPS * SWEEPS_BETWEEN_LEAPS;
            if leaps {
                before.clone_from(&self.chances);
            }
            let (greatest, sum) = with_cpu!(|_cpu| if self.rules == Rules::STANDARD {
                self.sweep::<false>()
            } else {
                self.sweep::<true>()
            });
            if greatest <= SETTLED {
                break;
            }
            let ratio = (sum / std::mem::replace(&mut last_sum, sum)).min(GREATEST_RATIO);
            for (chance, before) in self.chances.iter_mut().zip(before.drain(..)) {
                *chance += (*chance - before) * ratio / (1.0 - ratio);
            }
            request.signals.go_on()?;
            request.progress.advance(1);
        }
        Ok(())
    }

    /// A player's chance in a position that is about to be rolled in.
    fn chance(&self, player: usize, position: &Position) -> f64 {
        let stand = |player: usize| {
            self.stands[player].iter().position(|stand| stand.pawns == position.pawns[player]).unwrap_or(0)
        };
        let rollers =
            self.chances[self.place(self.rules, [0, 1].map(stand), position.sixes, position.turn())].clamp(0.0, 1.0);
        if player == position.turn() { rollers } else { 1.0 - rollers }
    }
}

impl Rules {
    #[inline(always)]
    fn runs_of_sixes(self) -> u8 {
        if self.three_sixes { 3 } else { 1 }
    }
}

pub fn solve(game: &Ludo, position: &Position, request: &Request<'_>) -> Result<Solution<Move>, Refusal> {
    if let Some(scores) = game.outcome(position) {
        return Ok(Solution::of(scores));
    }
    let ending = Ending::solved(game, position, request)?;
    let mover = position.turn();
    let choices: Vec<(Move, f64)> = match position.die {
        Some(_) => game
            .moves(position)
            .iter()
            .map(|&legal| (legal, ending.chance(mover, &game.after(position, legal))))
            .collect(),
        None => Vec::new(),
    };
    let movers =
        choices.iter().map(|&(_, chance)| chance).reduce(f64::max).unwrap_or_else(|| ending.chance(mover, position));
    let values: Scores = (0..2).map(|player| if player == mover { movers } else { 1.0 - movers }).collect();
    Ok(Solution::with_best(
        values,
        choices.iter().filter(|(_, chance)| movers - chance < TIE).map(|&(legal, _)| legal).collect(),
        request,
    ))
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;
    use gamehouse_core::search::{Limits, Signals};
    use gamehouse_testkit::{engine_with, game_with};

    use super::*;
    use crate::ENTRY;

    #[test]
    #[ignore = "a measurement, which takes half a minute"]
    fn the_search_gives_away_little_in_exact_endings() {
        const GAMES: u64 = 400;
        let (game, mut engine, signals) = (game_with::<Ludo>(""), engine_with(&ENTRY, ""), Signals::default());
        let start = game.parse_position("0,0,57,57/0,0,57,57 1 - 0").unwrap();
        let ending = Ending::solved(&game, &start, &Request::plain(&signals)).unwrap();
        let mut lost = 0.0;
        for seed in 0..GAMES {
            let (mut position, mut random) = (start, Random::new(seed));
            while position.winner().is_none() {
                let (moves, mover) = (game.moves(&position), position.turn());
                let mut chosen = random.pick(&moves);
                if position.die.is_some() && moves.len() > 1 {
                    engine.set_position(Some(&game.spell_position(&position)), &[]).unwrap();
                    let answer = engine.search(&Limits::nodes(100), &[], &signals, &|_| ()).unwrap();
                    chosen = game.parse_move(&position, &answer.best.unwrap()).unwrap();
                    let chance = |legal: Move| ending.chance(mover, &game.after(&position, legal));
                    lost += moves.iter().map(|&legal| chance(legal)).fold(0.0, f64::max) - chance(chosen);
                }
                position = game.after(&position, chosen);
            }
        }
        let percent = 100.0 * lost / (2 * GAMES) as f64;
        println!("each side gives away {percent:.3} points of a percent in a game");
        assert!(percent < 0.5);
    }
}
