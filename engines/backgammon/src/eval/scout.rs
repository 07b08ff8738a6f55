//! A small net with an input for each checker, so that a step changes two of them. It guesses the equity.

use arrayvec::ArrayVec;
use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_nn::{Kernels, Net, Row, Shape};

use super::inputs::TALLEST_STACK;
use crate::board::{BAR, Board, OFF, Side, each, mirrored};
use crate::moves::Dice;
use crate::{bearoff, plays};

pub const WIDTH: usize = 128;
/// The heads are for a race and for contact.
pub const SHAPE: Shape = Shape { inputs: 2 * BAR as usize * TALLEST_STACK, width: WIDTH, views: 1, heads: 2 };

const ROLLER: usize = 0;
const WAITER: usize = 1;
/// The guess that stands for one point.
const POINT: i32 = 1 << 14;
/// Below any guess at an unfinished game.
const LOST: i32 = -4 * POINT;
/// How many plays are shown to the judge, and how far they may trail the scout's favourite.
const MOST_KEPT: usize = 4;
const MARGIN: i32 = POINT / 14;

/// Boards after plays, with the other player about to roll.
pub type Shortlist = ArrayVec<Board, MOST_KEPT>;

/// The input of the `nth` checker on a point, counted from 1.
#[inline(always)]
fn input(owner: usize, point: u8, nth: u32) -> usize {
    (owner * usize::from(BAR) + usize::from(point - 1)) * TALLEST_STACK + TALLEST_STACK.min(nth as usize) - 1
}

#[inline(always)]
pub fn for_each_input(board: &Board, mut visit: impl FnMut(usize)) {
    for (owner, side) in [(ROLLER, board.own), (WAITER, board.other)] {
        for point in each(side.occupied()) {
            (1..side.on(point) + 1).for_each(|nth| visit(input(owner, point, nth)));
        }
    }
}

/// The rows that some steps turn on and off.
#[derive(Default)]
struct Changes<'a> {
    added: ArrayVec<&'a Row<WIDTH>, 8>,
    removed: ArrayVec<&'a Row<WIDTH>, 8>,
}

/// Looks at the plays of one board.
pub struct Scout<'a, C> {
    cpu: C,
    kernels: Kernels,
    net: &'a Net<WIDTH>,
    /// As the next to roll sees it, so the mover's checkers are `other`.
    flipped: Board,
    sums: Row<WIDTH>,
}

impl<'a, C: Cpu> Scout<'a, C> {
    pub(super) fn new(cpu: C, kernels: Kernels, net: &'a Net<WIDTH>, board: &Board) -> Self {
        let (flipped, mut sums, mut rows) = (board.flipped(), *net.biases(), ArrayVec::<_, 30>::new());
        for_each_input(&flipped, |input| rows.push(net.row(input)));
        kernels.update(&mut sums, net.biases(), &rows, &[]);
        Self { cpu, kernels, net, flipped, sums }
    }

    /// The likeliest plays of a roll, the favourite first.
    pub fn shortlist(&self, dice: Dice) -> Shortlist {
        if self.flipped.is_bear_off() {
            return self.shortlist_by_tables(dice);
        }
        compiled_for!(self.cpu, {
            let mut kept = [(i32::MAX, self.flipped); MOST_KEPT];
            let (mut shared, mut sums) = (self.sums, self.sums);
            plays::for_each_family(
                &self.flipped.flipped(),
                dice,
                #[inline(always)]
                |start, lasts, die| {
                    if lasts == 0 {
                        return;
                    }
                    let (mut board, mut changes) = (self.flipped, Changes::default());
                    for (from, to) in start.steps() {
                        board = self.step(board, from, to, &mut changes);
                    }
                    self.kernels.update(&mut shared, &self.sums, &changes.added, &changes.removed);
                    // Most last steps neither hit nor bear off, and so change just two inputs.
                    let plain = lasts & (!mirrored(board.own.occupied()) & !1) << die;
                    for from in each(lasts) {
                        let (mover, to) = (board.other, from.saturating_sub(die));
                        if plain >> from & 1 == 1 {
                            let next = Board { other: mover.moved(from, to), ..board };
                            let inputs = [input(WAITER, from, mover.on(from)), input(WAITER, to, mover.on(to) + 1)];
                            let head = next.has_contact().into();
                            keep(&mut kept, self.net.output_after(self.kernels, &shared, inputs, head, POINT), next);
                            continue;
                        }
                        let mut changes = Changes::default();
                        let next = self.step(board, from, to, &mut changes);
                        self.kernels.update(&mut sums, &shared, &changes.added, &changes.removed);
                        keep(&mut kept, self.guess(&next, &sums), next);
                    }
                },
            );
            close_to_best(&kept)
        })
    }

