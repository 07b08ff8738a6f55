//! Random games under the standard rules, side by side. A turn has no branch, so the loop over the games compiles to
//! vector code with a byte for each.

use gamehouse_core::platform::cpu::with_widest_vectors;
use gamehouse_core::{Random, Scores};

use crate::Position;
use crate::track::{FINISH, RING, START, YARD};

const LANES: usize = 64;
/// Every number of movable pawns divides it, so each pawn gets an equal share of a face's tickets.
const TICKETS_PER_FACE: u8 = 12;

/// Records the scores of so many games from a position that is not over.
pub fn play(position: &Position, games: usize, random: &mut Random, mut record: impl FnMut(Scores)) {
    for played in (0..games).step_by(LANES) {
        let winners = match position.players() {
            2 => Games::<2>::new(position).winners(position, random),
            3 => Games::<3>::new(position).winners(position, random),
            _ => Games::<4>::new(position).winners(position, random),
        };
        for &winner in winners.iter().take(games - played) {
            record(Scores::win(winner.into(), position.players()));
        }
    }
}

#[derive(Clone)]
struct Games<const PLAYERS: usize> {
    /// The mover's pawns, and then each later player's. They are not kept in order. A winner keeps the turn.
    pawns: [[[u8; LANES]; 4]; PLAYERS],
    movers: [u8; LANES],
}

impl<const PLAYERS: usize> Games<PLAYERS> {
    fn new(position: &Position) -> Self {
        let pawns = |later: usize| position.pawns[(position.turn() + later) % PLAYERS].squares();
        Self {
            pawns: std::array::from_fn(|later| pawns(later).map(|square| [square; LANES])),
            movers: [position.turn; _],
        }
    }

    fn winners(mut self, position: &Position, random: &mut Random) -> [u8; LANES] {
        let mut tickets = match position.die {
            Some(die) => random.many_below(TICKETS_PER_FACE).map(|rest| TICKETS_PER_FACE * (die.get() - 1) + rest),
            None => random.many_below(6 * TICKETS_PER_FACE),
        };
        with_widest_vectors(
            #[inline(always)]
            || {
                while self.take_turns(&tickets) {
                    tickets = random.many_below(6 * TICKETS_PER_FACE);
                }
            },
        );
        self.movers
    }

    /// Plays a roll and a move in each game, and says whether any goes on.
    #[inline(always)]
    fn take_turns(&mut self, tickets: &[u8; LANES]) -> bool {
        let mut goes_on = false;
        for (lane, &ticket) in tickets.iter().enumerate() {
            let (mut pawns, mover) = ([[0; 4]; PLAYERS], self.movers[lane]);
            for index in 0..4 * PLAYERS {
                pawns[index / 4][index % 4] = self.pawns[index / 4][index % 4][lane];
            }
            let die = ticket / TICKETS_PER_FACE + 1;
            let landing = advance(&mut pawns[0], die, ticket % TICKETS_PER_FACE);
            for (later, rival) in pawns.iter_mut().enumerate().skip(1) {
                let struck = Self::seen_by(later as u8, mover, landing);
                for square in rival {
                    *square = if *square == struck { YARD } else { *square };
                }
            }
            let has_won = pawns[0].into_iter().fold(FINISH, u8::min) == FINISH;
            let keeps_turn = has_won | (die == 6);
            for index in 0..4 * PLAYERS {
                let (own, next) = (pawns[index / 4][index % 4], pawns[(index / 4 + 1) % PLAYERS][index % 4]);
                self.pawns[index / 4][index % 4][lane] = if keeps_turn { own } else { next };
            }
            let next = mover + u8::from(!keeps_turn);
            self.movers[lane] = if next == PLAYERS as u8 { 0 } else { next };
            goes_on |= !has_won;
        }
        goes_on
    }

    /// One of the mover's squares in the numbers of a `later` player, or the yard if it is not on their track.
    #[inline(always)]
    fn seen_by(later: u8, mover: u8, square: u8) -> u8 {
        let (ring, players) = (RING as u8, PLAYERS as u8);
        let between_seats = if PLAYERS == 2 { ring / 2 } else { ring / 4 };
        let ahead =
            if mover + later < players { ring - between_seats * later } else { between_seats * (players - later) };
        let seen = if square + ahead < ring { square + ahead } else { square + ahead - ring };
        if (START..ring).contains(&square) { seen } else { YARD }
    }
}

/// Moves the pawn that the ticket chooses, and gives its new square. That is the yard if none can move.
#[inline(always)]
fn advance(pawns: &mut [u8; 4], die: u8, ticket: u8) -> u8 {
    let (mut movable, mut count) = ([false; 4], 0);
    for pawn in 0..4 {
        movable[pawn] = if pawns[pawn] == YARD { die == 6 } else { pawns[pawn] + die <= FINISH };
        // Pawns on one square have one move between them.
        for earlier in 0..pawn {
            movable[pawn] &= pawns[earlier] != pawns[pawn];
        }
        count += u8::from(movable[pawn]);
    }
    let (mut to_skip, mut landing) = (ticket * count / TICKETS_PER_FACE, YARD);
    for (square, is_movable) in pawns.iter_mut().zip(movable) {
        let (is_chosen, to) = (is_movable & (to_skip == 0), if *square == YARD { START } else { *square + die });
        (*square, landing) = if is_chosen { (to, to) } else { (*square, landing) };
        to_skip = to_skip.wrapping_sub(is_movable.into());
    }
    landing
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Game;
    use gamehouse_testkit::game_with;

    use super::*;
    use crate::position::Pawns;
    use crate::{Ludo, Move};

    fn check<const PLAYERS: usize>(random: &mut Random) {
        let game = game_with::<Ludo>(&format!("Players={PLAYERS}"));
        let mut position = game.start();
        while position.winner().is_none() {
            let face = random.below(6) as u8;
            let (rolled, mut games) = (game.after(&position, Move::Roll(face + 1)), Games::<PLAYERS>::new(&position));
            let goes_on = games.take_turns(&std::array::from_fn(|lane| 12 * face + lane as u8 % 12));
            let in_lane = |lane: usize| {
                let mut next = Position { turn: games.movers[lane], ..position };
                for (later, pawns) in games.pawns.iter().enumerate() {
                    next.pawns[(next.turn() + later) % PLAYERS] = Pawns::new(pawns.map(|squares| squares[lane]));
                }
                next
            };
            let moves = game.moves(&rolled);
            for &legal in &moves {
                let next = game.after(&rolled, legal);
                let next = if next.winner().is_some() { Position { turn: position.turn, ..next } } else { next };
                assert_eq!((0..12).filter(|&lane| in_lane(lane) == next).count() * moves.len(), 12, "{rolled:?}");
            }
            position = game.after(&rolled, random.pick(&moves));
            assert_eq!(goes_on, position.winner().is_none());
        }
    }

    #[test]
    fn each_legal_move_has_an_equal_share_of_the_tickets() {
        let random = &mut Random::new(1);
        for _ in 0..20 {
            check::<2>(random);
            check::<3>(random);
            check::<4>(random);
        }
    }
}
