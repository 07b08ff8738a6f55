//! Random games, with every legal move equally likely and no move lists.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{Game, Random, Scores};

use crate::ChineseCheckers;
use crate::holes::{DIRECTIONS, Holes};
use crate::moves::{Move, Reach};
use crate::position::Position;
use crate::star::{PAWNS, neighbours};

const WAYS: u32 = DIRECTIONS.len() as u32;
/// One ticket for each pawn and direction.
const STEP_TICKETS: u32 = PAWNS * WAYS;
/// After this many blocked steps the moves are listed after all, since there may be none.
const MAX_DRAWS: usize = 16;

#[inline(always)]
pub fn play_randomly(cpu: impl Cpu, game: &ChineseCheckers, mut position: Position, random: &mut Random) -> Scores {
    while position.winner().is_none() && !game.is_drawn(&position) {
        position.play(random_move(cpu, game, &position, random));
    }
    game.outcome(&position).unwrap_or(Scores::draw(position.players()))
}

/// Every chain of hops has one ticket, and so has every step, legal or not. Drawing until the ticket is a legal
/// move's favours none of them.
#[inline(always)]
fn random_move(cpu: impl Cpu, game: &ChineseCheckers, position: &Position, random: &mut Random) -> Move {
    let reach = Reach::new(game, position);
    let mut chains = ArrayVec::<(u32, Holes, Holes), { PAWNS as usize }>::new();
    let mut tickets = STEP_TICKETS;
    reach.for_each_hopper(
        #[inline(always)]
        |origins, ends| {
            chains.push((tickets, origins, ends));
            tickets += ends.count();
        },
    );
    for _ in 0..MAX_DRAWS {
        let ticket = random.below(tickets as usize) as u32;
        if ticket < STEP_TICKETS {
            let from = reach.pawns.nth(cpu, ticket / WAYS);
            let step = Move { from, to: neighbours(from)[(ticket % WAYS) as usize] };
            if reach.allows(step) {
                return step;
            }
        } else if let Some((first_ticket, origins, ends)) = chains.iter().rfind(|chain| chain.0 <= ticket) {
            let to = ends.nth(cpu, ticket - first_ticket);
            return Move { from: origins.first_in(to.lattice()), to };
        }
    }
    random.pick(&game.moves(position))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use gamehouse_core::with_cpu;
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn every_legal_move_is_equally_likely() {
        const DRAWS_PER_MOVE: usize = 1000;
        const FIVE_STANDARD_ERRORS: usize = 160;
        let game = game_with::<ChineseCheckers>("");
        let mut random = Random::new(1);
        for text in [
            "A/AA/AAA/AAAA/13/12/11/10/9/10/11/12/13/BBBB/BBB/BB/B 1 0",
            "B/BB/1B1/AB2/5BA6/4BA6/5A5/10/4B4/10/11/5AB5/5A7/1BA1/A2/1A/A 1 0",
        ] {
            let position = game.parse_position(text).unwrap();
            let mut drawn: BTreeMap<_, _> = game.moves(&position).iter().map(|&legal| (legal, 0usize)).collect();
            for _ in 0..drawn.len() * DRAWS_PER_MOVE {
                let chosen = with_cpu!(|cpu| random_move(cpu, &game, &position, &mut random));
                *drawn.get_mut(&chosen).expect("the move is legal") += 1;
            }
            assert!(drawn.values().all(|count| count.abs_diff(DRAWS_PER_MOVE) < FIVE_STANDARD_ERRORS), "{drawn:?}");
        }
    }
}
