//! Positions as people paste them.

use gamehouse_core::{Engine, Entry, ErrorKind, Quoted, Refusal};

use super::GAMES;

/// An engine at a position, of whichever game the text is from.
///
/// ```
/// assert_eq!(gamehouse::find_position("W:WK19,K23:B12,K28")?.about().name, "checkers");
/// assert!(gamehouse::find_position("a royal flush").is_err());
/// # Ok::<(), gamehouse::Refusal>(())
/// ```
pub fn find_position(text: &str) -> Result<Box<dyn Engine>, Refusal> {
    let (mut readers, mut refusals) = (Vec::new(), Vec::new());
    for game in GAMES {
        let mut engine = game.engine();
        match paste_position(engine.as_mut(), text) {
            Ok(()) => readers.push(engine),
            Err(cause) => refusals.push((game, cause)),
        }
    }
    let quoted = Quoted::from(text);
    if readers.len() > 1 {
        let names: Vec<&str> = readers.iter().map(|engine| engine.about().name).collect();
        let cause = format!("{quoted} could be a position of {}; name the game", names.join(" or "));
        return Err(ErrorKind::Position.because(cause));
    }
    readers.pop().ok_or_else(|| {
        let closest = refusals.iter().rev().max_by_key(|(game, _)| likeness(game, text));
        let (game, cause) = closest.expect("every game has refused it");
        ErrorKind::Position.because(format!("{quoted} is no game's position; in {}, {cause}", game.about.name))
    })
}

/// Sets up a position, and turns on the variant that its text shows, such as Chess960.
pub fn paste_position(engine: &mut dyn Engine, text: &str) -> Result<(), Refusal> {
    // Text copied from a web page has spaces that do not break, and dashes for hyphens.
    let text = text.replace('\u{a0}', " ").replace('–', "-");
    let text = text.trim().trim_start_matches('\u{feff}');
    // People copy the whole tag out of a record.
    let text = text.strip_prefix("[FEN").and_then(|tag| tag.strip_suffix(']')).unwrap_or(text).trim().trim_matches('"');
    if let Some(variant) = (engine.about().variant_of_position)(text) {
        engine.set_option(&variant, "true")?;
    }
    engine.set_position(Some(text), &[])
}

/// How many kinds of punctuation a text shares with a game's positions.
fn likeness(game: &Entry, text: &str) -> usize {
    let start = game.engine().position();
    (' '..='~').filter(|&sign| !sign.is_alphanumeric() && start.contains(sign) && text.contains(sign)).count()
}
