//! The ways that one player's pawns can stand, and how they lead to each other.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use gamehouse_core::ones;

use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{self, Squares};

const MAX_STANDS: usize = 50_000;

/// One way for a player's pawns to stand.
pub struct Stand {
    pub pawns: Pawns,
    pub occupied: Squares,
    /// For each die: a square to leave, the square that it reaches, and the stand then.
    pub steps: [ArrayVec<(u8, u8, u32), 4>; 6],
    /// In the other player's numbers: where it can be captured with the stand then, and where it blocks.
    pub exposed: Squares,
    pub captures: ArrayVec<(u8, u32), 4>,
    pub stacks: Squares,
}

/// All that a player's pawns can come to, the most advanced first.
pub fn stands(rules: Rules, first: Pawns, may_be_captured: bool) -> Option<Vec<Stand>> {
    let moves = |pawns: Pawns, die: u8| {
        let movable = ones(pawns.occupied() & track::in_range(die)).map(|from| from as u8);
        movable.map(move |from| (from, track::destination(from, die), pawns.moved(from, track::destination(from, die))))
    };
    let seen = |squares| track::seen_by(1, 0, 2, squares);
    let captures = |pawns: Pawns| {
        let exposed = if may_be_captured { seen(pawns.occupied()) & !rules.safe } else { 0 };
        ones(exposed).map(move |square| (square as u8, pawns.captured(seen(1 << square))))
    };
    let (mut all, mut places, mut next) = (vec![first], HashMap::from([(first.squares(), 0)]), 0);
    while let Some(&pawns) = all.get(next) {
        let reached = (1..=6)
            .flat_map(|die| moves(pawns, die))
            .map(|(_, _, next)| next)
            .chain(captures(pawns).map(|(_, next)| next));
        all.extend(reached.filter(|next| places.insert(next.squares(), 0).is_none()));
        next += 1;
        if all.len() > MAX_STANDS {
            return None;
        }
    }
    all.sort_by_key(|pawns| {
        std::cmp::Reverse((pawns.squares().iter().map(|&square| u32::from(square)).sum::<u32>(), pawns.squares()))
    });
    places.extend(all.iter().map(|pawns| pawns.squares()).zip(0..));
    let stand = |&pawns: &Pawns| Stand {
        pawns,
        occupied: pawns.occupied(),
        steps: std::array::from_fn(|face| {
            moves(pawns, face as u8 + 1).map(|(from, to, next)| (from, to, places[&next.squares()])).collect()
        }),
        exposed: captures(pawns).fold(0, |squares, (square, _)| squares | 1 << square),
        captures: captures(pawns).map(|(square, next)| (square, places[&next.squares()])).collect(),
        stacks: seen(pawns.stacked()),
    };
    Some(all.iter().map(stand).collect())
}
