//! Endgame tables, for compulsory jumps. They leave out positions with a jump, which are played out instead.
//!
//! They hold under `BlockedTieBreak` too, since it takes more pieces than they have to block both sides.

mod index;
mod retrograde;
mod slice;
pub mod store;

use std::borrow::Cow;

use gamehouse_core::Refusal;
use gamehouse_core::files::cache_folder;
use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, Scores};

pub use self::index::MAX_PIECES;
use self::index::Material;
use self::slice::Slice;
pub use self::slice::Verdict;
use crate::Checkers;
use crate::moves::{Move, Moves};
use crate::position::Position;

/// Tables of so many pieces are inside the program.
pub const EMBEDDED_PIECES: usize = 4;
/// `solve` builds those of so many pieces when it needs them.
const QUICK_PIECES: usize = 5;
const MAX_UNPACKED_BYTES: usize = 256 << 20;

pub struct Tables {
    /// By the material's code.
    slices: Vec<Option<Box<Slice>>>,
    most_pieces: u32,
}

impl Default for Tables {
    fn default() -> Self {
        Self { slices: (0..Material::CODES).map(|_| None).collect(), most_pieces: 0 }
    }
}

impl Tables {
    pub fn embedded() -> Self {
        let mut tables = Self::default();
        let mut rest =
            store::FORMAT.open(include_bytes!("../../data/small.tables")).expect("the embedded tables are sound");
        while let Some(bytes) = Slice::measure(rest).and_then(|(_, length)| rest.split_off(..length)) {
            Slice::read(Cow::Borrowed(bytes)).into_iter().for_each(|slice| tables.add(slice));
        }
        tables
    }

    fn add(&mut self, slice: Slice) {
        let material = slice.material;
        self.most_pieces = self.most_pieces.max(material.pieces() as u32);
        self.slices[material.code()] = Some(Box::new(slice));
    }

    fn has(&self, material: Material) -> bool {
        self.slices[material.code()].is_some()
    }

    /// Keeps memory flat, by dropping the unpacked blocks once there are too many.
    pub fn trim(&mut self) {
        if self.most_pieces as usize > QUICK_PIECES
            && self.slices.iter().flatten().map(|slice| slice.unpacked_bytes()).sum::<usize>() > MAX_UNPACKED_BYTES
        {
            self.slices.iter_mut().flatten().for_each(|slice| slice.forget_unpacked());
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
            self.after_jumps(position)
        } else if position.steps().any() {
            self.probe(position)
        } else {
            Some(Verdict::loss(0))
        }
    }

    fn after_jumps(&self, position: &Position) -> Option<Verdict> {
        let (mut moves, mut best) = (Moves::new(), -1);
        position.complete(position.jumps(), &mut moves);
        for jump in moves {
            best = best.max(-self.verdict(&position.after(jump.ends(), jump.captured()))?.sign());
        }
        Some(
            [Verdict::loss(1), Verdict::DRAW, Verdict::win(1)][(best + 1) as usize].after_waiting(position.quiet_plies),
        )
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

pub fn solve(game: &Checkers, position: &Position, request: &Request<'_>) -> Result<Solution<Move>, Refusal> {
    if let Some(scores) = game.outcome(position) {
        return Ok(Solution::of(scores));
    }
    let (material, moves, folder) = (Material::of(position), game.moves(position), cache_folder(Checkers::ABOUT.name));
    if !game.forced_capture {
        return Err(out_of_reach("the endgame tables are for compulsory jumps"));
    }
    let mut tables = Tables::embedded();
    if tables.rank(game, position, &moves).is_none() {
        if material.pieces() > MAX_PIECES {
            return Err(out_of_reach(format_args!(
                "it has {} pieces, and the tables go up to {MAX_PIECES}",
                material.pieces()
            )));
        }
        let mut needed = Material::up_to(material.pieces());
        needed.retain(|&other| material.leads_to(other) || material.leads_to(other.mirrored()));
        if material.pieces() > QUICK_PIECES && !request.persists && !store::has_file(&folder, material) {
            return Err(out_of_reach(format_args!(
                "tables of {MAX_PIECES} pieces take some minutes to build; use --persist, or `engine train tables --game checkers -o Pieces={MAX_PIECES}`"
            )));
        }
        // A folder that cannot be written only means that the work is done again next time.
        store::complete(
            &mut tables,
            &needed,
            request,
            |tables, material| store::load(tables, &folder, material),
            |slice| {
                let _ = store::save(&folder, slice);
                Ok(())
            },
        )?;
    }
    let ranked = tables.rank(game, position, &moves).ok_or("an endgame table is damaged")?;
    let (sign, mut values) = (ranked[0].0, Scores::draw(2));
    (values[position.mover()], values[1 - position.mover()]) = (f64::from(1 + sign) / 2.0, f64::from(1 - sign) / 2.0);
    let best = ranked.iter().filter(|(own, _)| *own == sign).map(|&(_, legal)| legal).collect();
    Ok(Solution { line: tables.line(game, *position, usize::MAX), ..Solution::with_best(values, best, request) })
}

#[cfg(test)]
mod tests {
    use gamehouse_core::search::Signals;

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
}
