//! Counting move sequences. Only multiple jumps are ever listed, and the last two plies are counted for many positions
//! side by side, by loops with no branches that compile to vector code.

use gamehouse_core::platform::cpu::{Cpu, with_widest_vectors};
use gamehouse_core::{compiled_for, ones};

use crate::moves::Moves;
use crate::position::{BLACK, Position, WHITE};
use crate::squares::{Links, Squares};

/// A batch takes as many rounds as any of its positions has moves, so it is small enough for them to be alike.
const BATCH: usize = 16;

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count<const FORCED_CAPTURE: bool>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.count_moves(FORCED_CAPTURE);
    }
    let last_but_one = if depth.is_multiple_of(2) { position.mover() } else { 1 - position.mover() };
    let mut tally = Tally::<FORCED_CAPTURE> { is_black: last_but_one == BLACK, ..Tally::default() };
    if depth == 2 {
        tally.add(position);
    } else {
        walk(cpu, position, depth, &mut tally);
    }
    tally.count::<false>();
    tally.count::<true>();
    tally.total
}

/// Gives the tally every position that is two plies short of `depth`.
fn walk<const FORCED_CAPTURE: bool>(cpu: impl Cpu, position: &Position, depth: u32, tally: &mut Tally<FORCED_CAPTURE>) {
    compiled_for!(
        cpu,
        if depth == 3 {
            for_each_next::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| tally.add(&next),
            );
        } else {
            for_each_next::<FORCED_CAPTURE>(
                position,
                #[inline(always)]
                |next| walk(cpu, &next, depth - 1, tally),
            );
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

/// Positions with the same player to move.
#[derive(Default)]
struct Batch {
    own: [Squares; BATCH],
    enemy: [Squares; BATCH],
    kings: [Squares; BATCH],
    len: usize,
}

impl Batch {
    /// Adds the position if it is wanted, with no branch on that.
    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, position: &Position) {
        let lane = self.len % BATCH;
        (self.own[lane], self.enemy[lane], self.kings[lane]) = (position.own, position.enemy, position.kings);
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    fn position<const IS_BLACK: bool>(&self, lane: usize) -> Position {
        let pattern = Position::new([Squares::empty(); 2], Squares::empty(), if IS_BLACK { BLACK } else { WHITE });
        pattern.with_pieces(self.own[lane], self.enemy[lane], self.kings[lane])
    }
}

/// Adds up the sequences of two plies from some positions.
#[derive(Default)]
struct Tally<const FORCED_CAPTURE: bool> {
    /// Those whose steps are to be counted, and those whose jumps are.
    batches: [Batch; 2],
    is_black: bool,
    total: u64,
}

impl<const FORCED_CAPTURE: bool> Tally<FORCED_CAPTURE> {
    #[inline(always)]
    fn add(&mut self, position: &Position) {
        let has_jump = position.jumps().any();
        self.batches[0].add_if(!(FORCED_CAPTURE && has_jump), position);
        self.batches[1].add_if(has_jump, position);
        if self.batches[0].len == BATCH {
            self.count::<false>();
        }
        if self.batches[1].len == BATCH {
            self.count::<true>();
        }
    }

    /// Adds a batch to the total, and empties it.
    #[inline(never)]
    fn count<const JUMPS: bool>(&mut self) {
        let batch = &mut self.batches[usize::from(JUMPS)];
        self.total += with_widest_vectors(
            #[inline(always)]
            || {
                if self.is_black {
                    two_plies::<FORCED_CAPTURE, JUMPS, true>(batch)
                } else {
                    two_plies::<FORCED_CAPTURE, JUMPS, false>(batch)
                }
            },
        );
        batch.len = 0;
    }
}

/// The replies to a batch's steps, or to its jumps. In each round every position makes its next move.
#[inline(always)]
fn two_plies<const FORCED_CAPTURE: bool, const JUMPS: bool, const IS_BLACK: bool>(batch: &Batch) -> u64 {
    let (mut waiting, mut going_on) = ([Links::NONE; BATCH], 0);
    for (lane, waiting) in waiting.iter_mut().enumerate() {
        let position = batch.position::<IS_BLACK>(lane);
        let links = (if JUMPS { position.jumps() } else { position.steps() }).only_if(lane < batch.len);
        let goes_on = JUMPS && position.may_go_on(links);
        going_on |= u64::from(goes_on) << lane;
        *waiting = links.only_if(!goes_on);
    }
    let mut total = 0;
    for lane in ones(going_on) {
        let (position, mut moves) = (batch.position::<IS_BLACK>(lane as usize), Moves::new());
        position.complete(position.jumps(), &mut moves);
        for capture in &moves {
            total += position.after(capture.ends(), capture.captured()).count_moves(FORCED_CAPTURE);
        }
    }
    let after = |lane: usize, link: Links| {
        let (ends, captured) =
            if JUMPS { (link.jump_ends(), link.marks()) } else { (link.step_ends(), Squares::empty()) };
        batch.position::<IS_BLACK>(lane).after(ends, captured)
    };
    // The moves after which a jump may fork into more moves than one.
    let mut doubtful = [Links::NONE; BATCH];
    while waiting.iter().fold(Links::NONE, |all, &links| all | links).any() {
        for lane in 0..BATCH {
            let link = waiting[lane].take_first();
            let next = after(lane, link);
            let (jumps, steps) = (next.jumps(), next.steps());
            if FORCED_CAPTURE {
                total += u64::from((jumps | steps.only_if(!jumps.any())).only_if(link.any()).count());
            } else {
                total += u64::from(jumps.only_if(link.any()).count() + steps.only_if(link.any()).count());
            }
            doubtful[lane] = doubtful[lane] | link.only_if(next.may_fork(jumps));
        }
    }
    let mut in_doubt = 0;
    for (lane, links) in doubtful.iter().enumerate() {
        in_doubt |= u64::from(links.any()) << lane;
    }
    for lane in ones(in_doubt).map(|lane| lane as usize) {
        while doubtful[lane].any() {
            let next = after(lane, doubtful[lane].take_first());
            total += next.count_moves(true) - u64::from(next.jumps().count());
        }
    }
    total
}
