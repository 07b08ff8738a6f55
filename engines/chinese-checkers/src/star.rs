//! The shape of the board, and where the players sit.

use gamehouse_core::Player;

use crate::holes::{Axial, DIRECTIONS, Hole, Holes};

/// The holes in each row, from the top.
pub const WIDTHS: [usize; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
pub const HOLES: usize = 121;
pub const CORNERS: usize = 6;
/// The rows of a corner.
pub const CORNER_ROWS: i32 = 4;
/// The holes of a corner, and so each player's pawns.
pub const PAWNS: u32 = 10;
/// The rows from the centre to a tip.
pub const RADIUS: i32 = 8;

/// The place of a hole, by its row and its index there, both from 0.
pub const fn place(row: usize, index: usize) -> Axial {
    let (half_steps_east, down) = (2 * index as i32 + 1 - WIDTHS[row] as i32, row as i32 - RADIUS);
    Axial::new((half_steps_east - down) / 2, down)
}

/// The row and the index there of every hole, in reading order.
pub fn rows_and_indexes() -> impl Iterator<Item = (usize, usize)> {
    WIDTHS.into_iter().enumerate().flat_map(|(row, width)| (0..width).map(move |index| (row, index)))
}

/// The place of every hole, in reading order.
pub const PLACES: [Axial; HOLES] = {
    let mut places = [Axial::new(0, 0); _];
    let (mut filled, mut row, mut index) = (0, 0, 0);
    while filled < HOLES {
        places[filled] = place(row, index);
        (row, index) = if index + 1 < WIDTHS[row] { (row, index + 1) } else { (row + 1, 0) };
        filled += 1;
    }
    places
};

/// The steps from one place to another on an empty board.
pub const fn steps_between(from: Axial, to: Axial) -> i32 {
    let (across, down) = (to.across - from.across, to.down - from.down);
    (across.abs() + down.abs() + (across + down).abs()) / 2
}

/// The holes that are fewer than `steps` from a place.
const fn within(steps: i32, centre: Axial) -> Holes {
    let mut holes = Holes::EMPTY;
    let mut index = 0;
    while index < HOLES {
        if steps_between(PLACES[index], centre) < steps {
            holes = holes.with(Hole::at(PLACES[index]));
        }
        index += 1;
    }
    holes
}

pub const BOARD: Holes = within(RADIUS + 1, Axial::new(0, 0));

/// A hole's neighbour in each direction, which is [`Hole::NONE`] at the edge.
#[inline(always)]
pub fn neighbours(hole: Hole) -> &'static [Hole; DIRECTIONS.len()] {
    static NEIGHBOURS: [[Hole; DIRECTIONS.len()]; Hole::SLOTS] = {
        let mut table = [[Hole::NONE; _]; _];
        let mut pair = 0;
        while pair < HOLES * HOLES {
            let (from, to) = (PLACES[pair / HOLES], PLACES[pair % HOLES]);
            let mut way = 0;
            while steps_between(from, to) == 1 && way < DIRECTIONS.len() {
                if steps_between(from.plus(DIRECTIONS[way]), to) == 0 {
                    table[Hole::at(from).slot()][way] = Hole::at(to);
                }
                way += 1;
            }
            pair += 1;
        }
        table
    };
    &NEIGHBOURS[hole.slot()]
}

/// The hole beyond a neighbour, which is [`Hole::NONE`] at the edge.
#[inline(always)]
pub fn beyond(hole: Hole, way: usize) -> Hole {
    neighbours(neighbours(hole)[way])[way]
}

/// A point of the star, counted clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner(pub u8);

impl Corner {
    /// The outermost hole.
    pub const fn tip(self) -> Axial {
        match self.0 {
            0 => place(0, 0),
            later => Self(later - 1).tip().turned(),
        }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self((self.0 + CORNERS as u8 / 2) % CORNERS as u8)
    }

    #[inline(always)]
    pub fn holes(self) -> &'static Holes {
        static BY_CORNER: [Holes; CORNERS] = rows_of_each_corner(CORNER_ROWS);
        &BY_CORNER[usize::from(self.0)]
    }

    /// Its holes and their neighbours.
    #[inline(always)]
    pub fn surroundings(self) -> &'static Holes {
        static BY_CORNER: [Holes; CORNERS] = rows_of_each_corner(CORNER_ROWS + 1);
        &BY_CORNER[usize::from(self.0)]
    }
}

const fn rows_of_each_corner(rows: i32) -> [Holes; CORNERS] {
    let mut table = [Holes::EMPTY; _];
    let mut corner = 0;
    while corner < CORNERS {
        table[corner] = within(rows, Corner(corner as u8).tip());
        corner += 1;
    }
    table
}

/// The players, by the corner that each must fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    targets: [Corner; CORNERS],
    players: u8,
}

impl Seating {
    /// The seats for a number of players, if that many can play.
    pub fn of(players: usize) -> Option<Self> {
        let homes: &[u8] = match players {
            2 => &[0, 3],
            3 => &[0, 2, 4],
            4 => &[0, 1, 3, 4],
            6 => &[0, 1, 2, 3, 4, 5],
            _ => return None,
        };
        let targets = std::array::from_fn(|player| Corner(homes[player % players]).opposite());
        Some(Self { targets, players: players as u8 })
    }

    #[inline(always)]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    #[inline(always)]
    pub fn target(&self, player: Player) -> Corner {
        self.targets[player]
    }
}
