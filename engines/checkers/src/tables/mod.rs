//! Endgame tables, for compulsory jumps. They leave out positions with a jump, which are played out instead.
//!
//! They hold under `BlockedTieBreak` too, since it takes more pieces than they have to block both sides.

mod build;
mod crew;
mod index;
mod part;
mod retrograde;
mod slice;
mod solve;
pub mod store;
mod verdict;

use std::borrow::Cow;
use std::sync::Arc;

use gamehouse_core::{Game, with_cpu};

pub use self::index::MAX_PIECES;
use self::index::Material;
use self::slice::Slice;
pub use self::solve::{missing, solve};
pub use self::verdict::Verdict;
use crate::Checkers;
use crate::moves::{Move, Moves};
use crate::position::Position;
use crate::squares::Squares;

/// Tables of so many pieces are inside the program.
pub const EMBEDDED_PIECES: usize = 4;
/// `solve` builds those of so many pieces when it needs them.
const QUICK_PIECES: usize = 5;
const MAX_UNPACKED_BYTES: usize = 256 << 20;

/// A copy shares the slices.
#[derive(Clone)]
pub struct Tables {
    /// By the material's code.
    slices: Vec<Option<Arc<Slice>>>,
    most_pieces: u32,
}

impl Default for Tables {
    fn default() -> Self {
        Self { slices: vec![None; Material::CODES], most_pieces: 0 }
    }
}

impl Tables {
    pub fn embedded() -> Self {
        let bytes =
            store::FORMAT.open(include_bytes!("../../data/small.tables")).expect("the embedded tables are sound");
        Self::from_slices(bytes, Cow::Borrowed)
    }

    /// From slices that follow each other. `keep` borrows or copies each.
    fn from_slices<'a>(mut rest: &'a [u8], keep: impl Fn(&'a [u8]) -> Cow<'static, [u8]>) -> Self {
        let mut tables = Self::default();
        while let Some(bytes) = Slice::measure(rest).and_then(|(_, length)| rest.split_off(..length)) {
            if let Some(slice) = Slice::read(keep(bytes)) {
                tables.add(slice);
            }
        }
        tables
    }

    fn add(&mut self, slice: Slice) {
        let material = slice.material;
        self.most_pieces = self.most_pieces.max(material.pieces() as u32);
        self.slices[material.code()] = Some(Arc::new(slice));
    }

    fn has(&self, material: Material) -> bool {
        self.slices[material.code()].is_some()
    }

    /// Keeps memory flat, by dropping the unpacked blocks once there are too many. A copy keeps them.
    pub fn trim(&mut self) {
        if self.most_pieces as usize > QUICK_PIECES
            && self.slices.iter().flatten().map(|slice| slice.unpacked_bytes()).sum::<usize>() > MAX_UNPACKED_BYTES
        {
            self.slices.iter_mut().flatten().for_each(|slice| *slice = Arc::new(slice.still_packed()));
        }
    }

    /// The verdict on a position with no jump, if its table is here.
    #[inline(always)]
    pub fn probe(&self, position: &Position) -> Option<Verdict> {
        if (position.own | position.enemy).count() > self.most_pieces || position.jumps().any() {
            return None;
        }
        let material = Material::of(position);
        Some(
            self.slices[material.code()]
                .as_ref()?
                .verdict(material.index(position))?
                .after_waiting(position.quiet_plies),
        )
    }

    /// The verdict on any position, if the tables that it needs are here.
    #[inline(always)]
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        if position.jumps().any() {
            let verdict =
                [Verdict::loss(1), Verdict::DRAW, Verdict::win(1)][(self.sign_after_jumps(position)? + 1) as usize];
            Some(verdict.after_waiting(position.quiet_plies))
        } else if position.steps().any() {
            self.probe(position)
        } else {
            Some(Verdict::loss(0))
        }
    }

    /// The sign of the best result of a position's jumps.
    #[inline(never)]
    fn sign_after_jumps(&self, position: &Position) -> Option<i32> {
        with_cpu!(|_cpu| {
            let jumps = position.jumps();
            // Most often every jump is a whole move, and they need no list.
            if !position.may_go_on(jumps) {
                return self.best_sign(position, jumps.iter().map(|jump| (jump.jump_ends(), jump.mark())));
            }
            let mut moves = Moves::new();
            position.complete(jumps, &mut moves);
            self.best_sign(position, moves.iter().map(|jump| (jump.ends(), jump.captured())))
        })
    }

    /// The sign of the best result of some moves, each given as its ends and what it captures.
    #[inline(always)]
    fn best_sign(&self, position: &Position, moves: impl Iterator<Item = (Squares, Squares)>) -> Option<i32> {
        let mut best = -1;
        for (ends, captured) in moves {
            best = best.max(-self.verdict(&position.after(ends, captured))?.sign());
            if best == 1 {
                break;
            }
        }
        Some(best)
    }

    /// Some moves with the sign of their results, the best first: the quickest progress, or the slowest defeat.
    pub fn rank(&self, game: &Checkers, position: &Position, moves: &[Move]) -> Option<Vec<(i32, Move)>> {
        let judge = |&legal: &Move| {
            let next = game.after(position, legal);
            let verdict = self.verdict(&next)?;
            // Of moves that make progress, the one after which more comes soonest is likely to be the quickest.
            let plies = i32::from(verdict.plies()) + if next.quiet_plies == 0 { 0 } else { i32::from(u8::MAX) };
            Some((verdict.sign(), -verdict.sign() * if next.can_move() { plies } else { -1 }, legal))
        };
        let mut judged: Vec<_> = moves.iter().map(judge).collect::<Option<_>>()?;
        judged.sort_by_key(|&(sign, plies, _)| (sign, plies));
        Some(judged.into_iter().map(|(sign, _, legal)| (-sign, legal)).collect())
    }

    /// Best play from a position until the game ends, or one move of it in a draw.
    pub fn line(&self, game: &Checkers, mut position: Position, most_plies: usize) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some(&(sign, best)) = self.rank(game, &position, &game.moves(&position)).unwrap_or_default().first() {
            line.push(best);
            position = game.after(&position, best);
            if sign == 0 || line.len() == most_plies {
                break;
            }
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::search::Signals;
    use gamehouse_core::solve::Request;

    use super::*;

    #[test]
    fn the_small_tables_are_remade_with_the_published_counts() {
        let (mut tables, embedded, signals) = (Tables::default(), Tables::embedded(), Signals::default());
        let is_embedded = |slice: &Slice| {
            assert!(
                embedded.slices[slice.material.code()].as_ref().unwrap().bytes == slice.bytes,
                "{}",
                slice.material
            );
            Ok(())
        };
        let request = Request { threads: 2, ..Request::plain(&signals) };
        let counts = store::complete(&mut tables, &Material::up_to(3), &request, |_, _| (), is_embedded).unwrap();
        let published = [((1, 1), [402, 2370, 716]), ((1, 2), [87_290, 8216, 2510]), ((2, 1), [15, 261, 97_740])];
        assert_eq!(Vec::from_iter(counts), published);
    }

    #[test]
    fn a_material_is_built_though_its_mirror_is_there() {
        let (embedded, signals) = (Tables::embedded(), Signals::default());
        for material in [Material([1, 1, 0, 1]), Material([0, 1, 1, 1])] {
            let mut tables = embedded.clone();
            let lost = tables.slices[material.code()].take().unwrap();
            store::complete(&mut tables, &Material::up_to(3), &Request::plain(&signals), |_, _| (), |_| Ok(()))
                .unwrap();
            assert!(tables.slices[material.code()].as_ref().unwrap().bytes == lost.bytes);
        }
    }
}
