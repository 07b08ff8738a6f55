//! A game's name, options and capabilities.

use crate::formats::dialect::{Hub, MatchFile, Socket};
use crate::formats::match_equity::ShowMatchEquity;
use crate::options::{self, OptionSpec};
use crate::train::Training;

/// What a front end can learn about a game without starting it.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The name that users type.
    pub name: &'static str,
    /// Other names that work too.
    pub aliases: &'static [&'static str],
    /// One line on the game and its searcher.
    pub summary: &'static str,
    /// How to play, and how to type a move, in a few sentences.
    pub instructions: &'static str,
    /// Options that change the rules, and so reset the position.
    pub rules: &'static [OptionSpec],
    /// Options of this game's searcher.
    pub settings: &'static [OptionSpec],
    /// Whether the game's GUIs and engines speak UCI rather than UGI.
    pub speaks_uci: bool,
    /// A depth at which perft takes about a second from the start.
    pub perft_depth: u32,
    /// The depth of each search in `bench`.
    pub bench_depth: u32,
    /// What `train` can make for this game.
    pub trainings: &'static [Training],
    /// Other programs' names for a variant, each with the rule option that turns it on.
    pub variants: &'static [(&'static str, OptionSpec)],
    /// The rule option that must be on for a position's text to mean all that it says, if there is one.
    pub variant_of_position: fn(&str) -> Option<OptionSpec>,
    /// The file ending of the game's own kind of PGN, if it has one.
    pub record_extension: Option<&'static str>,
    /// The number of its kind of draughts, if that kind of PGN is PDN.
    pub game_type: Option<&'static str>,
    /// What the players are called, in order, if they have names.
    pub sides: &'static [&'static str],
    /// Its own format for a match, if it has one.
    pub match_file: Option<MatchFile>,
    /// More formats for a match, which it reads and writes too.
    pub other_match_files: &'static [MatchFile],
    /// Its match equity table, if it values the score of a match by one.
    pub match_equity: Option<ShowMatchEquity>,
    /// Its spelling in the Hub protocol, if it is played over that.
    pub hub: Option<Hub>,
    /// Its spelling on a socket, if it is played over one.
    pub socket: Option<Socket>,
    /// Converts Cute Chess's FEN. It sends this game's moves as drops, such as `P@b2`.
    pub read_drop_fen: Option<fn(&str) -> String>,
    /// Lists the moves of the openings that its players draw lots for, if they do.
    pub ballots: Option<fn() -> Vec<String>>,
    /// Whether people roll a die for who begins.
    pub rolls_to_start: bool,
    /// The score in hundredths at which a win is e times as likely as a loss, for judging mistakes.
    pub centi_per_log_odds: f64,
    /// What a score of 100 is one of, in the plural, such as `stones`. It is empty where players write no unit.
    pub score_unit: &'static str,
    /// Whether a player ever chooses. If not, `Level` means nothing.
    pub has_choices: bool,
    /// Whether scores are points rather than shares of a win.
    pub counts_points: bool,
    /// Where a referee stops a game that chance could keep going.
    pub max_plies: usize,
}

impl About {
    /// The fields that most games leave alone.
    pub const PLAIN: Self = Self {
        name: "",
        aliases: &[],
        summary: "",
        instructions: "",
        rules: &[],
        settings: &[],
        speaks_uci: false,
        perft_depth: 6,
        bench_depth: 6,
        trainings: &[],
        variants: &[],
        variant_of_position: |_| None,
        record_extension: None,
        game_type: None,
        sides: &[],
        match_file: None,
        other_match_files: &[],
        match_equity: None,
        hub: None,
        socket: None,
        read_drop_fen: None,
        ballots: None,
        rolls_to_start: false,
        centi_per_log_odds: 200.0,
        score_unit: "",
        has_choices: true,
        counts_points: false,
        max_plies: 100_000,
    };

    /// Every option of the game: the common ones, its searcher's, then its rules'.
    pub fn options(&self) -> impl Iterator<Item = &'static OptionSpec> + use<> {
        options::COMMON.iter().chain(self.settings).chain(self.rules)
    }

    /// Every format that the game has for a match, the usual one first.
    pub fn match_files(&self) -> impl Iterator<Item = MatchFile> + use<> {
        self.match_file.into_iter().chain(self.other_match_files.iter().copied())
    }

    /// The option that a name means.
    pub fn option(&self, name: &str) -> Option<&'static OptionSpec> {
        self.options().find(|option| option.is_named(name))
    }
}
