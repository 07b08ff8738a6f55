//! A game in the terminal.

mod commands;
mod input;
mod menu;
mod saving;
mod seat;

use std::path::PathBuf;

use gamehouse::{Engine, Entry, Limits, Refusal, Scores, Signals, Turn};
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::options::{LEVEL, SEED};
use gamehouse_core::{Draws, Ink, Match, Picture, Player, Random};
pub use input::Input;
pub use menu::{ask_for_game, ask_for_level};
use saving::Keeper;
pub use seat::{FULL_STRENGTH, Seat};

use crate::paint::{paint, show, style};
use crate::records::{self, Record};
use crate::text::harmless;

/// The tag of a saved game that says who sits where.
const SEATS_TAG: &str = "Seats";

pub struct Table {
    engine: Box<dyn Engine>,
    /// All that has been played. The engine stands at the end of its last leg.
    record: Record,
    seats: Vec<Seat>,
    limits: Limits,
    dice: Random,
    keeper: Keeper,
    /// The board before the last ply that changed it, and what was played since a person last had a say.
    before: Option<Picture>,
    news: Vec<String>,
    /// Who chose the last ply, if it was a choice.
    last_chooser: Option<Player>,
}

impl Table {
    /// A new game from the engine's position.
    pub fn new(
        game: &'static Entry,
        engine: Box<dyn Engine>,
        seats: Vec<Seat>,
        is_set_up: bool,
        limits: Limits,
    ) -> Self {
        let options = game.about.rules.iter().filter(|rule| engine.options().get(rule) != rule.default());
        let transcript = Transcript {
            names: Vec::new(),
            tags: vec![("Date".to_owned(), jiff::Timestamp::now().strftime("%Y.%m.%d").to_string())],
            options: options.map(|rule| (rule.name.to_owned(), engine.options().text(rule))).collect(),
            legs: vec![Leg { start: is_set_up.then(|| engine.position()), ..Leg::default() }],
        };
        let mut table = Self::around(engine, Record { game, transcript }, seats, limits);
        if game.about.rolls_to_start && !is_set_up {
            table.roll_for_start();
        }
        let name = |(player, seat): (Player, &Seat)| seat.name(player, &table.seats);
        table.record.transcript.names = table.seats.iter().enumerate().map(name).collect();
        table
    }

    /// A saved game. Without `seats` they are those that it was saved with, or else all people.
    pub fn resume(
        mut engine: Box<dyn Engine>,
        mut record: Record,
        seats: Option<Vec<Seat>>,
        limits: Limits,
    ) -> Result<Self, Refusal> {
        record.set_rules(engine.as_mut())?;
        if record.transcript.legs.is_empty() {
            return Err("there is no game in it".into());
        }
        for leg in &mut record.transcript.legs {
            records::replay(engine.as_mut(), leg, 1).map_err(|(line, cause)| format!("line {line}: {cause}"))?;
            leg.scores = leg.scores.filter(|scores| scores.len() == engine.players());
        }
        let saved = record.transcript.tags.iter().find(|(name, _)| name == SEATS_TAG);
        let saved =
            saved.map(|(_, text)| text.split(',').map(str::parse).collect::<Result<Vec<Seat>, _>>()).transpose()?;
        let mut seats = seats.or(saved).unwrap_or_default();
        seats.resize(engine.players(), seats.last().cloned().unwrap_or(Seat::Person(None)));
        let names = &mut record.transcript.names;
        *names = (0..seats.len())
            .map(|player| names.get(player).map_or_else(|| seats[player].name(player, &seats), |name| harmless(name)))
            .collect();
        Ok(Self::around(engine, record, seats, limits))
    }

