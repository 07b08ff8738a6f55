//! The star as a front end draws it.

use gamehouse_core::view::{
    Effect, Layout, Pick, Piece, Place, Prompt, Scene, Shape, Side, Viewable, prompt_by_prefix, tint,
};
use gamehouse_core::{Game, MAX_PLAYERS, Player, Refusal};

use crate::ChineseCheckers;
use crate::holes::{Hole, Holes};
use crate::moves::Move;
use crate::notation::{fault, parse_hole, spell_position};
use crate::position::Position;
use crate::route::{is_step, shortest_chain};
use crate::star::{CORNERS, Corner, PAWNS, PLACES, WIDTHS, place, rows_and_indexes, steps_between};

/// By corner, clockwise from the top.
const SIDES: [Side; CORNERS] = [
    Side { name: "Red", colour: "red" },
    Side { name: "Purple", colour: "purple" },
    Side { name: "Green", colour: "green" },
    Side { name: "Blue", colour: "blue" },
    Side { name: "Yellow", colour: "yellow" },
    Side { name: "Orange", colour: "orange" },
];
const PAWN: &str = "pawn";
const WIDTH: f32 = 13.0;
/// Half the root of three, which puts all six neighbours one unit away.
const ROW_HEIGHT: f32 = 0.866_025_4;

fn home(position: &Position, player: Player) -> Corner {
    position.target(player).opposite()
}

fn side(position: &Position, player: Player) -> Side {
    SIDES[usize::from(home(position, player).0)]
}

fn hole_place(row: usize, index: usize) -> Place {
    let hole = Hole::at(place(row, index));
    let centre = [(WIDTH - WIDTHS[row] as f32) / 2.0 + index as f32 + 0.5, row as f32 * ROW_HEIGHT + 0.5];
    let corner = (0..CORNERS).find(|&corner| Corner(corner as u8).holes().contains(hole));
    let (id, tint) = (hole.to_string(), corner.map_or(tint::LIGHT, |corner| SIDES[corner].colour));
    Place::new(id.clone(), id, centre, [1.0; 2], Shape::Circle, tint)
}

fn pick(hole: Hole) -> Pick {
    Pick::Place(hole.to_string())
}

/// What a pawn's move does, as the part of a sentence after the mover's name.
fn tell_way(position: &Position, legal: Move) -> String {
    let Move { from, to } = legal;
    let hops = if is_step(legal) { 0 } else { shortest_chain(position, legal).len() - 1 };
    let way = match hops {
        0 => format!("steps from {from} to {to}"),
        1 => format!("hops from {from} to {to}"),
        _ => format!("makes {hops} hops from {from} to {to}"),
    };
    match position.owner(to) {
        Some(other) => format!("{way} and swaps places with {}'s pawn", side(position, other).name),
        None => way,
    }
}

/// Free holes in a player's starting corner, the nearest to its tip first, for the pawns that an editor left out.
fn room_at_home(like: &Position, player: Player, placed: Holes, occupied: Holes) -> Result<Holes, Refusal> {
    let (name, home) = (side(like, player).name, home(like, player));
    let Some(missing) = PAWNS.checked_sub(placed.count()) else {
        return Err(format!("{name} has only {PAWNS} pawns, not {}", placed.count()).into());
    };
    let vacant = *home.holes() - occupied;
    if vacant.count() < missing {
        return Err(format!("{name} lacks {missing} of {PAWNS} pawns, and the starting corner is too full").into());
    }
    let mut places: Vec<_> = PLACES.into_iter().filter(|&place| vacant.contains(Hole::at(place))).collect();
    places.sort_by_key(|&place| steps_between(place, home.tip()));
    Ok(places[..missing as usize].iter().fold(Holes::EMPTY, |room, &place| room.with(Hole::at(place))))
}

impl Viewable for ChineseCheckers {
    fn layout(&self) -> Layout {
        let places = rows_and_indexes().map(|(row, index)| hole_place(row, index)).collect();
        Layout { size: [WIDTH, (WIDTHS.len() - 1) as f32 * ROW_HEIGHT + 1.0], places, links: Vec::new() }
    }

    fn sides(&self, position: &Position) -> Vec<Side> {
        (0..position.players()).map(|player| side(position, player)).collect()
    }

    fn scene(&self, position: &Position) -> Scene {
        let (mut scene, mut arrived) = (Scene::default(), Vec::new());
        for player in 0..position.players() {
            let pawns = *position.pawns(player);
            scene.pieces.extend(pawns.iter().map(|hole| Piece::one(hole.to_string(), PAWN, Some(player))));
            let in_target = pawns & *position.target(player).holes();
            arrived.push(format!("{} {}", side(position, player).name, in_target.count()));
        }
        let round = (position.played() / position.players() as u32 + 1).min(self.move_limit);
        scene.facts = vec![("In target", arrived.join(", ")), ("Move", format!("{round} of {}", self.move_limit))];
        scene
    }

