//! The board as a front end draws it, with White at the bottom.

use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::view::{
    self, Effect, Layout, Pick, Place, Prompt, Scene, Shape, Side, Viewable, prompt_by_prefix, tint,
};
use gamehouse_core::{Game, Player, Refusal};

use crate::board::{Board, castled_squares};
use crate::change::{Change, Placement};
use crate::error::Illegal;
use crate::notation::{fen, uci};
use crate::position::Position;
use crate::types::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};
use crate::{Chess, attacks};

const SIDES: [Side; 2] =
    [Side { name: Color::White.name(), colour: "white" }, Side { name: Color::Black.name(), colour: "black" }];

/// What a pawn may become, with its button's label, in the order in which they are offered.
const CHOICES: [(Role, &str); 5] = [
    (Role::Queen, "Queen"),
    (Role::Rook, "Rook"),
    (Role::Bishop, "Bishop"),
    (Role::Knight, "Knight"),
    (Role::Pawn, "Stay a pawn"),
];

impl Viewable for Chess {
    fn layout(&self) -> Layout {
        let place = |square: Square| {
            let centre = [f32::from(square.file()) + 0.5, 7.5 - f32::from(square.rank())];
            let tint = if Bitboard::DARK.has(square) { tint::DARK } else { tint::LIGHT };
            Place::new(square.to_string(), square.to_string(), centre, [1.0; 2], Shape::Rectangle, tint)
        };
        Layout { size: [8.0; 2], places: Bitboard::all().squares().map(place).collect(), links: Vec::new() }
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        SIDES.to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let (board, mut scene) = (&position.board, Scene::default());
        for color in Color::BOTH {
            for square in board.side(color).squares() {
                let kind = board.role_on(square).name();
                scene.pieces.push(view::Piece::one(square.to_string(), kind, Some(color as Player)));
            }
        }
        if board.is_checked(Portable, board.turn) {
            scene.facts.push(("Check", board.king(board.turn).to_string()));
        }
        scene
    }

    fn picks(&self, position: &Position, legal: Move) -> Vec<Vec<Pick>> {
        let (board, from, to) = (&position.board, legal.from(), legal.to());
        let way_to = |target: Square| vec![Pick::Place(from.to_string()), Pick::Place(target.to_string())];
        let mut ways = vec![way_to(to)];
        if legal.kind() == MoveKind::Castle {
            // A target beside the king means a plain step, so then only the rook castles.
            let (king_to, _) = castled_squares(from, to);
            if king_to != to && king_to.file().abs_diff(from.file()) > 1 {
                ways.push(way_to(king_to));
            }
        }
        let earns_bounty = self.rules.queen_bounty && board.pawns.has(from) && board.victim(legal) == Some(Role::Queen);
        let choice = legal.promotion().or(earns_bounty.then_some(Role::Pawn));
        if let Some(&(role, label)) = CHOICES.iter().find(|&&(role, _)| Some(role) == choice) {
            ways[0].push(Pick::button(role.name(), label));
        }
        ways
    }

    fn prompt(&self, position: &Position, picks: &[&str]) -> Prompt<Move> {
        let mut prompt = prompt_by_prefix(self, position, picks);
        if let (&[from, to], None) = (picks, prompt.complete) {
            // The pawn waits for its button on the target, so that a person can see where it will promote.
            prompt.effects = prompt_by_prefix(self, position, &[from, to, Role::Queen.name()]).effects;
            prompt.effects.retain(|effect| effect.becomes.is_none());
            prompt.selected = Some(to.to_owned());
            prompt.next.sort_by_key(|pick| CHOICES.iter().position(|(role, _)| role.name() == pick.id()));
        }
        prompt
    }

    fn why_not(&self, position: &Position, picks: &[&str], place: &str) -> Option<String> {
        let (board, square) = (&position.board, Square::parse(place.as_bytes())?);
        Some(match picks {
            [] => why_not_from(board, square),
            [from] => why_not_to(self, board, Square::parse(from.as_bytes())?, square),
            _ => "first choose what the pawn becomes".to_owned(),
        })
    }

