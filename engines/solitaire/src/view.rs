//! The cross of holes as a front end draws it, with row 1 at the bottom.

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Place, Scene, Shape, Side, Viewable, tint};
use gamehouse_core::{Player, Refusal};

use crate::bitboard::{Hole, Holes, SIDE};
use crate::notation::{parse_hole, parse_jump};
use crate::position::Aim;
use crate::{Jump, Position, Solitaire};

const PEG: &str = "peg";
/// A little under the distance between holes, so that they do not touch.
const HOLE_WIDTH: f32 = 0.9;
const ALONE: Side = Side { name: "Player", colour: "blue" };
const RIVALS: [Side; 2] = [Side { name: "Player 1", colour: "blue" }, Side { name: "Player 2", colour: "red" }];

impl Viewable for Solitaire {
    fn layout(&self) -> Layout {
        let place = |hole: Hole| {
            let centre = [f32::from(hole.column()) + 0.5, f32::from(SIDE - hole.row()) - 0.5];
            let tint = if self.start.goal() == Some(hole) { tint::MARKED } else { tint::LIGHT };
            Place::new(hole.to_string(), hole.to_string(), centre, [HOLE_WIDTH; 2], Shape::Circle, tint)
        };
        Layout { size: [f32::from(SIDE); 2], places: Holes::BOARD.holes().map(place).collect(), links: Vec::new() }
    }

    fn sides(&self, position: &Position) -> Vec<Side> {
        if position.goal().is_some() { vec![ALONE] } else { RIVALS.to_vec() }
    }

    fn scene(&self, position: &Position) -> Scene {
        let pieces = position.pegs.holes().map(|hole| Piece::one(hole.to_string(), PEG, None)).collect();
        let mut facts = vec![("Pegs left", position.pegs.count().to_string())];
        // A position that was set up may have another goal than the one that the layout marks.
        facts.extend(position.goal().map(|goal| ("Goal", goal.to_string())));
        Scene { pieces, dice: Vec::new(), facts }
    }

    fn picks(&self, _position: &Position, jump: Jump) -> Vec<Vec<Pick>> {
        vec![vec![Pick::Place(jump.from.to_string()), Pick::Place(jump.to.to_string())]]
    }

    fn why_not(&self, position: &Position, picks: &[&str], place: &str) -> Option<String> {
        match picks.first() {
            Some(from) => parse_jump(position.pegs, &format!("{from}{place}")).err().map(|cause| cause.to_string()),
            None if parse_hole(place).ok()?.is_in(position.pegs) => {
                Some("that peg has no neighbour with an empty hole behind it".to_owned())
            }
            None => Some("the hole is empty".to_owned()),
        }
    }

    fn effects(&self, _position: &Position, jump: Jump) -> Vec<Effect> {
        vec![
            Effect::new("hop", PEG, None).from(jump.from.to_string()).to(jump.to.to_string()),
            Effect::new("capture", PEG, None).from(jump.over().to_string()),
        ]
    }

    fn narration(&self, position: &Position, jump: Jump) -> String {
        let way = format!("from {} over {} to {}", jump.from, jump.over(), jump.to);
        let left = match position.after(jump).pegs.count() {
            1 => "One peg is left.".to_owned(),
            pegs => format!("{pegs} pegs are left."),
        };
        match position.aim {
            Aim::LastPegIn(_) => format!("A peg jumps {way}. {left}"),
            Aim::LastJump { .. } => format!("{} jumps a peg {way}. {left}", RIVALS[position.turn()].name),
        }
    }

    fn ending(&self, position: &Position) -> String {
        let (pegs, turn) = (position.pegs, position.turn());
        match position.goal() {
            None => format!("{} has no jump, so {} wins.", RIVALS[turn].name, RIVALS[1 - turn].name),
            Some(goal) if pegs == goal.alone() => format!("The last peg is in {goal}, so the puzzle is solved."),
            Some(goal) if pegs.count() == 1 => format!("One peg is left, but it is not in the goal, {goal}."),
            Some(_) => format!("{} pegs are left, and none of them can jump.", pegs.count()),
        }
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(PEG, None)]
    }

    fn arrange(&self, like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut pegs = Holes::empty();
        for piece in pieces {
            let hole = parse_hole(&piece.place)?;
            if piece.count > 1 || hole.is_in(pegs) {
                return Err(format!("{hole} has room for one peg").into());
            }
            pegs |= hole.alone();
        }
        let aim = like.goal().map_or(Aim::LastJump { turn: u8::from(mover == 1) }, Aim::LastPegIn);
        Ok(Position { pegs, aim }.to_string())
    }
}
