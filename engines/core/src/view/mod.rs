//! A game as data, so that a front end that knows no rules can draw it and take its moves by clicks.
//!
//! A game supplies the parts through [`Viewable`], and the engine puts them together as a [`View`]. None of it is on
//! the path of a search.

mod effects;
mod layout;
mod picks;
mod scene;

use serde::{Serialize, Serializer};

pub use effects::{Effect, Effects, apply};
pub use layout::{Layout, Link, Place, Shape, tint};
pub use picks::{Button, Pick, Prompt, prompt_by_prefix};
pub use scene::{Piece, Scene, Side};

use crate::{Game, Player, Refusal, Turn};

/// How a game looks, and how its moves are entered.
pub trait Viewable: Game {
    /// The board without its pieces.
    fn layout(&self) -> Layout;

    /// The name and colour of each seat.
    fn sides(&self, position: &Self::Position) -> Vec<Side>;

    /// What is on and beside the board.
    fn scene(&self, position: &Self::Position) -> Scene;

    /// Each sequence of picks that enters a legal move. It is not asked of a roll.
    fn picks(&self, position: &Self::Position, legal: Self::Move) -> Vec<Vec<Pick>>;

    /// Where some picks lead, at a ply where a player chooses. Each of them was in the prompt before it.
    fn prompt(&self, position: &Self::Position, picks: &[&str]) -> Prompt<Self::Move> {
        prompt_by_prefix(self, position, picks)
    }

    /// The rule that keeps a place from being picked after `picks`, if the game can name one.
    fn why_not(&self, _position: &Self::Position, _picks: &[&str], _place: &str) -> Option<String> {
        None
    }

    /// What a move or a roll does to the pieces, in order.
    fn effects(&self, position: &Self::Position, legal: Self::Move) -> Vec<Effect>;

    /// A move or a roll in a sentence or two that can be read aloud.
    fn narration(&self, position: &Self::Position, legal: Self::Move) -> String;

    /// The dice that a roll shows. Any other move has none.
    fn faces(&self, _legal: Self::Move) -> Vec<u8> {
        Vec::new()
    }

    /// In a sentence, why [`Game::outcome`] or [`Game::is_drawn`] ends the game here.
    fn ending(&self, position: &Self::Position) -> String;

    /// Every kind of piece with its owner, for a position editor.
    fn piece_kinds(&self, position: &Self::Position) -> Vec<(&'static str, Option<Player>)>;

    /// The text of the position with these pieces, at the start of `mover`'s turn. What pieces cannot show, such as
    /// a match's score, is taken from `like`. The pieces are of known kinds and on known places.
    fn arrange(&self, like: &Self::Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal>;
}

/// A position, with a move in the making, as a front end draws it. As JSON its players count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The width and the height, in the units of the places.
    pub size: [f32; 2],
    /// They depend on the rule options alone, and later ones are drawn over earlier ones.
    pub places: Vec<Place>,
    /// Snakes and ladders.
    pub links: Vec<Link>,
    /// Where they stand after the picks so far.
    pub pieces: Vec<Piece>,
    /// One for each seat.
    pub players: Vec<Side>,
    /// Who acts next.
    #[serde(serialize_with = "as_text")]
    pub turn: Turn,
    /// Who moves or rolls, until the game is over.
    #[serde(serialize_with = "scene::counted_from_one")]
    pub mover: Option<Player>,
    /// The dice in view.
    pub dice: Vec<u8>,
    /// The dice that the move in the making has still to play. A double has four.
    pub unused_dice: Vec<u8>,
    /// Labels with their values, such as the cube and the pips.
    pub facts: Vec<(&'static str, String)>,
    /// The ids of the places and buttons that may be picked next.
    pub next: Vec<String>,
    /// The buttons among `next`.
    pub buttons: Vec<Button>,
    /// The place of the piece that has been picked up and not yet put down.
    pub selected: Option<String>,
    /// The move's token, once the picks make a whole move.
    #[serde(rename = "move")]
    pub token: Option<String>,
    /// Why the game is over.
    pub ending: Option<String>,
}

fn as_text<S: Serializer>(turn: &Turn, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(turn)
}

impl View {
    /// A view in which nothing can be picked.
    pub(crate) fn new(layout: Layout, players: Vec<Side>, scene: Scene, turn: Turn) -> Self {
        Self {
            size: layout.size,
            places: layout.places,
            links: layout.links,
            pieces: scene.pieces,
            players,
            turn,
            mover: if matches!(turn, Turn::Over(_)) { None } else { Some(turn.player()) },
            unused_dice: scene.dice.clone(),
            dice: scene.dice,
            facts: scene.facts,
            next: Vec::new(),
            buttons: Vec::new(),
            selected: None,
            token: None,
            ending: None,
        }
    }

    /// The place with an id.
    pub fn place(&self, id: &str) -> Option<&Place> {
        self.places.iter().find(|place| place.id == id)
    }
}