    fn around(mut engine: Box<dyn Engine>, record: Record, seats: Vec<Seat>, limits: Limits) -> Self {
        engine.judge_draws(Draws::ByRule);
        let dice = Random::new(
            Some(engine.options().number(&SEED)).filter(|&seed| seed != 0).unwrap_or_else(Random::fresh_seed),
        );
        Self {
            engine,
            record,
            seats,
            limits,
            dice,
            keeper: Keeper::default(),
            before: None,
            news: Vec::new(),
            last_chooser: None,
        }
    }

    /// The highest roll takes the first seat, and the others follow in their order.
    fn roll_for_start(&mut self) {
        let mut tied: Vec<Player> = (0..self.seats.len()).collect();
        while tied.len() > 1 {
            let rolls: Vec<(Player, usize)> = tied.iter().map(|&player| (player, 1 + self.dice.below(6))).collect();
            let words =
                rolls.iter().map(|&(player, roll)| format!("{} {roll}", self.seats[player].name(player, &self.seats)));
            self.news.push(format!("Rolling to start: {}", words.collect::<Vec<_>>().join(", ")));
            tied.retain(|player| {
                rolls.iter().any(|&(own, roll)| own == *player && rolls.iter().all(|&(_, other)| other <= roll))
            });
        }
        // Names that come from a seat's number stay with their owners.
        self.seats = (0..self.seats.len()).map(|player| self.seats[player].named(player, &self.seats)).collect();
        self.seats.rotate_left(tied[0]);
    }

    /// Plays until the game ends or the people leave. `file` is where it was saved before.
    pub fn run(mut self, input: &mut Input, file: Option<PathBuf>, interrupt: &'static Signals) -> Result<(), Refusal> {
        let (tags, seats) = (&mut self.record.transcript.tags, self.seats.iter().map(Seat::spell).collect::<Vec<_>>());
        tags.retain(|(name, _)| name != SEATS_TAG);
        tags.push((SEATS_TAG.to_owned(), seats.join(",")));
        self.keeper.guard(file, interrupt)?;
        self.play_on(input)?;
        self.keeper.leave()
    }

    fn play_on(&mut self, input: &mut Input) -> Result<(), Refusal> {
        let has_people = self.seats.iter().any(Seat::is_person);
        if has_people {
            self.news.push("Type a move, or `help`.".to_owned());
        }
        let (max_plies, mut is_drawn) = (self.engine.about().max_plies, false);
        loop {
            self.keeper.note(&self.record);
            let turn = self.engine.turn();
            if let Some(scores) = self.leg().scores.or(self.engine.scores()) {
                if self.conclude(scores) {
                    continue;
                }
                if !has_people || !self.converse(input)? {
                    return Ok(());
                }
            } else if self.needs_person(turn) {
                self.draw();
                if !self.converse(input)? {
                    return Ok(());
                }
            } else if !has_people && self.leg().plies.len() >= max_plies {
                // Some rules allow a game of billions of plies, so it stops where a referee would stop it.
                self.news.push(format!("The game is stopped unfinished, at the limit of {max_plies} plies."));
                self.draw();
                return Ok(());
            } else {
                if !is_drawn || !has_people && matches!(turn, Turn::Choice(_)) {
                    self.draw();
                }
                self.play_by_itself(turn)?;
            }
            is_drawn = true;
        }
    }

    fn leg(&mut self) -> &mut Leg {
        self.record.transcript.legs.last_mut().expect("a table has a game")
    }

    fn name(&self, player: Player) -> String {
        let (style, sides) = (style(Ink::Player(player)), self.engine.about().sides);
        let side = sides.get(player).map_or_else(|| format!("player {}", player + 1), |&side| side.to_owned());
        let name = &self.record.transcript.names[player];
        if name.eq_ignore_ascii_case(&side) {
            format!("{style}{name}{style:#}")
        } else {
            format!("{style}{name} ({side}){style:#}")
        }
    }

    /// A person is asked to roll unless they have just had a say, and is never asked to pass.
    fn needs_person(&self, turn: Turn) -> bool {
        let has_choice = match turn {
            Turn::Chance(player) => self.last_chooser != Some(player),
            _ => self.engine.moves() != ["pass"],
        };
        self.seats[turn.player()].is_person() && has_choice
    }

