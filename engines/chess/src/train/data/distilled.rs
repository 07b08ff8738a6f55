//! Labels from another engine's net, with no search by it.
//!
//! Our own net picks each move of a game, from a random part of the moves and with only captures played out. The
//! teacher scores the quiet position that follows. If it finds the move poor, our net picks again. So the games are
//! sound enough to look like real ones, and each position that our net overrates becomes a label.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{INFINITE, Value};
use gamehouse_core::train::Assignment;
use gamehouse_core::{Game, Random, Refusal, compiled_for, with_cpu};

use super::stockfish_net::{Judge, StockfishNet};
use super::walk::{GAME, Walk};
use crate::board::Board;
use crate::change::Change;
use crate::eval::{self, Accumulators, ChessNet, MAX_EVAL};
use crate::exchange;
use crate::moves::{self, EachMove, MoveList, Safety, Wanted};
use crate::train::sample::Sample;
use crate::types::{Move, Role};

/// Our net chooses among every capture and this many other moves.
const QUIET_MOVES_SEEN: usize = 8;
const MAX_PICKS: usize = 3;
/// A move that the teacher scores this many centipawns below the position before it is poor.
const POOR_MOVE: i32 = 15;
/// A search meets mostly unsound positions, so near one position in so many a random one is labelled too.
const EXCURSION_ONE_IN: usize = 4;
const MAX_CAPTURE_PLIES: u32 = 6;

pub fn label(
    assignment: &Assignment<'_>,
    teacher: &StockfishNet,
    player: &ChessNet,
    wanted: usize,
    mut random: Random,
) -> Result<Vec<Sample>, Refusal> {
    let accumulators = Accumulators::new(player, &GAME.start().board);
    let mut labeller = Labeller { judge: Judge::new(teacher), accumulators, samples: Vec::new(), last: None };
    while labeller.samples.len() < wanted {
        assignment.go_on()?;
        let before = labeller.samples.len();
        with_cpu!(|cpu| labeller.play_game(cpu, &mut random));
        labeller.samples.truncate(wanted);
        assignment.progress.advance((labeller.samples.len() - before) as u64);
    }
    Ok(labeller.samples)
}

struct Labeller<'a> {
    judge: Judge<'a>,
    accumulators: Accumulators<'a>,
    samples: Vec<Sample>,
    /// The last board that was labelled, and its score. A trade leads to one board from each of its plies.
    last: Option<(Board, i32)>,
}

impl Labeller<'_> {
    fn play_game<C: Cpu>(&mut self, cpu: C, random: &mut Random) {
        let (mut walk, mut expected) = (Walk::new(random), 0);
        loop {
            let (best, centipawns) = self.choose(cpu, &walk.position.board, expected, random);
            if random.below(EXCURSION_ONE_IN) == 0
                && let Some(nearby) = walk.excursion(random)
            {
                self.label(&nearby.board);
            }
            if walk.advance(best, centipawns, random).is_none() {
                return;
            }
            expected = -centipawns;
        }
    }

    /// A move, and the teacher's score of it for the mover.
    fn choose<C: Cpu>(&mut self, cpu: C, board: &Board, expected: i32, random: &mut Random) -> (Move, i32) {
        let mut unseen = moves::all(GAME.rules, board);
        random.shuffle(&mut unseen);
        // The last are seen first.
        unseen.sort_by_key(|&legal| exchange::gain(board, legal));
        self.accumulators.restart(board);
        let mut best = (unseen[0], i32::MIN);
        for _ in 0..MAX_PICKS {
            let Some((legal, value, leaf)) = self.pick(cpu, board, &mut unseen) else { break };
            let centipawns = match leaf.is_checked(cpu, leaf.turn) {
                true => value / eval::UNITS_PER_CENTIPAWN,
                false => self.label(&leaf) * if leaf.turn == board.turn { 1 } else { -1 },
            };
            if centipawns > best.1 {
                best = (legal, centipawns);
            }
            if centipawns >= expected - POOR_MOVE {
                break;
            }
        }
        best
    }

    /// Takes some moves off the list, and gives the one that our net likes best, its value and where it leads.
    fn pick<C: Cpu>(&mut self, cpu: C, board: &Board, unseen: &mut MoveList) -> Option<(Move, Value, Board)> {
        let (mut best, mut alpha, mut quiet_moves) = (None, -INFINITE, 0);
        while quiet_moves < QUIET_MOVES_SEEN
            && let Some(legal) = unseen.pop()
        {
            if best.is_some() && !exchange::wins_at_least(cpu, board, legal, -exchange::worth(Role::Pawn)) {
                continue;
            }
            quiet_moves += usize::from(board.is_quiet(legal));
            let (value, leaf) = self.value_of(cpu, board, legal, alpha, INFINITE, MAX_CAPTURE_PLIES);
            if value > alpha {
                (best, alpha) = (Some((legal, value, leaf)), value);
            }
        }
        best
    }

    fn value_of<C: Cpu>(
        &mut self,
        cpu: C,
        board: &Board,
        legal: Move,
        alpha: Value,
        beta: Value,
        plies: u32,
    ) -> (Value, Board) {
        let next = board.after(legal);
        self.accumulators.push(&next, Change::of(board, legal));
        let (value, leaf) = compiled_for!(cpu, self.quiesce(cpu, &next, -beta, -alpha, plies));
        self.accumulators.pop();
        (-value, leaf)
    }

    /// The value once checks and winning captures are played out, and the board that it belongs to.
    #[inline(always)]
    fn quiesce<C: Cpu>(&mut self, cpu: C, board: &Board, alpha: Value, beta: Value, plies: u32) -> (Value, Board) {
        let in_check = board.is_checked(cpu, board.turn);
        let mut best = (-MAX_EVAL, *board);
        if !in_check || plies == 0 {
            best.0 = eval::evaluate(&mut self.accumulators, board);
            if best.0 >= beta || plies == 0 {
                return best;
            }
        }
        let (mut replies, wanted) = (MoveList::new(), if in_check { Wanted::All } else { Wanted::Noisy });
        let safety = Safety::for_king(cpu, board, board.turn);
        moves::generate(
            cpu,
            GAME.rules,
            board,
            board.turn,
            &safety,
            wanted,
            &mut EachMove(|legal| replies.push(legal)),
        );
        replies.retain(|&mut legal| in_check || exchange::wins_at_least(cpu, board, legal, 0));
        replies.sort_by_key(|&legal| -exchange::gain(board, legal));
        for legal in replies {
            let reply = self.value_of(cpu, board, legal, alpha.max(best.0), beta, plies - 1);
            if reply.0 > best.0 {
                best = reply;
            }
            if best.0 >= beta {
                break;
            }
        }
        best
    }

    /// Keeps a board with the teacher's score for its mover, and returns that.
    fn label(&mut self, board: &Board) -> i32 {
        if let Some((_, centipawns)) = self.last.filter(|(last, _)| last == board) {
            return centipawns;
        }
        let centipawns = self.judge.centipawns(board);
        self.samples.push(Sample::new(board, centipawns));
        self.last = Some((*board, centipawns));
        centipawns
    }
}
