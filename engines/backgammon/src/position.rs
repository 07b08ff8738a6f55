//! A moment of a game: the board, the cube, and what is being played for.

use gamehouse_core::{Match, Player, Scores, mix};

use crate::Backgammon;
use crate::board::{Board, Side, size_of_loss};
use crate::moves::Dice;

pub const MAX_MATCH_LENGTH: u8 = 64;

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    /// The player on turn may double, and has not yet said.
    Cube,
    Roll,
    Play(Dice),
    /// The player on turn has doubled, and the other must answer.
    Doubled,
    /// The other has taken and at once redoubled, keeping the cube. The player on turn must answer.
    Beavered,
    /// The player on turn has redoubled a beaver. The other must answer, and would still own the cube.
    Raccooned,
    Dropped,
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cube {
    /// How often it has been doubled.
    pub level: u8,
    /// None in the middle.
    pub owner: Option<u8>,
}

impl Cube {
    #[inline(always)]
    pub fn value(self) -> u32 {
        1 << self.level
    }

    /// After a double by `doubler` has been taken.
    #[inline(always)]
    pub fn doubled_by(self, doubler: Player) -> Self {
        Self { level: self.level + 1, owner: Some(1 - doubler as u8) }
    }
}

/// What stays the same all through a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub scores: [u16; 2],
    /// 0 for money.
    pub length: u8,
    pub max_cube_level: u8,
    pub is_crawford: bool,
    pub jacoby: bool,
    /// An XGID's flag, kept for other programs. Here the option alone allows beavers.
    pub beavers: bool,
}

impl Terms {
    pub const USUAL_MAX_CUBE_LEVEL: u8 = 10;

    /// At the start of a match or a money session.
    pub const fn new(length: u8, jacoby: bool) -> Self {
        let (max_cube_level, jacoby) = (Self::USUAL_MAX_CUBE_LEVEL, jacoby && length == 0);
        Self { scores: [0; 2], length, max_cube_level, is_crawford: false, jacoby, beavers: false }
    }

    /// The match after a game. The Crawford game follows the one in which a player first comes within a point.
    pub fn after_game(&self, board: Board, points: Scores) -> Match<Position> {
        if let Some(winner) = (0..2).find(|&player| points[player] >= f64::from(self.away(player))) {
            return Match::Won(winner);
        }
        let next = Self { scores: [0, 1].map(|player| self.scores[player] + points[player] as u16), ..*self };
        let is_close = |terms: &Self| terms.away(0) == 1 || terms.away(1) == 1;
        let is_crawford =
            if next.scores == self.scores { self.is_crawford } else { is_close(&next) && !is_close(self) };
        Match::Next(Position::start(board, Self { is_crawford, ..next }))
    }

    /// The points that a player still needs in a match.
    #[inline(always)]
    pub fn away(&self, player: Player) -> i32 {
        i32::from(self.length) - i32::from(self.scores[player])
    }
}

/// A moment of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    /// The doubler, while a double awaits its answer.
    pub(crate) turn: u8,
    pub(crate) phase: Phase,
    /// As it was before any doubles that await an answer.
    pub(crate) cube: Cube,
    pub(crate) terms: Terms,
}

