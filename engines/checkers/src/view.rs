//! The board as a front end draws it, with Black at the bottom.

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Place, Prompt, Scene, Shape, Side, Viewable, tint};
use gamehouse_core::{Game, Player, Refusal};

use crate::Checkers;
use crate::moves::Move;
use crate::notation::{SIDES, parse_square, spell_position};
use crate::position::{BLACK, Position, WHITE};
use crate::squares::Squares;

const MAN: &str = "man";
const KING: &str = "king";

impl Viewable for Checkers {
    fn layout(&self) -> Layout {
        let mut places = Vec::new();
        for square in Squares::BOARD.cells() {
            let (number, row) = (square.number(), square.row());
            // Black sees the numbers run from right to left. Each dark square is paired with a light one beside it.
            let dark_column = 7 - square.column();
            let mut add = |id: String, name: String, column: u8, tint: &'static str| {
                let centre = [f32::from(column) + 0.5, 7.5 - f32::from(row)];
                places.push(Place::new(id, name, centre, [1.0; 2], Shape::Rectangle, tint));
            };
            add(number.to_string(), format!("square {number}"), dark_column, tint::DARK);
            add(format!("light-{number}"), format!("light square beside {number}"), dark_column ^ 1, tint::LIGHT);
        }
        Layout { size: [8.0; 2], places, links: Vec::new() }
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        vec![Side { name: SIDES[BLACK], colour: "black" }, Side { name: SIDES[WHITE], colour: "white" }]
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut scene = Scene::default();
        for (player, label) in [(BLACK, "Black pieces"), (WHITE, "White pieces")] {
            let army = position.pieces(player);
            scene.pieces.extend(army.cells().map(|at| Piece::one(id(at), kind_on(position, at), Some(player))));
            scene.facts.push((label, army.count().to_string()));
        }
        let jumpers = self.must_jump(position);
        if jumpers.any() {
            scene.facts.push(("Must jump", ids(jumpers, " ")));
        }
        scene
    }

    fn picks(&self, _position: &Position, legal: Move) -> Vec<Vec<Pick>> {
        vec![legal.path().into_iter().map(|square| Pick::Place(id(square))).collect()]
    }

    fn prompt(&self, position: &Position, picks: &[&str]) -> Prompt<Move> {
        let begun = path_of(picks);
        let (onward, complete) = self.continuations(position, &begun);
        Prompt {
            next: onward.cells().map(|square| Pick::Place(id(square))).collect(),
            complete,
            effects: complete.map_or_else(|| hops(position, &begun), |legal| self.effects(position, legal)),
            selected: begun.last().copied().filter(|_| complete.is_none()).map(id),
            unused_dice: None,
        }
    }

    fn why_not(&self, position: &Position, picks: &[&str], place: &str) -> Option<String> {
        let Some(square) = square_of(place) else { return Some("only the dark squares are used".to_owned()) };
        Some(match &path_of(picks)[..] {
            [] => self.why_not_from(position, square),
            begun => self.why_not_to(position, begun, square),
        })
    }

    fn effects(&self, position: &Position, legal: Move) -> Vec<Effect> {
        let (piece, owner) = (kind_on(position, legal.from()), Some(position.mover()));
        let mut effects = if legal.captured().any() {
            hops(position, &legal.path())
        } else {
            vec![Effect::new("slide", piece, owner).from(id(legal.from())).to(id(legal.to()))]
        };
        if self.crowns(position, legal) {
            effects.push(Effect::new("crown", piece, owner).from(id(legal.to())).to(id(legal.to())).becoming(KING));
        }
        effects
    }

    fn narration(&self, position: &Position, legal: Move) -> String {
        let (side, piece, from) = (SIDES[position.mover()], kind_on(position, legal.from()), id(legal.from()));
        let landings = legal.path().into_iter().skip(1).map(id).collect::<Vec<_>>().join(", then to ");
        let mut text = if legal.captured().any() {
            let victims = in_words(position, legal.captured());
            format!("{side}'s {piece} jumps from {from} to {landings} and takes {victims}.")
        } else {
            format!("{side}'s {piece} moves from {from} to {landings}.")
        };
        if self.crowns(position, legal) {
            text.push_str(" It is crowned a king.");
        }
        text
    }

    fn ending(&self, position: &Position) -> String {
        let (mover, other) = (SIDES[position.mover()], SIDES[1 - position.mover()]);
        match self.outcome(position).map(|scores| scores.winner()) {
            None => "Forty moves each have passed with only kings stepping, so the game is a draw.".to_owned(),
            Some(None) => "Neither side can move and their pieces are equal, so the game is a draw.".to_owned(),
            Some(Some(winner)) if self.blocked_tie_break && position.is_deadlock() => {
                format!("Neither side can move, and {} wins with more kings.", SIDES[winner])
            }
            Some(_) if position.own.is_empty() => format!("{mover} has no pieces left, so {other} wins."),
            Some(_) => format!("{mover} cannot move, so {other} wins."),
        }
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(MAN, Some(BLACK)), (KING, Some(BLACK)), (MAN, Some(WHITE)), (KING, Some(WHITE))]
    }

    fn arrange(&self, _like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let (mut armies, mut kings) = ([Squares::empty(); 2], Squares::empty());
        for piece in pieces {
            let square = square_of(&piece.place).ok_or("pieces stand only on the dark squares")?;
            if piece.count > 1 || square.intersects(armies[BLACK] | armies[WHITE]) {
                return Err(format!("square {} has room for one piece", piece.place).into());
            }
            armies[if piece.owner == Some(BLACK) { BLACK } else { WHITE }] |= square;
            kings.set(square, piece.kind == KING);
        }
        Ok(spell_position(&Position::new(armies, kings, mover)))
    }
}

