//! Counting move sequences.
//!
//! The last ply is counted by the sizes of target sets. One ply earlier, the replies to a pass are counted once, and
//! a move that touches no enemy line has as many. With AVX-512 the replies to the other moves are counted eight at a
//! time. Without it, a move that leaves the enemy king's surroundings alone costs only a recount of the pieces.

mod influence;
mod lanes;

use gamehouse_core::platform::cpu::{Cpu, Tier};
use gamehouse_core::{compiled_for, with_cpu};

use self::influence::Influence;
use self::lanes::Steps;
use crate::board::Board;
use crate::moves::{self, Counter, EachMove, MoveList, Rules, Safety, Visitor, Wanted};
use crate::types::{Bitboard, Color, Move, Role, Square};

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count(rules: Rules, board: &Board, depth: u32) -> u64 {
    // In narrower vectors a lane costs more than the recount of one move.
    let mut steps = (Tier::current() == Tier::Avx512).then(Steps::new);
    with_cpu!(|cpu| descend(cpu, rules, board, depth, &mut steps))
}

fn descend<C: Cpu>(cpu: C, rules: Rules, board: &Board, depth: u32, steps: &mut Option<Steps>) -> u64 {
    compiled_for!(cpu, {
        if depth == 1 {
            return moves::count(cpu, rules, board, board.turn).into();
        }
        if depth == 2 && rules == Rules::STANDARD {
            let board = &if board.turn == Color::White { *board } else { board.flipped() };
            return match steps {
                Some(steps) => two_plies(cpu, board, steps.cleared()),
                None => two_plies(cpu, board, OneByOne { cpu, replies: 0, distant_moves: 0 }),
            };
        }
        let mut list = MoveList::new();
        moves::list(cpu, rules, board, &mut list);
        let mut total = 0;
        for &legal in &list {
            let mut next = board.after(legal);
            next.en_passant.take_if(|_| !rules.en_passant);
            total += descend(cpu, rules, &next, depth - 1, steps);
        }
        total
    })
}

/// White must be to move.
#[inline(never)]
fn two_plies<C: Cpu>(cpu: C, board: &Board, recount: impl Recount) -> u64 {
    compiled_for!(cpu, {
        let (influence, safety) =
            (Influence::new(cpu, board, Color::White), Safety::for_king(cpu, board, Color::White));
        let mut tally = Tally { cpu, board, influence, recount, replies: 0, idle_moves: 0 };
        moves::generate(cpu, Rules::STANDARD, board, Color::White, &safety, Wanted::All, &mut tally);
        (tally.replies + tally.recount.total(board, tally.idle_moves)).into()
    })
}

/// A way to count the replies to White's plain moves.
trait Recount {
    /// Takes moves of one kind of piece by their targets: those near the enemy king, and those that only touch other
    /// pieces. `origin` tells where each comes from.
    fn add(
        &mut self,
        board: &Board,
        role: Role,
        near: Bitboard,
        distant: Bitboard,
        origin: impl Fn(Bitboard) -> Bitboard,
    );

    /// The replies to all those, and to so many passes.
    fn total(self, board: &Board, passes: u32) -> u32;
}

/// Sorts White's moves by what it takes to count their replies.
struct Tally<'a, C, R> {
    cpu: C,
    board: &'a Board,
    influence: Influence,
    recount: R,
    /// The replies to the moves that are not plain.
    replies: u32,
    /// Moves that change no reply.
    idle_moves: u32,
}

impl<C: Cpu, R: Recount> Tally<'_, C, R> {
    /// `reach` turns squares that matter into the targets of the moves that leave or enter them.
    #[inline(always)]
    fn add(
        &mut self,
        role: Role,
        targets: Bitboard,
        reach: impl Fn(Bitboard) -> Bitboard,
        origin: impl Fn(Bitboard) -> Bitboard,
    ) {
        let near = targets & reach(self.influence.on_king[role as usize]);
        let distant = (targets & reach(self.influence.on_pieces)) - near;
        self.idle_moves += (targets - (near | distant)).count();
        self.recount.add(self.board, role, near, distant, origin);
    }
}

impl<C: Cpu, R: Recount> Visitor for Tally<'_, C, R> {
    #[inline(always)]
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard) {
        let is_queen = matches!(moves_as, Role::Bishop | Role::Rook) && self.board.all(Role::Queen).has(from);
        let reach = |squares: Bitboard| if squares.has(from) { Bitboard::all() } else { squares };
        self.add(if is_queen { Role::Queen } else { moves_as }, targets, reach, |_| from.set());
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, mut targets: Bitboard) {
        if step == 2 * Color::White.forward() {
            let open_to_en_passant = targets & (self.board.pawns & self.board.side(Color::Black)).beside();
            EachMove(|legal| self.special(legal)).pawns(step, open_to_en_passant);
            targets ^= open_to_en_passant;
        }
        self.add(Role::Pawn, targets, |squares| squares | squares.shifted(step), |to| to.shifted(-step));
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

/// The moves of all but the king, where there is no check, pin or en passant.
#[inline(always)]
fn pieces_replies(cpu: impl Cpu, board: &Board) -> u32 {
    const KING_AT_REST: Safety = Safety {
        allowed: Bitboard::all(),
        straight_pins: Bitboard::empty(),
        diagonal_pins: Bitboard::empty(),
        danger: Bitboard::all(),
    };
    let (mut board, mut counter) = (*board, Counter(0));
    (board.castling, board.en_passant) = (Bitboard::empty(), None);
    moves::generate(cpu, Rules::STANDARD, &board, Color::Black, &KING_AT_REST, Wanted::All, &mut counter);
    counter.0
}

/// Recounts with the move generator.
struct OneByOne<C> {
    cpu: C,
    replies: u32,
    /// Moves that change no reply of the king.
    distant_moves: u32,
}

impl<C: Cpu> Recount for OneByOne<C> {
    #[inline(always)]
    fn add(
        &mut self,
        board: &Board,
        role: Role,
        near: Bitboard,
        distant: Bitboard,
        origin: impl Fn(Bitboard) -> Bitboard,
    ) {
        self.distant_moves += distant.count();
        for to in distant.squares() {
            let next = board.without(Color::Black, to).after_step(Color::White, role, origin(to.set()).first(), to);
            self.replies += pieces_replies(self.cpu, &next);
        }
        for to in near.squares() {
            let next = board.without(Color::Black, to).after_step(Color::White, role, origin(to.set()).first(), to);
            self.replies += all_replies(self.cpu, &next);
        }
    }

    #[inline(always)]
    fn total(self, board: &Board, passes: u32) -> u32 {
        let passed = board.after_pass();
        let all_replies = all_replies(self.cpu, &passed);
        let kings_replies = all_replies.wrapping_sub(pieces_replies(self.cpu, &passed));
        self.replies + passes * all_replies + self.distant_moves * kings_replies
    }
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
            assert_eq!(descend(cpu, Rules::STANDARD, &board, depth, &mut None), nodes, "{fen}");
        }
    }

    /// Boards with pieces strewn at random have far more pins, checks and odd castlings than games do.
    #[test]
    fn two_plies_agree_with_counting_every_reply() {
        let (game, mut random) = (game_with::<Chess>("UCI_Chess960=true"), Random::new(1));
        let (mut checked, mut recounts) = (0, [None, Some(Steps::new())]);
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
            for steps in &mut recounts {
                assert_eq!(with_cpu!(|cpu| descend(cpu, Rules::STANDARD, &position.board, 2, steps)), replies, "{fen}");
            }
            checked += 1;
        }
    }
}
