//! Counting Black's replies to many of White's moves at once.
//!
//! The count of one board has no branch and no table: sliders move by Kogge-Stone fills. So the loop over the moves
//! compiles to vector code, with a board in each lane.

use gamehouse_core::platform::cpu::with_widest_vectors;

use super::Recount;
use super::influence::Touching;
use crate::attacks;
use crate::board::Board;
use crate::moves::{MAX_MOVES, Safety};
use crate::types::{Bitboard, Color, Role, Square};

/// The boards in the widest vector.
const LANES: usize = 8;
/// Steps are written so many at a time, whether there are that many or not, since a loop's end is hard to predict.
const BURST: usize = 4;

/// White's plain moves from one board, each as the set of its two squares. The first is a pass, which has none.
pub struct Steps {
    ends: [Bitboard; MAX_MOVES + LANES],
    len: usize,
    /// The moves that are as good as that pass.
    passes: u32,
}

impl Steps {
    pub fn new() -> Self {
        Self { ends: [Bitboard::empty(); _], len: 1, passes: 0 }
    }

    #[inline(always)]
    pub fn cleared(&mut self) -> &mut Self {
        (self.len, self.passes) = (1, 0);
        self
    }

    #[inline(never)]
    fn count_replies(&self, board: &Board, passes: u32) -> u32 {
        with_widest_vectors(
            #[inline(always)]
            || match (board.diagonals.any(), board.castling.intersects(board.side(Color::Black))) {
                (_, true) => self.count::<true, true>(board, passes),
                (true, false) => self.count::<true, false>(board, passes),
                (false, false) => self.count::<false, false>(board, passes),
            },
        )
    }

    /// Boards with no bishop or queen, or no castling, are spared those parts.
    #[inline(always)]
    fn count<const DIAGONALS: bool, const CASTLING: bool>(&self, board: &Board, passes: u32) -> u32 {
        let mut total = 0;
        for (index, &ends) in self.ends[..self.len.next_multiple_of(LANES)].iter().enumerate() {
            let weight = if index == 0 { passes } else { u32::from(index < self.len) };
            total += u64::from(weight) * u64::from(Lane::after(board, ends).replies::<DIAGONALS, CASTLING>() as u32);
        }
        total as u32
    }
}

impl Recount for &mut Steps {
    #[inline(always)]
    fn add(
        &mut self,
        _: &Board,
        _: &Safety,
        _: Role,
        all: Bitboard,
        touching: Touching,
        origin: impl Fn(Bitboard) -> Bitboard,
    ) {
        let (mut targets, mut next) = (touching.lines | touching.king | touching.pieces, self.len);
        self.passes += (all - targets).count();
        self.len += targets.count() as usize;
        loop {
            for ends in &mut self.ends[next % MAX_MOVES..][..BURST] {
                let to = targets.lowest();
                targets ^= to;
                *ends = origin(to) | to;
            }
            if targets.is_empty() {
                break;
            }
            next += BURST;
        }
    }

    #[inline(always)]
    fn total(self, board: &Board, _: &Safety) -> u32 {
        self.count_replies(board, self.passes)
    }
}

/// A board with Black to move, and no en passant.
struct Lane {
    black: Bitboard,
    white: Bitboard,
    empty: Bitboard,
    pawns: Bitboard,
    knights: Bitboard,
    diagonals: Bitboard,
    straights: Bitboard,
    castling: Bitboard,
    black_king: Bitboard,
    white_king: Bitboard,
}

/// What White's sliders do along one of the four axes.
#[derive(Default)]
struct Threats {
    danger: Bitboard,
    /// The lines of checks, with the checking pieces.
    checks: Bitboard,
    pinned: Bitboard,
}

