//! Solving one material and its mirror, given all that they can turn into.
//!
//! With the men fixed, kings' steps are the only moves that stay among those positions. So each placement of the men
//! is a small problem of its own, once those with men further on are done. It is solved backward from its exits.

use std::collections::BTreeMap;

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::Signals;
use gamehouse_core::solve::Request;
use gamehouse_core::{Refusal, compiled_for, with_cpu};

use super::index::{MEN_SQUARES, Material, king_index, placements, sets};
use super::{Tables, Verdict};
use crate::QUIET_PLIES_TO_DRAW;
use crate::position::Position;
use crate::squares::{Links, Movers, Squares};

/// Placements of the men are solved at once until they hold this many positions.
const POSITIONS_PER_BATCH: usize = 1 << 23;
/// In place of the count of steps not yet known to lose, once the position is decided.
const DECIDED: u8 = 0;
/// Added to that count where a man's move draws, so that it never runs out.
const CANNOT_LOSE: u8 = 64;

/// One material's verdicts, and how many are losses, draws and wins.
#[derive(Default)]
pub struct Solved {
    pub verdicts: Vec<Verdict>,
    pub counts: [u64; 3],
}

/// Each side's men, seen from its own end.
type Men = [Squares; 2];

/// Solves `material` and then its mirror, which is left empty if it is the same.
pub fn solve(known: &Tables, material: Material, request: &Request<'_>) -> Result<[Solved; 2], Refusal> {
    let materials = [material, material.mirrored()];
    let sides = if materials[0] == materials[1] { 1 } else { 2 };
    let mut solved: [Solved; 2] = Default::default();
    for (solved, material) in solved.iter_mut().zip(materials).take(sides) {
        solved.verdicts.try_reserve_exact(material.size())?;
        solved.verdicts.resize(material.size(), Verdict::UNUSED);
    }
    let levels = men_by_advance(material, sides, request.signals)?;

    let per_batch = (POSITIONS_PER_BATCH / material.king_placements()).max(request.threads);
    for batch in levels.values().rev().flat_map(|level| level.chunks(per_batch)) {
        let current = [&solved[0].verdicts[..], &solved[sides - 1].verdicts[..]];
        let parts = share_out(&mut vec![(); request.threads], batch.len(), |(), job| {
            with_cpu!(|cpu| Part { cpu, known, materials, current, men: batch[job] }.solve(request.signals))
        });
        for (men, part) in batch.iter().zip(parts.ok_or("stopped")?) {
            for (side, part) in part.iter().enumerate().take(if sides == 1 && men[0] == men[1] { 1 } else { 2 }) {
                let (whole, first) = (&mut solved[side % sides], materials[side].first_index(men[side], men[1 - side]));
                whole.verdicts[first..][..part.verdicts.len()].copy_from_slice(&part.verdicts);
                whole.counts = std::array::from_fn(|sign| whole.counts[sign] + part.counts[sign]);
            }
        }
    }
    Ok(solved)
}

/// The placements of the men, by the rows that they have advanced in all.
fn men_by_advance(material: Material, sides: usize, signals: &Signals) -> Result<BTreeMap<u32, Vec<Men>>, Refusal> {
    let [own_sets, enemy_sets] = [material.0[0], material.0[2]].map(|men| sets(men, MEN_SQUARES));
    let advance = |men: Squares| men.cells().map(|man| u32::from(man.number() - 1) / 4).sum::<u32>();
    let mut levels: BTreeMap<u32, Vec<Men>> = BTreeMap::new();
    for own in own_sets {
        signals.go_on()?;
        for &enemy in &enemy_sets {
            if !own.intersects(enemy.turned()) && (sides == 2 || own.bits() >= enemy.bits()) {
                levels.entry(advance(own) + advance(enemy)).or_default().push([own, enemy]);
            }
        }
    }
    Ok(levels)
}

/// All positions with one placement of the men. Side 0 is the mover of the first material.
struct Part<'a, C> {
    cpu: C,
    known: &'a Tables,
    materials: [Material; 2],
    /// The two materials' verdicts so far.
    current: [&'a [Verdict]; 2],
    men: Men,
}

/// A decided position: its side to move, and that side's kings and the other's, as Black's and White's.
type Decided = (u8, Squares, Squares);

