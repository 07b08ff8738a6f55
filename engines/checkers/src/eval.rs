//! What a quiet position is worth, in hundredths of a man.

use gamehouse_core::search::value::Value;

use crate::QUIET_PLIES_TO_DRAW;
use crate::position::{ARMY, BLACK, Position};
use crate::squares::Squares;

const MAN: Value = 100;
const KING: Value = 130;
/// A lead in material counts double when this much is left on the board, so the stronger side trades.
const TRADING_MATERIAL: Value = 300;
const STEP: Value = 2;
/// A man with nothing in front of it.
const RUNAWAY: Value = 18;

/// Squares, as Black sees them, and what each is worth to a man. The guards matter while the enemy has men to crown.
const GUARD_POSTS: [(Squares, Value); 2] = [(Squares::of(&[1, 2, 3]), 8), (Squares::of(&[3]), 3)];
const MAN_POSTS: [(Squares, Value); 3] = [
    (Squares::of(&[10, 11, 14, 15, 18, 19]), 4),
    (Squares::of(&[4, 5, 12, 13, 20, 28]), -3),
    (Squares::of(&[6, 7]), 2),
];
const KING_POSTS: [(Squares, Value); 2] =
    [(Squares::of(&[10, 11, 14, 15, 18, 19, 22, 23]), 6), (Squares::of(&[2, 3, 4, 12, 13, 20, 21, 29, 30, 31]), -8)];
/// The rows whose number from 0 has each of its three bits set, and that bit's worth.
const ROW_BITS: [(Squares, Value); 3] = [
    (Squares::of(&[5, 6, 7, 8, 13, 14, 15, 16, 21, 22, 23, 24]), 1),
    (Squares::run(9, 16).union(Squares::run(25, 28)), 2),
    (Squares::run(17, 28), 4),
];
/// On a full board men that stay back keep moves in hand; on an empty one they should run for a crown.
const ROW_AT_START: Value = -1;
const ROW_AT_END: Value = 4;

/// With this many pieces or fewer, the side with more hunts the other down.
const HUNT_PIECES: u32 = 8;
const HUNT_RINGS: usize = 6;
const HUNTER_PER_RING: Value = 3;
const DOUBLE_CORNERS: Squares = Squares::of(&[1, 5, 28, 32]);
const REFUGE: Value = 12;

#[inline(always)]
pub fn evaluate(position: &Position) -> Value {
    let (own, enemy) = (Army::of(position), Army::of(&position.passed()));
    let material = own.material() - enemy.material();
    let trading = material * TRADING_MATERIAL / (own.material() + enemy.material()).max(TRADING_MATERIAL);
    let mobility = STEP * (position.steps().count() as Value - position.passed().steps().count() as Value);
    let value = material + trading + mobility + own.placement(enemy.turned()) - enemy.placement(own.turned());
    // A lead that makes no progress fades, to half by the time that it would be drawn.
    let patience = 2 * Value::from(QUIET_PLIES_TO_DRAW);
    value * (patience - Value::from(position.quiet_plies)) / patience
}

/// One side's pieces, turned if need be so that its men move up the board.
#[derive(Clone, Copy)]
struct Army {
    men: Squares,
    kings: Squares,
}

impl Army {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let army = Self { men: position.own - position.kings, kings: position.own & position.kings };
        if position.mover() == BLACK { army } else { army.turned() }
    }

    #[inline(always)]
    fn turned(self) -> Self {
        Self { men: self.men.turned(), kings: self.kings.turned() }
    }

    #[inline(always)]
    fn pieces(self) -> Squares {
        self.men | self.kings
    }

    #[inline(always)]
    fn material(self) -> Value {
        MAN * self.men.count() as Value + KING * self.kings.count() as Value
    }

    /// What the army's squares are worth against an enemy seen from the same side of the board.
    #[inline(always)]
    fn placement(self, enemy: Self) -> Value {
        let guards = if enemy.men.any() { worth(self.men, GUARD_POSTS) } else { 0 };
        let posts = worth(self.men, MAN_POSTS) + worth(self.kings, KING_POSTS);
        guards + posts + self.advance(enemy) + self.runaways(enemy) + self.hunt(enemy)
    }

    #[inline(always)]
    fn advance(self, enemy: Self) -> Value {
        let (full, left) = (2 * ARMY as Value, (self.pieces() | enemy.pieces()).count() as Value);
        worth(self.men, ROW_BITS) * (ROW_AT_START * left + ROW_AT_END * (full - left)) / full
    }

    #[inline(always)]
    fn runaways(self, enemy: Self) -> Value {
        const ROWS_TO_CROSS: usize = 7;
        let opposed = (0..ROWS_TO_CROSS).fold(enemy.pieces(), |opposed, _| opposed | opposed.below());
        RUNAWAY * (self.men - opposed).count() as Value
    }

    /// A won ending is finished by closing in with the kings and driving the enemy from the double corners.
    #[inline(always)]
    fn hunt(self, enemy: Self) -> Value {
        let (hunters, hunted) = (self.pieces().count(), enemy.pieces().count());
        if hunters <= hunted || hunters + hunted > HUNT_PIECES {
            return 0;
        }
        let mut near = enemy.pieces();
        let mut closeness = 0;
        for _ in 0..HUNT_RINGS {
            near |= near.above() | near.below();
            closeness += (self.kings & near).count() as Value;
        }
        HUNTER_PER_RING * closeness - REFUGE * (enemy.kings & DOUBLE_CORNERS).count() as Value
    }
}

#[inline(always)]
fn worth<const N: usize>(pieces: Squares, posts: [(Squares, Value); N]) -> Value {
    posts.iter().map(|&(squares, each)| each * (pieces & squares).count() as Value).sum()
}
