//! The net's hidden sums along the line being searched.
//!
//! A move only notes what it changed. The sums are brought up to date when a position is evaluated, which many
//! never are.

use arrayvec::ArrayVec;
use gamehouse_core::search::value::MAX_PLY;
use gamehouse_nn::{Kernels, Net, Row};

use super::ChessNet;
use super::features::{self, View, WIDTH};
use crate::board::Board;
use crate::change::Change;
use crate::types::{Color, Piece, Role};

#[derive(Clone)]
struct Level {
    sums: [Row<WIDTH>; 2],
    is_current: [bool; 2],
    views: [View; 2],
    /// From the level before.
    change: Change,
}

/// The last sums that a side had under one mirroring, and the board that they were for.
#[derive(Clone)]
struct Snapshot {
    sums: Row<WIDTH>,
    board: Option<Board>,
}

pub struct Accumulators<'a> {
    net: &'a Net<WIDTH>,
    kernels: Kernels,
    /// Grows with the longest line so far.
    levels: Vec<Level>,
    top: usize,
    /// By side and mirroring. When a king crosses the middle, these are nearer than the empty board is.
    snapshots: [[Snapshot; 2]; 2],
}

#[inline(always)]
fn views(board: &Board) -> [View; 2] {
    [View::new(Color::White, board.king(Color::White)), View::new(Color::Black, board.king(Color::Black))]
}

impl<'a> Accumulators<'a> {
    pub fn new(ChessNet(net): &'a ChessNet, board: &Board) -> Self {
        let snapshot = || Snapshot { sums: *net.biases(), board: None };
        let mut levels = Vec::with_capacity(MAX_PLY + 1);
        levels.push(Level {
            sums: [*net.biases(); 2],
            is_current: [false; 2],
            views: views(board),
            change: Change::default(),
        });
        let snapshots = [[snapshot(), snapshot()], [snapshot(), snapshot()]];
        let mut accumulators = Self { net, kernels: Kernels::default(), levels, top: 0, snapshots };
        Color::BOTH.into_iter().for_each(|color| accumulators.refresh(board, color));
        accumulators
    }

    /// Follows a move to `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, change: Change) {
        self.top += 1;
        if self.top == self.levels.len() {
            self.levels.extend_from_within(..1);
        }
        let level = &mut self.levels[self.top];
        (level.is_current, level.views, level.change) = ([false; 2], views(board), change);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The net's output for the side to move on the board that was pushed last, times `scale`.
    #[inline(always)]
    pub fn output(&mut self, board: &Board, scale: i32) -> i32 {
        self.catch_up(board, Color::White);
        self.catch_up(board, Color::Black);
        let sums = &self.levels[self.top].sums;
        let views = [&sums[board.turn as usize], &sums[!board.turn as usize]];
        self.net.output(self.kernels, views, features::head(board.occupied().count()), scale)
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, color: Color) {
        let side = color as usize;
        let view = self.levels[self.top].views[side];
        let mut known = self.top;
        while !self.levels[known].is_current[side] {
            known -= 1;
            if self.levels[known].views[side] != view {
                return self.refresh(board, color);
            }
        }
        for index in known..self.top {
            let [before, level] = &mut self.levels[index..index + 2] else { unreachable!("the range has two") };
            let row = |(piece, square)| self.net.row(view.input(piece, square));
            let Change { placed, lifted, also_placed, also_lifted } = level.change;
            let (sums, base, placed, lifted) = (&mut level.sums[side], &before.sums[side], row(placed), row(lifted));
            match (also_placed, also_lifted) {
                (_, None) => self.kernels.update(sums, base, &[placed], &[lifted]),
                (None, Some(victim)) => self.kernels.update(sums, base, &[placed], &[lifted, row(victim)]),
                (Some(to), Some(from)) => self.kernels.update(sums, base, &[placed, row(to)], &[lifted, row(from)]),
            }
            level.is_current[side] = true;
        }
    }

    fn refresh(&mut self, board: &Board, color: Color) {
        let level = &mut self.levels[self.top];
        let view = level.views[color as usize];
        let snapshot = &mut self.snapshots[color as usize][usize::from(view.is_mirrored)];
        let (mut added, mut removed) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        for role in Role::ALL {
            for owner in Color::BOTH {
                let pieces = |board: &Board| board.all(role) & board.side(owner);
                let (now, then) = (pieces(board), snapshot.board.as_ref().map(pieces).unwrap_or_default());
                let row = |square| self.net.row(view.input(Piece { color: owner, role }, square));
                (now - then).squares().for_each(|square| added.push(row(square)));
                (then - now).squares().for_each(|square| removed.push(row(square)));
            }
        }
        self.kernels.update(&mut level.sums[color as usize], &snapshot.sums, &added, &removed);
        level.is_current[color as usize] = true;
        (snapshot.sums, snapshot.board) = (level.sums[color as usize], Some(*board));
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
