//! Random games side by side. A move has no branch, so the loop over the games compiles to vector code with a byte
//! for each.

use gamehouse_core::Random;
use gamehouse_core::platform::cpu::with_widest_vectors;

use crate::moves::{LAP, STORE};
use crate::playout::TICKETS;
use crate::position::{PITS, Pit, Position, Row};

pub const LANES: usize = 64;
/// The holes of the mover's lap, and then the other store.
const HOLES: usize = LAP + 1;

/// The last positions of some random games, short of the sweep.
pub fn play_randomly(start: &Position, least_prey: u8, random: &mut Random) -> impl Iterator<Item = Position> + use<> {
    let mut games = Games::new(start);
    with_widest_vectors(
        #[inline(always)]
        || while games.make_moves(&random.many_below(TICKETS as u8), least_prey) {},
    );
    (0..LANES).map(move |lane| games.position(lane))
}

struct Games {
    holes: [[u8; LANES]; HOLES],
    movers: [u8; LANES],
}

impl Games {
    fn new(position: &Position) -> Self {
        let stones = |hole: usize| match hole {
            ..STORE => position.own.stones(Pit::new(hole)),
            STORE => position.own_store,
            LAP => position.enemy_store,
            _ => position.enemy.stones(Pit::new(hole - STORE - 1)),
        };
        Self { holes: std::array::from_fn(|hole| [stones(hole); LANES]), movers: [position.mover; LANES] }
    }

    fn position(&self, lane: usize) -> Position {
        let row = |first: usize| Row::new(std::array::from_fn(|pit| self.holes[first + pit][lane]));
        let (own_store, enemy_store) = (self.holes[STORE][lane], self.holes[LAP][lane]);
        Position { own: row(0), enemy: row(STORE + 1), own_store, enemy_store, mover: self.movers[lane] }
    }

    /// Makes a move in each game that is not over, and says whether there was any.
    #[inline(always)]
    fn make_moves(&mut self, tickets: &[u8; LANES], least_prey: u8) -> bool {
        let mut has_moved = false;
        for (lane, &ticket) in tickets.iter().enumerate() {
            let mut holes = [0; HOLES];
            for (hole, stones) in holes.iter_mut().enumerate() {
                *stones = self.holes[hole][lane];
            }
            let (pit, stones) = pick_up(&mut holes, ticket);
            let passes_turn = sow(&mut holes, pit, stones, least_prey);
            for hole in 0..HOLES {
                self.holes[hole][lane] = if passes_turn { holes[(hole + HOLES / 2) % HOLES] } else { holes[hole] };
            }
            self.movers[lane] ^= u8::from(passes_turn);
            has_moved |= stones > 0;
        }
        has_moved
    }
}

/// Empties the pit that the ticket chooses, and gives it with its stones. There are none if the game is over.
#[inline(always)]
fn pick_up(holes: &mut [u8; HOLES], ticket: u8) -> (u8, u8) {
    let (mut filled, mut enemy_stones) = (0, 0);
    for pit in 0..PITS {
        filled += holes[pit].min(1);
        enemy_stones += holes[STORE + 1 + pit];
    }
    let mut to_skip = (u16::from(ticket) * u16::from(filled) / TICKETS as u16) as u8;
    let mut chosen = (0, 0);
    for (pit, stones) in holes.iter_mut().enumerate().take(PITS) {
        let is_chosen = (*stones > 0) & (to_skip == 0) & (enemy_stones > 0);
        to_skip = to_skip.wrapping_sub((*stones).min(1));
        (chosen, *stones) = if is_chosen { ((pit as u8, *stones), 0) } else { (chosen, *stones) };
    }
    chosen
}

/// Says whether the turn passes.
#[inline(always)]
fn sow(holes: &mut [u8; HOLES], pit: u8, stones: u8, least_prey: u8) -> bool {
    let lap = LAP as u8;
    let (laps, end) = (stones / lap, pit + stones % lap);
    for (hole, held) in (0..lap).zip(holes.iter_mut()) {
        *held += laps + u8::from((hole > pit) & (hole <= end) | (hole + lap <= end));
    }
    let last = if stones == 0 { STORE as u8 } else { end % lap };
    for own in 0..PITS {
        let facing = LAP - 1 - own;
        let captures = (last == own as u8) & (holes[own] == 1) & (holes[facing] >= least_prey);
        let (hunter, prey) = if captures { (1, holes[facing]) } else { (0, 0) };
        holes[own] -= hunter;
        holes[facing] -= prey;
        holes[STORE] += hunter + prey;
    }
    last != STORE as u8
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Game;

    use super::*;
    use crate::{Mancala, moves};

    #[test]
    fn each_legal_move_has_an_equal_share_of_the_tickets() {
        let mut random = Random::new(1);
        for round in 0..200 {
            let game = Mancala { stones: 1 + round % 6, sweep: true, least_prey: u64::from(round / 6 % 2) };
            let mut position = game.start();
            loop {
                let (mut games, pits) = (Games::new(&position), Vec::from_iter(position.own.filled_pits()));
                let has_moved =
                    games.make_moves(&std::array::from_fn(|lane| (lane % TICKETS) as u8), game.least_prey as u8);
                assert_eq!(has_moved, !position.is_over());
                if !has_moved {
                    assert_eq!(games.position(0), position);
                    break;
                }
                for lane in 0..TICKETS {
                    let pit = pits[lane * pits.len() / TICKETS];
                    assert_eq!(games.position(lane), moves::sow(&position, pit, game.least_prey), "{position:?}");
                }
                position = moves::sow(&position, random.pick(&pits), game.least_prey);
            }
        }
    }
}
