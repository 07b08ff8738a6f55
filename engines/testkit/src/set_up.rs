//! Games and engines under some options, which are written `Name=Value Name=Value`.

use gamehouse_core::options::Options;
use gamehouse_core::{Engine, Entry, Game};

/// The game under some rule options.
pub fn game_with<G: Game>(variant: &str) -> G {
    let mut options = Options::default();
    for (name, value) in settings(variant) {
        options.set(G::ABOUT.option(name).expect(name), value).unwrap();
    }
    G::new(&options).unwrap()
}

/// An engine under some options.
pub fn engine_with(entry: &Entry, variant: &str) -> Box<dyn Engine> {
    let mut engine = entry.engine();
    for (name, value) in settings(variant) {
        engine.set_option(entry.about.option(name).expect(name), value).unwrap();
    }
    engine
}

fn settings(variant: &str) -> impl Iterator<Item = (&str, &str)> {
    variant.split_whitespace().map(|setting| setting.split_once('=').expect(setting))
}
