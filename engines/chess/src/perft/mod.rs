//! Counting move sequences.
//!
//! The last ply is counted by the sizes of target sets. One ply earlier, the replies to a pass are counted once, and
//! a move that touches no enemy line has as many. With AVX-512 the replies to the other moves are counted eight at a
//! time. Without it, a move that changes no check or pin costs only a recount of the king or of the other pieces.

mod influence;
mod lanes;
mod one_by_one;

use gamehouse_core::platform::cpu::{Cpu, Tier};
use gamehouse_core::{compiled_for, with_cpu};

use self::influence::{Influence, Touching};
use self::lanes::Steps;
use self::one_by_one::{Occupancies, OneByOne};
use crate::board::Board;
use crate::moves::{self, EachMove, MoveList, Rules, Safety, Visitor, Wanted};
use crate::types::{Bitboard, Color, Move, Role, Square};

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count(rules: Rules, board: &Board, depth: u32) -> u64 {
    // In narrower vectors a lane costs more than the recount of one move.
    let uses_lanes = Tier::current() == Tier::Avx512;
    with_cpu!(|cpu| count_with(cpu, uses_lanes, rules, board, depth))
}

fn count_with(cpu: impl Cpu, uses_lanes: bool, rules: Rules, board: &Board, depth: u32) -> u64 {
    // The colours are exchanged if need be, so that White moves with two plies to go.
    let board = &if (board.turn == Color::White) == depth.is_multiple_of(2) { *board } else { board.flipped() };
    if uses_lanes {
        let steps = &mut Steps::new();
        descend(cpu, rules, board, depth, &mut |board| two_plies(cpu, board, || steps.cleared()))
    } else {
        let quiet = &mut Occupancies::new();
        descend(cpu, rules, board, depth, &mut |board| two_plies(cpu, board, || OneByOne::new(cpu, quiet)))
    }
}

/// `last_two` counts the last two plies under the standard rules.
fn descend<C: Cpu>(cpu: C, rules: Rules, board: &Board, depth: u32, last_two: &mut dyn FnMut(&Board) -> u64) -> u64 {
    compiled_for!(cpu, {
        let mut total = 0;
        match (depth, rules) {
            (1, _) => total = moves::count(cpu, rules, board, board.turn).into(),
            (2, Rules::STANDARD) => total = last_two(board),
            // With no list between, each kind of move is made by its own code.
            (3, Rules::STANDARD) => {
                let (mut board, safety) = (*board, Safety::for_king(cpu, board, Color::Black));
                board.turn = Color::Black;
                let mut visitor = EachMove(
                    #[inline(always)]
                    |legal| total += last_two(&board.after(legal)),
                );
                moves::generate(cpu, Rules::STANDARD, &board, Color::Black, &safety, Wanted::All, &mut visitor);
            }
            _ => {
                let mut list = MoveList::new();
                moves::list(cpu, rules, board, &mut list);
                for &legal in &list {
                    let mut next = board.after(legal);
                    next.en_passant.take_if(|_| !rules.en_passant);
                    total += descend(cpu, rules, &next, depth - 1, last_two);
                }
            }
        }
        total
    })
}

/// White must be to move. The recount is made here, where it can stay in registers.
#[inline(always)]
fn two_plies<C: Cpu, R: Recount>(cpu: C, board: &Board, recount: impl FnOnce() -> R) -> u64 {
    compiled_for!(cpu, {
        let (influence, safety) = (Influence::new(cpu, board), Safety::for_king(cpu, board, Color::White));
        let mut tally = Tally { cpu, board, influence, recount: recount(), replies: 0 };
        moves::generate(cpu, Rules::STANDARD, board, Color::White, &safety, Wanted::All, &mut tally);
        (tally.replies + tally.recount.total(board, &tally.influence.safety)).into()
    })
}

/// A way to count the replies to White's plain moves. `pins` are Black's before any of them.
trait Recount {
    /// Takes moves of one kind of piece by their targets. `origin` tells where each comes from.
    fn add(
        &mut self,
        board: &Board,
        pins: &Safety,
        role: Role,
        targets: Bitboard,
        touching: Touching,
        origin: impl Fn(Bitboard) -> Bitboard,
    );

    /// The replies to all those.
    fn total(self, board: &Board, pins: &Safety) -> u32;
}

