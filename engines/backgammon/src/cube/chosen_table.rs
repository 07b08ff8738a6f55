//! The choice between our own match equity table and a user's.

use std::path::Path;
use std::sync::LazyLock;

use gamehouse_core::formats::match_equity::MatchEquityTable;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Game, Refusal};

use super::match_equity::MatchEquity;
use super::table_file;
use crate::Backgammon;

pub const MATCH_EQUITY_FILE: OptionSpec =
    OptionSpec::text("MatchEquityFile", "", "a match equity table in GNU Backgammon's XML, in place of our own");

/// The length that is shown when the options are for money.
const USUAL_LENGTH: u8 = 11;

static ROLLED_OUT: LazyLock<MatchEquityTable> =
    LazyLock::new(|| table_file::parse(include_str!("../../data/match-equity.xml")).expect("our table is sound"));

/// The table that [`MATCH_EQUITY_FILE`] names, with its path.
#[derive(Default)]
pub struct ChosenTable(Option<(String, MatchEquityTable)>);

impl ChosenTable {
    /// Follows the option. An error changes nothing.
    pub fn configure(&mut self, options: &Options) -> Result<(), FileError> {
        let path = options.text(&MATCH_EQUITY_FILE);
        if path.is_empty() {
            self.0 = None;
        } else if self.0.as_ref().is_none_or(|(loaded, _)| *loaded != path) {
            self.0 = Some((path.clone(), table_file::read(Path::new(&path))?));
        }
        Ok(())
    }

    /// A table that is being rolled out.
    pub fn in_training(table: &MatchEquityTable) -> Self {
        Self(Some((String::new(), table.clone())))
    }

    /// None if the whole table must be computed, since ours was rolled out with the cube and gammons.
    pub fn get(&self, game: &Backgammon) -> Option<&MatchEquityTable> {
        match &self.0 {
            Some((_, table)) => Some(table),
            None => (game.has_cube && game.has_gammons).then(|| &*ROLLED_OUT),
        }
    }
}

/// A table for the standard rules, by the formulas alone.
pub fn computed_table(name: &str, length: u8) -> MatchEquityTable {
    MatchEquity::new(&Backgammon::STANDARD, length.into(), None).to_table(name.to_owned(), length.into())
}

/// The table in force under some options, up to their match length.
pub fn show_table(options: &Options) -> Result<MatchEquityTable, Refusal> {
    let (game, mut chosen) = (Backgammon::new(options)?, ChosenTable::default());
    chosen.configure(options)?;
    let length = if game.terms.length > 0 { game.terms.length } else { USUAL_LENGTH };
    let name = chosen.get(&game).map_or("Gamehouse's computed table", |table| &table.name).to_owned();
    Ok(MatchEquity::new(&game, length.into(), chosen.get(&game)).to_table(name, length.into()))
}
