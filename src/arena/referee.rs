//! One board of a tournament, and the engines that wait to play on it.

use gamehouse_core::{Engine, Refusal};

use super::player::{Patience, Player};
use super::schedule::Fixture;
use super::sitting::Sitting;
use crate::records::Opening;
use crate::records::tournament::{GameRecord, Settings};
use crate::session::{Seat, Session};

/// How many engines are kept running between games, besides those that are playing.
const MAX_IDLE_PLAYERS: usize = 6;

/// One board, and the engines that play on it game after game.
pub struct Referee<'a> {
    settings: &'a Settings,
    patience: Patience,
    /// A session has it during a game, and an error there is the end of it.
    board: Option<Box<dyn Engine>>,
    /// Each with its engine's number, the longest idle first.
    idle: Vec<(usize, Player<'a>)>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, patience: Patience, board: Box<dyn Engine>) -> Self {
        Self { settings, patience, board: Some(board), idle: Vec::new() }
    }

    /// A running process of an engine.
    pub fn hire(&mut self, engine: usize) -> Result<Player<'a>, Refusal> {
        match self.idle.iter().position(|(idle, _)| *idle == engine) {
            Some(index) => Ok(self.idle.remove(index).1),
            None => Ok(Player::start(&self.settings.engines[engine], self.settings, self.patience)?),
        }
    }

    /// Keeps a sound process for a later game.
    pub fn release(&mut self, engine: usize, player: Player<'a>) {
        if self.settings.engines[engine].restart {
            return Player::dismiss(vec![player], self.patience);
        }
        self.idle.push((engine, player));
        if self.idle.len() > MAX_IDLE_PLAYERS + self.settings.seats {
            Player::dismiss(vec![self.idle.remove(0).1], self.patience);
        }
    }

    /// Plays a game, or a whole match if the rules ask for one. Only an engine that cannot start is an error.
    pub fn play(&mut self, fixture: &Fixture, opening: &Opening) -> Result<GameRecord, Refusal> {
        let players = fixture.seats.iter().map(|&engine| self.hire(engine).map(Some)).collect::<Result<_, _>>()?;
        let mut board = self.board.take().ok_or("an earlier game on this board could not be played")?;
        board.set_position(opening.start.as_deref(), &[])?;
        let contestants = || fixture.seats.iter().map(|&engine| &self.settings.engines[engine]);
        let seats = contestants().map(|contestant| Seat::Program(contestant.name.clone())).collect();
        let mut session = Session::new(board, seats)?.without_effects();
        for token in opening.moves.split_whitespace() {
            session.play_token(token)?;
        }
        session.set_clocks(&contestants().map(|contestant| contestant.tc).collect::<Vec<_>>());

        let mut sitting = Sitting::new(self.settings, fixture, opening, players);
        session.run(&mut sitting)?;
        let (record, players) = sitting.close(&session)?;
        self.board = Some(session.into_engine());
        for (&engine, player) in fixture.seats.iter().zip(players) {
            if let Some(player) = player {
                self.release(engine, player);
            }
        }
        Ok(record)
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        Player::dismiss(self.idle.drain(..).map(|(_, player)| player).collect(), self.patience);
    }
}
