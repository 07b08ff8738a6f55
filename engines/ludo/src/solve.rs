//! Late two-player endings, by value iteration. Captures and passes make cycles, so one backward pass is not enough.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, Refusal, Scores, ones};

use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{self, RING, Squares};
use crate::{Ludo, Move, Position};

/// Enough for two unfinished pawns each, wherever they are.
const MAX_PAIRS: usize = 3_000_000;
/// Sweeps end when no chance changes by more than this.
const SETTLED: f64 = 1e-10;
/// Chances closer than this are equal.
const TIE: f64 = 1e-8;

/// One way for a player's pawns to stand.
struct Stand {
    pawns: Pawns,
    occupied: Squares,
    /// For each die: a square to leave, the square that it reaches, and the stand then.
    steps: [ArrayVec<(u8, u8, u32), 4>; 6],
    /// In the other player's numbers: where it can be captured with the stand then, and where it blocks.
    exposed: Squares,
    captures: ArrayVec<(u8, u32), 4>,
    stacks: Squares,
}

/// All that a player's pawns can come to, the most advanced first.
fn stands(rules: Rules, first: Pawns, may_be_captured: bool) -> Option<Vec<Stand>> {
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
        if all.len() > MAX_PAIRS / 60 {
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

struct Ending {
    rules: Rules,
    stands: [Vec<Stand>; 2],
    /// 1 if both players have the same stands, so that one table serves both.
    sides: usize,
    /// The roller's chance to win, by the roller, the sixes so far, the roller's stand and the other's.
    chances: Vec<f64>,
}

impl Ending {
    #[inline(always)]
    fn place(&self, roller: usize, sixes: u8, own: usize, other: usize) -> usize {
        let (roller, pairs) = (roller & (self.sides - 1), self.stands[0].len() * self.stands[1].len());
        (usize::from(sixes) * self.sides + roller) * pairs + own * self.stands[1 - roller].len() + other
    }

    #[inline(always)]
    fn before_roll(&self, roller: usize, sixes: u8, own: usize, other: usize) -> f64 {
        let (mine, theirs, mut sum) = (&self.stands[roller][own], &self.stands[1 - roller][other], 0.0);
        for (die, steps) in (1..).zip(&mine.steps) {
            let (movable, (again, sixes)) =
                (self.rules.movable(mine.occupied, die, sixes, || theirs.stacks), self.rules.sequel(die, sixes));
            let after = |own: usize, other: usize| match again {
                true => self.chances[self.place(roller, sixes, own, other)],
                false => 1.0 - self.chances[self.place(1 - roller, 0, other, own)],
            };
            let mut best = if movable == 0 { after(own, other) } else { 0.0 };
            for &(_, to, next) in steps.iter().filter(|&&(from, ..)| movable >> from & 1 == 1) {
                let captured =
                    (theirs.exposed >> to & 1 == 1).then(|| theirs.captures.iter().find(|&&(square, _)| square == to));
                best = after(next as usize, captured.flatten().map_or(other, |&(_, stand)| stand as usize)).max(best);
            }
            sum += best;
        }
        sum / 6.0
    }

    /// Returns the greatest change. The first stand of each side is the finished one.
    fn sweep(&mut self) -> f64 {
        let mut change: f64 = 0.0;
        for first in 0..self.stands[0].len() {
            for second in 0..if self.sides == 1 { first + 1 } else { self.stands[1].len() } {
                for sixes in (0..self.rules.runs_of_sixes()).rev() {
                    for (roller, own, other) in [(0, first, second), (1, second, first)] {
                        let chance = if own == 0 || other == 0 {
                            f64::from(own == 0)
                        } else {
                            self.before_roll(roller, sixes, own, other)
                        };
                        let place = self.place(roller, sixes, own, other);
                        change = change.max((std::mem::replace(&mut self.chances[place], chance) - chance).abs());
                    }
                }
            }
        }
        change
    }

    /// A player's chance in a position that is about to be rolled in.
    fn chance(&self, player: usize, position: &Position) -> f64 {
        let stand = |player: usize| {
            self.stands[player].iter().position(|stand| stand.pawns == position.pawns[player]).unwrap_or(0)
        };
        let roller = position.turn();
        let rollers = self.chances[self.place(roller, position.sixes, stand(roller), stand(1 - roller))];
        if player == roller { rollers } else { 1.0 - rollers }
    }
}

impl Rules {
    fn runs_of_sixes(self) -> u8 {
        if self.three_sixes { 3 } else { 1 }
    }
}

pub fn solve(game: &Ludo, position: &Position, request: &Request<'_>) -> Result<Solution<Move>, Refusal> {
    if let Some(scores) = game.outcome(position) {
        return Ok(Solution::of(scores));
    }
    let too_large =
        || out_of_reach("it takes two players with two unfinished pawns each, or more where one side is off the track");
    let has_contact = position.pawns[..2].iter().all(|pawns| u32::from(pawns.squares()[0]) < RING);
    let stands =
        |player: usize| stands(game.rules, position.pawns[player], has_contact).filter(|_| position.players() == 2);
    let stands = [stands(0).ok_or_else(too_large)?, stands(1).ok_or_else(too_large)?];
    let pairs = Some(stands[0].len() * stands[1].len()).filter(|&pairs| pairs <= MAX_PAIRS).ok_or_else(too_large)?;
    let sides =
        2 - usize::from(stands[0].iter().map(|stand| stand.pawns).eq(stands[1].iter().map(|stand| stand.pawns)));
    let (mut chances, size) = (Vec::new(), pairs * sides * usize::from(game.rules.runs_of_sixes()));
    chances.try_reserve_exact(size)?;
    chances.resize(size, 0.5);

    let mut ending = Ending { rules: game.rules, stands, sides, chances };
    request.progress.begin("sweeps", 0);
    while ending.sweep() > SETTLED {
        request.signals.go_on()?;
        request.progress.advance(1);
    }
    let mover = position.turn();
    let choices: Vec<(Move, f64)> = match position.die {
        Some(_) => game
            .moves(position)
            .iter()
            .map(|&legal| (legal, ending.chance(mover, &game.after(position, legal))))
            .collect(),
        None => Vec::new(),
    };
    let movers =
        choices.iter().map(|&(_, chance)| chance).reduce(f64::max).unwrap_or_else(|| ending.chance(mover, position));
    let values: Scores = (0..2).map(|player| if player == mover { movers } else { 1.0 - movers }).collect();
    Ok(Solution::with_best(
        values,
        choices.iter().filter(|(_, chance)| movers - chance < TIE).map(|&(legal, _)| legal).collect(),
        request,
    ))
}
