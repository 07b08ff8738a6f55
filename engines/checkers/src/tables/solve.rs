//! Solving a position by the tables, after building those that it needs.

use std::sync::LazyLock;

use gamehouse_core::platform::files::cache_folder;
use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, Refusal, Scores};

use super::index::{MAX_PIECES, Material};
use super::{QUICK_PIECES, Tables, store};
use crate::Checkers;
use crate::moves::Move;
use crate::position::Position;

/// A material's tables, and those of all that it can turn into.
fn needed_for(material: Material) -> Vec<Material> {
    let mut needed = Material::up_to(material.pieces());
    needed.retain(|&other| material.needs(other));
    needed
}

/// The size of the tables that [`solve`] would build.
pub fn missing(game: &Checkers, position: &Position) -> Option<u64> {
    let material = Material::of(position);
    if !game.forced_capture || material.pieces() > MAX_PIECES {
        return None;
    }
    // A board asks after every move.
    static EMBEDDED: LazyLock<Tables> = LazyLock::new(Tables::embedded);
    let (embedded, folder) = (&*EMBEDDED, cache_folder(Checkers::ABOUT.name));
    let mut missing = needed_for(material);
    missing.retain(|&other| !embedded.has(other) && !store::has_file(&folder, other));
    let is_wanted = !missing.is_empty() && embedded.rank(game, position, &game.moves(position)).is_none();
    is_wanted.then(|| missing.iter().map(|other| other.size() as u64).sum())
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
        if material.pieces() > QUICK_PIECES && !request.persists && !store::has_file(&folder, material) {
            return Err(out_of_reach(format_args!(
                "tables of {MAX_PIECES} pieces take some minutes to build; use --persist, or `engine train tables --game checkers -o Pieces={MAX_PIECES}`"
            )));
        }
        // A folder that cannot be written only means that the work is done again next time.
        let mut has_warned = false;
        store::complete(
            &mut tables,
            &needed_for(material),
            request,
            |tables, material| store::load(tables, &folder, material),
            |slice| {
                if let Err(cause) = store::save(&folder, slice)
                    && !has_warned
                {
                    has_warned = true;
                    let advice = "set GAMEHOUSE_CACHE to a folder that can, or the tables are built again next time";
                    request.progress.warn(&format!("the cache cannot be written ({cause}); {advice}"));
                }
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
