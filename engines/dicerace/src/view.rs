//! The triangle of spaces as a front end draws it.

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Place, Scene, Shape, Side, Viewable, tint};
use gamehouse_core::{Player, Refusal};

use crate::position::MARKERS;
use crate::{DiceRace, Position, Roll};

const SIDES: [Side; 2] = [Side { name: "Dark", colour: "black" }, Side { name: "Light", colour: "white" }];
const MARKER: &str = "marker";

fn id_of(roll: Roll) -> String {
    let (high, low) = roll.dice();
    format!("{high}{low}")
}

fn name_of(roll: Roll) -> String {
    let (high, low) = roll.dice();
    format!("{high} and {low}")
}

impl Viewable for DiceRace {
    fn layout(&self) -> Layout {
        let place = |roll: Roll| {
            let (high, low) = roll.dice();
            let centre = [f32::from(low) - 0.5, f32::from(high) - 0.5];
            let tint = if high == low { tint::MARKED } else { tint::LIGHT };
            Place::new(id_of(roll), name_of(roll), centre, [1.0; 2], Shape::Rectangle, tint)
        };
        Layout { size: [6.0; 2], places: Roll::all().map(place).collect(), links: Vec::new() }
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        SIDES.to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let marker = |roll| position.owner(roll).map(|owner| Piece::one(id_of(roll), MARKER, Some(owner)));
        let facts = vec![
            ("Dark spaces", position.placed(0).to_string()),
            ("Light spaces", position.placed(1).to_string()),
            ("Dark markers left", (MARKERS - position.placed(0)).to_string()),
            ("Light markers left", (MARKERS - position.placed(1)).to_string()),
        ];
        Scene { pieces: Roll::all().filter_map(marker).collect(), dice: Vec::new(), facts }
    }

    /// Every ply is a roll, so nothing is picked.
    fn picks(&self, _position: &Position, _roll: Roll) -> Vec<Vec<Pick>> {
        Vec::new()
    }

    fn effects(&self, position: &Position, roll: Roll) -> Vec<Effect> {
        match (position.owner(roll), position.after(roll).owner(roll)) {
            // The marker stays, but a front end can point it out.
            (owner @ Some(_), _) => vec![Effect::new("wasted", MARKER, owner).from(id_of(roll)).to(id_of(roll))],
            (None, owner @ Some(_)) => vec![Effect::new("place", MARKER, owner).to(id_of(roll))],
            (None, None) => Vec::new(),
        }
    }

    fn narration(&self, position: &Position, roll: Roll) -> String {
        let result = match (position.owner(roll), position.after(roll).owner(roll)) {
            (Some(owner), _) => format!("but {} already has that space", SIDES[owner].name),
            (None, Some(_)) => "and claims that space".to_owned(),
            (None, None) => "but has no markers left".to_owned(),
        };
        format!("{} rolls {}, {result}.", SIDES[position.turn()].name, name_of(roll))
    }

    fn faces(&self, roll: Roll) -> Vec<u8> {
        let (high, low) = roll.dice();
        vec![high, low]
    }

    fn ending(&self, position: &Position) -> String {
        let winner = Player::from(position.placed(1) > position.placed(0));
        let (most, fewest) = (position.placed(winner), position.placed(1 - winner));
        format!("Every space is taken, and {} wins by {most} spaces to {fewest}.", SIDES[winner].name)
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(MARKER, Some(0)), (MARKER, Some(1))]
    }

    fn arrange(&self, _like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut claimed = [0; 2];
        for piece in pieces {
            let space = format!("r{}", piece.place).parse::<Roll>()?.space();
            if piece.count > 1 || (claimed[0] | claimed[1]) & space != 0 {
                return Err(format!("space {} has room for one marker", piece.place).into());
            }
            claimed[piece.owner.ok_or("a marker is Dark's or Light's")?] |= space;
        }
        // The engine reads the text back, which refuses too many markers.
        Ok(Position::new(claimed, mover).to_string())
    }
}