/// Sorts White's moves by what it takes to count their replies.
struct Tally<'a, C, R> {
    cpu: C,
    board: &'a Board,
    influence: Influence,
    recount: R,
    /// The captures en passant, and the replies to the moves that are not plain.
    replies: u32,
}

impl<C: Cpu, R: Recount> Tally<'_, C, R> {
    #[inline(always)]
    fn add_piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        if targets.any() {
            let touching = self.influence.of_piece(self.board, role, from, targets);
            self.recount.add(self.board, &self.influence.safety, role, targets, touching, |_| from.set());
        }
    }
}

impl<C: Cpu, R: Recount> Visitor for Tally<'_, C, R> {
    #[inline(always)]
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard) {
        // Two calls, so that each is compiled for its kind of piece.
        if matches!(moves_as, Role::Bishop | Role::Rook) && self.board.all(Role::Queen).has(from) {
            self.add_piece(Role::Queen, from, targets);
        } else {
            self.add_piece(moves_as, from, targets);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        if step == 2 * Color::White.forward() {
            for to in (targets & (self.board.pawns & self.board.side(Color::Black)).beside()).squares() {
                let next = self.board.after_step(Color::White, Role::Pawn, to.offset(-step), to);
                self.replies +=
                    moves::en_passant_capturers(self.cpu, &next, Color::Black, to.offset(-step / 2)).count();
            }
        }
        if targets.any() {
            let touching = self.influence.of(Role::Pawn, targets, |squares| squares.shifted(step));
            self.recount.add(self.board, &self.influence.safety, Role::Pawn, targets, touching, |to| to.shifted(-step));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        EachMove(|legal| self.special(legal)).promotions(step, targets);
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        self.replies += all_replies(self.cpu, &self.board.after(legal));
    }
}

fn all_replies(cpu: impl Cpu, board: &Board) -> u32 {
    compiled_for!(cpu, moves::count(cpu, Rules::STANDARD, board, Color::Black))
}

#[cfg(test)]
mod tests {
    use gamehouse_core::{Game, Random};
    use gamehouse_testkit::game_with;

    use super::*;
    use crate::Chess;

    /// A debug build's `with_cpu!` never chooses this tier, and a release build's does only on older AMD processors.
    #[cfg(target_arch = "x86_64")]
    #[test]
    fn the_published_counts_hold_without_pext() {
        let Some(cpu) = gamehouse_core::platform::cpu::Bmi::<false>::detect() else { return };
        for (fen, depth, nodes) in [
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ] {
            let board = Chess::STANDARD.parse_position(fen).unwrap().board;
            assert_eq!(count_with(cpu, false, Rules::STANDARD, &board, depth), nodes, "{fen}");
        }
    }

    /// Boards with pieces strewn at random have far more pins, checks and odd castlings than games do.
    #[test]
    fn two_plies_agree_with_counting_every_reply() {
        let (game, mut random) = (game_with::<Chess>("UCI_Chess960=true"), Random::new(1));
        let mut checked = 0;
        while checked < 150_000 {
            let mut squares = [b'1'; 64];
            for _ in 0..random.below(30) {
                squares[8 + random.below(48)] = random.pick(b"PPPNBRQpppnbrq");
                squares[random.pick(&[0, 56]) + random.below(8)] = random.pick(b"11111NBRRRnbrrr");
            }
            let homes = [random.below(8), 56 + random.below(8)];
            for (king, home) in b"kK".iter().zip(homes) {
                squares[if random.below(2) == 0 { home } else { random.below(64) }] = *king;
            }
            let ranks: Vec<_> = squares.chunks(8).map(String::from_utf8_lossy).collect();
            let fen = format!("{} {} KQkq", ranks.join("/"), random.pick(&["w", "b"]));
            let Ok(position) = game.parse_position(&fen) else { continue };
            let replies =
                game.moves(&position).iter().map(|&legal| game.count_moves(&game.after(&position, legal))).sum::<u64>();
            for uses_lanes in [false, true] {
                assert_eq!(
                    with_cpu!(|cpu| count_with(cpu, uses_lanes, Rules::STANDARD, &position.board, 2)),
                    replies,
                    "{fen}"
                );
            }
            checked += 1;
        }
    }
}
