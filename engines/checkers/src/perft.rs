//! Counting move sequences. Only multiple jumps are ever listed, and the last ply is counted in bulk.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{compiled_for, ones};

use crate::moves::Moves;
use crate::position::Position;
use crate::squares::Squares;

/// One position for each bit of a word.
const BATCH: usize = u64::BITS as usize;

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count<const FORCED_CAPTURE: bool>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.count_moves(FORCED_CAPTURE);
    }
    let mut batch = Batch::<FORCED_CAPTURE>::new(if depth % 2 == 1 { *position } else { position.passed() });
    walk(cpu, position, depth, &mut batch);
    batch.count(cpu);
    batch.total
}

/// Puts every position that is one ply short of `depth` in the batch.
fn walk<const FORCED_CAPTURE: bool>(cpu: impl Cpu, position: &Position, depth: u32, batch: &mut Batch<FORCED_CAPTURE>) {
    compiled_for!(
        cpu,
        match depth {
            2 => for_each_next::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| batch.add(cpu, next)
            ),
            3 => for_each_next::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| {
                    for_each_next::<FORCED_CAPTURE>(
                        &next,
                        #[inline(always)]
                        |last| batch.add(cpu, last),
                    );
                }
            ),
            _ => for_each_next::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| walk(cpu, &next, depth - 1, batch)
            ),
        }
    )
}

#[inline(always)]
fn for_each_next<const FORCED_CAPTURE: bool>(position: &Position, mut visit: impl FnMut(Position)) {
    let jumps = position.jumps();
    if jumps.any() {
        if position.may_go_on(jumps) {
            let mut moves = Moves::new();
            position.complete(jumps, &mut moves);
            for capture in &moves {
                visit(position.after(capture.ends(), capture.captured()));
            }
        } else {
            for jump in jumps.iter() {
                visit(position.after(jump.jump_ends(), jump.mark()));
            }
        }
        if FORCED_CAPTURE {
            return;
        }
    }
    for step in position.steps().iter() {
        visit(position.after(step.step_ends(), Squares::empty()));
    }
}

/// Positions whose moves are counted together, by a loop with no branches that compiles to vector code.
struct Batch<const FORCED_CAPTURE: bool> {
    own: [Squares; BATCH],
    enemy: [Squares; BATCH],
    kings: [Squares; BATCH],
    len: usize,
    /// Any position with the same player to move as those in the batch.
    pattern: Position,
    total: u64,
}

impl<const FORCED_CAPTURE: bool> Batch<FORCED_CAPTURE> {
    fn new(pattern: Position) -> Self {
        let none = [Squares::empty(); BATCH];
        Self { own: none, enemy: none, kings: none, len: 0, pattern, total: 0 }
    }

    #[inline(always)]
    fn add(&mut self, cpu: impl Cpu, position: Position) {
        let index = self.len % BATCH;
        (self.own[index], self.enemy[index], self.kings[index]) = (position.own, position.enemy, position.kings);
        self.len = index + 1;
        if self.len == BATCH {
            self.count(cpu);
        }
    }

    #[inline(always)]
    fn position(&self, index: usize) -> Position {
        self.pattern.with_pieces(self.own[index], self.enemy[index], self.kings[index])
    }

    /// Adds the moves of the positions to the total, and empties the batch.
    #[inline(never)]
    fn count(&mut self, cpu: impl Cpu) {
        compiled_for!(cpu, {
            let (mut total, mut going_on) = (0, 0);
            for index in 0..self.len.min(BATCH) {
                let position = self.position(index);
                let jumps = position.jumps();
                let steps = position.steps();
                total += u64::from(if jumps.any() { jumps } else { steps }.count());
                total += if !FORCED_CAPTURE && jumps.any() { steps.count().into() } else { 0 };
                going_on |= u64::from(position.may_go_on(jumps)) << index;
            }
            // Only a jump that goes on can fork into more moves than one.
            for index in ones(going_on) {
                let position = self.position(index as usize);
                total += u64::from(position.count_paths(position.jumps()) - position.jumps().count());
            }
            (self.total, self.len) = (self.total + total, 0);
        })
    }
}
