//! Alpha-beta for any two-player game without dice.
