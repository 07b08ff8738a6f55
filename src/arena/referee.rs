//! One board of a tournament, and the engines that wait to play on it.

use gamehouse_core::{Engine, Refusal};

use super::conduct::Conduct;
use super::played::Played;
use super::player::Player;
use super::schedule::Fixture;
use super::sitting::{Checks, Sitting};
use crate::games::board_like;
use crate::records::tournament::Settings;
use crate::records::{LuckMeter, Opening};
use crate::session::{Seat, Session};

/// How many engines are kept running between games, besides those that are playing.
const MAX_IDLE_PLAYERS: usize = 6;

/// One board, and the engines that play on it game after game.
pub struct Referee<'a> {
    settings: &'a Settings,
    conduct: &'a Conduct,
    /// This board holds the rules. Each game gets a fresh one like it.
    board: Box<dyn Engine>,
    checks: Checks,
    luck: Option<LuckMeter>,
    /// The idle processes, each with its engine's number. The one that has waited longest is first.
    idle: Vec<(usize, Player<'a>)>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, conduct: &'a Conduct, board: Box<dyn Engine>) -> Result<Self, Refusal> {
        let checks = Checks::new(settings, conduct, board.as_ref())?;
        let luck = settings.takes_off_luck.then(|| LuckMeter::new(settings)).transpose()?;
        Ok(Self { settings, conduct, board, checks, luck, idle: Vec::new() })
    }

    /// A running process of an engine.
    pub fn acquire(&mut self, engine: usize) -> Result<Player<'a>, Refusal> {
        match self.idle.iter().position(|(idle, _)| *idle == engine) {
            Some(index) => Ok(self.idle.remove(index).1),
            None => Ok(Player::start(&self.settings.engines[engine], self.settings, self.conduct)?),
        }
    }

    /// Keeps a sound process for a later game.
    pub fn release(&mut self, engine: usize, player: Player<'a>) {
        if self.settings.engines[engine].restart {
            return Player::dismiss(vec![player], self.conduct.patience);
        }
        self.idle.push((engine, player));
        if self.idle.len() > MAX_IDLE_PLAYERS + self.settings.seats {
            Player::dismiss(vec![self.idle.remove(0).1], self.conduct.patience);
        }
    }

    /// Plays a game, or a whole match if the rules ask for one. Only an engine that cannot start is an error.
    pub fn play(&mut self, fixture: &Fixture, opening: &Opening) -> Result<Played, Refusal> {
        let players = fixture.seats.iter().map(|&engine| self.acquire(engine).map(Some)).collect::<Result<_, _>>()?;
        let mut board = board_like(self.board.as_ref())?;
        board.set_position(opening.start.as_deref(), &[])?;
        let contestants = || fixture.seats.iter().map(|&engine| &self.settings.engines[engine]);
        let seats = contestants().map(|contestant| Seat::Program(contestant.name.clone())).collect();
        let mut session = Session::new(board, seats)?.without_effects();
        for token in opening.moves.split_whitespace() {
            session.play_token(token)?;
        }
        session.set_clocks(&contestants().map(|contestant| contestant.tc).collect::<Vec<_>>());

        let mut sitting = Sitting::new(self.settings, self.conduct, &mut self.checks, fixture, opening, players);
        session.run(&mut sitting)?;
        let (mut played, players) = sitting.close(&session)?;
        for (&engine, player) in fixture.seats.iter().zip(players) {
            if let Some(player) = player {
                self.release(engine, player);
            }
        }
        played.record.luck = self.luck.as_mut().map(|meter| meter.measure(&played.record)).transpose()?;
        Ok(played)
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        Player::dismiss(self.idle.drain(..).map(|(_, player)| player).collect(), self.conduct.patience);
    }
}
