//! The grid as a front end draws it.

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Place, Scene, Shape, Side, Viewable, tint};
use gamehouse_core::{Player, Refusal};

use crate::TicTacToe;
use crate::notation::{parse_move, spell_position, spell_square};
use crate::position::{LINES, Position, SIDE, Squares};

const SIDES: [Side; 2] = [Side { name: "X", colour: "red" }, Side { name: "O", colour: "blue" }];
const MARKS: [&str; 2] = ["cross", "nought"];

/// The squares of the line that ended the game, such as `a1 b2 c3`.
fn winning_line(position: &Position) -> Option<String> {
    let line = LINES.into_iter().find(|&line| position.enemy.contains(line))?;
    Some(line.cells().map(spell_square).collect::<Vec<_>>().join(" "))
}

impl Viewable for TicTacToe {
    fn layout(&self) -> Layout {
        let mut places = Vec::new();
        for row in 0..SIDE {
            for column in 0..SIDE {
                let id = spell_square(Squares::at(column, row));
                let centre = [column as f32 + 0.5, (SIDE - row) as f32 - 0.5];
                places.push(Place::new(id.clone(), id, centre, [1.0; 2], Shape::Rectangle, tint::LIGHT));
            }
        }
        Layout { size: [SIDE as f32; 2], places, links: Vec::new() }
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        SIDES.to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut scene = Scene::default();
        for square in Squares::GRID.cells() {
            if let Some(owner) = position.owner(square) {
                scene.pieces.push(Piece::one(spell_square(square), MARKS[owner], Some(owner)));
            }
        }
        if let Some(line) = winning_line(position) {
            scene.facts.push(("Line", line));
        }
        scene
    }

    fn picks(&self, _position: &Position, square: Squares) -> Vec<Vec<Pick>> {
        vec![vec![Pick::Place(spell_square(square))]]
    }

    fn why_not(&self, _position: &Position, _picks: &[&str], _place: &str) -> Option<String> {
        Some("it is already marked".to_owned())
    }

    fn effects(&self, position: &Position, square: Squares) -> Vec<Effect> {
        let mover = position.mover();
        vec![Effect::new("place", MARKS[mover], Some(mover)).to(spell_square(square))]
    }

    fn narration(&self, position: &Position, square: Squares) -> String {
        format!("{} marks {}.", SIDES[position.mover()].name, spell_square(square))
    }

    fn ending(&self, position: &Position) -> String {
        match position.final_scores().winner() {
            Some(winner) => format!("{} wins with three in a row.", SIDES[winner].name),
            None => "The grid is full, so the game is a draw.".to_owned(),
        }
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(MARKS[0], Some(0)), (MARKS[1], Some(1))]
    }

    fn arrange(&self, _like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut position = Position::default();
        for piece in pieces {
            let square = parse_move(&position, &piece.place)?;
            if piece.count > 1 {
                return Err(format!("{} has room for one mark", piece.place).into());
            }
            let marks = if piece.owner == Some(mover) { &mut position.own } else { &mut position.enemy };
            *marks |= square;
        }
        if position.mover() != mover {
            return Err(format!("with so many marks it is not {}'s turn", SIDES[mover].name).into());
        }
        Ok(spell_position(&position))
    }
}