    /// The net never learns bear-offs, since the tables have them.
    fn shortlist_by_tables(&self, dice: Dice) -> Shortlist {
        let (board, tables, mut kept) =
            (self.flipped.flipped(), bearoff::tables(), [(i32::MAX, self.flipped); MOST_KEPT]);
        plays::for_each(&board, dice, |play| {
            let next = play.made_on(&board).flipped();
            let equity =
                if next.is_finished() { LOST } else { (tables.look_up(&next).0.equity() * POINT as f32) as i32 };
            keep(&mut kept, equity, next);
        });
        close_to_best(&kept)
    }

    #[inline(always)]
    fn step(&self, board: Board, from: u8, to: u8, changes: &mut Changes<'a>) -> Board {
        let row = |owner, side: Side, point, more| self.net.row(input(owner, point, side.on(point) + more));
        let (mover, mut enemy) = (board.other, board.own);
        changes.removed.push(row(WAITER, mover, from, 0));
        if to != OFF {
            changes.added.push(row(WAITER, mover, to, 1));
            if enemy.occupied() >> (BAR - to) & 1 == 1 {
                changes.removed.push(row(ROLLER, enemy, BAR - to, 0));
                changes.added.push(row(ROLLER, enemy, BAR, 1));
                enemy = enemy.moved(BAR - to, BAR);
            }
        }
        Board { own: enemy, other: mover.moved(from, to) }
    }

    /// The equity of the next to roll.
    #[inline(always)]
    fn guess(&self, board: &Board, sums: &Row<WIDTH>) -> i32 {
        if board.is_finished() {
            LOST
        } else {
            self.net.output(self.kernels, [sums], board.has_contact().into(), POINT)
        }
    }
}

#[inline(always)]
fn close_to_best(kept: &[(i32, Board); MOST_KEPT]) -> Shortlist {
    let bar = kept[0].0.saturating_add(MARGIN);
    let close = kept[1..].iter().take_while(|(guess, _)| *guess < bar).count();
    kept[..=close].iter().map(|&(_, board)| board).collect()
}

/// Puts a board into a list of those with the lowest guesses.
#[inline(always)]
fn keep(kept: &mut [(i32, Board); MOST_KEPT], guess: i32, board: Board) {
    let mut place = MOST_KEPT - 1;
    if guess >= kept[place].0 || guess - MARGIN >= kept[0].0 {
        return;
    }
    while place > 0 && guess < kept[place - 1].0 {
        kept[place] = kept[place - 1];
        place -= 1;
    }
    kept[place] = (guess, board);
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;
    use gamehouse_core::platform::cpu::Portable;
    use gamehouse_nn::NetFile;

    use super::*;
    use crate::eval::Nets;

    #[test]
    fn the_favourite_is_the_legal_play_with_the_lowest_fresh_guess() {
        let (mut random, mut board) = (Random::new(1), Board::START);
        let scout = |board: &Board| Scout::new(Portable, Kernels::default(), &Nets::embedded().scout, board);
        let guess = |next: &Board| {
            let fresh = scout(&next.flipped());
            fresh.guess(next, &fresh.sums)
        };
        for _ in 0..1000 {
            let (dice, mut all) = (random.pick(&Dice::ALL), Vec::new());
            plays::for_each(&board, dice, |play| all.push(play.made_on(&board).flipped()));
            let shortlist = scout(&board).shortlist(dice);
            assert!(shortlist.iter().all(|next| all.contains(next)));
            assert_eq!(Some(guess(&shortlist[0])), all.iter().map(guess).min());
            board = Some(random.pick(&all))
                .filter(|next| !next.is_finished() && !next.is_bear_off())
                .unwrap_or(Board::START);
        }
    }
}
