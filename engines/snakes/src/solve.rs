//! Exact chances, from the game's Markov chain.

use gamehouse_core::solve::{Request, out_of_reach};
use gamehouse_core::{Game, Refusal, Scores};

use crate::layout::FINISH;
use crate::{Position, Roll, Snakes};

/// The squares that a piece may stand on before it finishes.
pub const SQUARES: usize = FINISH as usize;
/// The chances are worked out until less than this is unaccounted for.
pub const NEGLIGIBLE: f64 = 1e-11;
/// A smaller chance is dropped, before it shrinks to where arithmetic is slow.
pub const VANISHING: f64 = 1e-30;
const MAX_BUMPING_PLAYERS: usize = 3;
/// The states that may be visited in all, so that a board that takes almost for ever is refused in seconds.
const MAX_WORK: usize = 400_000_000;
const MAX_TURNS: usize = 1_000_000;

pub fn values(game: &Snakes, position: &Position, request: &Request<'_>) -> Result<Scores, Refusal> {
    match (game.outcome(position), position.players()) {
        (Some(scores), _) => Ok(scores),
        _ if game.last_shared_square == FINISH => without_bumping(game, position, request),
        (_, 2) => with_bumping::<2>(game, position, request),
        (_, MAX_BUMPING_PLAYERS) => with_bumping::<MAX_BUMPING_PLAYERS>(game, position, request),
        _ => Err(out_of_reach(format_args!("with Bumping it takes {MAX_BUMPING_PLAYERS} players at most"))),
    }
}

/// Without bumping each piece runs its own race, and the first to end in a round of turns wins.
fn without_bumping(game: &Snakes, position: &Position, request: &Request<'_>) -> Result<Scores, Refusal> {
    let players = position.players();
    let at = |player| std::array::from_fn(|square| f64::from(square == usize::from(position.square(player))));
    let mut distributions: Vec<[f64; SQUARES]> = (0..players).map(at).collect();
    let (mut values, mut undecided) = (Scores::zero(players), 1.0);
    for player in (0..players).cycle().skip(position.turn()).take(MAX_TURNS) {
        request.signals.go_on()?;
        let finishes = take_turn(game, &mut distributions[player]);
        values[player] += undecided * finishes;
        undecided *= 1.0 - finishes;
        if undecided < NEGLIGIBLE {
            return Ok(values);
        }
    }
    Err(out_of_reach(format_args!("a game on this board may last over {MAX_TURNS} turns")))
}

/// Advances the distribution of an unfinished piece's square by a turn, and returns its chance to finish in it.
fn take_turn(game: &Snakes, distribution: &mut [f64; SQUARES]) -> f64 {
    /// A longer run of sixes has a chance below 1e-18.
    const MAX_ROLLS: usize = 24;
    let (mut rolling, mut rested, mut finished) = (*distribution, [0.0; SQUARES], 0.0);
    for _ in 0..if game.repeating_roll == 0 { 1 } else { MAX_ROLLS } {
        let mut again = [0.0; SQUARES];
        for (square, chance) in (0..).zip(rolling).filter(|&(_, chance)| chance > VANISHING) {
            for roll in Roll::ALL {
                let next = if roll.pips() == game.repeating_roll { &mut again } else { &mut rested };
                *next.get_mut(usize::from(game.layout.advance(square, roll))).unwrap_or(&mut finished) += chance / 6.0;
            }
        }
        rolling = again;
    }
    let left = rested.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    *distribution = rested.map(|chance| chance / left);
    finished
}

