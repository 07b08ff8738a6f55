//! What a session says.

use gamehouse_core::view::Effects;
use gamehouse_core::{Player, Scores, Stake};

use crate::records::NULL_MOVE;

/// What a session waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Awaiting {
    /// The dice, for this player.
    Roll(Player),
    /// This player's move.
    Move(Player),
    /// This player's answer to an offer. Play may also go on without it.
    Answer(Player, Offer),
    /// The next game of the match.
    NextGame,
    /// The game or the match is over.
    Nothing,
}

/// What one player may put to the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Offer {
    /// To share the point.
    Draw,
    /// To give up less than could still be lost.
    Resignation(Stake),
}

/// Why a player has left a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// They gave it up.
    Resigned,
    /// Their clock ran out.
    Time,
    /// A referee put them out.
    Forfeit,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The rules did, and the view says how.
    Rules,
    /// The players agreed on a draw.
    Agreement,
    /// This player left, and so no opponents remained.
    Departure(Player, Reason),
    /// A referee did, for this reason.
    Adjudication(&'static str),
    /// The record that it was read from gives only the result.
    Unknown,
}

/// Something that has happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A game is on the board.
    GameBegun,
    /// One round of rolling for the first seat.
    RolledToStart {
        /// Each one's name and die.
        rolls: Vec<(String, u8)>,
    },
    /// The dice were rolled.
    Rolled {
        /// The player who rolled. An opening roll belongs to the player whom it lets begin.
        player: Player,
        /// The roll in the protocol's spelling.
        token: String,
        /// The faces, and what they did.
        effects: Effects,
        /// What a person could miss, in a few words.
        remark: Option<String>,
    },
    /// A move was played.
    Moved {
        /// The player who moved.
        player: Player,
        /// The move in the protocol's spelling.
        token: String,
        /// What it did.
        effects: Effects,
        /// What a person could miss, in a few words.
        remark: Option<String>,
    },
    /// The turn of a player who has left went by.
    Skipped {
        /// The player whose turn it was.
        player: Player,
    },
    /// An offer awaits its answer.
    Offered {
        /// Who made it.
        player: Player,
        /// The offer.
        offer: Offer,
    },
    /// An offer was turned down.
    Declined {
        /// The player who declined.
        player: Player,
        /// The offer that was declined.
        offer: Offer,
    },
    /// A player is out of the game.
    Left {
        /// The player who left.
        player: Player,
        /// Why they left.
        reason: Reason,
    },
    /// The game on the board has ended.
    GameOver {
        /// Each player's score.
        scores: Scores,
        /// What ended it.
        ending: Ending,
    },
    /// A match to some points has been won.
    MatchOver {
        /// The winner of the match.
        winner: Player,
    },
    /// Play was taken back, or put back again.
    Jumped {
        /// The plies that the game has now.
        plies: usize,
    },
}

impl Event {
    /// The ply that it added to the record, if it added one.
    pub fn token(&self) -> Option<&str> {
        match self {
            Self::Rolled { token, .. } | Self::Moved { token, .. } => Some(token),
            Self::Skipped { .. } => Some(NULL_MOVE),
            _ => None,
        }
    }
}
