//! Random games side by side, with every legal move equally likely and no move lists.
//!
//! Each legal move has just one ticket, and there are blanks too. Drawing until the ticket is a legal move's favours
//! none of them. A pawn has a short ticket for each direction, which is for its step or else its single hop. Each pair
//! of [`Chains`] has a long one, and only such a ticket needs a chain to be followed.

mod chains;

use std::hint::select_unpredictable;

use gamehouse_core::platform::cpu::with_widest_vectors;
use gamehouse_core::{Game, MAX_PLAYERS, Random, Scores, with_cpu};

use self::chains::{Chains, pairs_by_lattice};
use crate::ChineseCheckers;
use crate::holes::{DIRECTIONS, Hole, Holes};
use crate::moves::{Move, Reach};
use crate::position::Position;
use crate::star::{PAWNS, beyond, neighbours};

/// The games that are best played at once.
pub const LANES: usize = 32;

const WAYS: usize = DIRECTIONS.len();
const SHORT_TICKETS: u64 = PAWNS as u64 * WAYS as u64;
/// After this many blanks the moves are listed after all, since there may be none.
const MAX_DRAWS: usize = 32;

/// Each player's pawns, in no order.
type Armies = [[Hole; PAWNS as usize]; MAX_PLAYERS];

fn armies(position: &Position) -> Armies {
    std::array::from_fn(|player| {
        let mut pawns = position.pawns(player).iter();
        std::array::from_fn(|_| pawns.next().unwrap_or(Hole::NONE))
    })
}

/// Games that have all had as many moves, but for those that are over.
pub struct Games<'a, const N: usize> {
    game: &'a ChineseCheckers,
    positions: [Position; N],
    armies: [Armies; N],
    chains: Chains<N>,
    /// The latest draw in each, and which of the army's pawns it is for.
    drawn: [(Move, u8); N],
}

/// Some of the games.
#[derive(Clone, Copy)]
struct Lanes<const N: usize> {
    lanes: [u8; N],
    len: usize,
}

impl<const N: usize> Lanes<N> {
    /// Keeps those that pass a test, with no branch on it.
    #[inline(always)]
    fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            let lane = self.lanes[index % N];
            self.lanes[self.len % N] = lane;
            self.len += usize::from(keeps(usize::from(lane) % N));
        }
    }
}

impl<'a, const N: usize> Games<'a, N> {
    pub fn new(game: &'a ChineseCheckers, start: &Position) -> Self {
        let mut chains = Chains::NONE;
        (0..N).for_each(|lane| chains.show(lane, start));
        Self { game, positions: [*start; N], armies: [armies(start); N], chains, drawn: [(Move::PASS, 0); N] }
    }

    pub fn play(mut self, random: &mut Random) -> [Scores; N] {
        let mut playing = Lanes { lanes: std::array::from_fn(|lane| lane as u8), len: N };
        playing.retain(|lane| self.positions[lane].winner().is_none());
        while playing.len > 0 && !self.game.is_drawn(&self.positions[usize::from(playing.lanes[0])]) {
            self.draw_moves(playing, random);
            with_cpu!(|_cpu| playing.retain(
                #[inline(always)]
                |lane| self.make_move(lane)
            ));
        }
        self.positions.map(|end| self.game.outcome(&end).unwrap_or(Scores::draw(end.players())))
    }

    fn draw_moves(&mut self, mut waiting: Lanes<N>, source: &mut Random) {
        let first = &self.positions[usize::from(waiting.lanes[0])];
        let (mover, target) = (first.mover(), first.target(first.mover()));
        let confining = if self.game.stay_in_target { target.holes() } else { &Holes::EMPTY };
        with_widest_vectors(
            #[inline(always)]
            || self.chains.bound(self.game, target),
        );
        // A local copy stays in registers.
        let mut random = source.clone();
        with_cpu!(|_cpu| for _ in 0..MAX_DRAWS {
            waiting.retain(
                #[inline(always)]
                |lane| {
                    let ticket = random.below((SHORT_TICKETS + self.chains.pairs[lane]) as usize);
                    if let Some(ticket) = ticket.checked_sub(SHORT_TICKETS as usize) {
                        return !self.draw_long(lane, ticket as u64);
                    }
                    let short = self.short_move(lane, self.armies[lane][mover][ticket / WAYS], ticket % WAYS);
                    self.drawn[lane] = (short, (ticket / WAYS) as u8);
                    let is_held_back = confining.contains(short.from) && !confining.contains(short.to);
                    is_held_back | !self.chains.open.contains(lane, short.to)
                },
            );
            if waiting.len == 0 {
                break;
            }
        });
        *source = random;
        for &lane in &waiting.lanes[..waiting.len] {
            self.note(lane.into(), source.pick(&self.game.moves(&self.positions[usize::from(lane)])));
        }
    }

