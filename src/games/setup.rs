//! The chosen game and the options that were given, in whatever order.

use gamehouse_core::{Engine, Entry, ErrorKind, Quoted, Refusal};

use super::{GAMES, find_game};

/// The option that chooses the game.
pub const GAME_OPTION: &str = "Game";

/// An engine that can change its game.
pub struct Setup {
    /// The engine of the game that is chosen now.
    pub engine: Box<dyn Engine>,
    /// Every option that was set, so that it can follow a change of game.
    kept: Vec<(&'static str, String)>,
}

impl Setup {
    /// At the start of a game, with every option at its default.
    pub fn new(game: &Entry) -> Self {
        Self { engine: game.engine(), kept: Vec::new() }
    }

    /// Sets an option, or keeps it for the game that has it. A change of game returns the complaints about kept
    /// values that the new game could not take.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<Refusal>, Refusal> {
        if name.eq_ignore_ascii_case(GAME_OPTION) {
            return Ok(self.choose(find_game(value)?));
        }
        let name = match self.engine.about().option(name) {
            Some(option) => self.engine.set_option(option, value).map(|()| option.name)?,
            None => check_for_other_games(name, value)?,
        };
        self.kept.retain(|(kept, _)| *kept != name);
        self.kept.push((name, value.to_owned()));
        Ok(Vec::new())
    }

    /// Changes the game, unless it is the chosen one already.
    pub fn choose(&mut self, game: &Entry) -> Vec<Refusal> {
        let mut complaints = Vec::new();
        if game.about.name != self.engine.about().name {
            self.engine = game.engine();
            self.kept.retain(|(name, value)| {
                let outcome = game.about.option(name).map_or(Ok(()), |option| self.engine.set_option(option, value));
                outcome
                    .map_err(|cause| complaints.push(format!("{cause}; {name} is back at its default").into()))
                    .is_ok()
            });
        }
        complaints
    }
}

/// The name and the value of each of an engine's rules that is not the usual one.
pub fn changed_rules(engine: &dyn Engine) -> Vec<(String, String)> {
    let changed = engine.about().rules.iter().filter(|rule| engine.options().get(rule) != rule.default());
    changed.map(|rule| (rule.name.to_owned(), engine.options().text(rule))).collect()
}

/// A board of the same game under the same rules, at the start.
pub fn board_like(engine: &dyn Engine) -> Result<Box<dyn Engine>, Refusal> {
    let mut board = find_game(engine.about().name)?.engine();
    engine.about().rules.iter().try_for_each(|rule| board.set_option(rule, &engine.options().text(rule)))?;
    Ok(board)
}

/// The option's own name, if some game could take the value.
fn check_for_other_games(name: &str, value: &str) -> Result<&'static str, Refusal> {
    let mut refusal = ErrorKind::Option.because(format!("no game has an option called {}", Quoted::from(name)));
    for option in GAMES.iter().filter_map(|game| game.about.option(name)) {
        match option.parse(value) {
            Ok(_) => return Ok(option.name),
            Err(cause) => refusal = cause.into(),
        }
    }
    Err(refusal)
}