/// Sweeps over every placement of the pieces, seen from the roller. The chances rise from zero toward the truth, so
/// what they lack of adding up to one bounds their error.
fn with_bumping<const N: usize>(game: &Snakes, position: &Position, request: &Request<'_>) -> Result<Scores, Refusal> {
    let index = |squares: [u8; N]| squares.iter().fold(0, |index, &square| index * SQUARES + usize::from(square));
    let from_roller = |position: &Position| std::array::from_fn(|seat| position.square((position.turn() + seat) % N));
    let is_open = |square: &u8| *square <= game.bump_square.max(1) || game.layout.jump_from(*square).is_none();
    let squares_of =
        |index: usize| std::array::from_fn(|seat| (index / SQUARES.pow((N - 1 - seat) as u32) % SQUARES) as u8);
    let mut states: Vec<[u8; N]> = (0..SQUARES.pow(N as u32)).map(squares_of).collect();
    states.retain(|squares| squares.iter().all(is_open));
    states.sort_by_key(|squares| std::cmp::Reverse(squares.iter().map(|&square| u32::from(square)).sum::<u32>()));

    let mut chances = vec![[0.0; N]; SQUARES.pow(N as u32)];
    request.progress.begin("sweeps", 0);
    let max_sweeps = MAX_WORK / states.len();
    for sweeps_left in (0..max_sweeps).rev() {
        request.signals.go_on()?;
        let mut largest_gain: f64 = 0.0;
        for &squares in &states {
            let (before, mut sums) = (Position::new(&squares, 0), [0.0; N]);
            for next in Roll::ALL.map(|roll| game.play(&before, roll)) {
                if next.winner().is_some() {
                    sums[0] += 1.0;
                } else {
                    let later = &chances[index(from_roller(&next))];
                    (0..N).for_each(|seat| sums[(next.turn() + seat) % N] += later[seat]);
                }
            }
            let (own, risen) = (&mut chances[index(squares)], sums.map(|sum| sum / 6.0));
            largest_gain = largest_gain.max(risen.iter().sum::<f64>() - own.iter().sum::<f64>());
            *own = risen;
        }
        request.progress.advance(1);
        let found = chances[index(from_roller(position))];
        let lacking = 1.0 - found.iter().sum::<f64>();
        if lacking < NEGLIGIBLE {
            return Ok((0..N).map(|player| found[(player + N - position.turn()) % N]).collect());
        }
        // Each gain is a mean of earlier gains, so no later sweep gains more than this one did.
        if lacking - largest_gain * sweeps_left as f64 > NEGLIGIBLE {
            break;
        }
    }
    Err(out_of_reach(format_args!("games on this board are too long for {max_sweeps} sweeps to settle")))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use gamehouse_core::search::Signals;
    use gamehouse_core::train::Progress;
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn the_two_methods_agree_where_both_apply() {
        let (game, signals) = (game_with::<Snakes>("Bumping=false"), Signals::default());
        let position = Position::new(&[90, 40], 1);
        let swept = with_bumping::<2>(&game, &position, &Request::plain(&signals)).unwrap();
        assert!((swept[0] - without_bumping(&game, &position, &Request::plain(&signals)).unwrap()[0]).abs() < 1e-9);
    }

    #[test]
    fn a_board_that_takes_ages_is_refused_long_before_the_limit() {
        struct Sweeps(AtomicU64);
        impl Progress for Sweeps {
            fn begin(&self, _stage: &str, _total: u64) {}
            fn advance(&self, steps: u64) {
                assert!(self.0.fetch_add(steps, Ordering::Relaxed) < 1000);
            }
            fn note(&self, _line: &str) {}
        }
        // Only every sixth square from 36 on is free of snakes, so eleven sixes in a row are needed.
        let heads = (37..100).filter(|square| square % 6 != 0);
        let snakes: Vec<String> = heads.enumerate().map(|(index, head)| format!("{head}-{}", 2 + index / 3)).collect();
        let (game, signals) = (game_with::<Snakes>(&format!("Board={}", snakes.join(","))), Signals::default());
        let request = Request { progress: &Sweeps(AtomicU64::new(0)), ..Request::plain(&signals) };
        let refusal = values(&game, &game.start(), &request).unwrap_err().to_string();
        assert!(refusal.contains("181077 sweeps"), "{refusal}");
    }
}