    /// The step in a direction if its hole is open, and otherwise the hop. It may not be legal.
    #[inline(always)]
    fn short_move(&self, lane: usize, from: Hole, way: usize) -> Move {
        let next = neighbours(from)[way];
        Move { from, to: select_unpredictable(self.chains.open.contains(lane, next), next, beyond(from, way)) }
    }

    /// Whether a long ticket is a legal move's.
    #[inline(never)]
    fn draw_long(&mut self, lane: usize, mut ticket: u64) -> bool {
        with_cpu!(|cpu| {
            let (starters, ends, mut lattice) = (self.chains.starters.get(lane), self.chains.ends.get(lane), 0);
            for (index, pairs) in pairs_by_lattice(starters, ends).into_iter().enumerate() {
                let is_later = (lattice == index) & (ticket >= pairs);
                (lattice, ticket) =
                    select_unpredictable(is_later, (index + 1, ticket.wrapping_sub(pairs)), (lattice, ticket));
            }
            let (ticket, choices) = (ticket as u32, ends.0[lattice].count());
            let (from, to) =
                (starters.nth_in(cpu, lattice, ticket / choices), ends.nth_in(cpu, lattice, ticket % choices));
            self.note(lane, Move { from, to });
            (0..WAYS).all(|way| self.short_move(lane, from, way).to != to)
                && Reach::new(self.game, &self.positions[lane]).hop_ends(Holes::only(from)).contains(to)
        })
    }

    #[inline(always)]
    fn note(&mut self, lane: usize, drawn: Move) {
        let army = &self.armies[lane][self.positions[lane].mover()];
        self.drawn[lane] = (drawn, army.iter().position(|&pawn| pawn == drawn.from).unwrap_or(0) as u8);
    }

    /// Makes the move that was drawn, and says whether nobody has won.
    #[inline(always)]
    fn make_move(&mut self, lane: usize) -> bool {
        let (position, (legal, pawn)) = (&mut self.positions[lane], self.drawn[lane]);
        let is_plain = legal != Move::PASS && !position.occupied().contains(legal.to);
        self.armies[lane][position.mover()][usize::from(pawn)] = legal.to;
        position.play(legal);
        if !is_plain {
            self.armies[lane] = armies(position);
        }
        self.chains.show(lane, position);
        position.winner().is_none()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use gamehouse_testkit::game_with;

    use super::*;

    const ALL: Lanes<8> = Lanes { lanes: [0, 1, 2, 3, 4, 5, 6, 7], len: 8 };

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
            let mut games = Games::new(&game, &position);
            for _ in 0..drawn.len() * DRAWS_PER_MOVE / ALL.len {
                games.draw_moves(ALL, &mut random);
                for (chosen, _) in games.drawn {
                    *drawn.get_mut(&chosen).expect("the move is legal") += 1;
                }
            }
            assert!(drawn.values().all(|count| count.abs_diff(DRAWS_PER_MOVE) < FIVE_STANDARD_ERRORS), "{drawn:?}");
        }
    }

    /// Onward moves bring the pawns into ladders and targets, which random ones seldom do.
    #[test]
    fn every_legal_move_has_just_one_ticket() {
        let mut random = Random::new(1);
        for options in ["", "Players=3 Swap=false", "Players=6", "Players=4 StayInTarget=false"].repeat(4) {
            let game = game_with::<ChineseCheckers>(options);
            let mut position = game.start();
            while position.winner().is_none() && position.played() < 400 {
                let (mut games, mut moves) = (Games::new(&game, &position), game.moves(&position));
                games.draw_moves(ALL, &mut random);
                assert!(games.drawn.iter().all(|(drawn, _)| moves.contains(drawn)));
                let mut tickets = Vec::new();
                for from in position.pawns(position.mover()).iter() {
                    tickets.extend(
                        (0..WAYS).map(|way| games.short_move(0, from, way)).filter(|short| moves.contains(short)),
                    );
                }
                for ticket in 0..games.chains.pairs[0] {
                    tickets.extend(games.draw_long(0, ticket).then_some(games.drawn[0].0));
                }
                tickets.sort();
                moves.sort();
                assert_eq!(tickets, moves.as_slice(), "{}", game.spell_position(&position));
                let costs = crate::gain::Costs::of(&position, position.mover());
                position.play(random.pick(&Vec::from_iter(costs.onward(&moves))));
            }
        }
    }
}
