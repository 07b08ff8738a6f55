//! What the judging net sees. Every input is a rung of a ladder, and an amount of zero turns no rung on.

use gamehouse_nn::{Active, DeepShape};

use super::features::{blocked_rolls, pips_to_pass, shots};
use crate::board::{BAR, Board, CHECKERS, HOME, Side, each, highest, mirrored};

pub const WIDTH: usize = 768;
/// The outputs are five chances, and what the cube adds when it is centred, owned and given.
pub const SHAPE: DeepShape =
    DeepShape { ladders: &LADDERS, width: WIDTH, importance: &[2.0, 1.0, 0.5, 1.0, 0.5, 0.3, 0.3, 0.3] };
pub const PLAIN_WIDTH: usize = 512;
/// That of version 1 of the file, with the chances alone.
pub const PLAIN_SHAPE: DeepShape =
    DeepShape { ladders: &LADDERS, width: PLAIN_WIDTH, importance: SHAPE.importance.split_at(5).0 };

/// Taller stacks look like this one. The pip counts tell the rest.
pub const TALLEST_STACK: usize = 7;
const POINTS: [usize; BAR as usize] = [TALLEST_STACK; BAR as usize];
const OFF: usize = CHECKERS as usize - 1;
const CONTACT: [usize; 9] = [18, 20, 8, 18, 18, 25, 6, 24, 7];
const CONTACT_LEAD: usize = 48;
const RACE: [usize; 2] = [40, 32];
const RACE_LEAD: usize = 64;

/// In the order that [`active`] goes through them.
const GROUPS: [&[usize]; 10] =
    [&POINTS, &[OFF], &POINTS, &[OFF], &CONTACT, &CONTACT, &[CONTACT_LEAD], &RACE, &RACE, &[RACE_LEAD]];
const LADDERS: [usize; 2 * (POINTS.len() + 1 + CONTACT.len() + 1 + RACE.len())] = {
    let (mut ladders, mut filled, mut group) = ([0; _], 0, 0);
    while group < GROUPS.len() {
        let mut index = 0;
        while index < GROUPS[group].len() {
            ladders[filled] = GROUPS[group][index];
            (filled, index) = (filled + 1, index + 1);
        }
        group += 1;
    }
    ladders
};

/// The worth of being on roll, in pips.
const HALF_A_ROLL: f32 = 4.0;
/// A checker that is hit must get past the blocks ahead of one of these points.
const FIRST_CONTAINED_POINT: u8 = 18;

#[derive(Default)]
struct Writer {
    active: Active,
    /// The first input of the next ladder.
    next: usize,
}

impl Writer {
    #[inline(always)]
    fn climb<const N: usize>(&mut self, ladders: [usize; N], amounts: [u32; N]) {
        self.next = gamehouse_nn::climb(&mut self.active, self.next, ladders, amounts);
    }

    #[inline(always)]
    fn checkers(&mut self, side: Side) {
        for point in each(side.occupied()) {
            let rung = TALLEST_STACK * usize::from(point - 1) + TALLEST_STACK.min(side.on(point) as usize) - 1;
            self.active.push((self.next + rung) as u16);
        }
        self.next += TALLEST_STACK * POINTS.len();
        self.climb([OFF], [CHECKERS - side.remaining()]);
    }
}

#[inline(always)]
pub fn active(board: &Board) -> Active {
    let (Board { own, other }, mut writer) = (*board, Writer::default());
    writer.checkers(own);
    writer.checkers(other);
    let (own_pips, other_pips) = (own.pips() as f32, other.pips() as f32);
    // The spread of a race grows as the root of its length.
    let lead = (other_pips - own_pips + HALF_A_ROLL) / (own_pips + other_pips).sqrt();
    let rung = |length: usize, steps: f32| ((lead * steps + length as f32 / 2.0) as u32).max(1);
    if board.has_contact() {
        writer.climb(CONTACT, contact(own, other));
        writer.climb(CONTACT, contact(other, own));
        writer.climb([CONTACT_LEAD], [rung(CONTACT_LEAD, 4.0)]);
    } else {
        writer.next += 2 * CONTACT.iter().sum::<usize>() + CONTACT_LEAD;
        for side in [own, other] {
            writer.climb(RACE, [side.pips().div_ceil(4), pips_to_pass(side, 7).div_ceil(2)]);
        }
        writer.climb([RACE_LEAD], [rung(RACE_LEAD, 8.0)]);
    }
    writer.active
}

#[inline(always)]
fn contact(side: Side, enemy: Side) -> [u32; CONTACT.len()] {
    let (shots, blocks, rearmost) = (shots(side, enemy), mirrored(enemy.held()), highest(side.occupied()));
    let mut containment = 0;
    for point in FIRST_CONTAINED_POINT..BAR + 1 {
        containment = containment.max(blocked_rolls(blocks, point));
    }
    [
        shots.hits.div_ceil(2),
        shots.pips.div_ceil(36),
        shots.choices.div_ceil(3),
        blocked_rolls(blocks, rearmost).div_ceil(2),
        containment.div_ceil(2),
        rearmost.into(),
        (side.held() & HOME).count_ones(),
        pips_to_pass(side, BAR - highest(enemy.occupied())).div_ceil(7),
        if rearmost == BAR { 1 + (enemy.held() & HOME).count_ones() } else { 0 },
    ]
}
