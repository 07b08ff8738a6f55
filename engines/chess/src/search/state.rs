//! A position as the search sees it: the board, its keys, and what threatens the mover.

use gamehouse_core::mix;
use gamehouse_core::platform::cpu::Cpu;

use crate::board::Board;
use crate::change::{Change, Placement};
use crate::moves::{self, EachMove, Rules, Safety, Wanted};
use crate::types::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};
use crate::{attacks, exchange};

/// A random word for each piece on each square, made by the compiler.
static PIECE_KEYS: [[u64; 64]; Piece::COUNT] = {
    let mut keys = [[0; 64]; Piece::COUNT];
    let mut index = 0;
    while index < Piece::COUNT * 64 {
        keys[index / 64][index % 64] = mix([index as u64]);
        index += 1;
    }
    keys
};

/// Zobrist keys of parts of the board. Each also indexes a correction of the evaluation.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    pub pawns: u64,
    /// Each side's other pieces.
    pub pieces: [u64; 2],
    /// Both sides' knights, bishops and kings.
    pub minors: u64,
}

impl Keys {
    pub fn of(board: &Board) -> Self {
        let mut keys = Self::default();
        board
            .occupied()
            .squares()
            .filter_map(|square| Some((board.piece_on(square)?, square)))
            .for_each(|placed| keys.toggle(placed));
        keys
    }

    #[inline(always)]
    fn toggle(&mut self, (piece, square): Placement) {
        let key = PIECE_KEYS[piece.index()][square.index()];
        let if_pawn = if piece.role == Role::Pawn { key } else { 0 };
        self.pawns ^= if_pawn;
        self.minors ^= if matches!(piece.role, Role::Knight | Role::Bishop | Role::King) { key } else { 0 };
        self.pieces[piece.color as usize] ^= key ^ if_pawn;
    }

    /// The key of the whole position.
    #[inline(always)]
    pub fn whole(&self, board: &Board) -> u64 {
        // Castling rights lie on the back ranks, so the rest fits between them.
        let skipped = board.en_passant.map_or(0, Square::index) as u64;
        let rights = mix([board.castling.bits() | skipped << 8 | (board.turn as u64 + 1) << 16]);
        self.pawns ^ self.pieces[0] ^ self.pieces[1] ^ rights
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub board: Board,
    pub safety: Safety,
    pub keys: Keys,
    pub key: u64,
    pub halfmoves: u32,
    /// How far back a repetition could lie: no further than the last capture, pawn move or null move.
    pub repeatable_plies: u32,
}

impl State {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, board: Board, keys: Keys, halfmoves: u32, repeatable_plies: u32) -> Self {
        let safety = Safety::new(cpu, &board, board.turn);
        Self { board, safety, keys, key: keys.whole(&board), halfmoves, repeatable_plies }
    }

    /// The state after a move. `announce` gets the new key as soon as it is known.
    #[inline(always)]
    pub fn after<C: Cpu>(
        &self,
        cpu: C,
        rules: Rules,
        legal: Move,
        change: &Change,
        announce: impl FnOnce(u64),
    ) -> Self {
        let board = moves::without_idle_en_passant(cpu, rules, self.board.after(legal));
        let mut keys = self.keys;
        keys.toggle(change.lifted);
        keys.toggle(change.placed);
        if let Some(lifted) = change.also_lifted {
            keys.toggle(lifted);
        }
        if let Some(placed) = change.also_placed {
            keys.toggle(placed);
        }
        announce(keys.whole(&board));
        let is_reversible = change.lifted.0.role != Role::Pawn && self.board.is_quiet(legal);
        let count = |plies: u32| if is_reversible { plies.saturating_add(1) } else { 0 };
        Self::new(cpu, board, keys, count(self.halfmoves), count(self.repeatable_plies))
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.safety.in_check()
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.board.turn
    }

    /// Whether the mover has more than king and pawns, and so is seldom in zugzwang.
    #[inline(always)]
    pub fn has_pieces(&self) -> bool {
        (self.board.side(self.turn()) - self.board.pawns).several()
    }

    /// Whether the king cannot move and has one piece at most beside it, so that passing may be better than any move.
    #[inline(always)]
    pub fn risks_zugzwang(&self) -> bool {
        let own = self.board.side(self.turn());
        (own - self.board.pawns).count() <= 2
            && (attacks::king(self.board.king(self.turn())) - own - self.safety.danger).is_empty()
    }

    #[inline(always)]
    pub fn has_attacked_piece(&self) -> bool {
        (self.board.side(self.turn()) - self.board.pawns).intersects(self.safety.danger)
    }

