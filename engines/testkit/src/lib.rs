//! The tests that every game passes, and the fuzzers. A game's `tests/game/suite.rs` calls [`game_suite!`].

pub mod fuzz;
pub mod learning;
mod set_up;
pub mod suite;
pub mod view;

pub use set_up::{engine_with, game_with};

/// Declares the shared tests for a game and its entry, under its default rules and under each given
/// `"Name=Value ..."` set. The sets are then the constant `VARIANTS`.
#[macro_export]
macro_rules! game_suite {
    ($game:ty, $entry:expr $(, $variant:literal)* $(,)?) => {
        pub const VARIANTS: &[&str] = &["" $(, $variant)*];

        $crate::for_variants!(perft_agrees_with_plain_recursion, suite, <$game>);
        $crate::for_variants!(random_games_obey_the_rules, suite, <$game>, &$entry);
        $crate::for_variants!(damaged_text_does_no_harm, suite, <$game>, &$entry);
        $crate::for_variants!(searches_are_legal_and_repeatable, suite, <$game>, &$entry);
        $crate::for_variants!(actions_play_the_game, learning, &$entry);
    };
}

/// Declares the tests of a game's view. `$census` reads the pieces from a position's text.
#[macro_export]
macro_rules! view_suite {
    ($entry:expr, $census:expr) => {
        $crate::for_variants!(the_board_is_sound, view, &$entry);
        $crate::for_variants!(the_pieces_are_the_positions, view, &$entry, &$census);
        $crate::for_variants!(any_arrangement_is_kept_or_refused, view, &$entry);
        $crate::for_variants!(picks_reach_the_legal_moves, view, &$entry);
        $crate::for_variants!(effects_lead_to_the_next_view, view, &$entry);
    };
}

/// Declares the test of a game that has a playout of its own.
#[macro_export]
macro_rules! playout_suite {
    ($game:ty) => {
        $crate::for_variants!(playouts_agree_with_plain_ones, suite, <$game>);
    };
}

/// Declares a test that calls the function of its name once for each of `VARIANTS`.
#[doc(hidden)]
#[macro_export]
macro_rules! for_variants {
    ($test:ident, $module:ident $(, <$game:ty>)? $(, &$argument:expr)*) => {
        #[test]
        fn $test() {
            for variant in VARIANTS {
                $crate::$module::$test$(::<$game>)?($(&$argument,)* variant);
            }
        }
    };
}