    fn effects(&self, position: &Position, legal: Move) -> Vec<Effect> {
        let leaving = |kind: &'static str, (piece, square): Placement| {
            Effect::new(kind, piece.role.name(), Some(piece.color as Player)).from(square.to_string())
        };
        let change = Change::of(&position.board, legal);
        let ((piece, _), (_, to)) = (change.lifted, change.placed);
        let slide = leaving("slide", change.lifted).to(to.to_string());
        let mut effects = match (change.also_lifted, change.also_placed) {
            (Some(rook), Some((_, rook_to))) => vec![slide, leaving("slide", rook).to(rook_to.to_string())],
            (Some(victim), None) => vec![leaving("capture", victim), slide],
            (None, _) => vec![slide],
        };
        if let Some(role) = legal.promotion() {
            effects.push(leaving("promote", (piece, to)).to(to.to_string()).becoming(role.name()));
        }
        effects
    }

    fn narration(&self, position: &Position, legal: Move) -> String {
        let (board, from, to) = (&position.board, legal.from(), legal.to());
        let (side, piece) = (board.turn.name(), board.role_on(from).name());
        let mut text = match (legal.kind(), board.victim(legal)) {
            (MoveKind::Castle, _) => {
                let (wing, (king_to, rook_to)) = (if to > from { "king" } else { "queen" }, castled_squares(from, to));
                format!("{side} castles {wing}side. The king ends on {king_to} and the rook on {rook_to}.")
            }
            (MoveKind::EnPassant, _) => {
                let victim = to.offset(-board.turn.forward());
                format!("{side} moves the pawn from {from} to {to} and takes the pawn on {victim} en passant.")
            }
            (_, Some(victim)) => format!("{side} moves the {piece} from {from} to {to} and takes a {}.", victim.name()),
            (_, None) => format!("{side} moves the {piece} from {from} to {to}."),
        };
        if let Some(role) = legal.promotion() {
            text.push_str(&format!(" It becomes a {}.", role.name()));
        }
        let next = self.after(position, legal);
        if next.board.is_checked(Portable, next.board.turn) {
            text.push_str(if self.count_moves(&next) == 0 { " Checkmate." } else { " Check." });
        }
        text
    }

    fn ending(&self, position: &Position) -> String {
        let board = &position.board;
        match self.outcome(position).map(|scores| scores.winner()) {
            Some(Some(winner)) => format!("{} wins by checkmate.", SIDES[winner].name),
            Some(None) => {
                format!("{} has no move but is not in check, so the game is a draw by stalemate.", board.turn.name())
            }
            None if board.lacks_mating_material() => {
                "Both sides have too little material to checkmate, so the game is a draw.".to_owned()
            }
            None => "Fifty moves each have passed with no capture and no pawn move, so the game is a draw.".to_owned(),
        }
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        Color::BOTH.into_iter().flat_map(|color| Role::ALL.map(|role| (role.name(), Some(color as Player)))).collect()
    }

    fn arrange(&self, _like: &Position, pieces: &[view::Piece], mover: Player) -> Result<String, Refusal> {
        let mut board = Board::EMPTY;
        for piece in pieces {
            let square = Square::parse(piece.place.as_bytes()).ok_or("a piece is off the board")?;
            let role = Role::ALL.into_iter().find(|role| role.name() == piece.kind).ok_or("a piece is unknown")?;
            if piece.count > 1 || board.occupied().has(square) {
                return Err(format!("{square} has room for one piece").into());
            }
            let color = if piece.owner == Some(Color::White as Player) { Color::White } else { Color::Black };
            board.toggle(Piece { color, role }, square);
        }
        // Reading the FEN judges the position, and drops each right whose king or rook is not at home.
        let turn = if mover == Color::White as Player { 'w' } else { 'b' };
        let position = fen::parse(self, &format!("{} {turn} KQkq", fen::spell_pieces(&board)))?;
        Ok(fen::spell(self, &position))
    }
}

/// Why no move begins on a square.
fn why_not_from(board: &Board, from: Square) -> String {
    let Some(Piece { color, role }) = board.piece_on(from) else { return "the square is empty".to_owned() };
    let piece = role.name();
    if color != board.turn {
        format!("that {piece} is {}'s, and it is {}'s turn", color.name(), board.turn.name())
    } else if Bitboard::all().squares().any(|to| uci::why_illegal(board, from, to) == Illegal::Check) {
        format!("every move of that {piece} would leave the king in check")
    } else {
        format!("that {piece} has no move")
    }
}

/// Why the mover's piece on one square may not go to another.
fn why_not_to(game: &Chess, board: &Board, from: Square, to: Square) -> String {
    let piece = board.role_on(from).name();
    if from == to {
        format!("the {piece} is already there")
    } else if means_castling(game, board, from, to) {
        why_not_castle(board, from, to).to_owned()
    } else if board.side(board.turn).has(to) {
        format!("{}'s own {} is there", board.turn.name(), board.role_on(to).name())
    } else if uci::why_illegal(board, from, to) == Illegal::Check {
        "that would leave the king in check".to_owned()
    } else {
        format!("the {piece} on {from} cannot move there")
    }
}

/// Whether two picks are a king at home, and then its rook or the square that it would castle to.
fn means_castling(game: &Chess, board: &Board, from: Square, to: Square) -> bool {
    let us = board.turn;
    let is_at_home = Bitboard::rank(us, 0).contains(from.set() | to.set()) && (game.chess960 || from.file() == 4);
    let is_rook = (board.all(Role::Rook) & board.side(us)).has(to);
    let is_target = castled_squares(from, to).0 == to && to.file().abs_diff(from.file()) > 1;
    from == board.king(us) && is_at_home && (is_rook || is_target)
}

/// The rule that forbids castling toward a square, given that one does.
fn why_not_castle(board: &Board, king: Square, toward: Square) -> &'static str {
    let mut rights = board.castling & board.side(board.turn);
    if board.all(Role::Rook).has(toward) && board.side(board.turn).has(toward) {
        rights &= toward.set();
    }
    let Some(rook) = rights.squares().find(|&rook| (rook > king) == (toward > king)) else {
        return "castling needs a king and a rook that have never moved";
    };
    let (king_to, rook_to) = castled_squares(king, rook);
    let crossed = attacks::between(king, king_to) | attacks::between(rook, rook_to) | king_to.set() | rook_to.set();
    if crossed.intersects(board.occupied() - king.set() - rook.set()) {
        "another piece is in the way of castling"
    } else if board.is_checked(Portable, board.turn) {
        "the king may not castle out of check"
    } else {
        "the king may not castle through check or into it"
    }
}