    fn play_by_itself(&mut self, turn: Turn) -> Result<(), Refusal> {
        let token = match (turn, &self.seats[turn.player()]) {
            (Turn::Choice(_), &Seat::Engine(level)) => self.think(level)?.best,
            _ => self.engine.random_move(&mut self.dice),
        };
        self.play(&token.ok_or("the game is over")?)
    }

    fn think(&mut self, level: u8) -> Result<gamehouse::Answer, Refusal> {
        self.engine.set_option(&LEVEL, &level.to_string())?;
        self.engine.prepare()?;
        self.engine.search(&self.limits, &[], &Signals::default(), &|_| ())
    }

    fn play(&mut self, token: &str) -> Result<(), Refusal> {
        let (turn, picture, remark) = (self.engine.turn(), self.engine.picture(), self.engine.narrate(token));
        let written = self.engine.play_and_describe(token)?;
        self.leg().plies.push(Ply::new(token, 0));
        self.last_chooser = matches!(turn, Turn::Choice(_)).then(|| turn.player());
        if self.engine.picture().has_other_pieces_than(&picture) {
            self.before = Some(picture);
        }
        let (player, deed) = match turn {
            // An opening roll decides whose it is.
            Turn::Chance(player) => {
                let next = self.engine.turn();
                let faces: Vec<String> = written.chars().filter(char::is_ascii_digit).map(String::from).collect();
                (
                    if matches!(next, Turn::Choice(_)) { next.player() } else { player },
                    format!("rolls {}", faces.join("-")),
                )
            }
            _ => (turn.player(), written),
        };
        let (name, remark) = (self.name(player), remark.map_or_else(String::new, |remark| format!(" ({remark})")));
        match self.news.last_mut().filter(|line| line.starts_with(&name)) {
            Some(line) => line.push_str(&format!(", {deed}{remark}")),
            None => self.news.push(format!("{name}: {deed}{remark}")),
        }
        Ok(())
    }

    fn draw(&mut self) {
        let news: String = self.news.drain(..).map(|line| format!("\n{line}")).collect();
        show(format_args!("\n{}{news}", paint(&self.engine.picture(), self.before.as_ref()).trim_end_matches('\n')));
    }

    /// Announces a game's end, and says whether its match goes on.
    fn conclude(&mut self, scores: Scores) -> bool {
        self.leg().scores = Some(scores);
        self.keeper.note(&self.record);
        let verdict = match scores.winner() {
            Some(winner) if self.engine.about().counts_points => {
                format!("{} wins, for {}.", self.name(winner), scores[winner])
            }
            Some(winner) => format!("{} wins.", self.name(winner)),
            None if scores.len() == 1 => "No move is left, and the puzzle is not solved.".to_owned(),
            None => "The game is a draw.".to_owned(),
        };
        self.news.push(verdict);
        let standing = self.engine.match_after(scores);
        if let Some(Match::Won(winner)) = standing {
            self.news.push(format!("{} wins the match.", self.name(winner)));
        }
        self.draw();
        let Some(Match::Next(start)) = standing else { return false };
        self.before = None;
        self.record.transcript.legs.push(Leg { start: Some(start.clone()), ..Leg::default() });
        self.engine.set_position(Some(&start), &[]).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_without_people_stops_at_the_limit_of_plies() {
        let game = gamehouse::find_game("snakes").unwrap();
        let mut table = Table::new(game, game.engine(), vec![Seat::Engine(1); 2], false, Limits::nodes(1));
        table.leg().plies = vec![Ply::default(); game.about.max_plies - 1];
        table.play_on(&mut Input::new()).unwrap();
        assert_eq!((table.leg().plies.len(), table.leg().scores), (game.about.max_plies, None));
    }
}
