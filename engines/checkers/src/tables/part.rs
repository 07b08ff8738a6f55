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

/// A position that is decided: its row, then its column, and in the lowest bit whether its mover loses.
#[derive(Clone, Copy, Default)]
struct Decided(u32);

impl Decided {
    #[inline(always)]
    fn is_loss(self) -> bool {
        self.0 & 1 == 1
    }
}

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
pub struct Grid {
    axes: [Axis; 2],
    column_bits: u32,
}

impl Grid {
    pub fn new(material: Material) -> Self {
        let axes = [Axis::new(material.0[1]), Axis::new(material.0[3])];
        Self { column_bits: axes[WHITE].sets.len().next_power_of_two().ilog2(), axes }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.axes[BLACK].sets.len() * self.axes[WHITE].sets.len()
    }

    #[inline(always)]
    fn index(&self, [row, column]: Cell) -> usize {
        row as usize * self.axes[WHITE].sets.len() + column as usize
    }

    #[inline(always)]
    fn decided(&self, [row, column]: Cell, is_loss: bool) -> Decided {
        Decided((row << self.column_bits | column) << 1 | u32::from(is_loss))
    }

    #[inline(always)]
    fn cell(&self, Decided(bits): Decided) -> Cell {
        [bits >> 1 >> self.column_bits, bits >> 1 & ((1 << self.column_bits) - 1)]
    }
}

/// The positions with one side to move, while they are being solved.
#[derive(Default)]
struct Side {
    /// By cell, the kings' steps that are not yet known to lose.
    open: Vec<u8>,
    /// The positions that were decided in one ply or more, the quickest first, and room for all others.
    queue: Vec<Decided>,
    queued: usize,
    /// Those with no move.
    blocked: Vec<Decided>,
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
        let verdicts = [black, white];
        for mover in [BLACK, WHITE] {
            self.note_mens_steps(mover, &further, &mut sides[mover].open);
            self.judge_exits(mover, &mut sides[mover], verdicts[mover])?;
        }
        let ([black, white], [black_cells, white_cells]) = (sides, verdicts);
        self.step_back_from::<BLACK>(&std::mem::take(&mut white.blocked), 1, black, black_cells)?;
        self.step_back_from::<WHITE>(&std::mem::take(&mut black.blocked), 1, white, white_cells)?;
        let mut starts = [0; 2];
        for plies in 2..=QUIET_PLIES_TO_DRAW {
            let ends = [black.queued, white.queued];
            if ends == starts {
                break;
            }
            self.step_back_from::<BLACK>(&white.queue[starts[WHITE]..ends[WHITE]], plies, black, black_cells)?;
            self.step_back_from::<WHITE>(&black.queue[starts[BLACK]..ends[BLACK]], plies, white, white_cells)?;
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
        side.queue.resize(self.grid.cells() + 1, Decided::default());
        side.queued = 0;
        let ([rows, columns], all_men) = (&self.grid.axes, self.men[BLACK] | self.men[WHITE]);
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
                let decided = self.grid.decided([row, column], sign(verdict) < 0);
                if verdict == Verdict::loss(0) {
                    side.blocked.push(decided);
                } else {
                    side.queue[side.queued] = decided;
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
        wave: &[Decided],
        plies: u8,
        side: &mut Side,
        verdicts: &mut [Verdict],
    ) -> Option<()> {
        for some in wave.chunks(CELLS_PER_STOP_CHECK) {
            self.signals.go_on().ok()?;
            let first = side.queued;
            for &next in some {
                self.step_back(next, MOVER, side);
            }
            for &decided in &side.queue[first..side.queued] {
                let verdict = if decided.is_loss() { Verdict::loss(plies) } else { Verdict::win(plies) };
                verdicts[self.grid.index(self.grid.cell(decided))] = verdict;
            }
        }
        Some(())
    }

    /// Tells every position that a step of `mover`'s kings leads from to `next`, and queues those that this decides.
    #[inline(always)]
    fn step_back(&self, next: Decided, mover: Player, side: &mut Side) {
        let (cell, closed) = (self.grid.cell(next), if next.is_loss() { u8::MAX } else { 1 });
        let (mut queued, queue, open) = (side.queued, &mut side.queue[..], &mut side.open[..]);
        for &set in &self.grid.axes[mover].steps[cell[mover] as usize] {
            let earlier = if mover == BLACK { [set, cell[WHITE]] } else { [cell[BLACK], set] };
            let open = &mut open[self.grid.index(earlier)];
            // Whether it is decided now cannot be predicted, so nothing branches on that.
            queue[queued] = self.grid.decided(earlier, !next.is_loss());
            queued += usize::from(open.wrapping_sub(1) < closed);
            *open = open.saturating_sub(closed);
        }
        side.queued = queued;
    }

    /// Appends one side's verdicts in the order of their indexes, in which the mover is Black.
    pub fn add_to(&self, solved: &mut Solved, mover: Player, cells: &[Verdict]) {
        let (cells, [rows, columns]) = (&cells[mover * self.grid.cells()..][..self.grid.cells()], &self.grid.axes);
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
