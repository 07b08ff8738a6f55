//! What a person may type during a game.

use std::path::Path;

use gamehouse::{Refusal, Scores, Turn};

use super::{FULL_STRENGTH, Input, Table};
use crate::analysis::text::{score, written_line};
use crate::console::say;
use crate::paint::show;
use crate::text::{harmless, wrapped};

const COMMANDS: [(&str, &str); 9] = [
    ("moves", "lists the legal moves; Tab completes one"),
    ("hint", "shows what the engine would play"),
    ("undo", "takes back your last move"),
    ("board", "draws the board again"),
    ("rules", "tells how the game is played"),
    ("save", "saves the game; `save FILE` names the file"),
    ("resign", "gives the game up"),
    ("quit", "leaves, saving an unfinished game"),
    ("help", "shows this list"),
];

/// What the table does after a line.
enum Next {
    Ask,
    GoOn,
    Leave,
}

impl Table {
    /// Reads lines until one changes the game, or says that the people have left.
    pub(super) fn converse(&mut self, input: &mut Input) -> Result<bool, Refusal> {
        let (player, is_over) = (self.engine.turn().player(), self.leg().scores.is_some());
        let name = &self.record.transcript.names[player];
        let prompt = match self.engine.turn() {
            _ if is_over => "Game over: undo, save or quit> ".to_owned(),
            Turn::Chance(_) => format!("{name}, Enter to roll> "),
            _ if self.engine.read_written("").is_ok() => format!("{name}, Enter to roll, or a move> "),
            _ => format!("{name}> "),
        };
        let moves = self.written_moves()?;
        input.offer(moves.iter().cloned().chain(COMMANDS.map(|(word, _)| word.to_owned())).collect());
        while let Some(line) = input.read(&prompt) {
            match self.obey(line.trim(), &moves) {
                Ok(Next::Ask) => {}
                Ok(Next::GoOn) => return Ok(true),
                Ok(Next::Leave) => break,
                Err(cause) => say(wrapped(&harmless(&cause.to_string()))),
            }
        }
        Ok(false)
    }

    fn written_moves(&mut self) -> Result<Vec<String>, Refusal> {
        let tokens = if matches!(self.engine.turn(), Turn::Choice(_)) { self.engine.moves() } else { Vec::new() };
        tokens.into_iter().map(|token| written_line(self.engine.as_mut(), &[token])).collect()
    }

    fn obey(&mut self, line: &str, moves: &[String]) -> Result<Next, Refusal> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), self.leg().scores.is_some()) {
            ("quit" | "exit", _) | ("", true) => return Ok(Next::Leave),
            ("undo", _) => return self.undo().map(|()| Next::GoOn),
            ("help" | "?", _) => COMMANDS.iter().for_each(|(word, help)| say(format_args!("  {word:<7} {help}"))),
            ("board", _) => self.draw(),
            ("rules", _) => self.tell_rules(),
            ("save", _) => self.keeper.save(Some(rest.trim()).filter(|name| !name.is_empty()).map(Path::new))?,
            (_, true) => return Err("the game is over".into()),
            ("moves" | "hint", _) if moves.is_empty() => say("There is nothing to choose: press Enter to roll."),
            ("moves", _) => {
                say(wrapped(&moves.join(if moves.iter().any(|own| own.contains(' ')) { ", " } else { " " })))
            }
            ("hint", _) => self.hint()?,
            ("resign", _) => return self.resign().map(|()| Next::GoOn),
            ("", _) if moves.len() <= 1 => return self.play_by_itself(self.engine.turn()).map(|()| Next::GoOn),
            ("", _) if self.engine.read_written("").is_err() => say("Type a move, or `help`."),
            _ => return self.engine.read_written(line).and_then(|token| self.play(&token)).map(|()| Next::GoOn),
        }
        Ok(Next::Ask)
    }

    fn tell_rules(&self) {
        let about = self.engine.about();
        say(wrapped(about.instructions));
        for rule in about.rules {
            let value = harmless(&self.engine.options().text(rule));
            say(wrapped(&format!("-o {}={value}: {}", rule.name, rule.help)));
        }
    }

    fn hint(&mut self) -> Result<(), Refusal> {
        let mover = self.engine.turn().player();
        let line = self.think(FULL_STRENGTH)?.report.ok_or("the game is over")?.lines.swap_remove(0);
        show(format_args!("Try {} ({}).", written_line(self.engine.as_mut(), &line.pv[..1])?, score(&line, mover)));
        Ok(())
    }

    /// Goes back to the last time that a person had a say.
    fn undo(&mut self) -> Result<(), Refusal> {
        let scores = self.leg().scores.take();
        if scores.is_some() && self.engine.scores().is_none() {
            return Ok(());
        }
        let mut taken_back = Vec::new();
        while let Some(ply) = self.leg().plies.pop() {
            self.engine.undo();
            taken_back.push(ply);
            // Going back to a roll would be a way to roll again, so that is left for games with nothing else.
            let (turn, _) = (self.engine.turn(), self.last_chooser.take());
            if self.needs_person(turn) && (matches!(turn, Turn::Choice(_)) || !self.engine.about().has_choices) {
                self.before = None;
                return Ok(());
            }
        }
        for ply in taken_back.into_iter().rev() {
            self.engine.play(&ply.token)?;
            self.leg().plies.push(ply);
        }
        self.leg().scores = scores;
        Err("there is no move of yours to take back".into())
    }

    /// With more than two players, the others share the win.
    fn resign(&mut self) -> Result<(), Refusal> {
        let (loser, players) = (self.engine.turn().player(), self.engine.players());
        let share = self.engine.stake() / (players - 1).max(1) as f64;
        self.leg().scores =
            Some((0..players).map(|player| if player == loser { 0.0 } else { share }).collect::<Scores>());
        self.news.push(format!("{} resigns.", self.name(loser)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gamehouse::Limits;
    use gamehouse_core::Random;

    use super::*;
    use crate::play::Seat;

    #[test]
    fn a_refused_undo_keeps_the_result() {
        let game = gamehouse::find_game("tictactoe").unwrap();
        let (mut engine, mut random) = (game.engine(), Random::new(1));
        while let Some(token) = engine.random_move(&mut random) {
            engine.play(&token).unwrap();
        }
        let scores = engine.scores();
        let mut table = Table::new(game, engine, vec![Seat::Person(None); 2], true, Limits::nodes(1));
        table.leg().scores = scores;
        assert!(table.undo().is_err());
        assert_eq!(table.leg().scores, scores);
    }
}
