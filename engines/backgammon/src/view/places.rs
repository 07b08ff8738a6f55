//! The points, bars and trays. Their ids are in player 1's numbers, whoever moves.

use gamehouse_core::Player;
use gamehouse_core::view::{Layout, Place, Shape, Side, tint};

use crate::board::{BAR, OFF};

pub const SIDES: [Side; 2] = [Side { name: "White", colour: "white" }, Side { name: "Black", colour: "black" }];
pub const CHECKER: &str = "checker";

const BARS: [&str; 2] = ["bar1", "bar2"];
const TRAYS: [&str; 2] = ["off1", "off2"];

/// The unit is the width of a checker, so five fit on a point.
const POINT_SIZE: [f32; 2] = [1.0, 5.0];
const SIZE: [f32; 2] = [14.25, 11.0];
const BAR_X: f32 = 6.5;
const TRAY_X: f32 = SIZE[0] - 0.5;
/// The centres of the bottom row and of the top.
const ROW_Y: [f32; 2] = [SIZE[1] - POINT_SIZE[1] / 2.0, POINT_SIZE[1] / 2.0];

/// The place of one of a player's own points, from [`OFF`] to [`BAR`].
pub fn id_of(player: Player, point: u8) -> String {
    match point {
        OFF => TRAYS[player].to_owned(),
        BAR => BARS[player].to_owned(),
        _ => [point, BAR - point][player].to_string(),
    }
}

/// A player's own number for a place. The other player's bar and tray have none.
pub fn point_of(player: Player, id: &str) -> Option<u8> {
    if id == TRAYS[player] {
        Some(OFF)
    } else if id == BARS[player] {
        Some(BAR)
    } else {
        gamehouse_core::number(id, 1..BAR).map(|point| [point, BAR - point][player])
    }
}

pub fn layout() -> Layout {
    let mut places = Vec::new();
    for point in 1..BAR {
        let (column, y, shape) = match point {
            ..=12 => (12 - point, ROW_Y[0], Shape::TriangleUp),
            _ => (point - 13, ROW_Y[1], Shape::TriangleDown),
        };
        let x = f32::from(column + u8::from(column >= 6)) + 0.5;
        let name = format!("point {point}, Black's {}", BAR - point);
        let tint = if point % 2 == 1 { tint::DARK } else { tint::LIGHT };
        places.push(Place::new(id_of(0, point), name, [x, y], POINT_SIZE, shape, tint));
    }
    for (player, Side { name, colour }) in SIDES.into_iter().enumerate() {
        // A checker on the bar waits beside the home board that it must enter.
        for (point, noun, centre) in [(BAR, "bar", [BAR_X, ROW_Y[1 - player]]), (OFF, "tray", [TRAY_X, ROW_Y[player]])]
        {
            let name = format!("{name}'s {noun}");
            places.push(Place::new(id_of(player, point), name, centre, POINT_SIZE, Shape::Rectangle, colour));
        }
    }
    Layout { size: SIZE, places, links: Vec::new() }
}
