//! The plies of the game on the board as people read them, kept up with a session one ply at a time.

use gamehouse::session::Session;
use gamehouse::view::Effects;
use gamehouse::{Draws, Engine, Player, Refusal};

use crate::serve::plies::{self, Played, Written};
use crate::serve::spot::Spot;

const FACES: usize = 6;

pub struct Log {
    board: Box<dyn Engine>,
    pub plies: Vec<Written>,
    /// The faces of each ply.
    dice: Vec<Vec<u8>>,
    pub last: Option<Effects>,
}

impl Log {
    pub fn new(session: &Session) -> Result<Self, Refusal> {
        let mut spot = Spot::of(session);
        let tokens = std::mem::take(&mut spot.moves);
        let mut log = Self { board: spot.board()?, plies: Vec::new(), dice: Vec::new(), last: None };
        log.board.judge_draws(Draws::ByGui);
        for token in tokens {
            let (ply, effects) = plies::act(log.board.as_mut(), &token)?;
            log.keep(ply, effects);
        }
        Ok(log)
    }

    pub fn play(&mut self, token: &str) -> Result<Played, Refusal> {
        let played = plies::play(self.board.as_mut(), token)?;
        self.keep(played.ply.clone(), played.effects.clone());
        Ok(played)
    }

    fn keep(&mut self, ply: Written, effects: Effects) {
        self.plies.push(ply);
        self.dice.push(effects.dice.clone());
        self.last = Some(effects);
    }

    /// How often a player has rolled each face.
    pub fn tally(&self, player: Player) -> Vec<u32> {
        let mut tally = vec![0; FACES];
        let own = self.plies.iter().zip(&self.dice).filter(|(ply, _)| ply.player == player + 1);
        for &face in own.flat_map(|(_, faces)| faces) {
            tally.resize(tally.len().max(face.into()), 0);
            tally[usize::from(face) - 1] += 1;
        }
        tally
    }
}
