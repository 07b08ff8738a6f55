//! The board without its pieces.

use serde::Serialize;

/// The tints of places that belong to nobody. A player's place has that player's colour.
pub mod tint {
    pub const LIGHT: &str = "light";
    pub const DARK: &str = "dark";
    /// A place with a rule of its own, such as a safe square or a goal.
    pub const MARKED: &str = "marked";
}

/// A board. `x` runs to the right and `y` down, as player 1 sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub size: [f32; 2],
    pub places: Vec<Place>,
    pub links: Vec<Link>,
}

/// Somewhere that pieces can stand: a square, a point, a pit, a bar, a tray or a yard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// One token, by which the place is picked.
    pub id: String,
    /// What to call it aloud.
    pub name: String,
    /// Its centre, from the left.
    pub x: f32,
    /// Its centre, from the top.
    pub y: f32,
    /// Its width.
    pub w: f32,
    /// Its height.
    pub h: f32,
    /// Its outline.
    pub shape: Shape,
    /// `light`, `dark`, `marked`, or the colour of the player whose it is.
    pub tint: &'static str,
}

impl Place {
    /// A place with its centre and its size.
    pub fn new(id: String, name: String, [x, y]: [f32; 2], [w, h]: [f32; 2], shape: Shape, tint: &'static str) -> Self {
        Self { id, name, x, y, w, h, shape, tint }
    }
}

/// The outline of a place, which fills its width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A square or an oblong.
    Rectangle,
    /// A circle, or an oval if the width and height differ.
    Circle,
    /// With its tip at the top.
    TriangleUp,
    /// With its tip at the bottom.
    TriangleDown,
}

/// A way from one place to another that is drawn on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    /// The id of the place where it begins.
    pub from: String,
    /// The id of the place where it ends.
    pub to: String,
    /// `snake` or `ladder`.
    pub kind: &'static str,
}