    /// For each kind of piece, the squares from which it would give check.
    #[inline(always)]
    pub fn checking_squares<C: Cpu>(&self, cpu: C) -> [Bitboard; 6] {
        let (them, occupied) = (!self.turn(), self.board.occupied());
        let king = self.board.king(them);
        let (diagonal, straight) = (attacks::bishop(cpu, king, occupied), attacks::rook(cpu, king, occupied));
        [
            attacks::pawns(them, king.set()),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::empty(),
        ]
    }

    /// An index for the piece that makes a move and the square that it goes to.
    #[inline(always)]
    pub fn piece_to(&self, legal: Move) -> usize {
        Piece { color: self.turn(), role: self.board.role_on(legal.from()) }.index() * 64 + legal.to().index()
    }

    /// Whether the piece that moves attacks the enemy king from its new square.
    #[inline(always)]
    pub fn checks_directly<C: Cpu>(&self, cpu: C, legal: Move) -> bool {
        let (board, us) = (&self.board, self.turn());
        attacks::of(cpu, us, board.role_on(legal.from()), legal.to(), board.occupied()).has(board.king(!us))
    }

    /// Whether a move wins at least `threshold` in the exchange that follows.
    #[inline(always)]
    pub fn wins_at_least<C: Cpu>(&self, cpu: C, legal: Move, threshold: i32) -> bool {
        // Nothing can take back on a square that is not attacked, unless the piece itself was in the way.
        let is_safe = !self.safety.danger.intersects(legal.from().set() | legal.to().set());
        if is_safe && legal.kind() != MoveKind::EnPassant {
            return exchange::gain(&self.board, legal) >= threshold;
        }
        exchange::wins_at_least(cpu, &self.board, legal, threshold)
    }

    /// Whether any 16 bits are a legal move here.
    #[inline(always)]
    pub fn is_legal<C: Cpu>(&self, cpu: C, rules: Rules, candidate: Move) -> bool {
        let (board, safety, us) = (&self.board, &self.safety, self.turn());
        let (from, to) = (candidate.from(), candidate.to());
        if !board.side(us).has(from) {
            return false;
        }
        if candidate != Move::plain(from, to) || (safety.straight_pins | safety.diagonal_pins).has(from) {
            return self.is_generated(cpu, rules, candidate);
        }
        let role = board.role_on(from);
        let attacked = attacks::of(cpu, us, role, from, board.occupied()) - board.side(us);
        let targets = match role {
            Role::King => attacked - safety.danger,
            Role::Pawn => {
                let step = from.set().forward(us) - board.occupied();
                let pushes = step | ((step & Bitboard::rank(us, 2)).forward(us) - board.occupied());
                ((attacked & board.side(!us) | pushes) - Bitboard::BACK_RANKS) & safety.allowed
            }
            _ => attacked & safety.allowed,
        };
        targets.has(to)
    }

    #[cold]
    fn is_generated<C: Cpu>(&self, cpu: C, rules: Rules, candidate: Move) -> bool {
        let mut found = false;
        let wanted = if candidate.kind() == MoveKind::Castle { Wanted::Quiet } else { Wanted::All };
        let mut visitor = EachMove(|legal| found |= legal == candidate);
        gamehouse_core::compiled_for!(
            cpu,
            moves::generate(cpu, rules, &self.board, self.turn(), &self.safety, wanted, &mut visitor)
        );
        found
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::platform::cpu::Portable;
    use gamehouse_core::{Game, Random};
    use gamehouse_testkit::game_with;

    use super::*;
    use crate::Chess;

    #[test]
    fn keys_do_not_drift_and_only_legal_moves_pass() {
        let mut random = Random::new(1);
        for variant in ["", "QueenBounty=true", "EnPassant=false"] {
            let game: Chess = game_with(variant);
            let start =
                game.parse_position("r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq -").unwrap();
            let mut state = State::new(Portable, start.board, Keys::of(&start.board), 0, 0);
            for _ in 0..60 {
                let moves = moves::all(game.rules, &state.board);
                for candidate in (0..=u16::MAX).map(Move::from_code) {
                    assert_eq!(state.is_legal(Portable, game.rules, candidate), moves.contains(&candidate));
                }
                assert_eq!(state.key, Keys::of(&state.board).whole(&state.board));
                if moves.is_empty() {
                    break;
                }
                let legal = random.pick(&moves);
                state = state.after(Portable, game.rules, legal, &Change::of(&state.board, legal), |_| ());
            }
        }
    }
}