impl Checkers {
    /// The pieces of which one must jump, if the rules leave no choice.
    fn must_jump(&self, position: &Position) -> Squares {
        if self.forced_capture { position.jumps().jump_ends() & position.own } else { Squares::empty() }
    }

    fn crowns(&self, position: &Position, legal: Move) -> bool {
        !position.kings.contains(legal.from()) && self.after(position, legal).kings.contains(legal.to())
    }

    /// The squares that can follow the beginning of a path, and its move if it is whole.
    fn continuations(&self, position: &Position, begun: &[Squares]) -> (Squares, Option<Move>) {
        let (mut onward, mut complete) = (Squares::empty(), None);
        for legal in self.moves(position) {
            match legal.path().strip_prefix(begun) {
                Some([next, ..]) => onward |= *next,
                Some([]) => complete = Some(legal),
                None => {}
            }
        }
        (onward, complete)
    }

    /// Why no move begins on a square.
    fn why_not_from(&self, position: &Position, from: Squares) -> String {
        let (piece, mover, jumpers) = (kind_on(position, from), position.mover(), self.must_jump(position));
        if position.vacant().contains(from) {
            "the square is empty".to_owned()
        } else if position.enemy.contains(from) {
            format!("that {piece} is {}'s, and it is {}'s turn", SIDES[1 - mover], SIDES[mover])
        } else if jumpers.any() {
            format!("a jump is compulsory, so the piece on {} must move", ids(jumpers, " or "))
        } else {
            format!("that {piece} is blocked")
        }
    }

    /// Why a square cannot follow the beginning of a path, which has at least the piece's own square.
    fn why_not_to(&self, position: &Position, begun: &[Squares], to: Squares) -> String {
        let (from, piece) = (begun[0], kind_on(position, begun[0]));
        let targets = ids(self.continuations(position, begun).0, " or ");
        let is_backward = if position.mover() == BLACK { to.row() < from.row() } else { to.row() > from.row() };
        if begun.len() > 1 {
            format!("a jump must be finished, so the {piece} must go on to {targets}")
        } else if self.must_jump(position).any() {
            format!("a jump is compulsory, so the {piece} on {} must jump to {targets}", id(from))
        } else if !position.vacant().contains(to) {
            "the square is occupied".to_owned()
        } else if piece == MAN && is_backward {
            "only a king moves backward".to_owned()
        } else {
            format!("a {piece} steps to a square that touches its own, or jumps one enemy piece at a time")
        }
    }
}

fn id(square: Squares) -> String {
    square.number().to_string()
}

fn ids(squares: Squares, joint: &str) -> String {
    squares.cells().map(id).collect::<Vec<_>>().join(joint)
}

/// None for a light square.
fn square_of(place: &str) -> Option<Squares> {
    parse_square(place).ok().map(Squares::numbered)
}

fn path_of(picks: &[&str]) -> Vec<Squares> {
    picks.iter().copied().filter_map(square_of).collect()
}

fn kind_on(position: &Position, square: Squares) -> &'static str {
    if position.kings.contains(square) { KING } else { MAN }
}

/// The effects of a jump, or of as much of one as `path` holds.
fn hops(position: &Position, path: &[Squares]) -> Vec<Effect> {
    let (mover, mut effects) = (position.mover(), Vec::new());
    for hop in path.windows(2) {
        let over = Squares::jumped(hop[0], hop[1]);
        effects.push(Effect::new("hop", kind_on(position, path[0]), Some(mover)).from(id(hop[0])).to(id(hop[1])));
        effects.push(Effect::new("capture", kind_on(position, over), Some(1 - mover)).from(id(over)));
    }
    effects
}

/// The pieces on some squares, such as "2 men and a king".
fn in_words(position: &Position, squares: Squares) -> String {
    let mut parts = Vec::new();
    for (like, one, many) in [(squares - position.kings, MAN, "men"), (squares & position.kings, KING, "kings")] {
        match like.count() {
            0 => {}
            1 => parts.push(format!("a {one}")),
            count => parts.push(format!("{count} {many}")),
        }
    }
    parts.join(" and ")
}
