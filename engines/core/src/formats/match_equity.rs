//! A match equity table, as a game hands it to a front end.

use crate::Refusal;
use crate::options::Options;

/// Gives the table that is in force under some options.
pub type ShowMatchEquity = fn(&Options) -> Result<MatchEquityTable, Refusal>;

/// Chances to win a match, from 0 to 1. Index 0 stands for needing one point.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchEquityTable {
    pub name: String,
    /// Player 1's, by what player 1 needs and what player 2 does. Where that is one point, the game is the Crawford game.
    pub before_crawford: Vec<Vec<f32>>,
    /// Each player's, by what that player needs, when the other needs one point and the Crawford game is over.
    pub after_crawford: [Vec<f32>; 2],
}
