//! What a person may type during a game.

use std::path::Path;

use gamehouse::Refusal;
use gamehouse::analysis::score;
use gamehouse::session::{Awaiting, Event, Session};
use gamehouse::text::{harmless, wrapped};

use super::{Terminal, rules, tables, typing};
use crate::terminal::console::say;
use crate::terminal::paint::show;

const COMMANDS: [(&str, &str); 14] = [
    ("moves", "lists the legal moves; Tab completes one"),
    ("hint", "shows what the engine would play"),
    ("undo", "takes back your last move"),
    ("redo", "puts it back again"),
    ("board", "draws the board again"),
    ("flip", "turns the board round"),
    ("rules", "tells how the game is played"),
    ("save", "saves the game; `save FILE` names the file"),
    ("draw", "offers a draw"),
    ("resign", "gives the game up; in backgammon add single, gammon or backgammon"),
    ("tables", "in a checkers ending, builds the tables that solve it"),
    ("next", "in a file of puzzles, goes on to the next"),
    ("quit", "leaves, saving an unfinished game"),
    ("help", "shows this list"),
];

/// What comes after a line.
enum Next {
    Ask,
    GoOn(Vec<Event>),
    Leave,
}

impl Terminal<'_> {
    /// Reads lines until one changes the game. None says that the people have left.
    pub(super) fn read_commands(&mut self, session: &mut Session) -> Option<Vec<Event>> {
        let (prompt, moves) = (prompt(session), written_moves(session));
        self.input.offer(moves.iter().cloned().chain(COMMANDS.map(|(word, _)| word.to_owned())).collect());
        loop {
            let line = self.input.read(&prompt)?;
            match self.execute_line(session, line.trim(), &moves) {
                Ok(Next::Ask) => {}
                Ok(Next::GoOn(events)) => return Some(events),
                Ok(Next::Leave) => return None,
                Err(cause) => say(wrapped(&harmless(&cause.to_string()))),
            }
        }
    }

    fn execute_line(&mut self, session: &mut Session, line: &str, moves: &[String]) -> Result<Next, Refusal> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = Some(rest.trim()).filter(|rest| !rest.is_empty());
        let player = session.board().turn().player();
        match (word.to_lowercase().as_str(), session.awaiting()) {
            ("quit" | "exit", _) | ("", Awaiting::Nothing) => return Ok(Next::Leave),
            ("undo", _) => return session.undo().map(Next::GoOn),
            ("redo", _) => return session.redo().map(Next::GoOn),
            ("help" | "?", _) => COMMANDS.iter().for_each(|(word, help)| say(format_args!("  {word:<7} {help}"))),
            ("board", _) => self.news.show(session),
            ("flip", _) => {
                self.news.flip();
                self.news.show(session);
            }
            ("next" | "skip", _) if self.puzzle.is_some() => {
                self.puzzle_outcome = Some(false);
                return Ok(Next::Leave);
            }
            ("next", _) => return Err("`next` is for a file of puzzles".into()),
            ("rules", _) => rules::tell(session.board()),
            ("tables", _) => say(tables::build(session.board())?),
            ("save", _) => self.autosave.save(argument.map(Path::new))?,
            (_, Awaiting::Nothing) => return Err("the game is over".into()),
            ("yes" | "y" | "accept", Awaiting::Answer(asked, _)) => return session.accept(asked).map(Next::GoOn),
            ("no" | "n" | "decline", Awaiting::Answer(asked, _)) => return session.decline(asked).map(Next::GoOn),
            (_, Awaiting::Answer(..)) => say("Type yes or no."),
            ("moves" | "hint", _) if moves.is_empty() => say("There is nothing to choose: press Enter to roll."),
            ("moves", _) => say(wrapped(&typing::list(moves))),
            ("hint", _) => self.hint(session)?,
            ("draw", _) => return session.offer_draw(player).map(Next::GoOn),
            ("resign", _) => return session.resign(player, argument).map(Next::GoOn),
            ("", _) if moves.len() == 1 => return self.play(session, &session.board().moves()[0]),
            ("", _) if moves.is_empty() => return session.play_at_random().map(Next::GoOn),
            ("", _) if session.board().read_written("").is_err() => say("Type a move, or `help`."),
            _ => return self.play(session, &typing::read(session.board(), line)?),
        }
        Ok(Next::Ask)
    }

    fn play(&mut self, session: &mut Session, token: &str) -> Result<Next, Refusal> {
        let puzzle = self.puzzle.as_ref().filter(|_| session.plies() == 0);
        match puzzle.and_then(|puzzle| Some((puzzle.accepts(token)?, puzzle.mate))) {
            Some((false, _)) => Err("That is not it. Try again, or type `hint` or `next`.".into()),
            Some((true, None)) => {
                self.puzzle_outcome = Some(true);
                Ok(Next::Leave)
            }
            // A mate is played out.
            _ => session.play_token(token).map(Next::GoOn),
        }
    }

    fn hint(&self, session: &mut Session) -> Result<(), Refusal> {
        if let Some(token) =
            self.puzzle.as_ref().filter(|_| session.plies() == 0).and_then(|puzzle| puzzle.best.first())
        {
            show(format_args!("Try {}.", session.board().effects(token)?.text));
            return Ok(());
        }
        let line = session.hint(&self.limits.clone().analysing())?;
        show(format_args!("Try {} ({}).", session.board().effects(&line.pv[0])?.text, score(session.board(), &line)));
        Ok(())
    }
}

fn prompt(session: &Session) -> String {
    let names = session.names();
    match session.awaiting() {
        Awaiting::NextGame | Awaiting::Nothing => "Game over: undo, save or quit> ".to_owned(),
        Awaiting::Answer(player, _) => format!("{}, do you accept? yes or no> ", names[player]),
        Awaiting::Roll(player) => format!("{}, Enter to roll> ", names[player]),
        Awaiting::Move(player) if session.board().read_written("").is_ok() => {
            format!("{}, Enter to roll, or a move> ", names[player])
        }
        Awaiting::Move(player) => format!("{}> ", names[player]),
    }
}

fn written_moves(session: &Session) -> Vec<String> {
    if !matches!(session.awaiting(), Awaiting::Move(_)) {
        return Vec::new();
    }
    typing::written_moves(session.board())
}
