//! The games that training positions come from. They are steered to stay open, so that even endings are reached.

use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::{Game, Random};

use crate::types::Move;
use crate::{Chess, Position, exchange};

pub const GAME: Chess = Chess::STANDARD;
const RANDOM_OPENING_PLIES: std::ops::Range<usize> = 1..9;
/// A game ends once it is down to some number of pieces, or endings would be most of the data.
const LAST_PIECES: std::ops::Range<usize> = 0..24;
/// A game within this many centipawns is still open, and worth coming back to.
const OPEN: i32 = 160;
/// Beyond this a game is decided, and is soon taken back or given up.
const DECIDED: i32 = 320;
const DECIDED_PLIES: u32 = 3;
/// One game in so many is played out, so that the net learns to finish a win.
const PLAYED_OUT_ONE_IN: usize = 14;
const TAKEBACKS: u32 = 14;
/// Shuffling teaches nothing new.
const MAX_REVERSIBLE_PLIES: u32 = 16;
/// A trade that wins at least this much in the exchange counts as even.
const EVEN_TRADE: i32 = -20;

pub fn is_in_check(position: &Position) -> bool {
    position.board.is_checked(Portable, position.board.turn)
}

/// The position, unless the game has ended there.
pub fn live(position: Position) -> Option<Position> {
    (GAME.count_moves(&position) > 0 && !position.board.lacks_mating_material()).then_some(position)
}

/// A random move, which mostly does not give material away.
pub fn random_move(position: &Position, random: &mut Random) -> Move {
    const TRIES: usize = 3;
    let moves = GAME.moves(position);
    let is_safe = |legal: &Move| exchange::wins_at_least(Portable, &position.board, *legal, 0);
    let safe = (0..TRIES).map(|_| random.pick(&moves)).find(is_safe);
    safe.unwrap_or_else(|| random.pick(&moves))
}

fn after_random_move(position: &Position, random: &mut Random) -> Option<Position> {
    live(GAME.after(position, random_move(position, random)))
}

/// Plays out checks and winning captures.
fn calmed(mut position: Position, random: &mut Random) -> Option<Position> {
    const MAX_PLIES: usize = 8;
    for _ in 0..MAX_PLIES {
        let board = &position.board;
        let winning =
            GAME.moves(&position).into_iter().filter(|&legal| exchange::wins_at_least(Portable, board, legal, 1));
        position = match winning.max_by_key(|&legal| exchange::gain(board, legal)) {
            Some(capture) => live(GAME.after(&position, capture))?,
            None if is_in_check(&position) => after_random_move(&position, random)?,
            None => return Some(position),
        };
    }
    None
}

/// A game of the labeller against itself.
pub struct Walk {
    pub position: Position,
    /// The last position in which the game was open.
    anchor: Position,
    decided_plies: u32,
    takebacks: u32,
    is_played_out: bool,
    last_pieces: usize,
}

impl Walk {
    pub fn new(random: &mut Random) -> Self {
        loop {
            let plies = RANDOM_OPENING_PLIES.start + random.below(RANDOM_OPENING_PLIES.len());
            if let Some(position) =
                (0..plies).try_fold(GAME.start(), |position, _| after_random_move(&position, random))
            {
                let is_played_out = random.below(PLAYED_OUT_ONE_IN) == 0;
                let last_pieces = if is_played_out { 0 } else { random.below(LAST_PIECES.len()) };
                return Self { position, anchor: position, decided_plies: 0, takebacks: 0, is_played_out, last_pieces };
            }
        }
    }

    /// A quiet position near this one.
    pub fn excursion(&self, random: &mut Random) -> Option<Position> {
        const MAX_PLIES: usize = 4;
        let plies = 1 + random.below(MAX_PLIES);
        calmed((0..plies).try_fold(self.position, |position, _| after_random_move(&position, random))?, random)
    }

    /// Plays the labeller's move, or takes back its blunder. `None` ends the game.
    pub fn advance(&mut self, best: Move, centipawns: i32, random: &mut Random) -> Option<()> {
        let lead = centipawns.abs();
        if lead < OPEN {
            self.anchor = self.position;
        }
        self.decided_plies = if lead > DECIDED { self.decided_plies + 1 } else { 0 };
        if self.decided_plies >= DECIDED_PLIES && !self.is_played_out {
            (self.decided_plies, self.takebacks) = (0, self.takebacks + 1);
            self.position = after_random_move(&self.anchor, random)?;
            return (self.takebacks <= TAKEBACKS).then_some(());
        }
        let stalls = self.position.halfmoves >= MAX_REVERSIBLE_PLIES / 2;
        self.position = match stalls.then(|| self.after_progress(random)).flatten() {
            Some(next) => next,
            None => live(GAME.after(&self.position, best))?,
        };
        let has_pieces = self.position.board.occupied().count() as usize > self.last_pieces;
        (has_pieces && self.position.halfmoves < MAX_REVERSIBLE_PLIES).then_some(())
    }

    /// Moves a game on that has stalled, by a safe pawn move or an even trade.
    fn after_progress(&self, random: &mut Random) -> Option<Position> {
        let mut moves = GAME.moves(&self.position);
        let board = &self.position.board;
        moves.retain(|&mut legal| {
            (board.pawns.has(legal.from()) || !board.is_quiet(legal))
                && exchange::wins_at_least(Portable, board, legal, EVEN_TRADE)
        });
        live(GAME.after(&self.position, (!moves.is_empty()).then(|| random.pick(&moves))?))
    }
}