impl Lane {
    #[inline(always)]
    fn after(board: &Board, ends: Bitboard) -> Self {
        let (from, to) = (ends & board.side(Color::White), ends - board.side(Color::White));
        let moved = |pieces: Bitboard| (pieces - ends) | to.only_if(pieces.intersects(from));
        let (black, white) = (board.side(Color::Black) - to, board.side(Color::White) ^ ends);
        Self {
            black,
            white,
            empty: !(black | white),
            pawns: moved(board.pawns),
            knights: moved(board.knights),
            diagonals: moved(board.diagonals),
            straights: moved(board.straights),
            castling: board.castling & black,
            black_king: board.king(Color::Black).set(),
            white_king: {
                let king = board.king(Color::White).set();
                king ^ ends.only_if(king == from)
            },
        }
    }

    #[inline(always)]
    fn replies<const DIAGONALS: bool, const CASTLING: bool>(&self) -> u64 {
        let Self { black, white, empty, pawns, knights, diagonals, straights, black_king: king, .. } = *self;
        let diagonals = diagonals.only_if(DIAGONALS);
        let (rank, file) = (self.threats::<1>(straights), self.threats::<8>(straights));
        let (rising, falling) = (self.threats::<9>(diagonals), self.threats::<7>(diagonals));

        let leapers = (attacks::knights(king) & knights | attacks::pawns(Color::Black, king) & pawns) & white;
        let checks = rank.checks | file.checks | rising.checks | falling.checks | leapers;
        let targets = if checks.is_empty() { !black } else { checks.only_if(!(checks & white).several()) };
        let free = black - rank.pinned - file.pinned - rising.pinned - falling.pinned;

        let danger = rank.danger | file.danger | rising.danger | falling.danger;
        let danger = danger | attacks::pawns(Color::White, pawns & white) | attacks::knights(knights & white);
        let danger = danger | attacks::kings(self.white_king);
        let castlings = if CASTLING { self.castlings(danger, rank.pinned) } else { Bitboard::empty() };

        let steps = (pawns & (free | file.pinned)).shifted(-8) & empty;
        let pushes = (steps | (steps & Bitboard::rank(Color::Black, 2)).shifted(-8) & empty) & targets;
        let east = step::<7, false>(pawns & (free | falling.pinned)) & white & targets;
        let west = step::<9, false>(pawns & (free | rising.pinned)) & white & targets;
        let last_rank = Bitboard::rank(Color::White, 0);
        let promotions = pushes & last_rank | (east & last_rank).shifted(8) | (west & last_rank).shifted(16);

        let mut sum = Sum::of(pushes, east, west);
        sum.add(attacks::kings(king) - black - danger, castlings);
        // One piece at most reaches a square from each direction.
        let leapers = knights & free;
        for (sideways, ranks) in
            [(leapers.east(), 16), (leapers.west(), 16), (leapers.east().east(), 8), (leapers.west().west(), 8)]
        {
            sum.add(sideways.shifted(ranks) & targets, sideways.shifted(-ranks) & targets);
        }
        self.add_slides::<1>(&mut sum, straights & (free | rank.pinned), targets);
        self.add_slides::<8>(&mut sum, straights & (free | file.pinned), targets);
        self.add_slides::<9>(&mut sum, diagonals & (free | rising.pinned), targets);
        self.add_slides::<7>(&mut sum, diagonals & (free | falling.pinned), targets);
        sum.total() + (Role::PROMOTIONS.len() as u64 - 1) * u64::from(promotions.count())
    }

    #[inline(always)]
    fn add_slides<const AXIS: i32>(&self, sum: &mut Sum, sliders: Bitboard, targets: Bitboard) {
        let up = step::<AXIS, true>(fill::<AXIS, true>(sliders, self.empty));
        let down = step::<AXIS, false>(fill::<AXIS, false>(sliders, self.empty));
        sum.add(up & targets, down & targets);
    }

