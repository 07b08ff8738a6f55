//! The pawns on the board.

use std::array;

use gamehouse_core::{MAX_PLAYERS, Player, mix};

use crate::holes::{Hole, Holes};
use crate::moves::Move;
use crate::star::{Corner, Seating};

/// A key for each player's pawn in each hole. A pawn in no hole marks whose turn it is.
static KEYS: [[u64; Hole::SLOTS]; MAX_PLAYERS] = {
    let mut table = [[0; _]; _];
    let mut pair = 0;
    while pair < MAX_PLAYERS * Hole::SLOTS {
        table[pair / Hole::SLOTS][pair % Hole::SLOTS] = mix([pair as u64]);
        pair += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pawns: [Holes; MAX_PLAYERS],
    occupied: Holes,
    pawn_key: u64,
    /// The moves made by all players together.
    played: u32,
    seating: Seating,
    mover: u8,
    winner: Option<u8>,
}

impl Position {
    pub fn start(seating: Seating) -> Self {
        let home = |player| *seating.target(player).opposite().holes();
        let pawns = array::from_fn(|player| if player < seating.players() { home(player) } else { Holes::EMPTY });
        Self::new(seating, pawns, 0, 0)
    }

    /// Where several targets are full, the winner is the first in turn from the player who moved last.
    pub fn new(seating: Seating, pawns: [Holes; MAX_PLAYERS], mover: Player, played: u32) -> Self {
        let players = seating.players();
        let keys = (0..players).flat_map(|player| pawns[player].iter().map(move |hole| KEYS[player][hole.slot()]));
        let pawn_key = keys.fold(0, |key, pawn| key ^ pawn);
        let occupied = pawns.into_iter().fold(Holes::EMPTY, |all, own| all | own);
        let position = Self { pawns, occupied, pawn_key, played, seating, mover: mover as u8, winner: None };
        let mut from_last_mover = (0..players).map(|later| (mover + players - 1 + later) % players);
        let winner = from_last_mover.find(|&player| position.has_finished(player));
        Self { winner: winner.map(|winner| winner as u8), ..position }
    }

    #[inline(always)]
    pub fn players(&self) -> usize {
        self.seating.players()
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        self.mover.into()
    }

    pub fn seating(&self) -> Seating {
        self.seating
    }

    /// The player before the one to move.
    #[inline(always)]
    pub fn last_mover(&self) -> Player {
        self.mover().checked_sub(1).unwrap_or(self.players() - 1)
    }

    #[inline(always)]
    pub fn winner(&self) -> Option<Player> {
        self.winner.map(Player::from)
    }

    #[inline(always)]
    pub fn played(&self) -> u32 {
        self.played
    }

    #[inline(always)]
    pub fn pawns(&self, player: Player) -> &Holes {
        &self.pawns[player]
    }

    #[inline(always)]
    pub fn occupied(&self) -> &Holes {
        &self.occupied
    }

    #[inline(always)]
    pub fn target(&self, player: Player) -> Corner {
        self.seating.target(player)
    }

    /// Whose pawn is in a hole.
    pub fn owner(&self, hole: Hole) -> Option<Player> {
        self.pawns.iter().position(|pawns| pawns.contains(hole))
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.pawn_key ^ KEYS[self.mover()][Hole::NONE.slot()]
    }

    /// Makes a legal move. A pass goes from no hole to no hole, and so moves nothing.
    #[inline(always)]
    pub fn play(&mut self, legal: Move) {
        let mover = self.mover();
        let displaced = if self.occupied.contains(legal.to) { self.owner(legal.to) } else { None };
        match displaced {
            Some(other) => self.carry(other, legal),
            None => self.occupied ^= legal.ends(),
        }
        // The mover comes second, and so wins if a swap fills both targets.
        self.carry(mover, legal);
        self.mover = if mover + 1 < self.players() { self.mover + 1 } else { 0 };
        self.played = self.played.saturating_add(1);
    }

    /// Moves a player's pawn from one end of a move to the other.
    #[inline(always)]
    fn carry(&mut self, player: Player, legal: Move) {
        self.pawns[player] ^= legal.ends();
        self.pawn_key ^= KEYS[player][legal.from.slot()] ^ KEYS[player][legal.to.slot()];
        if self.has_finished(player) {
            self.winner = Some(player as u8);
        }
    }

    /// The position with a player to move, whoever's turn it was.
    #[inline(always)]
    pub fn with_mover(self, player: Player) -> Self {
        Self { mover: player as u8, ..self }
    }

    #[inline(always)]
    pub fn has_finished(&self, player: Player) -> bool {
        self.pawns[player] == *self.target(player).holes()
    }
}
