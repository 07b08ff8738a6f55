//! The places of the view, which are the same for every player, and the squares that they are for each.

use gamehouse_core::view::{Place, Shape, Side, tint};

use crate::cross::{SIDE, cell};
use crate::track::{FINISH, RING, START, Squares, YARD};

/// By quarter, clockwise from the top left.
pub const SIDES: [Side; 4] = [
    Side { name: "Red", colour: "red" },
    Side { name: "Green", colour: "green" },
    Side { name: "Yellow", colour: "yellow" },
    Side { name: "Blue", colour: "blue" },
];
/// The track squares from one start square to the next.
const QUARTER: u8 = RING as u8 / 4;
const LAST_SHARED: u8 = RING as u8 - 1;
const YARD_SIDE: f32 = 6.0;

/// A square, in the numbers of the player who starts in a quarter.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub quarter: usize,
    pub square: u8,
}

impl Spot {
    /// The square that a place is for the player of a quarter, if it is on that player's way.
    pub fn find(quarter: usize, id: &str) -> Option<Self> {
        (YARD..=FINISH).map(|square| Self { quarter, square }).find(|spot| spot.id() == id)
    }

    pub fn id(self) -> String {
        let colour = SIDES[self.quarter].colour;
        match self.square {
            YARD => format!("{colour}-yard"),
            START..=LAST_SHARED => format!("t{}", self.track_number()),
            FINISH => format!("{colour}-finish"),
            home => format!("{colour}-{}", home - LAST_SHARED),
        }
    }

    pub fn name(self) -> String {
        let owner = SIDES[self.quarter].name;
        match self.square {
            YARD => format!("{owner}'s yard"),
            START..=LAST_SHARED => format!("track square {}", self.track_number()),
            FINISH => format!("{owner}'s finish"),
            home => format!("{owner}'s home square {}", home - LAST_SHARED),
        }
    }

    /// From 1 at Red's start square to 52.
    fn track_number(self) -> u8 {
        (self.square - START + QUARTER * self.quarter as u8) % RING as u8 + 1
    }

    fn place(self, safe: Squares) -> Place {
        let (column, row) = cell(self.quarter, self.square);
        let (mut centre, mut size) = ([column as f32 + 0.5, row as f32 + 0.5], [1.0; 2]);
        if self.square == YARD {
            let in_corner = |at: usize| if at < SIDE / 2 { YARD_SIDE / 2.0 } else { SIDE as f32 - YARD_SIDE / 2.0 };
            (centre, size) = ([in_corner(column), in_corner(row)], [YARD_SIDE; 2]);
        }
        let (Side { name: owner, colour }, is_safe) = (SIDES[self.quarter], safe >> self.square & 1 == 1);
        let tint = match self.square {
            YARD | START => colour,
            home if home > LAST_SHARED => colour,
            _ if is_safe => tint::MARKED,
            _ => tint::LIGHT,
        };
        let mut name = self.name();
        if self.square == START {
            name += &format!(", {owner}'s start");
        }
        if is_safe {
            name += ", safe";
        }
        let shape = if self.square == FINISH { Shape::Circle } else { Shape::Rectangle };
        Place::new(self.id(), name, centre, size, shape, tint)
    }
}

/// Every place once: for each quarter its yard, its stretch of the track, its home column and its finish.
pub fn places(safe: Squares) -> Vec<Place> {
    let mut places = Vec::new();
    for quarter in 0..SIDES.len() {
        for square in (YARD..=QUARTER).chain(LAST_SHARED + 1..=FINISH) {
            places.push(Spot { quarter, square }.place(safe));
        }
    }
    places
}
