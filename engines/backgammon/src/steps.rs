//! A play taken one die at a time, in any order. Points are in the mover's numbers.

use arrayvec::ArrayVec;

use crate::board::{BAR, Board, CHECKERS, HOME, OFF, each, highest};
use crate::moves::Dice;
use crate::plays::{self, Play};

/// One checker moved by one die.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: u8,
    pub to: u8,
    pub hits: bool,
}

/// Makes a step on a board.
fn make(board: &mut Board, from: u8, to: u8) -> Step {
    let hits = to != OFF && board.other.on(BAR - to) == 1;
    board.own = board.own.moved(from, to);
    if hits {
        board.other = board.other.moved(BAR - to, BAR);
    }
    Step { from, to, hits }
}

/// The steps of a whole play, in canonical order.
pub fn steps_of(mut board: Board, play: Play) -> Vec<Step> {
    play.steps().map(|(from, to)| make(&mut board, from, to)).collect()
}

/// First points with their dice. Either of two dice could move any checker.
pub type Steps = ArrayVec<(u8, u8), { 2 * CHECKERS as usize }>;

/// A play in the making.
#[derive(Clone, Debug)]
pub struct Draft {
    pub board: Board,
    pub steps: ArrayVec<Step, 4>,
    /// The higher first.
    pub unused: ArrayVec<u8, 4>,
}

impl Draft {
    pub fn new(board: Board, dice: Dice) -> Self {
        let count = if dice.high() == dice.low() { 4 } else { 2 };
        let unused = [dice.high(), dice.low()].into_iter().cycle().take(count).collect();
        Self { board, steps: ArrayVec::new(), unused }
    }

    /// The dice that are left, the higher first and a double only once.
    fn faces(&self) -> impl Iterator<Item = u8> {
        self.unused.chunk_by(u8::eq).map(|same| same[0])
    }

    /// Each first point and die that could make a step, whatever it leaves for the other dice.
    fn possible_steps(&self) -> impl Iterator<Item = (u8, u8)> {
        self.faces().flat_map(|die| each(plays::movable(&self.board, die)).map(move |from| (from, die)))
    }

    /// The most pips of the unused dice that can be played. Playing so many is the whole rule: two dice are more than
    /// one, and the larger is more than the smaller.
    pub fn playable_pips(&self) -> u8 {
        let (all, mut most) = (self.unused.iter().sum(), 0);
        for (from, die) in self.possible_steps() {
            most = most.max(die + self.after(from, die).playable_pips());
            if most == all {
                break;
            }
        }
        most
    }

    /// The first point and the die of each step that begins the rest of a legal play, the higher die's first.
    ///
    /// A step that either die could make is listed with the higher alone. That loses nothing: it bears off the
    /// rearmost checker from no further than the lower die, so whichever die is left can only bear off the next.
    pub fn legal_steps(&self) -> Steps {
        let (due, mut legal) = (self.playable_pips(), Steps::new());
        for (from, die) in self.possible_steps() {
            let is_twin = from <= die && legal.iter().any(|&(listed, _)| listed == from);
            if !is_twin && die + self.after(from, die).playable_pips() == due {
                legal.push((from, die));
            }
        }
        legal
    }

    pub fn after(&self, from: u8, die: u8) -> Self {
        let mut next = self.clone();
        next.steps.push(make(&mut next.board, from, from.saturating_sub(die)));
        next.unused.remove(usize::from(self.unused[0] != die));
        next
    }

    /// After a step between two points, if that is legal.
    pub fn after_step(&self, from: u8, to: u8) -> Option<Self> {
        let (_, die) = self.legal_steps().into_iter().find(|&(at, die)| (at, at.saturating_sub(die)) == (from, to))?;
        Some(self.after(from, die))
    }

    /// Why no legal step begins at a point.
    pub fn why_not_from(&self, from: u8) -> &'static str {
        if from == OFF {
            "a checker that is borne off stays off"
        } else if self.board.own.on(from) == 0 {
            NO_CHECKER
        } else if from != BAR && self.board.own.on(BAR) > 0 {
            "a checker on the bar must enter before any other moves"
        } else if self.possible_steps().any(|(at, _)| at == from) {
            self.dice_rule()
        } else {
            "that checker cannot move with the dice that are left"
        }
    }

    /// Why the checker in hand cannot step to a point.
    pub fn why_not_to(&self, from: u8, to: u8) -> &'static str {
        let occupied = self.board.own.occupied();
        if to == from {
            "that checker is already picked up"
        } else if to > from {
            "checkers only move forward, toward their home"
        } else if to == OFF && occupied & !HOME != 0 {
            "no checker may be borne off until all are home"
        } else if to != OFF && self.board.other.on(BAR - to) > 1 {
            "two or more of the other player's checkers hold that point"
        } else if self.possible_steps().any(|(at, die)| (at, at.saturating_sub(die)) == (from, to)) {
            self.dice_rule()
        } else if to == OFF && from < highest(occupied) && self.faces().any(|die| die > from) {
            "a die that is too large bears off only from the highest point"
        } else {
            "a checker moves by one die at a time, and no die that is left goes just that far"
        }
    }

    /// The rule that forbids a step which the board allows.
    fn dice_rule(&self) -> &'static str {
        if self.playable_pips() == self.unused.iter().sum() {
            "both dice must be played, and that would leave no way to play the other"
        } else {
            "only one die can be played, so it must be the larger"
        }
    }
}

pub const NO_CHECKER: &str = "you have no checker there";
