//! The game of two: a position is won if some jump leaves a lost one.

use arrayvec::ArrayVec;
use gamehouse_core::solve::Solution;
use gamehouse_core::{Game, Refusal, Scores};

use super::symmetry::images;
use super::{Limiter, Memo};
use crate::bitboard::Holes;
use crate::moves::{self, MAX_JUMPS};
use crate::{Jump, Position, Solitaire};

struct Prover<'a> {
    wins: Memo<bool>,
    limiter: Limiter<'a>,
}

/// The fewer replies a jump leaves, the sooner it is proved or refuted.
fn ordered(pegs: Holes) -> ArrayVec<Jump, MAX_JUMPS> {
    let mut jumps = ArrayVec::<Jump, MAX_JUMPS>::new();
    moves::for_each(pegs, |jump| jumps.push(jump));
    jumps.sort_unstable_by_key(|jump| (moves::count(pegs ^ jump.holes()), jump.holes().bits()));
    jumps
}

impl Prover<'_> {
    fn winning_jump(&mut self, pegs: Holes) -> Result<Option<Jump>, Refusal> {
        for jump in ordered(pegs) {
            if !self.is_won(pegs ^ jump.holes())? {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    fn is_won(&mut self, pegs: Holes) -> Result<bool, Refusal> {
        let key = images(pegs).into_iter().fold(u64::MAX, u64::min);
        if let Some(&is_won) = self.wins.get(&key) {
            return Ok(is_won);
        }
        self.limiter.tick(&self.wins)?;
        let is_won = self.winning_jump(pegs)?.is_some();
        self.wins.insert(key, is_won);
        Ok(is_won)
    }
}

pub(super) fn solve(game: &Solitaire, position: &Position, limiter: Limiter<'_>) -> Result<Solution<Jump>, Refusal> {
    let (request, mut prover) = (limiter.request, Prover { wins: Memo::default(), limiter });
    let (is_won, mut line, mut pegs) = (prover.is_won(position.pegs)?, Vec::new(), position.pegs);
    while let Some(jump) = prover.winning_jump(pegs)?.or(ordered(pegs).last().copied()) {
        line.push(jump);
        pegs ^= jump.holes();
    }
    let mut best = Vec::from_iter(line.first().copied());
    for &jump in game.moves(position).iter().filter(|&jump| request.all_best && line[0] != *jump) {
        best.extend((!is_won || !prover.is_won(position.pegs ^ jump.holes())?).then_some(jump));
    }
    let values = Scores::win(position.turn() ^ usize::from(!is_won), 2);
    Ok(Solution { line, ..Solution::with_best(values, best, request) })
}