impl<C: Cpu> Part<'_, C> {
    /// None if it is stopped. With many kings one part takes seconds, so it looks at every position.
    fn solve(&self, signals: &Signals) -> Option<[Solved; 2]> {
        compiled_for!(self.cpu, {
            let mut solved: [Solved; 2] = Default::default();
            let mut open_steps = [Vec::new(), Vec::new()];
            // Those decided in so many plies, and in one more.
            let mut waves: [Vec<Decided>; 2] = Default::default();
            let mut with_jumps = [Vec::new(), Vec::new()];
            for side in 0..2 {
                for position in placements(self.materials[side], self.men[side], self.men[1 - side].turned()) {
                    if signals.is_stopped() {
                        return None;
                    }
                    let (verdict, open) = self.by_exits(side, &position);
                    if verdict != Verdict::DRAW {
                        waves[usize::from(verdict.plies())].push((
                            side as u8,
                            position.own & position.kings,
                            position.enemy & position.kings,
                        ));
                    }
                    if position.jumps().any() {
                        with_jumps[side].push(open_steps[side].len());
                    }
                    solved[side].verdicts.push(verdict);
                    open_steps[side].push(open);
                }
            }
            for plies in 1..=QUIET_PLIES_TO_DRAW {
                let [wave, mut next] = waves;
                for decided in wave {
                    if signals.is_stopped() {
                        return None;
                    }
                    self.step_back(decided, plies, &mut solved, &mut open_steps, &mut next);
                }
                waves = [next, Vec::new()];
            }
            for (solved, with_jumps) in solved.iter_mut().zip(with_jumps) {
                solved.verdicts.iter().for_each(|verdict| solved.counts[(verdict.sign() + 1) as usize] += 1);
                with_jumps.into_iter().for_each(|index| solved.verdicts[index] = Verdict::UNUSED);
            }
            Some(solved)
        })
    }

    /// What the captures and men's moves say of a position, and how many kings' steps are left to know.
    #[inline(always)]
    fn by_exits(&self, side: usize, position: &Position) -> (Verdict, u8) {
        const BUILT_BEFORE: &str = "a material is built after all that it can turn into";
        if position.jumps().any() {
            return (self.known.verdict(position).expect(BUILT_BEFORE), DECIDED);
        }
        let mens_steps =
            Links::steps(position.movers_on(position.own - position.kings, Squares::empty()), position.vacant());
        let mut open = (position.steps().count() - mens_steps.count()) as u8;
        for step in mens_steps.iter() {
            let next = position.after(step.step_ends(), Squares::empty());
            let verdict = match next.kings == position.kings && !next.jumps().any() {
                true => self.current[1 - side][self.materials[1 - side].index(&next)],
                false => self.known.verdict(&next).expect(BUILT_BEFORE),
            };
            match verdict.sign() {
                -1 => return (Verdict::win(1), DECIDED),
                0 => open |= CANNOT_LOSE,
                _ => {}
            }
        }
        (if open == DECIDED { Verdict::loss(mens_steps.any().into()) } else { Verdict::DRAW }, open)
    }

    /// Tells every position that a king's step leads from to a decided one.
    #[inline(always)]
    fn step_back(
        &self,
        decided: Decided,
        plies: u8,
        solved: &mut [Solved; 2],
        open_steps: &mut [Vec<u8>; 2],
        next: &mut Vec<Decided>,
    ) {
        let (side, kings, enemy_kings) = (usize::from(decided.0), decided.1, decided.2);
        let free = Squares::BOARD - self.men[side] - self.men[1 - side].turned();
        let is_loss = solved[side].verdicts[king_index(kings, enemy_kings, free)].sign() < 0;
        let (earlier, steppers, waiters, free) = (1 - side, enemy_kings.turned(), kings.turned(), free.turned());
        for step in Links::steps(Movers { up: steppers, down: steppers }, free - steppers - waiters).iter() {
            let index = king_index(steppers ^ step.step_ends(), waiters, free);
            let open = &mut open_steps[earlier][index];
            if *open != DECIDED {
                *open = if is_loss { DECIDED } else { *open - 1 };
                if *open == DECIDED {
                    solved[earlier].verdicts[index] = if is_loss { Verdict::win(plies) } else { Verdict::loss(plies) };
                    next.push((earlier as u8, steppers ^ step.step_ends(), waiters));
                }
            }
        }
    }
}
