//! The search's constants that are worth tuning. Each is a function that folds to its number, or with the `tune`
//! feature reads an option of the same name.
//!
//! Margins are in the search's units, 200 to a pawn, and exchanges in their own, 100 to a pawn. A ply has 1,024 parts.

use gamehouse_core::options::{OptionSpec, Options};

macro_rules! tunable {
    ($($name:ident = $value:literal, $min:literal..=$max:literal, $help:literal;)*) => {
        $(
            #[doc = $help]
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        /// They belong to the whole process, which is all that a tuner needs.
        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;

            $(pub static $name: AtomicI32 = AtomicI32::new($value);)*
            pub static ALL: &[&AtomicI32] = &[$(&$name),*];
        }

        const ALL: &[OptionSpec] = &[$(OptionSpec::number(stringify!($name), $value, $min, $max, $help)),*];
    };
}

pub const OPTIONS: &[OptionSpec] = if cfg!(feature = "tune") { ALL } else { &[] };

pub fn configure(_options: &Options) {
    #[cfg(feature = "tune")]
    for (value, option) in values::ALL.iter().zip(OPTIONS) {
        value.store(_options.number(option) as i32, std::sync::atomic::Ordering::Relaxed);
    }
}

tunable! {
    // Pruning whole nodes
    razor_margin = 220, 0..=600, "how far below alpha a node is left to the quiescence search";
    razor_per_squared_ply = 155, 30..=400, "the same, for each squared ply of depth";
    reverse_futility_per_ply = 57, 20..=140, "how far above beta a node is cut off, for each ply of depth";
    reverse_futility_improving = 48, 0..=140, "less when the evaluation is rising";
    reverse_futility_unthreatened = 25, 0..=80, "less when no piece is attacked";
    null_margin = 215, 0..=400, "how far above beta the evaluation must be for a null move";
    null_margin_per_ply = 12, 0..=40, "less for each ply of depth";
    null_reduction = 4600, 2048..=7168, "the null move's reduction, in parts of a ply";
    null_reduction_per_ply = 340, 150..=600, "more for each ply of depth";
    null_lead_per_ply = 150, 50..=400, "the lead over beta that reduces it a ply more";
    probcut_margin = 150, 50..=400, "how far above beta a capture's shallow search must come";
    probcut_improving = 45, 0..=150, "less when the evaluation is rising";
    hash_probcut_margin = 230, 100..=500, "how far above beta a shallower entry cuts off";

    // Pruning moves
    futility_margin = 95, 0..=300, "how far below alpha quiet moves are skipped";
    futility_per_ply = 67, 20..=200, "more for each ply that they would be searched";
    noisy_futility_margin = 138, 0..=400, "how far below alpha a capture is skipped, beyond what it takes";
    noisy_futility_per_ply = 130, 30..=300, "more for each ply that it would be searched";
    history_per_ply = 5773, 2000..=14000, "the history that counts as a ply in pruning";
    bad_history_per_ply = 4536, 1000..=8000, "the negative history, for each ply, at which a quiet move is skipped";
    quiet_loss_per_squared_ply = 21, 3..=50, "what a quiet move may lose in the exchange";
    noisy_loss_per_ply = 93, 20..=200, "what a capture may lose in the exchange";
    quiescence_futility = 128, 0..=400, "how far below alpha the quiescence search wants more than an even trade";
    quiescence_loss = 35, 0..=150, "what a capture there may lose in the exchange";

    // Late move reductions, in parts of a ply
    reduction_base = 941, 0..=2000, "every late move's reduction";
    reduction_per_logs = 176, 100..=300, "more for each log2(depth) times log2(moves)";
    cutoff_expected_cost = 2030, 0..=3500, "more where a cutoff is expected";
    not_improving_cost = 606, 0..=1600, "more when the evaluation is not rising";
    noisy_hash_move_cost = 900, 0..=2000, "more for a quiet move when the hash move captures";
    easy_refutations_cost = 850, 0..=2000, "more when earlier moves were easily refuted";
    failed_entry_cost = 400, 0..=1500, "more when the hash table's value is no better than alpha";
    noisy_relief = 1149, 0..=2500, "less for a capture";
    pv_relief = 700, 0..=2000, "less on the principal variation";
    was_pv_relief = 1254, 0..=2000, "less in a position that once was";
    check_relief = 900, 0..=2000, "less for a check";
    killer_relief = 600, 0..=2000, "less for the killer move";
    deep_entry_relief = 400, 0..=1500, "less when the hash table's entry is as deep";
    correction_relief = 5, 0..=20, "less for each unit by which the evaluation is corrected";
    quiet_history_relief = 82, 30..=260, "less for each 1,024 of a quiet move's history";
    noisy_history_relief = 146, 30..=300, "less for each 1,024 of a capture's history";

    // Extensions
    second_look_margin = 30, 0..=120, "how far above alpha a reduced move is searched a ply deeper than usual";
    hindsight_gain = 80, 0..=250, "the gain in evaluation after a reduced move that takes off a ply more";
    singular_margin = 11, 4..=32, "how far all other moves must fall short, in sixteenths for each ply";
    double_extension_margin = 6, 0..=60, "how much further for two plies";
    triple_extension_margin = 55, 10..=200, "and for three";
    pv_extension_margin = 140, 0..=400, "more for both on the principal variation";
    shallow_singular_margin = 22, 0..=100, "how far below alpha a shallow node extends a hash move that cut off";

    // History
    bonus_per_ply = 351, 60..=500, "a cutoff's bonus for each ply of depth";
    max_bonus = 2000, 600..=4000, "the largest bonus";
    malus_per_ply = 402, 60..=800, "the malus of the moves before it";
    max_malus = 1900, 600..=4000, "the largest malus";
    bonus_per_eval_gained = 8, 0..=30, "a quiet move's bonus for each unit that it raises the evaluation";

    // Evaluation
    bare_scale = 880, 600..=1200, "what 1,024 of the net's output counts for on a bare board";
    full_scale = 1100, 800..=1500, "and on a full one";
}
