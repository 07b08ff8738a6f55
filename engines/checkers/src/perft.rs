//! Counting move sequences. Only multiple jumps are ever listed, and the last ply is counted in bulk.

use gamehouse_core::compiled_for;
use gamehouse_core::cpu::Cpu;

use crate::moves::Moves;
use crate::position::Position;
use crate::squares::Squares;

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count<const FORCED_CAPTURE: bool>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    compiled_for!(
        cpu,
        match depth {
            1 => position.count_moves(FORCED_CAPTURE),
            2 => sum_over_moves::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| next.count_moves(FORCED_CAPTURE)
            ),
            _ => sum_over_moves::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| count::<FORCED_CAPTURE>(cpu, &next, depth - 1)
            ),
        }
    )
}

#[inline(always)]
fn sum_over_moves<const FORCED_CAPTURE: bool>(position: &Position, under: impl Fn(Position) -> u64) -> u64 {
    let mut total = 0;
    let jumps = position.jumps();
    if jumps.any() {
        if position.may_go_on(jumps) {
            let mut moves = Moves::new();
            position.complete(jumps, &mut moves);
            for capture in &moves {
                total += under(position.after(capture.ends(), capture.captured()));
            }
        } else {
            for jump in jumps.iter() {
                total += under(position.after(jump.jump_ends(), jump.mark()));
            }
        }
        if FORCED_CAPTURE {
            return total;
        }
    }
    for step in position.steps().iter() {
        total += under(position.after(step.step_ends(), Squares::empty()));
    }
    total
}
