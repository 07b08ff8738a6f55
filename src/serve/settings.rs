//! The engine options that the command line gives the server.

use gamehouse::Engine;

/// The command line's options. They are for the game that it names, or else for each game that has them.
#[derive(Clone, Default)]
pub struct Settings {
    pub game: Option<&'static str>,
    pub options: Vec<(String, String)>,
}

impl Settings {
    pub fn for_game(&self, engine: &dyn Engine) -> impl Iterator<Item = &(String, String)> + use<'_> {
        let about = engine.about();
        let applies = self.game.is_none_or(|game| game == about.name);
        self.options.iter().filter(move |(name, _)| applies && about.option(name).is_some())
    }
}
