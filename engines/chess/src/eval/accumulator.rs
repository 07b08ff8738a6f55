//! The net's hidden sums along the line being searched.
//!
//! A move only notes what it changed. The sums are brought up to date on request, or when a position is evaluated.

use arrayvec::ArrayVec;
use gamehouse_nn::{Aligned, Kernels, LayeredShape};

use super::ChessNet;
use super::features::{self, INPUTS, View};
use crate::board::Board;
use crate::change::{self, Change, Placement};
use crate::types::Color;

const ORIENTATIONS: usize = 4;
const SNAPSHOTS: usize = LayeredShape::ZONES * ORIENTATIONS;

#[derive(Clone, Copy)]
struct Level {
    is_current: [bool; 2],
    views: [View; 2],
    /// From the level before.
    change: Change,
}

pub struct Accumulators<'a> {
    pub(super) net: &'a ChessNet,
    rows: &'a [i16],
    width: usize,
    /// By king zone.
    buckets: [usize; LayeredShape::ZONES],
    kernels: Kernels,
    /// Grows with the longest line so far.
    levels: Vec<Level>,
    /// White's and Black's for each level.
    sums: Aligned,
    top: usize,
    /// For each bucket and orientation, the last sums that it had and the board that they were for. When a king
    /// changes bucket, these are nearer than the empty board is. Other engines call them Finny tables.
    snapshots: [Option<(Aligned, Board)>; SNAPSHOTS],
}

#[inline(always)]
fn views(board: &Board) -> [View; 2] {
    [View::new(Color::White, board.king(Color::White)), View::new(Color::Black, board.king(Color::Black))]
}

impl<'a> Accumulators<'a> {
    pub fn new(net: &'a ChessNet, board: &Board) -> Self {
        let width = net.biases().len();
        let mut accumulators = Self {
            net,
            rows: net.rows(),
            width,
            buckets: std::array::from_fn(|zone| net.bucket(zone)),
            kernels: Kernels::default(),
            levels: vec![Level { is_current: [false; 2], views: views(board), change: Change::default() }],
            sums: Aligned::zeroed(2 * width),
            top: 0,
            snapshots: [const { None }; SNAPSHOTS],
        };
        accumulators.restart(board);
        accumulators
    }

    /// Forgets the line, and begins another at `board`.
    pub fn restart(&mut self, board: &Board) {
        (self.top, self.levels[0].views) = (0, views(board));
        Color::BOTH.into_iter().for_each(|color| self.refresh(board, color));
    }

    /// Follows a move to `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, change: Change) {
        let level = Level { is_current: [false; 2], views: views(board), change };
        self.top += 1;
        match self.levels.get_mut(self.top) {
            Some(known) => *known = level,
            None => self.add_level(level),
        }
    }

    #[cold]
    fn add_level(&mut self, level: Level) {
        self.levels.push(level);
        self.sums.grow_to(self.levels.len() * 2 * self.width);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Brings the sums up to date with the board that was pushed last.
    #[inline(always)]
    pub fn update(&mut self, board: &Board) {
        self.catch_up(board, Color::White);
        self.catch_up(board, Color::Black);
    }

    /// The net's output for the side to move on the board that was pushed last, times `scale`.
    #[inline(always)]
    pub fn output(&mut self, board: &Board, scale: i32) -> i32 {
        self.update(board);
        let sums = |color: Color| &self.sums[self.start(self.top, color)..][..self.width];
        let head = features::head(board.occupied().count());
        self.net.output(self.kernels, [sums(board.turn), sums(!board.turn)], head, scale)
    }

    /// Where a side's sums for a level begin.
    #[inline(always)]
    fn start(&self, level: usize, color: Color) -> usize {
        (2 * level + color as usize) * self.width
    }

    /// Views with the same snapshot read the same rows.
    #[inline(always)]
    fn snapshot_of(&self, view: View) -> usize {
        self.buckets[usize::from(view.zone)] * ORIENTATIONS + view.orientation()
    }

    /// Finds the row of a piece on a square.
    #[inline(always)]
    fn rows_of(&self, view: View) -> impl Fn(Placement) -> &'a [i16] + use<'a> {
        let (rows, width, first) = (self.rows, self.width, self.buckets[usize::from(view.zone)] * INPUTS);
        move |(piece, square)| &rows[(first + view.input(piece, square)) * width..][..width]
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, color: Color) {
        let side = color as usize;
        let view = self.levels[self.top].views[side];
        let mut known = self.top;
        while !self.levels[known].is_current[side] {
            known -= 1;
            let earlier = self.levels[known].views[side];
            if earlier != view && self.snapshot_of(earlier) != self.snapshot_of(view) {
                return self.refresh(board, color);
            }
        }
        let row = self.rows_of(view);
        for index in known + 1..=self.top {
            let (from, to) = (self.start(index - 1, color), self.start(index, color));
            let (before, after) = self.sums.split_at_mut(to);
            let (base, sums) = (&before[from..][..self.width], &mut after[..self.width]);
            let Change { placed, lifted, also_placed, also_lifted } = self.levels[index].change;
            let (placed, lifted) = (row(placed), row(lifted));
            match (also_placed, also_lifted) {
                (_, None) => self.kernels.follow(sums, base, [placed], [lifted]),
                (None, Some(victim)) => self.kernels.follow(sums, base, [placed], [lifted, row(victim)]),
                (Some(to), Some(from)) => self.kernels.follow(sums, base, [placed, row(to)], [lifted, row(from)]),
            }
            self.levels[index].is_current[side] = true;
        }
    }

    fn refresh(&mut self, board: &Board, color: Color) {
        let view = self.levels[self.top].views[color as usize];
        let (row, start, slot) = (self.rows_of(view), self.start(self.top, color), self.snapshot_of(view));
        let (mut added, mut removed) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        let then = self.snapshots[slot].as_ref().map(|(_, then)| then);
        change::between(then, board, |placed| added.push(row(placed)), |lifted| removed.push(row(lifted)));
        let (sums, then) = self.snapshots[slot].get_or_insert_with(|| (Aligned::from(self.net.biases()), *board));
        self.kernels.adjust(sums, &added, &removed);
        *then = *board;
        self.sums[start..][..self.width].copy_from_slice(sums);
        self.levels[self.top].is_current[color as usize] = true;
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::{Game, Random};

    use super::*;
    use crate::Chess;

    #[test]
    fn updating_move_by_move_equals_starting_afresh() {
        let (game, net, mut random) =
            (Chess::STANDARD, <ChessNet as gamehouse_nn::NetFile>::embedded(), Random::new(1));
        for _ in 0..40 {
            let start =
                game.parse_position("r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq -").unwrap();
            let mut line = vec![start];
            let mut accumulators = Accumulators::new(net, &start.board);
            for _ in 0..150 {
                let position = line[line.len() - 1];
                let moves = game.moves(&position);
                if line.len() > 1 && (moves.is_empty() || random.below(3) == 0) {
                    line.pop();
                    accumulators.pop();
                    continue;
                }
                let legal = random.pick(&moves);
                let next = game.after(&position, legal);
                line.push(next);
                accumulators.push(&next.board, Change::of(&position.board, legal));
                if random.below(2) == 0 {
                    let afresh = Accumulators::new(net, &next.board).output(&next.board, 1000);
                    assert_eq!(accumulators.output(&next.board, 1000), afresh);
                }
            }
        }
    }
}
