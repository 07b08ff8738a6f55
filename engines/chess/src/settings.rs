//! The options that change how the engine plays, but not the rules.

use gamehouse_core::options::OptionSpec;
use gamehouse_nn::EVAL_FILE;

use crate::tuned;

pub const SYZYGY_PATH: OptionSpec =
    OptionSpec::text("SyzygyPath", "", "folders of Syzygy tablebases, listed as in PATH");
pub const SYZYGY_LIMIT: OptionSpec = OptionSpec::number("SyzygyProbeLimit", 7, 0, 7, "the most pieces to probe with");
pub const SYZYGY_DEPTH: OptionSpec =
    OptionSpec::number("SyzygyProbeDepth", 1, 1, 100, "the least depth at which the largest tables are probed");
pub const SYZYGY_FIFTY_MOVES: OptionSpec =
    OptionSpec::flag("Syzygy50MoveRule", true, "a win that takes over fifty moves counts as a draw");
pub const OWN_BOOK: OptionSpec = OptionSpec::flag("OwnBook", false, "play from BookFile");
pub const BOOK_FILE: OptionSpec = OptionSpec::text("BookFile", "", "a Polyglot opening book");
const WIDE_ANALYSIS: OptionSpec = OptionSpec::flag("WideAnalysis", true, "has no effect; accepted for older scripts");
pub const SHOW_WDL: OptionSpec = OptionSpec::flag("UCI_ShowWDL", false, "report the chances to win, draw and lose");
pub const LIMIT_STRENGTH: OptionSpec =
    OptionSpec::flag("UCI_LimitStrength", false, "play at UCI_Elo, whatever Level says");
pub const ELO: OptionSpec = OptionSpec::number("UCI_Elo", 1500, 600, 2800, "the rough rating to play at");

const FOR_USERS: [OptionSpec; 11] = [
    EVAL_FILE,
    SYZYGY_PATH,
    SYZYGY_LIMIT,
    SYZYGY_DEPTH,
    SYZYGY_FIFTY_MOVES,
    OWN_BOOK,
    BOOK_FILE,
    WIDE_ANALYSIS,
    SHOW_WDL,
    LIMIT_STRENGTH,
    ELO,
];

pub const ALL: [OptionSpec; FOR_USERS.len() + tuned::OPTIONS.len()] = {
    let mut all = [EVAL_FILE; FOR_USERS.len() + tuned::OPTIONS.len()];
    let (for_users, for_tuning) = all.split_at_mut(FOR_USERS.len());
    for_users.copy_from_slice(&FOR_USERS);
    for_tuning.copy_from_slice(tuned::OPTIONS);
    all
};
