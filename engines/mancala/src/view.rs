//! The board as a front end draws it.

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Place, Scene, Shape, Side, Viewable};
use gamehouse_core::{Game, Player, Refusal};

use crate::error::Error;
use crate::position::{MAX_STONES, PITS, Pit, Position, Row};
use crate::{Mancala, moves};

const SIDES: [Side; 2] = [Side { name: "South", colour: "orange" }, Side { name: "North", colour: "teal" }];
const STONE: &str = "stone";

/// Each player's holes in sowing order: the pits, then the store.
const HOLES: [[&str; PITS + 1]; 2] =
    [["s1", "s2", "s3", "s4", "s5", "s6", "store1"], ["n1", "n2", "n3", "n4", "n5", "n6", "store2"]];
const STORE: usize = PITS;

const SIZE: [f32; 2] = [PITS as f32 + 2.0, 2.4];
const PIT_SIZE: [f32; 2] = [0.9, 0.9];
const STORE_SIZE: [f32; 2] = [0.9, 2.2];

/// Whose hole a place is, and which of theirs.
fn hole_of(id: &str) -> Option<(Player, usize)> {
    (0..2).find_map(|player| Some((player, HOLES[player].iter().position(|&hole| hole == id)?)))
}

fn stones_in_words(count: u32) -> String {
    if count == 1 { "1 stone".to_owned() } else { format!("{count} stones") }
}

fn carry(kind: &'static str, from: &str, to: &str, stones: u8) -> Effect {
    Effect::new(kind, STONE, None).from(from).to(to).times(stones.into())
}

impl Viewable for Mancala {
    fn layout(&self) -> Layout {
        let mut places = Vec::new();
        for (player, Side { name, colour }) in SIDES.into_iter().enumerate() {
            for (hole, id) in HOLES[player].into_iter().enumerate() {
                let (name, y, size) = match hole {
                    STORE => (format!("{name}'s store"), SIZE[1] / 2.0, STORE_SIZE),
                    _ => (format!("{name}'s pit {}", hole + 1), [1.85, 0.55][player], PIT_SIZE),
                };
                let along = hole as f32 + 1.5;
                let x = [along, SIZE[0] - along][player];
                places.push(Place::new(id.to_owned(), name, [x, y], size, Shape::Circle, colour));
            }
        }
        Layout { size: SIZE, places, links: Vec::new() }
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        SIDES.to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut scene = Scene::default();
        for (player, label) in ["South store", "North store"].into_iter().enumerate() {
            let (row, store) = position.side(player);
            for (hole, id) in HOLES[player].into_iter().enumerate() {
                let stones = if hole == STORE { store } else { row.stones(Pit::new(hole)) };
                if stones > 0 {
                    scene.pieces.push(Piece::stack(id, STONE, None, stones.into()));
                }
            }
            scene.facts.push((label, store.to_string()));
        }
        scene
    }

    fn picks(&self, position: &Position, pit: Pit) -> Vec<Vec<Pick>> {
        vec![vec![Pick::Place(HOLES[self.mover(position)][pit.index()].to_owned())]]
    }

    fn why_not(&self, position: &Position, _picks: &[&str], place: &str) -> Option<String> {
        Some(match hole_of(place)? {
            (_, STORE) => "stones in a store stay there".to_owned(),
            (owner, _) if owner != self.mover(position) => format!("that pit is {}'s", SIDES[owner].name),
            _ => "that pit is empty".to_owned(),
        })
    }

    fn effects(&self, position: &Position, pit: Pit) -> Vec<Effect> {
        let mover = self.mover(position);
        let (own, enemy) = (&HOLES[mover], &HOLES[1 - mover]);
        let lap = [&own[..], &enemy[..PITS]].concat();
        let holes = (1..=usize::from(position.own.stones(pit))).map(|sown| (pit.index() + sown) % lap.len());
        let mut effects: Vec<Effect> = holes.clone().map(|hole| carry("sow", own[pit.index()], lap[hole], 1)).collect();

        let unswept = moves::sow(position, pit, self.least_prey);
        let captured = moves::captured(position, pit, &unswept);
        if let Some(last) = holes.clone().next_back().filter(|_| captured > 0) {
            effects.push(carry("capture", own[last], own[STORE], 1));
            if captured > 1 {
                effects.push(carry("capture", enemy[Pit::new(last).facing().index()], own[STORE], captured - 1));
            }
        }
        if self.sweep && unswept.is_over() {
            for (player, holes) in HOLES.iter().enumerate() {
                let (row, _) = unswept.side(player);
                for left in row.filled_pits() {
                    effects.push(carry("sweep", holes[left.index()], holes[STORE], row.stones(left)));
                }
            }
        }
        effects
    }

    fn narration(&self, position: &Position, pit: Pit) -> String {
        let (name, sown) = (SIDES[self.mover(position)].name, stones_in_words(position.own.stones(pit).into()));
        let mut text = format!("{name} sows {sown} from pit {}", pit.number());
        let unswept = moves::sow(position, pit, self.least_prey);
        match moves::captured(position, pit, &unswept) {
            0 if unswept.mover == position.mover && !unswept.is_over() => text += ", ends in the store and goes again.",
            0 => text += ".",
            captured => text += &format!(" and captures {}.", stones_in_words(captured.into())),
        }
        if self.sweep && unswept.is_over() {
            for (player, side) in SIDES.iter().enumerate() {
                let left = unswept.side(player).0.total();
                if left > 0 {
                    text += &format!(" {} sweeps the last {} into the store.", side.name, stones_in_words(left.into()));
                }
            }
        }
        text
    }

    fn ending(&self, position: &Position) -> String {
        let stores = [0, 1].map(|player| position.side(player).1);
        let result = match position.final_scores().winner() {
            Some(winner) => {
                let most = stones_in_words(stores[winner].into());
                format!("{} wins by {most} to {}", SIDES[winner].name, stores[1 - winner])
            }
            None => format!("it is a draw, with {} each", stones_in_words(stores[0].into())),
        };
        format!("A row of pits is empty, so the game is over: {result}.")
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(STONE, None)]
    }

    fn arrange(&self, _like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let total = pieces.iter().map(|piece| piece.count as usize).sum();
        if total > MAX_STONES {
            return Err(Error::TooManyStones(total).into());
        }
        let mut sides = [[0; PITS + 1]; 2];
        for piece in pieces {
            let (player, hole) = hole_of(&piece.place).ok_or("stones go in pits and stores")?;
            sides[player][hole] += piece.count as u8;
        }
        let position = Position::new(sides.map(|[pits @ .., store]| (Row::new(pits), store)), mover);
        if self.settled(position) != position {
            return Err("one row of pits is empty, so the game would be over and the other row swept".into());
        }
        Ok(self.spell_position(&position))
    }
}
