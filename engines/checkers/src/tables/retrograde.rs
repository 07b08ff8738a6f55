//! Solving one material and its mirror, given all that they can turn into.
//!
//! With the men fixed, kings' steps are the only moves that stay among those positions. So each placement of the men
//! is a [`Part`] of its own. A man's step advances one row, so the parts are solved a level of advance at a time, the
//! furthest first, and only the last level is kept.

use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::Signals;
use gamehouse_core::{Refusal, with_cpu};

use super::crew::Crew;
use super::index::{MEN_SQUARES, Material, sets};
use super::part::{Grid, Men, Part, Workspace};
use super::{Tables, Verdict};
use crate::squares::Squares;

/// A thread takes parts until they hold this many cells. With more, threads would wait long for a level's last job.
const CELLS_PER_JOB: usize = 1 << 13;

/// One material's verdicts, and how many are losses, draws and wins.
#[derive(Default)]
pub struct Solved {
    pub verdicts: Vec<Verdict>,
    pub counts: [u64; 3],
}

/// Some parts in a row.
#[derive(Default)]
struct Done {
    /// Each part's grid with Black to move, and then with White.
    cells: Vec<Verdict>,
    /// For each side to move, the parts' verdicts as a table orders them.
    solved: [Solved; 2],
}

/// Solves `material` and then its mirror, which is left empty if it is the same.
pub fn solve(known: &Tables, material: Material, crew: &Crew<'_>) -> Result<[Solved; 2], Refusal> {
    let materials = [material, material.mirrored()];
    let sides = if materials[0] == materials[1] { 1 } else { 2 };
    let mut solved: [Solved; 2] = Default::default();
    for (solved, material) in solved.iter_mut().zip(materials).take(sides) {
        solved.verdicts.try_reserve_exact(material.size())?;
        solved.verdicts.resize(material.size(), Verdict::UNUSED);
    }
    let (grid, placements) = (Grid::new(material), material.king_placements());
    let (part_cells, parts_per_job) = (2 * grid.cells(), CELLS_PER_JOB.div_ceil(grid.cells()));
    let mut workspaces = Vec::new();
    let (mut further, mut places) = (Vec::<Done>::new(), vec![0u32; material.size() / placements]);

    for level in men_by_advance(material, crew.signals())?.iter().rev() {
        let cells_of = |[black, white]: Men| {
            let place = places[material.men_index(black, white.turned())] as usize;
            &further[place / parts_per_job].cells[place % parts_per_job * part_cells..][..part_cells]
        };
        let jobs = Vec::from_iter(level.chunks(parts_per_job));
        let solve_job = |workspace: &mut Workspace, job: usize| {
            let mut done = Done { cells: vec![Verdict::UNUSED; jobs[job].len() * part_cells], ..Done::default() };
            for (&men, cells) in jobs[job].iter().zip(done.cells.chunks_exact_mut(part_cells)) {
                let part = Part { known, grid: &grid, men, signals: crew.signals() };
                with_cpu!(|_cpu| part.solve(workspace, cells_of, cells))?;
                for side in 0..sides {
                    part.add_to(&mut done.solved[side], side, cells);
                }
            }
            Some(done)
        };
        workspaces.resize_with(crew.threads(), Workspace::default);
        further = share_out(&mut workspaces, jobs.len(), solve_job).ok_or("stopped")?;

        for (place, &[black, white]) in level.iter().enumerate() {
            let men = [black, white.turned()];
            places[material.men_index(men[0], men[1])] = place as u32;
            for side in 0..sides {
                let part = &further[place / parts_per_job].solved[side].verdicts[place % parts_per_job * placements..];
                let first = materials[side].men_index(men[side], men[1 - side]) * placements;
                solved[side].verdicts[first..][..placements].copy_from_slice(&part[..placements]);
            }
        }
        for done in &mut further {
            for (whole, part) in solved.iter_mut().zip(std::mem::take(&mut done.solved)) {
                whole.counts = std::array::from_fn(|sign| whole.counts[sign] + part.counts[sign]);
            }
        }
    }
    Ok(solved)
}

/// The placements of the men, by the rows that they have advanced in all.
fn men_by_advance(material: Material, signals: &Signals) -> Result<Vec<Vec<Men>>, Refusal> {
    const MOST_ROWS: usize = 6;
    let advance = |men: Squares| men.cells().map(|man| usize::from(man.row())).sum::<usize>();
    let white_sets =
        Vec::from_iter(sets(material.0[2], MEN_SQUARES).into_iter().map(|men| (men.turned(), advance(men))));
    let mut levels = vec![Vec::new(); MOST_ROWS * material.pieces() + 1];
    for black in sets(material.0[0], MEN_SQUARES) {
        signals.go_on()?;
        let black_advance = advance(black);
        for &(white, white_advance) in white_sets.iter().filter(|(white, _)| !white.intersects(black)) {
            levels[black_advance + white_advance].push([black, white]);
        }
    }
    Ok(levels)
}
