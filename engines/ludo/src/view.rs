//! The cross as a front end draws it.

use std::num::NonZeroU8;

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Scene, Side, Viewable};
use gamehouse_core::{Player, Refusal, ones};

use crate::cross::SIDE;
use crate::places::{SIDES, Spot, places};
use crate::position::Pawns;
use crate::track::{self, FINISH, YARD};
use crate::{Error, Ludo, Move, Position, notation};

const PAWN: &str = "pawn";
const PAWNS: usize = 4;

fn quarter(position: &Position, player: Player) -> usize {
    track::quarter(player, position.players())
}

fn side(position: &Position, player: Player) -> Side {
    SIDES[quarter(position, player)]
}

fn spot(position: &Position, player: Player, square: u8) -> Spot {
    Spot { quarter: quarter(position, player), square }
}

/// The face of the die, at a ply where it has been rolled.
fn die(position: &Position) -> u8 {
    position.die.map_or(0, NonZeroU8::get)
}

/// The rival who loses pawns between two positions, and how many. Rivals share only safe squares, so there is one at
/// most.
fn victim(position: &Position, next: &Position) -> Option<(Player, usize)> {
    let lost = |rival: Player| next.pawns[rival].count_on(YARD) - position.pawns[rival].count_on(YARD);
    let rivals = (0..position.players()).filter(|&player| player != position.turn());
    rivals.map(|rival| (rival, lost(rival))).find(|&(_, count)| count > 0)
}

/// What a pawn's move does, as the part of a sentence after the mover's name.
fn tell_walk(position: &Position, next: &Position, from: u8) -> String {
    let (mover, die) = (position.turn(), die(position));
    let [start, end] = [from, track::destination(from, die)].map(|square| spot(position, mover, square).name());
    let walk = if from == YARD {
        format!("brings a pawn out of the yard to {end}")
    } else {
        format!("moves a pawn from {start} to {end}")
    };
    match victim(position, next) {
        Some((rival, 1)) => format!("{walk} and sends {}'s pawn back to its yard", side(position, rival).name),
        Some((rival, count)) => {
            format!("{walk} and sends {count} of {}'s pawns back to their yard", side(position, rival).name)
        }
        None => walk,
    }
}

/// One player's pawns among an editor's pieces. Those left out are in the yard.
fn arrange_pawns(like: &Position, pieces: &[Piece], player: Player) -> Result<Pawns, Refusal> {
    let (name, mut squares, mut placed) = (side(like, player).name, [YARD; PAWNS], 0);
    for piece in pieces.iter().filter(|piece| piece.owner == Some(player)) {
        let Some(spot) = Spot::find(quarter(like, player), &piece.place) else {
            return Err(format!("{name}'s pawns never stand on {}", piece.place).into());
        };
        let Some(room) = squares[placed..].get_mut(..piece.count as usize) else {
            return Err(format!("{name} has only four pawns").into());
        };
        room.fill(spot.square);
        placed += room.len();
    }
    Ok(Pawns::new(squares))
}

impl Viewable for Ludo {
    fn layout(&self) -> Layout {
        Layout { size: [SIDE as f32; 2], places: places(self.rules.safe), links: Vec::new() }
    }

    fn sides(&self, position: &Position) -> Vec<Side> {
        (0..position.players()).map(|player| side(position, player)).collect()
    }

    fn scene(&self, position: &Position) -> Scene {
        let (mut scene, mut finished) = (Scene::default(), Vec::new());
        for (player, pawns) in position.pawns.iter().enumerate().take(position.players()) {
            for square in ones(pawns.occupied()).map(|square| square as u8) {
                let place = spot(position, player, square).id();
                scene.pieces.push(Piece::stack(place, PAWN, Some(player), pawns.count_on(square) as u32));
            }
            finished.push(format!("{} {}", side(position, player).name, pawns.count_on(FINISH)));
        }
        scene.dice.extend(position.die.map(NonZeroU8::get));
        scene.facts.push(("Finished", finished.join(", ")));
        if position.sixes > 0 {
            scene.facts.push(("Sixes in a row", position.sixes.to_string()));
        }
        scene
    }

