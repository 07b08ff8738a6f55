//! The winding board as a front end draws it.

use gamehouse_core::view::{Effect, Layout, Link, Pick, Piece, Place, Scene, Shape, Side, Viewable, tint};
use gamehouse_core::{Player, Refusal, number};

use crate::layout::{FINISH, SIDE, START, cell};
use crate::{Position, Roll, Snakes};

const SIDES: [Side; 4] = [
    Side { name: "Red", colour: "red" },
    Side { name: "Blue", colour: "blue" },
    Side { name: "Green", colour: "green" },
    Side { name: "Yellow", colour: "yellow" },
];
const PAWN: &str = "pawn";
/// Room for every pawn.
const START_WIDTH: f32 = 2.0;

fn id(square: u8) -> String {
    if square == START { "start".to_owned() } else { square.to_string() }
}

/// A square as a sentence has it.
fn spoken(square: u8) -> String {
    if square == START { "the start".to_owned() } else { square.to_string() }
}

fn jump_kind(from: u8, to: u8) -> &'static str {
    if to > from { "ladder" } else { "snake" }
}

impl Snakes {
    fn square_place(&self, square: u8) -> Place {
        let name = match self.layout.jump_from(square) {
            Some(end) => format!("square {square}, {} to {end}", jump_kind(square, end)),
            None => format!("square {square}"),
        };
        let tint = match square {
            FINISH => tint::MARKED,
            _ if square.is_multiple_of(2) => tint::DARK,
            _ => tint::LIGHT,
        };
        let (column, row) = cell(square);
        Place::new(id(square), name, [column as f32 + 0.5, row as f32 + 0.5], [1.0; 2], Shape::Rectangle, tint)
    }
}

impl Viewable for Snakes {
    fn layout(&self) -> Layout {
        let (centre, size) = ([START_WIDTH / 2.0, SIDE as f32 + 0.5], [START_WIDTH, 1.0]);
        let mut places = vec![Place::new(id(START), spoken(START), centre, size, Shape::Rectangle, tint::MARKED)];
        let mut links = Vec::new();
        for square in 1..=FINISH {
            places.push(self.square_place(square));
            if let Some(end) = self.layout.jump_from(square) {
                links.push(Link { from: id(square), to: id(end), kind: jump_kind(square, end) });
            }
        }
        Layout { size: [SIDE as f32, SIDE as f32 + 1.0], places, links }
    }

    fn sides(&self, position: &Position) -> Vec<Side> {
        SIDES[..position.players()].to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let (mut scene, mut squares) = (Scene::default(), Vec::new());
        for (player, side) in SIDES.iter().enumerate().take(position.players()) {
            scene.pieces.push(Piece::one(id(position.square(player)), PAWN, Some(player)));
            squares.push(format!("{} {}", side.name, position.square(player)));
        }
        scene.facts.push(("Squares", squares.join(", ")));
        scene
    }

    /// Every ply is a roll, so nothing is ever picked.
    fn picks(&self, _position: &Position, _roll: Roll) -> Vec<Vec<Pick>> {
        Vec::new()
    }

    fn effects(&self, position: &Position, roll: Roll) -> Vec<Effect> {
        let (roller, next) = (position.turn(), self.play(position, roll));
        let (start, rest) = (position.square(roller), next.square(roller));
        let landing = start + roll.pips();
        if landing > FINISH {
            return Vec::new();
        }
        let carry = |kind, player, from, to| Effect::new(kind, PAWN, Some(player)).from(id(from)).to(id(to));
        let mut effects: Vec<_> = (start..landing).map(|square| carry("step", roller, square, square + 1)).collect();
        if rest != landing {
            effects.push(carry(jump_kind(landing, rest), roller, landing, rest));
        }
        if let Some(other) = position.bumped(&next) {
            effects.push(carry("bump", other, rest, self.bump_square));
        }
        effects
    }

    fn narration(&self, position: &Position, roll: Roll) -> String {
        let (roller, next, pips) = (position.turn(), self.play(position, roll), roll.pips());
        let (name, landing, rest) = (SIDES[roller].name, position.square(roller) + pips, next.square(roller));
        let mut told = if landing > FINISH {
            format!("{name} rolls {pips}, which is too many, and stays on {rest}.")
        } else if rest > landing {
            format!("{name} rolls {pips}, moves to {landing} and climbs the ladder to {rest}.")
        } else if rest < landing {
            format!("{name} rolls {pips}, moves to {landing} and slides down the snake to {rest}.")
        } else {
            format!("{name} rolls {pips} and moves to {rest}.")
        };
        if let Some(other) = position.bumped(&next) {
            told += &format!(" {} is bumped back to {}.", SIDES[other].name, spoken(self.bump_square));
        }
        if next.winner().is_some() {
            told += &format!(" {name} wins!");
        } else if next.turn() == roller {
            told += &format!(" {name} rolls again.");
        }
        told
    }

    fn faces(&self, roll: Roll) -> Vec<u8> {
        vec![roll.pips()]
    }

    fn ending(&self, position: &Position) -> String {
        let winner = position.winner().expect("only a win ends the game");
        format!("{} wins by reaching {FINISH}.", SIDES[winner].name)
    }

    fn piece_kinds(&self, position: &Position) -> Vec<(&'static str, Option<Player>)> {
        (0..position.players()).map(|player| (PAWN, Some(player))).collect()
    }

    fn arrange(&self, like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut squares = Vec::new();
        for (player, side) in SIDES.iter().enumerate().take(like.players()) {
            let own: Vec<_> = pieces.iter().filter(|piece| piece.owner == Some(player)).collect();
            squares.push(match own[..] {
                [] => START,
                // The start is the one place whose id is no number.
                [piece] if piece.count == 1 => number(&piece.place, 1..=FINISH).unwrap_or(START),
                _ => return Err(format!("{} has only one pawn", side.name).into()),
            });
        }
        Ok(Position::new(&squares, mover).to_string())
    }
}
