//! The perft counter of a game that has no faster one.

use super::Game;
use crate::platform::cpu::Cpu;
use crate::{compiled_for, with_cpu};

/// Perft by move lists, with the last ply counted in bulk.
pub(super) fn count_by_lists<G: Game>(game: &G, position: &G::Position, depth: u32) -> u64 {
    fn count<G: Game, C: Cpu>(cpu: C, game: &G, position: &G::Position, depth: u32) -> u64 {
        compiled_for!(cpu, {
            let mut moves = G::Moves::default();
            game.generate(position, &mut moves);
            let mut total = 0;
            for &legal in moves.iter() {
                let next = game.after(position, legal);
                total += if depth == 2 { game.count_moves(&next) } else { count(cpu, game, &next, depth - 1) };
            }
            total
        })
    }
    if depth == 1 { game.count_moves(position) } else { with_cpu!(|cpu| count(cpu, game, position, depth)) }
}