impl Position {
    pub(crate) fn start(board: Board, terms: Terms) -> Self {
        Self { board, turn: 0, phase: Phase::Opening, cube: Cube::default(), terms }
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Player {
        usize::from(self.turn & 1)
    }

    /// The doubles in a row that await an answer: 1, or 2 after a beaver, or 3 after a raccoon.
    #[inline(always)]
    pub(crate) fn offers(&self) -> u8 {
        match self.phase {
            Phase::Doubled => 1,
            Phase::Beavered => 2,
            Phase::Raccooned => 3,
            _ => 0,
        }
    }

    /// Whether the mover is to double or not, or to answer a double.
    pub(crate) fn is_cube_decision(&self) -> bool {
        self.phase == Phase::Cube || self.offers() > 0
    }

    /// What a single game is worth. To beaver or raccoon is to accept the double before.
    pub(crate) fn stake(&self) -> u32 {
        self.cube.value() << self.offers().saturating_sub(1)
    }

    /// The cube once the double on offer is taken.
    #[inline(always)]
    pub(crate) fn taken_cube(&self) -> Cube {
        Cube { level: self.cube.level + self.offers(), owner: Some(self.turn ^ 1) }
    }

    /// The same checkers, with that player on turn.
    pub(crate) fn with_turn(&self, player: Player) -> Self {
        Self { board: Board { own: self.side(player), other: self.side(1 - player) }, turn: player as u8, ..*self }
    }

    pub(crate) fn side(&self, player: Player) -> Side {
        if player == self.turn() { self.board.own } else { self.board.other }
    }

    /// The largest [`size_of_loss`] that is still open to a player.
    pub(crate) fn worst_loss(&self, loser: Player) -> u32 {
        let size = size_of_loss(self.side(loser));
        // While there is contact, a hit can send a checker back to the bar.
        if size == 2 && self.board.has_contact() { 3 } else { size }
    }

    pub(crate) fn key(&self) -> u64 {
        let phase = match self.phase {
            Phase::Opening => 0,
            Phase::Cube => 1,
            Phase::Roll => 2,
            Phase::Doubled => 3,
            Phase::Dropped => 4,
            Phase::Beavered => 5,
            Phase::Raccooned => 6,
            Phase::Play(dice) => 8 * dice.high() + dice.low(),
        };
        let Terms { scores, length, max_cube_level, is_crawford, jacoby, beavers } = self.terms;
        let rules = u8::from(is_crawford) | u8::from(jacoby) << 1 | u8::from(beavers) << 2;
        let state = [self.turn, phase, self.cube.level, self.cube.owner.unwrap_or(2), length, max_cube_level, rules, 0];
        let scores = u64::from(scores[0]) << 16 | u64::from(scores[1]);
        let ([own_low, own_high], [other_low, other_high]) = (self.board.own.words(), self.board.other.words());
        mix([own_low, own_high, other_low, other_high, u64::from_le_bytes(state), scores])
    }
}

impl Backgammon {
    #[inline(always)]
    pub(crate) fn may_double(&self, terms: &Terms, cube: Cube, player: Player) -> bool {
        let is_alive = terms.length == 0 || (!terms.is_crawford && (cube.value() as i32) < terms.away(player));
        let is_in_reach = cube.owner.is_none_or(|owner| usize::from(owner) == player);
        self.has_cube && is_alive && is_in_reach && cube.level < terms.max_cube_level
    }

    /// Whether so many doubles in a row may be answered with another, a beaver or a raccoon.
    #[inline(always)]
    pub(crate) fn may_raise(&self, terms: &Terms, cube: Cube, offers: u8) -> bool {
        offers < self.most_offers && terms.length == 0 && cube.level + offers < terms.max_cube_level
    }

    /// The phase in which a turn begins.
    #[inline(always)]
    pub(crate) fn first_phase(&self, position: &Position) -> Phase {
        let may_double = self.may_double(&position.terms, position.cube, position.turn());
        if may_double && !position.board.is_finished() { Phase::Cube } else { Phase::Roll }
    }

    #[inline(always)]
    pub(crate) fn counts_gammons(&self, terms: &Terms, cube: Cube) -> bool {
        self.has_gammons && !(terms.jacoby && cube.owner.is_none())
    }

    /// The winner and the points won, if the game has ended.
    pub(crate) fn result(&self, position: &Position) -> Option<(Player, u32)> {
        if position.phase == Phase::Dropped {
            return Some((position.turn(), position.cube.value()));
        }
        let winner = (0..2).find(|&player| position.side(player).occupied() == 0)?;
        let counts_gammons = self.counts_gammons(&position.terms, position.cube);
        let size = if counts_gammons { size_of_loss(position.side(1 - winner)) } else { 1 };
        Some((winner, size * position.cube.value()))
    }
}
