//! Random play in any game.

use crate::{Game, Random, Scores};

/// A fair roll at a chance ply, and otherwise any of `moves` with equal chance.
#[inline(always)]
pub fn random_move<G: Game>(game: &G, position: &G::Position, moves: &[G::Move], random: &mut Random) -> G::Move {
    if !game.is_chance(position) {
        return random.pick(moves);
    }
    moves[random.weighted(moves.iter().map(|&roll| game.weight(roll)))]
}

/// Plays a random game by the plain rules. A game's own faster playout must agree with this one.
#[inline(always)]
pub fn random_playout<G: Game>(game: &G, start: &G::Position, random: &mut Random) -> Scores {
    let mut position = *start;
    let mut repeatable: Vec<u64> = Vec::new();
    loop {
        let mut moves = G::Moves::default();
        game.generate(&position, &mut moves);
        if moves.is_empty() {
            return game.outcome(&position).expect("a position with no moves has scores");
        }
        if game.is_drawn(&position) {
            return Scores::draw(game.players(&position));
        }
        let next = game.after(&position, random_move(game, &position, &moves, random));
        if game.reversible_plies(&next) == 0 {
            repeatable.clear();
        } else {
            repeatable.push(game.key(&position));
            let key = game.key(&next);
            if repeatable.iter().filter(|&&earlier| earlier == key).count() >= 2 {
                return Scores::draw(game.players(&next));
            }
        }
        position = next;
    }
}

/// Unfinished positions from seeded random games, with a choice to make where the game has any.
pub(crate) fn sample_positions<G: Game>(game: &G) -> Vec<G::Position> {
    const SAMPLES: usize = 12;
    const PLIES_APART: usize = 3;
    let mut random = Random::new(1);
    let sample = |index: usize| {
        let mut position = game.start();
        let mut last_choice = None;
        for _ in 0..=index * PLIES_APART {
            let moves = game.moves(&position);
            if moves.len() > 1 && !game.is_chance(&position) {
                last_choice = Some(position);
            }
            let next = game.after(&position, random_move(game, &position, &moves, &mut random));
            if game.outcome(&next).is_some() {
                break;
            }
            position = next;
        }
        last_choice.unwrap_or(position)
    };
    (0..SAMPLES).map(sample).collect()
}