    #[inline(always)]
    fn threats<const AXIS: i32>(&self, sliders: Bitboard) -> Threats {
        let (sliders, king, empty) = (sliders & self.white, self.black_king, self.empty);
        let (filled_up, filled_down) = (fill::<AXIS, true>(sliders, empty), fill::<AXIS, false>(sliders, empty));
        let (up, down) = (step::<AXIS, true>(filled_up), step::<AXIS, false>(filled_down));
        // Upward, a subtraction finds the first piece on the king's ray, which is the same in every lane.
        let ray = step::<AXIS, true>(fill::<AXIS, true>(king, Bitboard::all()));
        let above_king = ray & Bitboard::from_bits_retain((ray - empty).bits() ^ (ray - empty).bits().wrapping_sub(1));
        let below_king = step::<AXIS, false>(fill::<AXIS, false>(king, empty));
        let behind_king = step::<AXIS, true>(king).only_if(up.intersects(king))
            | step::<AXIS, false>(king).only_if(down.intersects(king));
        Threats {
            danger: up | down | behind_king,
            checks: filled_up & below_king | filled_down & above_king,
            pinned: (up & below_king | down & above_king) & self.black,
        }
    }

    /// The rooks that the king may castle with, in Chess960 too.
    #[inline(always)]
    fn castlings(&self, danger: Bitboard, pinned: Bitboard) -> Bitboard {
        let [c8, d8, f8, g8] = [2, 3, 5, 6].map(|file| Square::at(file, 7).set());
        let span =
            |low: Bitboard, high: Bitboard| Bitboard::from_bits_retain((high.bits() << 1).wrapping_sub(low.bits()));
        let (king, rooks) = (self.black_king, self.castling - pinned);
        let (short, long) = (rooks - span(Square::new(0).set(), king), rooks & span(Square::new(0).set(), king));
        let allowed = |rook: Bitboard, king_path: Bitboard, rook_path: Bitboard| {
            rook.only_if((((king_path | rook_path) - self.empty - king - rook) | king_path & danger).is_empty())
        };
        allowed(short, span(king, g8), span(king, short) | f8)
            | allowed(long, span(c8, king) | king | c8, span(long, king) | d8)
    }
}

/// The squares that a step can lead to without wrapping round the board's edge.
#[inline(always)]
fn landings(step: i32) -> Bitboard {
    match step.rem_euclid(8) {
        1 => !Bitboard::FILE_A,
        7 => !Bitboard::FILE_H,
        _ => Bitboard::all(),
    }
}

#[inline(always)]
fn step<const AXIS: i32, const UP: bool>(pieces: Bitboard) -> Bitboard {
    let step = if UP { AXIS } else { -AXIS };
    pieces.shifted(step) & landings(step)
}

/// Some pieces, and the empty squares that they slide to in one direction.
#[inline(always)]
fn fill<const AXIS: i32, const UP: bool>(mut pieces: Bitboard, empty: Bitboard) -> Bitboard {
    let step = if UP { AXIS } else { -AXIS };
    let mut open = empty & landings(step);
    for steps in [1, 2, 4] {
        pieces |= open & pieces.shifted(steps * step);
        open &= open.shifted(steps * step);
    }
    pieces
}

/// The sizes of sets, added by carry-save adders, since few processors count bits in vectors.
struct Sum {
    ones: Bitboard,
    twos: Bitboard,
    /// The last carry out of the ones, if it has no partner yet.
    waiting: Option<Bitboard>,
    fours: u32,
}

impl Sum {
    #[inline(always)]
    fn of(first: Bitboard, second: Bitboard, third: Bitboard) -> Self {
        let (ones, twos) = full_adder(first, second, third);
        Self { ones, twos, waiting: None, fours: 0 }
    }

    #[inline(always)]
    fn add(&mut self, first: Bitboard, second: Bitboard) {
        let (carry, fours);
        (self.ones, carry) = full_adder(self.ones, first, second);
        if let Some(earlier) = self.waiting.take() {
            (self.twos, fours) = full_adder(self.twos, earlier, carry);
            self.fours += fours.count();
        } else {
            self.waiting = Some(carry);
        }
    }

    #[inline(always)]
    fn total(&self) -> u64 {
        (self.ones.count() + 2 * (self.twos.count() + self.waiting.unwrap_or_default().count()) + 4 * self.fours).into()
    }
}

/// For each square, the low and the high bit of how many of three sets have it.
#[inline(always)]
fn full_adder(first: Bitboard, second: Bitboard, third: Bitboard) -> (Bitboard, Bitboard) {
    (first ^ second ^ third, first & second | third & (first | second))
}
