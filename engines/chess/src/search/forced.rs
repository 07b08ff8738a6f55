//! Mates and repetitions that are one move away. They are exact, and much cheaper than searching for them.

use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;

use super::thread::Thread;
use crate::attacks;
use crate::moves::{self, EachMove, MoveList, Wanted};
use crate::types::Move;

/// A king with more free squares than this is so seldom mated by a quiet move that it is not worth a look.
const MAX_FLIGHTS: u32 = 2;

impl<C: Cpu> Thread<'_, C> {
    /// Whether a quiet move is found that mates. The mover must not be in check.
    #[inline(always)]
    pub fn mates_in_one(&self, ply: usize) -> bool {
        let board = &self.state(ply).board;
        // The ply before has worked out what the mover attacked then, which is near enough.
        let (ring, attacked) = (attacks::king(board.king(!board.turn)), self.state(ply - 1).safety.danger);
        let flights = (ring - attacked - board.side(!board.turn)).count();
        let is_boxed_in = flights == 0 || flights <= MAX_FLIGHTS && ring.intersects(attacked);
        is_boxed_in && self.has_quiet_mate(ply)
    }

    fn has_quiet_mate(&self, ply: usize) -> bool {
        compiled_for!(self.cpu, {
            let (state, mut checks) = (self.state(ply), MoveList::new());
            let (board, squares) = (&state.board, state.checking_squares(self.cpu));
            let mut visitor = EachMove(|legal: Move| {
                if squares[board.role_on(legal.from()) as usize].has(legal.to()) {
                    checks.push(legal);
                }
            });
            moves::generate(self.cpu, self.rules, board, board.turn, &state.safety, Wanted::Quiet, &mut visitor);
            checks.iter().any(|&check| {
                let next = board.after(check);
                next.is_checked(self.cpu, next.turn) && moves::count(self.cpu, self.rules, &next, next.turn) == 0
            })
        })
    }

    /// Whether the mover can step back into a position of this line, and so has at least a draw.
    #[inline(always)]
    pub fn can_repeat(&self, ply: usize) -> bool {
        let state = self.state(ply);
        let (board, us) = (&state.board, state.turn());
        let mut back = 3;
        while back < ply && back <= state.repeatable_plies as usize {
            let earlier = self.state(ply - back);
            back += 2;
            let moved = earlier.board.side(us) ^ board.side(us);
            if earlier.keys.pieces[!us as usize] != state.keys.pieces[!us as usize] || moved.count() != 2 {
                continue;
            }
            let (from, to) = ((moved & board.side(us)).first(), (moved - board.side(us)).first());
            let role = board.role_on(from);
            if attacks::of(self.cpu, us, role, from, board.occupied()).has(to)
                && board.after_step(us, role, from, to) == earlier.board
            {
                return true;
            }
        }
        false
    }
}
