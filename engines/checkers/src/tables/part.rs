//! Solving all positions with one placement of the men, backward from the captures and men's moves that leave them.
//!
//! They lie in a grid, with a row for each set of Black's kings and a column for each of White's, on all 32 squares.
//! A cell whose pieces overlap is unused. That wastes some cells, but a king's step is then a look-up in a list, and
//! a man's step leads to the same cell of another grid.

use arrayvec::ArrayVec;
use gamehouse_core::Player;
use gamehouse_core::search::Signals;

use super::index::{MAX_PIECES, Material, rank, sets};
use super::retrograde::Solved;
use super::{Tables, Verdict};
use crate::QUIET_PLIES_TO_DRAW;
use crate::position::{BLACK, Position, WHITE, crowning_row};
use crate::squares::{Links, Movers, Squares};

/// In place of the count of steps not yet known to lose, once the position is decided.
const DECIDED: u8 = 0;
/// Added to that count where a man's move draws, so that it never runs out.
const CANNOT_LOSE: u8 = 64;
/// What a position's men's moves lead to, as bits.
const SOME_WIN: u8 = 1;
const SOME_LOSE: u8 = 2;
const SOME_DRAW: u8 = CANNOT_LOSE;
/// A table leaves out the positions with a jump, so a grid marks their losses, draws and wins by plies of their own.
const BY_JUMPS: [Verdict; 3] = [Verdict::loss(100), Verdict::win(101), Verdict::win(100)];
const CELLS_PER_STOP_CHECK: usize = 4096;
const BUILT_BEFORE: &str = "a material is built after all that it can turn into";

/// Black's men and White's.
pub type Men = [Squares; 2];
/// A row and a column.
type Cell = [u32; 2];

/// Every set of one side's kings, in order of rank.
struct Axis {
    sets: Vec<Squares>,
    /// For each set, the ranks of those that one step leads to, and so comes from.
    steps: Vec<ArrayVec<u32, { 4 * (MAX_PIECES - 1) }>>,
    /// The ranks in the order that the sets have when the board is turned round.
    turned: Vec<u32>,
}

impl Axis {
    fn new(kings: u32) -> Self {
        let (sets, place) = (sets(kings, Squares::BOARD), |set: Squares| rank(set, Squares::BOARD) as u32);
        let steps = |&set: &Squares| {
            let links = Links::steps(Movers { up: set, down: set }, Squares::BOARD - set);
            links.iter().map(|step| place(set ^ step.step_ends())).collect()
        };
        Self {
            steps: sets.iter().map(steps).collect(),
            turned: sets.iter().map(|set| place(set.turned())).collect(),
            sets,
        }
    }
}

/// The rows and columns of a material.
pub struct Grid([Axis; 2]);

impl Grid {
    pub fn new(material: Material) -> Self {
        Self([Axis::new(material.0[1]), Axis::new(material.0[3])])
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.0[BLACK].sets.len() * self.0[WHITE].sets.len()
    }

    #[inline(always)]
    fn index(&self, [row, column]: Cell) -> usize {
        row as usize * self.0[WHITE].sets.len() + column as usize
    }
}

/// The positions with one side to move, while they are being solved.
#[derive(Default)]
struct Side {
    /// By cell, the kings' steps that are not yet known to lose.
    open: Vec<u8>,
    /// The positions that were decided in one ply or more, the quickest first, and room for all others.
    queue: Vec<Cell>,
    queued: usize,
    /// Those with no move.
    blocked: Vec<Cell>,
}

/// A thread's memory, kept from one part to the next.
#[derive(Default)]
pub struct Workspace([Side; 2]);

/// All positions with one placement of the men.
pub struct Part<'a> {
    pub known: &'a Tables,
    pub grid: &'a Grid,
    pub men: Men,
    pub signals: &'a Signals,
}