    fn picks(&self, _position: &Position, legal: Move) -> Vec<Vec<Pick>> {
        vec![if legal == Move::PASS { vec![Pick::PASS] } else { vec![pick(legal.from), pick(legal.to)] }]
    }

    /// Compares holes and spells only those on offer, since there may be hundreds of moves.
    fn prompt(&self, position: &Position, picks: &[&str]) -> Prompt<Move> {
        let moves = self.moves(position);
        if moves[..] == [Move::PASS] {
            return prompt_by_prefix(self, position, picks);
        }
        let holes: Vec<Hole> = picks.iter().filter_map(|id| parse_hole(id).ok()).collect();
        let (mut offered, mut complete) = (Holes::EMPTY, None);
        for legal in moves {
            match holes[..] {
                [] => offered = offered.with(legal.from),
                [from] if from == legal.from => offered = offered.with(legal.to),
                [from, to] if legal == (Move { from, to }) => complete = Some(legal),
                _ => {}
            }
        }
        Prompt {
            next: PLACES.into_iter().map(Hole::at).filter(|&hole| offered.contains(hole)).map(pick).collect(),
            complete,
            effects: complete.map_or_else(Vec::new, |legal| self.effects(position, legal)),
            selected: if let [from] = picks { Some((*from).to_owned()) } else { None },
            unused_dice: None,
        }
    }

    fn why_not(&self, position: &Position, picks: &[&str], place: &str) -> Option<String> {
        let (hole, mover) = (parse_hole(place).ok()?, position.mover());
        if let Some(first) = picks.first() {
            return Some(fault(self, position, Move { from: parse_hole(first).ok()?, to: hole }).to_string());
        }
        let name = side(position, mover).name;
        Some(match position.owner(hole) {
            None => format!("{name} has no pawn there"),
            Some(owner) if owner != mover => {
                format!("that pawn is {}'s, and it is {name}'s turn", side(position, owner).name)
            }
            Some(_) if self.stay_in_target && position.target(mover).holes().contains(hole) => {
                "that pawn must stay in its target, and has nowhere to go there".to_owned()
            }
            Some(_) => "that pawn has nowhere to step or hop".to_owned(),
        })
    }

    fn effects(&self, position: &Position, legal: Move) -> Vec<Effect> {
        let carry = |kind, player, from: Hole, to: Hole| {
            Effect::new(kind, PAWN, Some(player)).from(from.to_string()).to(to.to_string())
        };
        if legal == Move::PASS {
            return Vec::new();
        }
        let mover = position.mover();
        let mut effects = if is_step(legal) {
            vec![carry("slide", mover, legal.from, legal.to)]
        } else {
            shortest_chain(position, legal).windows(2).map(|hop| carry("hop", mover, hop[0], hop[1])).collect()
        };
        if let Some(other) = position.owner(legal.to) {
            effects.push(carry("swap", other, legal.to, legal.from));
        }
        effects
    }

    fn narration(&self, position: &Position, legal: Move) -> String {
        let name = side(position, position.mover()).name;
        let deed = if legal == Move::PASS { "cannot move and passes".to_owned() } else { tell_way(position, legal) };
        match self.after(position, legal).winner() {
            Some(winner) => format!("{name} {deed}. {} wins!", side(position, winner).name),
            None => format!("{name} {deed}."),
        }
    }

    fn ending(&self, position: &Position) -> String {
        match position.winner() {
            Some(winner) => format!("{} wins with all ten pawns in the opposite corner.", side(position, winner).name),
            None => format!("Nobody has won by move {}, so the game is a draw.", self.move_limit),
        }
    }

    fn piece_kinds(&self, position: &Position) -> Vec<(&'static str, Option<Player>)> {
        (0..position.players()).map(|player| (PAWN, Some(player))).collect()
    }

    fn arrange(&self, like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let (mut pawns, mut occupied) = ([Holes::EMPTY; MAX_PLAYERS], Holes::EMPTY);
        for (player, own) in pawns.iter_mut().enumerate() {
            for piece in pieces.iter().filter(|piece| piece.owner == Some(player)) {
                let hole = parse_hole(&piece.place)?;
                if piece.count > 1 || occupied.contains(hole) {
                    return Err(format!("{hole} has room for one pawn").into());
                }
                (*own, occupied) = (own.with(hole), occupied.with(hole));
            }
        }
        for (player, own) in pawns.iter_mut().enumerate().take(like.players()) {
            *own = *own | room_at_home(like, player, *own, occupied)?;
        }
        // With the count of a game that has run out of moves, nothing that is set up could be played.
        let played = if self.is_drawn(like) { 0 } else { like.played() };
        Ok(spell_position(&Position::new(like.seating(), pawns, mover, played)))
    }
}
