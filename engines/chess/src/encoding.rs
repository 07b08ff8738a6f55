//! Chess in numbers, with AlphaZero's actions. Black sees the ranks upside down.

use gamehouse_core::Game;
use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};

use crate::Chess;
use crate::moves::MoveList;
use crate::notation::uci;
use crate::position::{FIFTY_MOVES, Position};
use crate::types::{Bitboard, Color, Move, Role};

/// The kinds of move from one square: as a queen, then as a knight, then to promote to less than a queen.
const KINDS: usize = 73;
const FIRST_KNIGHT_KIND: usize = 56;
const FIRST_UNDERPROMOTION: usize = 64;

/// The planes that follow the twelve of the pieces.
const CASTLING_ROOKS: usize = 12;
const EN_PASSANT: usize = 13;
const IS_TO_MOVE: usize = 14;
const IS_BLACK: usize = 15;
const HALFMOVES: usize = 16;
const REPETITIONS: usize = 17;
const PLANES: usize = 18;

/// The kind of a move by how many files and ranks it goes, each plus 7.
static KIND_BY_OFFSET: [[u8; 15]; 15] = {
    const QUEEN: [[i32; 2]; 8] = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
    const KNIGHT: [[i32; 2]; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
    let mut table = [[0; _]; _];
    let mut kind = 0;
    while kind < FIRST_UNDERPROMOTION {
        let ([files, ranks], distance) =
            if kind < FIRST_KNIGHT_KIND { (QUEEN[kind % 8], kind as i32 / 8 + 1) } else { (KNIGHT[kind % 8], 1) };
        table[(7 + files * distance) as usize][(7 + ranks * distance) as usize] = kind as u8;
        kind += 1;
    }
    table
};

impl Chess {
    #[inline]
    fn action(&self, mover: Color, legal: Move) -> usize {
        let (from, to) = (legal.from().seen_by(mover), uci::named_target(self, legal).seen_by(mover));
        let (files, ranks) = (usize::from(7 + to.file() - from.file()), usize::from(7 + to.rank() - from.rank()));
        let kind = match legal.promotion() {
            // Under the queen bounty the pawn could also stay a pawn, so this counts as going twice as far.
            Some(Role::Queen) if to.rank() < 7 => usize::from(KIND_BY_OFFSET[2 * files - 7][2 * ranks - 7]),
            Some(Role::Queen) | None => usize::from(KIND_BY_OFFSET[files][ranks]),
            Some(role) => FIRST_UNDERPROMOTION + 3 * (files - 6) + role as usize - Role::Knight as usize,
        };
        usize::from(8 * from.file() + from.rank()) * KINDS + kind
    }
}

impl Encodable for Chess {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        Some(Encoding { version: 1, actions: 64 * KINDS, shape: vec![PLANES, 8, 8], highest: FIFTY_MOVES as u8 })
    }

    #[inline]
    fn actions(&self, position: &Position, _draft: Draft, mut offer: impl FnMut(usize, Step<Move>)) {
        let mut moves = MoveList::new();
        self.generate(position, &mut moves);
        for &legal in &moves {
            offer(self.action(position.board.turn, legal), Step::Whole(legal));
        }
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let (board, us) = (&position.board, Color::BOTH[observer.player]);
        let planes = out.as_chunks_mut::<64>().0;
        let mut mark = |plane: usize, squares: Bitboard| {
            for square in squares.squares() {
                planes[plane][square.seen_by(us).index()] = 1;
            }
        };
        for role in Role::ALL {
            mark(role as usize, board.all(role) & board.side(us));
            mark(Role::ALL.len() + role as usize, board.all(role) & board.side(!us));
        }
        mark(CASTLING_ROOKS, board.castling);
        mark(EN_PASSANT, board.en_passant.map_or(Bitboard::empty(), |square| square.set()));
        planes[IS_TO_MOVE].fill(u8::from(board.turn == us));
        planes[IS_BLACK].fill(us as u8);
        planes[HALFMOVES].fill(position.halfmoves.min(FIFTY_MOVES) as u8);
        planes[REPETITIONS].fill(observer.repetitions);
    }
}