impl Part<'_> {
    /// Fills `cells`, which are all unused at first, with Black to move and then with White. `further` gives the same
    /// of a part whose men are a step further on. None if it is stopped.
    #[inline(always)]
    pub fn solve<'a>(
        &self,
        Workspace(sides): &mut Workspace,
        further: impl Fn(Men) -> &'a [Verdict],
        cells: &mut [Verdict],
    ) -> Option<()> {
        let (black, white) = cells.split_at_mut(self.grid.cells());
        let mut verdicts = [black, white];
        for mover in [BLACK, WHITE] {
            self.note_mens_steps(mover, &further, &mut sides[mover].open);
            self.judge_exits(mover, &mut sides[mover], verdicts[mover])?;
        }
        for mover in [BLACK, WHITE] {
            while let Some(cell) = sides[1 - mover].blocked.pop() {
                self.step_back(cell, mover, Verdict::win(1), &mut sides[mover], verdicts[mover]);
            }
        }
        let mut starts = [0; 2];
        for plies in 2..=QUIET_PLIES_TO_DRAW {
            let ends = [sides[BLACK].queued, sides[WHITE].queued];
            if ends == starts {
                break;
            }
            let ([black, white], [black_cells, white_cells]) = (&mut *sides, &mut verdicts);
            self.step_back_from::<BLACK>(
                &white.queue[starts[WHITE]..ends[WHITE]],
                white_cells,
                plies,
                black,
                black_cells,
            )?;
            self.step_back_from::<WHITE>(
                &black.queue[starts[BLACK]..ends[BLACK]],
                black_cells,
                plies,
                white,
                white_cells,
            )?;
            starts = ends;
        }
        Some(())
    }

    /// Gives each cell the bits of the men's steps that do not crown.
    #[inline(always)]
    fn note_mens_steps<'a>(&self, mover: Player, further: &impl Fn(Men) -> &'a [Verdict], exits: &mut Vec<u8>) {
        exits.clear();
        exits.resize(self.grid.cells(), 0);
        let bare = Position::new(self.men, Squares::empty(), mover);
        for step in bare.steps().iter().filter(|step| !step.step_ends().intersects(crowning_row(mover))) {
            let mut men = self.men;
            men[mover] ^= step.step_ends();
            for (exit, &next) in exits.iter_mut().zip(&further(men)[(1 - mover) * self.grid.cells()..]) {
                *exit |= if next == Verdict::UNUSED { 0 } else { exit_to(sign(next)) };
            }
        }
    }

    /// Decides what the captures and men's moves decide, and counts the other positions' kings' steps.
    #[inline(always)]
    fn judge_exits(&self, mover: Player, side: &mut Side, verdicts: &mut [Verdict]) -> Option<()> {
        side.queue.resize(self.grid.cells() + 1, [0; 2]);
        side.queued = 0;
        let ([rows, columns], all_men) = (&self.grid.0, self.men[BLACK] | self.men[WHITE]);
        for (row, &black_kings) in (0..).zip(&rows.sets) {
            if self.signals.is_stopped() {
                return None;
            }
            for (column, &white_kings) in (0..).zip(&columns.sets) {
                let index = self.grid.index([row, column]);
                let exits = std::mem::replace(&mut side.open[index], DECIDED);
                if black_kings.intersects(all_men) | white_kings.intersects(all_men | black_kings) {
                    continue;
                }
                let pieces = [self.men[BLACK] | black_kings, self.men[WHITE] | white_kings];
                let position = Position::new(pieces, black_kings | white_kings, mover);
                let (verdict, open) = self.by_exits(&position, exits);
                (verdicts[index], side.open[index]) = (verdict, open);
                if verdict == Verdict::loss(0) {
                    side.blocked.push([row, column]);
                } else {
                    side.queue[side.queued] = [row, column];
                    side.queued += usize::from(sign(verdict) != 0);
                }
            }
        }
        Some(())
    }

    /// What the captures and men's moves say of a position, and how many kings' steps are left to know.
    #[inline(always)]
    fn by_exits(&self, position: &Position, mut exits: u8) -> (Verdict, u8) {
        if position.jumps().any() {
            return (BY_JUMPS[(self.known.sign_after_jumps(position).expect(BUILT_BEFORE) + 1) as usize], DECIDED);
        }
        let (men, kings) = (position.own - position.kings, position.own & position.kings);
        let last_row = position.vacant() & crowning_row(position.mover());
        for step in Links::steps(position.movers_on(men, Squares::empty()), last_row).iter() {
            if exits & SOME_WIN == 0 {
                let next = position.after(step.step_ends(), Squares::empty());
                exits |= exit_to(self.known.verdict(&next).expect(BUILT_BEFORE).sign());
            }
        }
        let open = Links::steps(Movers { up: kings, down: kings }, position.vacant()).count() as u8 | exits & SOME_DRAW;
        if exits & SOME_WIN != 0 {
            (Verdict::win(1), DECIDED)
        } else {
            (if open == DECIDED { Verdict::loss((exits != 0).into()) } else { Verdict::DRAW }, open)
        }
    }

    /// Steps back from the other side's positions that were decided in a ply less.
    #[inline(always)]
    fn step_back_from<const MOVER: Player>(
        &self,
        wave: &[Cell],
        others: &[Verdict],
        plies: u8,
        side: &mut Side,
        verdicts: &mut [Verdict],
    ) -> Option<()> {
        for cells in wave.chunks(CELLS_PER_STOP_CHECK) {
            self.signals.go_on().ok()?;
            for &cell in cells {
                let is_loss = others[self.grid.index(cell)].sign() < 0;
                let verdict = if is_loss { Verdict::win(plies) } else { Verdict::loss(plies) };
                self.step_back(cell, MOVER, verdict, side, verdicts);
            }
        }
        Some(())
    }

    /// Tells every position that a step of `mover`'s kings leads from to a decided one. Those that this decides get
    /// `verdict`.
    #[inline(always)]
    fn step_back(&self, cell: Cell, mover: Player, verdict: Verdict, side: &mut Side, verdicts: &mut [Verdict]) {
        let closed = if verdict.sign() > 0 { u8::MAX } else { 1 };
        let (mut queued, queue, open) = (side.queued, &mut side.queue[..], &mut side.open[..]);
        let (columns, verdicts) = (self.grid.0[WHITE].sets.len(), &mut verdicts[..open.len()]);
        for &set in &self.grid.0[mover].steps[cell[mover] as usize] {
            let earlier = if mover == BLACK { [set, cell[WHITE]] } else { [cell[BLACK], set] };
            let index = earlier[BLACK] as usize * columns + earlier[WHITE] as usize;
            // Whether it is decided now cannot be predicted, so nothing branches on that.
            let is_decided = open[index].wrapping_sub(1) < closed;
            open[index] = open[index].saturating_sub(closed);
            verdicts[index].0 |= verdict.0 * u8::from(is_decided);
            queue[queued] = earlier;
            queued += usize::from(is_decided);
        }
        side.queued = queued;
    }

    /// Appends one side's verdicts in the order of their indexes, in which the mover is Black.
    pub fn add_to(&self, solved: &mut Solved, mover: Player, cells: &[Verdict]) {
        let (cells, [rows, columns]) = (&cells[mover * self.grid.cells()..][..self.grid.cells()], &self.grid.0);
        let start = solved.verdicts.len();
        solved.verdicts.resize(start + cells.len(), Verdict::UNUSED);
        let (verdicts, mut used) = (&mut solved.verdicts[start..], 0);
        let mut add = |verdict: Verdict| {
            verdicts[used] = verdict;
            used += usize::from(verdict != Verdict::UNUSED);
        };
        if mover == BLACK {
            cells.iter().copied().for_each(add);
        } else {
            for &column in &columns.turned {
                rows.turned.iter().for_each(|&row| add(cells[self.grid.index([row, column])]));
            }
        }
        solved.verdicts.truncate(start + used);
        let (mut losses, mut wins) = (0u32, 0u32);
        for verdict in &mut solved.verdicts[start..] {
            losses += u32::from(sign(*verdict) < 0);
            wins += u32::from(sign(*verdict) > 0);
            *verdict = if verdict.plies() > QUIET_PLIES_TO_DRAW { Verdict::UNUSED } else { *verdict };
        }
        for (count, more) in solved.counts.iter_mut().zip([losses, used as u32 - losses - wins, wins]) {
            *count += u64::from(more);
        }
    }
}

/// The sign of a cell that is used.
#[inline(always)]
fn sign(verdict: Verdict) -> i32 {
    if verdict == BY_JUMPS[1] { 0 } else { verdict.sign() }
}

/// The bit of a move after which the other side has a result of this sign.
#[inline(always)]
fn exit_to(sign: i32) -> u8 {
    match sign {
        ..0 => SOME_WIN,
        0 => SOME_DRAW,
        _ => SOME_LOSE,
    }
}
