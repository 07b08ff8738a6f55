//! Monte-Carlo search for any game.
