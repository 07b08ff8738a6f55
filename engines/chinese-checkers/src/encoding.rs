//! Chinese checkers in numbers. A move is two actions, its first hole and its last, and each player sees the star
//! turned so that their home is at the top.

use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};
use gamehouse_core::{Game, Player};

use crate::ChineseCheckers;
use crate::holes::Hole;
use crate::moves::{Move, Reach};
use crate::position::Position;
use crate::star::{CORNERS, HOLES, PLACES};

const PASS: usize = HOLES;

/// For each home corner, every hole's number in reading order once that corner is at the top.
static NUMBERS: [[u8; Hole::SLOTS]; CORNERS] = {
    let mut table = [[0; _]; _];
    let mut number = 0;
    while number < HOLES {
        let (mut place, mut corner) = (PLACES[number], 0);
        while corner < CORNERS {
            table[corner][Hole::at(place).slot()] = number as u8;
            (place, corner) = (place.turned(), corner + 1);
        }
        number += 1;
    }
    table
};

fn numbers(position: &Position, player: Player) -> &'static [u8; Hole::SLOTS] {
    &NUMBERS[usize::from(position.target(player).opposite().0)]
}

/// The draft of a move whose pawn has been picked.
fn holding(pawn: Hole) -> Draft {
    pawn.slot() as Draft + 1
}

impl Encodable for ChineseCheckers {
    fn encoding(&self, position: &Position) -> Option<Encoding> {
        Some(Encoding { version: 1, actions: PASS + 1, shape: vec![position.players() + 3, HOLES], highest: u8::MAX })
    }

    fn actions(&self, position: &Position, draft: Draft, mut offer: impl FnMut(usize, Step<Move>)) {
        let (numbers, mut offered) = (numbers(position, position.mover()), 0u128);
        Reach::new(self, position).for_each(|legal| {
            let from = usize::from(numbers[legal.from.slot()]);
            if draft == holding(legal.from) {
                offer(numbers[legal.to.slot()].into(), Step::Whole(legal));
            } else if draft == 0 && offered >> from & 1 == 0 {
                offered |= 1 << from;
                offer(from, Step::Part(holding(legal.from)));
            }
        });
        if draft == 0 && offered == 0 {
            offer(PASS, Step::Whole(Move::PASS));
        }
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let (numbers, players) = (numbers(position, observer.player), position.players());
        let rows = out.as_chunks_mut::<HOLES>().0;
        for (later, row) in rows[..players].iter_mut().enumerate() {
            for pawn in position.pawns((observer.player + later) % players).iter() {
                row[usize::from(numbers[pawn.slot()])] = 1;
            }
        }
        if let Some(slot) = observer.draft.checked_sub(1) {
            rows[players][usize::from(numbers[slot as usize])] = 1;
        }
        rows[players + 1].fill(u8::from(position.mover() == observer.player));
        let rounds_left = self.move_limit.saturating_sub(position.played() / players as u32);
        rows[players + 2].fill(rounds_left.min(u8::MAX.into()) as u8);
    }

    fn is_truncated(&self, position: &Position) -> bool {
        self.is_drawn(position)
    }
}
