//! Counting move sequences.
//!
//! The last ply is counted by the sizes of target sets. One ply earlier, the replies to a pass are counted once, and
//! each move then costs only as much as it could change them: nothing if it touches no enemy line, a recount of
//! the pieces if it leaves the enemy king's surroundings alone, and a full count otherwise.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{compiled_for, with_cpu};

use crate::attacks;
use crate::board::{Board, castled_squares};
use crate::moves::{self, Counter, EachMove, MoveList, Rules, Safety, Visitor, Wanted};
use crate::types::{Bitboard, Color, Move, Role, Square};

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count(rules: Rules, board: &Board, depth: u32) -> u64 {
    with_cpu!(|cpu| descend(cpu, rules, board, depth))
}

fn descend<C: Cpu>(cpu: C, rules: Rules, board: &Board, depth: u32) -> u64 {
    compiled_for!(cpu, {
        match (depth, board.turn) {
            (1, us) => return moves::count(cpu, rules, board, us).into(),
            (2, Color::White) if rules == Rules::STANDARD => return two_plies::<C, true>(cpu, board),
            (2, Color::Black) if rules == Rules::STANDARD => return two_plies::<C, false>(cpu, board),
            _ => {}
        }
        let mut list = MoveList::new();
        moves::list(cpu, rules, board, &mut list);
        let mut total = 0;
        for &legal in &list {
            let mut next = board.after(legal);
            next.en_passant.take_if(|_| !rules.en_passant);
            total += descend(cpu, rules, &next, depth - 1);
        }
        total
    })
}

const fn color(white: bool) -> Color {
    if white { Color::White } else { Color::Black }
}

#[inline(never)]
fn two_plies<C: Cpu, const WHITE: bool>(cpu: C, board: &Board) -> u64 {
    compiled_for!(cpu, {
        let us = color(WHITE);
        let influence = Influence::new(cpu, board, us);
        let mut tally = Tally::<C, WHITE> { cpu, board, influence, replies: 0, idle_moves: 0, distant_moves: 0 };
        moves::generate(cpu, Rules::STANDARD, board, us, &Safety::for_king(cpu, board, us), Wanted::All, &mut tally);

        let passed = board.after_pass();
        let all_replies = Tally::<C, WHITE>::all_replies(cpu, &passed);
        let kings_replies = all_replies.wrapping_sub(Tally::<C, WHITE>::pieces_replies(cpu, &passed));
        (tally.replies + tally.idle_moves * all_replies + tally.distant_moves * kings_replies).into()
    })
}

/// The squares that a piece of the side to move cannot leave or enter without perhaps changing the replies. The
/// sets err on the large side, which only costs time.
struct Influence {
    /// For any piece, on the moves of the enemy's pieces other than the king.
    on_pieces: Bitboard,
    /// By the kind of piece, on checks, pins, and the moves of the enemy king.
    on_king: [Bitboard; 6],
}

impl Influence {
    #[inline(always)]
    fn new<C: Cpu>(cpu: C, board: &Board, us: Color) -> Self {
        let (them, friends, enemies, occupied) = (!us, board.side(us), board.side(!us), board.occupied());
        let king = board.king(them);

        // Where a piece blocks, or can be taken by, an enemy pawn or slider. A knight's count ignores our pieces.
        let steps = (board.pawns & enemies).forward(them);
        let double_steps = ((steps & Bitboard::rank(them, 2)) - occupied).forward(them);
        let mut on_pieces = enemies | steps | steps.beside() | double_steps;
        for slider in (board.diagonals & enemies).squares() {
            on_pieces |= attacks::bishop(cpu, slider, occupied);
        }
        for slider in (board.straights & enemies).squares() {
            on_pieces |= attacks::rook(cpu, slider, occupied);
        }

        // The squares that their king may want to enter, and those where taking a piece would give it another.
        let mut refuges = attacks::king(king) - enemies;
        let mut any = attacks::king(king) & enemies;
        for rook in (board.castling & enemies).squares() {
            let (king_to, rook_to) = castled_squares(king, rook);
            let king_path = attacks::between(king, king_to) | king_to.set();
            let path = king_path | attacks::between(rook, rook_to) | rook_to.set();
            if !path.intersects(enemies ^ king.set() ^ rook.set()) {
                refuges |= king_path;
                any |= path | rook.set();
            }
        }

        // Where a slider of ours would attack a refuge, and where any piece opens or closes such a line.
        let blockers = occupied ^ king.set();
        let (mut diagonal, mut straight) = (Bitboard::empty(), Bitboard::empty());
        for refuge in refuges.squares() {
            diagonal |= attacks::bishop(cpu, refuge, blockers);
            straight |= attacks::rook(cpu, refuge, blockers);
        }
        for slider in (board.diagonals & friends).squares() {
            any |= attacks::bishop(cpu, slider, blockers) & diagonal;
        }
        for slider in (board.straights & friends).squares() {
            any |= attacks::rook(cpu, slider, blockers) & straight;
        }

        // Where a slider of ours would check or pin, and the lines on which one move could begin either.
        diagonal |= attacks::bishop(cpu, king, occupied - attacks::bishop(cpu, king, occupied));
        straight |= attacks::rook(cpu, king, occupied - attacks::rook(cpu, king, occupied));
        let aligned = attacks::diagonal_rays(king) & board.diagonals | attacks::straight_rays(king) & board.straights;
        for slider in (aligned & friends).squares() {
            let line = attacks::between(king, slider);
            match (line & occupied).count() {
                // The recount of the pieces knows nothing of pins.
                1 if line.intersects(enemies) => any |= line | slider.set() | on_pieces,
                1 | 2 => any |= line,
                _ => {}
            }
        }

        let zone = refuges | king.set();
        let wide_zone = zone | zone.beside();
        let near_zone = wide_zone | wide_zone.forward(us) | wide_zone.forward(them);
        let [pawn, knight] = [any | attacks::pawns(them, zone), any | attacks::knights(zone)];
        Self {
            on_pieces,
            on_king: [pawn, knight, any | diagonal, any | straight, any | diagonal | straight, any | near_zone],
        }
    }
}

