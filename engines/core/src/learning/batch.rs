//! Many episodes, stepped together.

use std::sync::{Mutex, PoisonError};

use super::{Encodable, Encoding, Episode, TypedEpisode};
use crate::platform::threads::on_threads;
use crate::{ErrorKind, Random, Refusal, mix};

/// What a step costs beyond the bytes that it writes, counted in such bytes.
const WORK_OF_A_STEP: usize = 400;
/// The least work that repays starting a thread, which is about 0.1 ms.
const WORK_OF_A_THREAD: usize = 600_000;

/// Where a batch writes. Each has a row for every game.
pub struct Arrays<'a> {
    /// What the player to act sees.
    pub observations: &'a mut [u8],
    pub masks: &'a mut [i8],
    /// Who acts.
    pub players: &'a mut [i64],
    /// For each player.
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

/// Episodes that begin again in the step in which they end. Each has its own dice, so threads change nothing.
pub trait Batch: Send + Sync {
    /// Begins every game again, with the dice that belong to `seed`.
    fn reset(&mut self, seed: u64);
    /// Takes an action in every game, or none to write the games as they stand. An illegal one changes nothing.
    fn step(&mut self, actions: Option<&[i64]>, threads: usize, arrays: Arrays<'_>) -> Result<(), Refusal>;
    /// A legal action for every game, each as likely as the others.
    fn random_actions(&self, seed: u64) -> Vec<i64>;
    /// One of the games.
    fn episode(&self, index: usize) -> Option<&dyn Episode>;
    /// One of the games, to put it back as it was.
    fn episode_mut(&mut self, index: usize) -> Option<&mut dyn Episode>;
}

pub(crate) struct TypedBatch<G: Encodable> {
    episodes: Vec<TypedEpisode<G>>,
    /// The place of each game's next action among its legal ones.
    places: Vec<usize>,
    observation_size: usize,
    actions: usize,
    players: usize,
}

impl<G: Encodable> TypedBatch<G> {
    pub fn new(episode: TypedEpisode<G>, encoding: &Encoding, players: usize, size: usize, seed: u64) -> Self {
        let (episodes, observation_size) = (vec![episode; size], encoding.size());
        let mut batch = Self { episodes, places: vec![0; size], observation_size, actions: encoding.actions, players };
        batch.reset(seed);
        batch
    }

    fn find_all(&mut self, actions: &[i64]) -> Result<(), Refusal> {
        if actions.len() != self.episodes.len() {
            return Err(format!("there are {} games, but {} actions", self.episodes.len(), actions.len()).into());
        }
        for (index, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
            let refusal = || ErrorKind::Move.because(format!("game {index}: {}", episode.refusal(action)));
            self.places[index] = episode.find(action).ok_or_else(refusal)?;
        }
        Ok(())
    }

    fn fits(&self, arrays: &Arrays<'_>) -> bool {
        let Arrays { observations, masks, players, rewards, done } = arrays;
        let widths = [self.observation_size, self.actions, 1, self.players, 1];
        [observations.len(), masks.len(), players.len(), rewards.len(), done.len()]
            == widths.map(|width| width * self.episodes.len())
    }
}

impl<G: Encodable> Batch for TypedBatch<G> {
    fn reset(&mut self, seed: u64) {
        for (index, episode) in (0..).zip(&mut self.episodes) {
            episode.reset(mix([seed, index]));
        }
    }

    fn step(&mut self, actions: Option<&[i64]>, threads: usize, mut arrays: Arrays<'_>) -> Result<(), Refusal> {
        if !self.fits(&arrays) {
            return Err("the arrays are not of the batch's sizes".into());
        }
        if let Some(actions) = actions {
            self.find_all(actions)?;
        }
        let games = self.episodes.len();
        let work = games * (self.observation_size + self.actions + WORK_OF_A_STEP);
        let share = games.div_ceil(threads.min(work / WORK_OF_A_THREAD).max(1));
        let mut shares = Vec::new();
        for (episodes, places) in self.episodes.chunks_mut(share).zip(self.places.chunks(share)) {
            let rows = arrays.split_off_rows(episodes.len());
            shares.push((episodes, actions.map(|_| places), rows));
        }
        // Threads of a pool would not survive a fork, so each step starts its own.
        let mut threads = vec![(); shares.len()];
        let shares = Mutex::new(shares);
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).pop();
        on_threads(&mut threads, |_, ()| {
            while let Some((episodes, places, rows)) = next() {
                step_share(episodes, places, rows);
            }
        });
        Ok(())
    }

    fn random_actions(&self, seed: u64) -> Vec<i64> {
        let mut random = Random::new(seed);
        self.episodes.iter().map(|episode| episode.random_action(&mut random)).collect()
    }

    fn episode(&self, index: usize) -> Option<&dyn Episode> {
        Some(self.episodes.get(index)?)
    }

    fn episode_mut(&mut self, index: usize) -> Option<&mut dyn Episode> {
        Some(self.episodes.get_mut(index)?)
    }
}

fn step_share<G: Encodable>(episodes: &mut [TypedEpisode<G>], places: Option<&[usize]>, arrays: Arrays<'_>) {
    let Arrays { observations, masks, players, rewards, done } = arrays;
    let [size, actions, seats] = [observations.len(), masks.len(), rewards.len()].map(|all| all / episodes.len());
    observations.fill(0);
    masks.fill(0);
    rewards.fill(0.0);
    done.fill(false);
    for (index, episode) in episodes.iter_mut().enumerate() {
        if let Some(places) = places {
            episode.take(places[index]);
        }
        if let Some(end) = episode.end() {
            done[index] = true;
            for (player, &reward) in end.rewards.iter().enumerate() {
                rewards[index * seats + player] = reward as f32;
            }
            episode.reset(mix([episode.state().0]));
        }
        let player = episode.player();
        players[index] = player as i64;
        episode.observe(player, &mut observations[index * size..][..size]);
        episode.mask(&mut masks[index * actions..][..actions]);
    }
}

impl<'a> Arrays<'a> {
    /// Takes away the first rows.
    fn split_off_rows(&mut self, rows: usize) -> Self {
        fn first<'a, T>(array: &mut &'a mut [T], rows: usize, all: usize) -> &'a mut [T] {
            array.split_off_mut(..array.len() / all * rows).expect("there are that many rows")
        }
        let all = self.done.len();
        Self {
            observations: first(&mut self.observations, rows, all),
            masks: first(&mut self.masks, rows, all),
            players: first(&mut self.players, rows, all),
            rewards: first(&mut self.rewards, rows, all),
            done: first(&mut self.done, rows, all),
        }
    }
}
