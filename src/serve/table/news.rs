//! A session's events in sentences.

use gamehouse::session::{Ending, Event, Offer, Reason, Session};
use gamehouse::{Player, Scores};

/// A player with a verb, which is given as it follows "you".
fn clause(session: &Session, player: Player, verb: &str) -> String {
    let name = &session.names()[player];
    format!("{name} {verb}{}", if name == "You" { "" } else { "s" })
}

fn departure(session: &Session, player: Player, reason: Reason) -> String {
    match reason {
        Reason::Resigned => format!("{}.", clause(session, player, "resign")),
        Reason::Time => format!("{} out of time.", clause(session, player, "run")),
        _ => format!("{}.", clause(session, player, "forfeit")),
    }
}

/// What ended the game on the board.
pub fn why(session: &Session, ending: Ending) -> String {
    match ending {
        Ending::Rules => session.board().view(&[]).ok().and_then(|view| view.ending).unwrap_or_default(),
        Ending::Agreement => "The players agree on a draw.".to_owned(),
        Ending::Departure(player, Reason::Time)
            if session.outcome().is_some_and(|(scores, _)| scores[player] > 0.0) =>
        {
            format!("{} out of time, but the other side has nothing left to win with.", clause(session, player, "run"))
        }
        Ending::Departure(player, reason) => departure(session, player, reason),
        Ending::Adjudication(why) => format!("The game was {why}."),
        _ => "The game is over.".to_owned(),
    }
}

fn verdict(session: &Session, scores: Scores) -> String {
    match scores.winner() {
        Some(winner) if session.board().about().counts_points => {
            let unit = if scores[winner] == 1.0 { "point" } else { "points" };
            format!("{} {} {unit}.", clause(session, winner, "win"), scores[winner])
        }
        Some(winner) => format!("{}.", clause(session, winner, "win")),
        None if scores.len() == 1 => "The puzzle is not solved.".to_owned(),
        None => "The game is a draw.".to_owned(),
    }
}

/// The kind and the sentence of an event that is no ply and no jump.
pub fn tell(session: &Session, event: &Event) -> Option<(&'static str, String)> {
    Some(match *event {
        Event::RolledToStart { ref rolls } => {
            let rolls: Vec<String> = rolls.iter().map(|(name, face)| format!("{name} {face}")).collect();
            ("rolled-to-start", format!("Rolling to start: {}.", rolls.join(", ")))
        }
        Event::Offered { player, offer: Offer::Resignation(stake) } => {
            ("offered", format!("{} to give up a {}.", clause(session, player, "offer"), stake.name))
        }
        Event::Offered { player, .. } => ("offered", format!("{} a draw.", clause(session, player, "offer"))),
        Event::Declined { player, .. } => ("declined", format!("{}.", clause(session, player, "decline"))),
        Event::Left { player, reason } => ("left", departure(session, player, reason)),
        Event::GameOver { scores, .. } => ("game-over", verdict(session, scores)),
        Event::MatchOver { winner } => ("match-over", format!("{} the match.", clause(session, winner, "win"))),
        _ => return None,
    })
}
