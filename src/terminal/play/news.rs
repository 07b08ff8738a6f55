//! The board, and what has happened since it was last shown.

use gamehouse::session::{Ending, Event, Offer, Reason, Session};
use gamehouse::{Ink, Picture, Player, Scores};

use super::board::{flipped, named};
use crate::terminal::paint::{Palette, show};

#[derive(Default)]
pub struct News {
    lines: Vec<String>,
    /// The board after the last event, and before the last ply that changed it.
    latest: Option<Picture>,
    before: Option<Picture>,
    has_shown: bool,
    is_flipped: bool,
}

fn sides(session: &Session) -> Vec<&'static str> {
    let view = session.board().view(&[]).expect("a board has a view");
    view.players.iter().map(|side| side.name).collect()
}

fn name(session: &Session, player: Player) -> String {
    let style = Palette::of(session.board()).style(Ink::Player(player));
    let (name, side) = (&session.names()[player], sides(session)[player]);
    if name.eq_ignore_ascii_case(side) || session.seats().len() == 1 {
        format!("{style}{name}{style:#}")
    } else {
        format!("{style}{name} ({side}){style:#}")
    }
}

fn verdict(session: &Session, scores: Scores, ending: Ending) -> String {
    match scores.winner() {
        Some(winner) if session.board().about().counts_points => {
            format!("{} wins, for {}.", name(session, winner), scores[winner])
        }
        Some(winner) => format!("{} wins.", name(session, winner)),
        None if scores.len() == 1 && ending == Ending::Rules => {
            "No move is left, and the puzzle is not solved.".to_owned()
        }
        None if scores.len() == 1 => "The puzzle is not solved.".to_owned(),
        None => "The game is a draw.".to_owned(),
    }
}

impl News {
    pub fn add(&mut self, line: String) {
        self.lines.push(line);
    }

    pub fn has_shown(&self) -> bool {
        self.has_shown
    }

    /// Turns the board round, or back.
    pub fn flip(&mut self) {
        self.is_flipped = !self.is_flipped;
    }

    pub fn show(&mut self, session: &Session) {
        let lines: String = self.lines.drain(..).map(|line| format!("\n{line}")).collect();
        let dress = |picture: &Picture| {
            named(&if self.is_flipped { flipped(picture) } else { picture.clone() }, session.names(), &sides(session))
        };
        let (picture, before) = (dress(&session.board().picture()), self.before.as_ref().map(dress));
        let board = Palette::of(session.board()).paint(&picture, before.as_ref());
        show(format_args!("\n{}{lines}", board.trim_end_matches('\n')));
        self.has_shown = true;
    }

    pub fn hear(&mut self, session: &Session, event: Event) {
        let name = |player| name(session, player);
        match event {
            Event::GameBegun | Event::Jumped { .. } => {
                (self.latest, self.before) = (Some(session.board().picture()), None)
            }
            Event::RolledToStart { rolls } => {
                let rolls: Vec<String> = rolls.iter().map(|(name, face)| format!("{name} {face}")).collect();
                self.add(format!("Rolling to start: {}", rolls.join(", ")));
            }
            Event::Rolled { player, effects, remark, .. } => {
                let faces: Vec<String> = effects.dice.iter().map(u8::to_string).collect();
                self.add_ply(session, player, &format!("rolls {}", faces.join("-")), remark);
            }
            Event::Moved { player, effects, remark, .. } => self.add_ply(session, player, &effects.text, remark),
            Event::Offered { player, offer: Offer::Resignation(stake) } => {
                self.add(format!("{} offers to give up a {}, for {}.", name(player), stake.name, stake.points));
            }
            Event::Offered { player, .. } => self.add(format!("{} offers a draw.", name(player))),
            Event::Declined { player, offer: Offer::Resignation(_) } => {
                let loser = (player + 1) % session.seats().len();
                let most = session.board().stakes(loser).pop().map_or("", |stake| stake.name);
                self.add(format!("{} declines. `resign {most}` cannot be declined.", name(player)));
            }
            Event::Declined { player, .. } => self.add(format!("{} declines.", name(player))),
            Event::Left { player, reason: Reason::Resigned } => self.add(format!("{} resigns.", name(player))),
            Event::GameOver { scores, ending } => {
                self.add(verdict(session, scores, ending));
                self.show(session);
            }
            Event::MatchOver { winner } => show(format_args!("{} wins the match.", name(winner))),
            _ => {}
        }
    }

    /// A player's plies in a row share a line.
    fn add_ply(&mut self, session: &Session, player: Player, deed: &str, remark: Option<String>) {
        let picture = session.board().picture();
        if self.latest.as_ref().is_some_and(|latest| picture.has_other_pieces_than(latest)) {
            self.before = self.latest.take();
        }
        self.latest = Some(picture);
        let (name, remark) = (name(session, player), remark.map_or_else(String::new, |remark| format!(" ({remark})")));
        let prefix = format!("{name}: ");
        match self.lines.last_mut().filter(|line| line.starts_with(&prefix)) {
            Some(line) => line.push_str(&format!(", {deed}{remark}")),
            None => self.add(format!("{prefix}{deed}{remark}")),
        }
    }
}
