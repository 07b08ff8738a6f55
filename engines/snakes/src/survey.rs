//! How long a game lasts, and where a piece spends it.

use gamehouse_core::solve::Survey;
use gamehouse_core::{Random, mix};

use crate::solve::{NEGLIGIBLE, SQUARES, VANISHING};
use crate::{Position, Roll, Snakes, picture};

/// A legal board can take billions of rolls, so what lies beyond this many is left out.
const MAX_ROLLS: usize = 10_000;
const SAMPLED_GAMES: usize = 100_000;
const MAX_SAMPLED_ROLLS: usize = 100_000_000;

pub fn survey(game: &Snakes, position: &Position) -> Survey {
    let (counted, lengths) = match position.players() {
        2 => ("Rolls to the end of the game", exact_lengths(game, position)),
        _ => ("Rolls to the end of the game, by sampling", sampled_lengths(game, position)),
    };
    let is_cut_short = lengths.len() > MAX_ROLLS;
    let counted = if is_cut_short { "Rolls to the end of those games that end within 10,000" } else { counted };
    Survey { counted, lengths, visits: Some(picture::draw_visits(&visits(game))) }
}

fn exact_lengths(game: &Snakes, start: &Position) -> Vec<f64> {
    let index = |position: &Position| {
        (position.turn() * SQUARES + usize::from(position.square(0))) * SQUARES + usize::from(position.square(1))
    };
    let (mut chances, mut lengths) = (vec![0.0; 2 * SQUARES * SQUARES], vec![0.0]);
    chances[index(start)] = 1.0;
    while chances.iter().sum::<f64>() > NEGLIGIBLE && lengths.len() <= MAX_ROLLS {
        let (mut later, mut ended) = (vec![0.0; chances.len()], 0.0);
        for (state, chance) in chances.into_iter().enumerate().filter(|&(_, chance)| chance > VANISHING) {
            let position =
                Position::new(&[(state / SQUARES % SQUARES) as u8, (state % SQUARES) as u8], state / SQUARES / SQUARES);
            for next in Roll::ALL.map(|roll| game.play(&position, roll)) {
                *if next.winner().is_some() { &mut ended } else { &mut later[index(&next)] } += chance / 6.0;
            }
        }
        lengths.push(ended);
        chances = later;
    }
    lengths
}

fn sampled_lengths(game: &Snakes, start: &Position) -> Vec<f64> {
    let (mut random, mut counts) = (Random::new(mix([start.bits()])), vec![0u32]);
    let (mut games, mut all_rolls) = (0, 0);
    while games < SAMPLED_GAMES && all_rolls < MAX_SAMPLED_ROLLS {
        let (mut position, mut rolls) = (*start, 0);
        while position.winner().is_none() && rolls < MAX_ROLLS {
            (position, rolls) = (game.play(&position, random.pick(&Roll::ALL)), rolls + 1);
        }
        counts.resize(counts.len().max(rolls + 1), 0);
        counts[rolls] += u32::from(position.winner().is_some());
        (games, all_rolls) = (games + 1, all_rolls + rolls);
    }
    counts.into_iter().map(|count| f64::from(count) / games as f64).collect()
}

/// For each square, how many rolls a lone piece can expect to make from it.
fn visits(game: &Snakes) -> [f64; SQUARES] {
    let (mut chances, mut visits) = ([0.0; SQUARES], [0.0; SQUARES]);
    chances[0] = 1.0;
    for _ in 0..MAX_ROLLS {
        let mut later = [0.0; SQUARES + 1];
        for (square, chance) in (0..).zip(chances).filter(|&(_, chance)| chance > VANISHING) {
            visits[usize::from(square)] += chance;
            Roll::ALL.iter().for_each(|&roll| later[usize::from(game.layout.advance(square, roll))] += chance / 6.0);
        }
        chances.copy_from_slice(&later[..SQUARES]);
    }
    visits
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Game;
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn a_lone_piece_needs_the_known_number_of_rolls() {
        assert!((visits(&game_with("")).iter().sum::<f64>() - 39.225_122_308).abs() < 1e-8);
    }

    #[test]
    fn sampled_and_exact_lengths_agree() {
        let game: Snakes = game_with("");
        let mean = |lengths: Vec<f64>| (0..).zip(lengths).map(|(rolls, chance)| f64::from(rolls) * chance).sum::<f64>();
        assert!((mean(exact_lengths(&game, &game.start())) - mean(sampled_lengths(&game, &game.start()))).abs() < 0.5);
    }
}
