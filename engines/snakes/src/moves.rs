//! A roll and what it does.

use crate::{Position, Snakes};

/// A throw of the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u8);

impl Roll {
    pub(crate) const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    #[inline(always)]
    pub(crate) fn pips(self) -> u8 {
        self.0
    }
}

impl Snakes {
    #[inline(always)]
    pub(crate) fn play(&self, position: &Position, roll: Roll) -> Position {
        let (mut next, roller) = (*position, position.turn());
        let rest = self.layout.advance(position.square(roller), roll);
        // A piece that stays put finds itself here, and is then placed again.
        if let Some(bumped) = position.occupant(rest)
            && rest > self.last_shared_square
        {
            next.place(bumped, self.bump_square);
        }
        next.place(roller, rest);
        next.pass_turn_if(roll.pips() != self.repeating_roll);
        next
    }
}