    fn picks(&self, position: &Position, legal: Move) -> Vec<Vec<Pick>> {
        match legal {
            Move::Roll(_) => Vec::new(),
            Move::Pawn(square) => vec![vec![Pick::Place(spot(position, position.turn(), square).id())]],
            Move::Pass => vec![vec![Pick::PASS]],
        }
    }

    fn why_not(&self, position: &Position, _picks: &[&str], place: &str) -> Option<String> {
        let (mover, die) = (position.turn(), die(position));
        let no_pawn = || format!("{} has no pawn there", side(position, mover).name);
        let Some(Spot { square, .. }) = Spot::find(quarter(position, mover), place) else { return Some(no_pawn()) };
        // An error that names a square does so in the mover's own numbers, which the places do not have.
        Some(match notation::fault(self.rules, position, die, square) {
            Error::NoPawn(_) => no_pawn(),
            Error::Blockade(_) => "a blockade is in the way".to_owned(),
            Error::Overshoot { square: FINISH, .. } => "a pawn that has finished never moves again".to_owned(),
            Error::Overshoot { .. } => format!("a {die} would take the pawn past the finish"),
            other => other.to_string(),
        })
    }

    fn effects(&self, position: &Position, legal: Move) -> Vec<Effect> {
        let Move::Pawn(from) = legal else { return Vec::new() };
        let (mover, to) = (position.turn(), track::destination(from, die(position)));
        let id = |square| spot(position, mover, square).id();
        let kind = if from == YARD { "enter" } else { "step" };
        let mut effects = Vec::new();
        for square in from..to {
            effects.push(Effect::new(kind, PAWN, Some(mover)).from(id(square)).to(id(square + 1)));
        }
        if let Some((rival, count)) = victim(position, &self.rules.after(position, legal)) {
            let yard = spot(position, rival, YARD).id();
            effects.push(Effect::new("capture", PAWN, Some(rival)).from(id(to)).to(yard).times(count as u32));
        }
        effects
    }

    fn narration(&self, position: &Position, legal: Move) -> String {
        let (name, next) = (side(position, position.turn()).name, self.rules.after(position, legal));
        let deed = match legal {
            Move::Roll(face) if self.rules.forfeits(face, position.sixes) => {
                return format!("{name} rolls a third 6 in a row.");
            }
            Move::Roll(face) => return format!("{name} rolls {face}."),
            Move::Pawn(from) => tell_walk(position, &next, from),
            Move::Pass if self.rules.forfeits(die(position), position.sixes) => {
                "may not use a third 6 and passes".to_owned()
            }
            Move::Pass => "cannot move and passes".to_owned(),
        };
        if next.winner().is_some() {
            format!("{name} {deed}. {name} wins!")
        } else if next.turn() == position.turn() {
            format!("{name} {deed}. {name} rolls again.")
        } else {
            format!("{name} {deed}.")
        }
    }

    fn faces(&self, legal: Move) -> Vec<u8> {
        if let Move::Roll(face) = legal { vec![face] } else { Vec::new() }
    }

    fn ending(&self, position: &Position) -> String {
        let winner = position.winner().expect("only a win ends the game");
        format!("{} wins with all four pawns at the finish.", side(position, winner).name)
    }

    fn piece_kinds(&self, position: &Position) -> Vec<(&'static str, Option<Player>)> {
        (0..position.players()).map(|player| (PAWN, Some(player))).collect()
    }

    fn arrange(&self, like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut position = Position { turn: mover as u8, ..Position::start(like.players) };
        for player in 0..like.players() {
            position.pawns[player] = arrange_pawns(like, pieces, player)?;
        }
        match notation::check(self.rules, &position) {
            Ok(()) => Ok(position.to_string()),
            Err(Error::SharedSquare { player, square }) => {
                let place = spot(like, player - 1, square).name();
                Err(format!("two players share {place}, but one would have been captured").into())
            }
            Err(other) => Err(other.into()),
        }
    }
}