/// Adds up the replies to each move, leaving out those that are the same as after a pass.
struct Tally<'a, C, const WHITE: bool> {
    cpu: C,
    board: &'a Board,
    influence: Influence,
    replies: u32,
    /// Moves that change no reply.
    idle_moves: u32,
    /// Moves that change no reply of the king.
    distant_moves: u32,
}

impl<C: Cpu, const WHITE: bool> Tally<'_, C, WHITE> {
    const US: Color = color(WHITE);

    fn all_replies(cpu: C, board: &Board) -> u32 {
        compiled_for!(cpu, moves::count(cpu, Rules::STANDARD, board, !Self::US))
    }

    /// The moves of all but the king, where there is no check, pin or en passant.
    #[inline(always)]
    fn pieces_replies(cpu: C, board: &Board) -> u32 {
        const KING_AT_REST: Safety = Safety {
            allowed: Bitboard::all(),
            straight_pins: Bitboard::empty(),
            diagonal_pins: Bitboard::empty(),
            danger: Bitboard::all(),
        };
        let (mut board, mut counter) = (*board, Counter(0));
        (board.castling, board.en_passant) = (Bitboard::empty(), None);
        moves::generate(cpu, Rules::STANDARD, &board, !Self::US, &KING_AT_REST, Wanted::All, &mut counter);
        counter.0
    }

    /// Takes moves by their targets: those near the king, those that touch other pieces, and all of them.
    #[inline(always)]
    fn add(&mut self, near: Bitboard, touching: Bitboard, targets: Bitboard, after: impl Fn(&Board, Square) -> Board) {
        let distant = (targets & touching) - near;
        self.idle_moves += (targets - touching - near).count();
        self.distant_moves += distant.count();
        for to in distant.squares() {
            self.replies += Self::pieces_replies(self.cpu, &after(self.board, to));
        }
        for to in (targets & near).squares() {
            self.replies += Self::all_replies(self.cpu, &after(self.board, to));
        }
    }

    #[inline(always)]
    fn moves_of(&mut self, role: Role, from: Square, targets: Bitboard) {
        let reach = |squares: Bitboard| if squares.has(from) { Bitboard::all() } else { squares };
        self.add(
            reach(self.influence.on_king[role as usize]),
            reach(self.influence.on_pieces),
            targets,
            #[inline(always)]
            |board, to| board.without(!Self::US, to).after_step(Self::US, role, from, to),
        );
    }
}

impl<C: Cpu, const WHITE: bool> Visitor for Tally<'_, C, WHITE> {
    #[inline(always)]
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard) {
        let is_queen = matches!(moves_as, Role::Bishop | Role::Rook) && self.board.all(Role::Queen).has(from);
        self.moves_of(if is_queen { Role::Queen } else { moves_as }, from, targets);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        let is_double = step.abs() == 16;
        let reach = |squares: Bitboard| squares | squares.shifted(step);
        let mut near = reach(self.influence.on_king[Role::Pawn as usize]);
        if is_double {
            near |= (self.board.pawns & self.board.side(!Self::US)).beside();
        }
        self.add(
            near,
            reach(self.influence.on_pieces),
            targets,
            #[inline(always)]
            |board, to| {
                let next = board.without(!Self::US, to).after_step(Self::US, Role::Pawn, to.offset(-step), to);
                if is_double { next.with_skipped_square(Self::US, to) } else { next }
            },
        );
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        EachMove(|legal| self.special(legal)).promotions(step, targets);
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        self.replies += Self::all_replies(self.cpu, &self.board.after(legal));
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
            assert_eq!(descend(cpu, Rules::STANDARD, &board, depth), nodes, "{fen}");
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
            assert_eq!(count(Rules::STANDARD, &position.board, 2), replies, "{fen}");
            checked += 1;
        }
    }
}
