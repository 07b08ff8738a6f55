//! Numbering the ways to have checkers at home. A step always leads to a lower rank, and fewer checkers come first.

use gamehouse_core::ways;

use crate::board::{CHECKERS, Side};

pub const POSITIONS: usize = ways(CHECKERS as usize, 6);

/// What a rank gains from having so many checkers on the highest one to six points together.
static TERMS: [[u16; 16]; 6] = {
    let (mut terms, mut index) = ([[0; 16]; 6], 0);
    while index < 6 * 15 {
        terms[index / 15][index % 15 + 1] = ways(index % 15, index / 15 + 1) as u16;
        index += 1;
    }
    terms
};

#[inline(always)]
pub fn of(side: Side) -> usize {
    let (mut rank, mut above) = (0, 0);
    for (terms, point) in TERMS.iter().zip((1..7).rev()) {
        above += side.on(point) as usize;
        rank += usize::from(terms[above & 15]);
    }
    rank
}

/// For each rank and die, the ranks that one step leads to. Spare places repeat one of them, and with nothing left
/// to move the rank stays 0.
pub struct Steps(Vec<[[u16; 6]; 6]>);

impl Steps {
    pub fn new() -> Self {
        // How many checkers are on each point and above, from the 6-point down.
        let mut above = [0; 6];
        let mut all = vec![[[0; 6]; 6]];
        for rank in 1..POSITIONS as u16 {
            let grows = (0..5).find(|&index| above[index] < above[index + 1]).unwrap_or(5);
            above[..grows].fill(0);
            above[grows] += 1;
            all.push(steps_from(rank, above));
        }
        Self(all)
    }

    #[inline(always)]
    pub fn after(&self, rank: usize, die: u8) -> [usize; 6] {
        self.0[rank][usize::from(die - 1)].map(usize::from)
    }
}

fn steps_from(rank: u16, above: [usize; 6]) -> [[u16; 6]; 6] {
    // What the rank loses when a checker goes from each point to off.
    let (mut loss, mut rearmost, mut is_occupied) = ([0; 7], 0, [false; 7]);
    for point in (1..7).take_while(|point| above[6 - point] > 0) {
        let (terms, count) = (&TERMS[6 - point], above[6 - point]);
        loss[point] = loss[point - 1] + terms[count] - terms[count - 1];
        (rearmost, is_occupied[point]) = (point, point == 6 || count > above[5 - point]);
    }
    let mut steps = [[0; 6]; 6];
    for (die, steps) in (1..).zip(&mut steps) {
        for (point, step) in (1..).zip(steps) {
            let from = if is_occupied[point] && point >= die { point } else { rearmost };
            *step = rank - loss[from] + loss[from.saturating_sub(die)];
        }
    }
    steps
}
