//! Counting move sequences: the top of the tree is split over threads here, and the game counts the bottom.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::platform::threads::STACK_BYTES;
use crate::search::Signals;
use crate::{Game, OutOfMemory, SharedWords, mix};

/// The greatest depth that perft accepts.
pub const MAX_DEPTH: u32 = 128;

/// How to count.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub depth: u32,
    pub threads: usize,
    /// 0 counts with no hash table.
    pub hash_megabytes: usize,
}

/// The sequences under each first move, and their total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts<M = String> {
    pub by_move: Vec<(M, u64)>,
    pub total: u64,
}

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum PerftError {
    #[error("perft goes to depth {MAX_DEPTH} at most, not {0}")]
    TooDeep(u32),
    #[error("perft was stopped")]
    Stopped,
    #[error("the count does not fit in 64 bits")]
    Overflow,
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Counts the sequences of exactly `request.depth` plies.
pub fn divide<G: Game>(
    game: &G,
    position: &G::Position,
    request: Request,
    signals: &Signals,
) -> Result<Counts<G::Move>, PerftError> {
    if request.depth > MAX_DEPTH {
        return Err(PerftError::TooDeep(request.depth));
    }
    let Some(depth) = request.depth.checked_sub(1) else {
        return Ok(Counts { by_move: Vec::new(), total: 1 });
    };
    let table = (request.hash_megabytes > 0).then(|| SharedWords::new(request.hash_megabytes)).transpose()?;
    // A table pays only if it sees the positions near the leaves.
    let chunk = if table.is_some() { G::PERFT_CHUNK.div_ceil(2) } else { G::PERFT_CHUNK };
    let walk = Walk { game, signals, table, chunk, parallel: request.threads > 1 };

    let moves = game.moves(position).to_vec();
    let under = |&first: &G::Move| Ok((first, walk.count(&game.after(position, first), depth)?));
    let by_move: Result<Vec<_>, Halt> = if walk.parallel {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(request.threads).stack_size(STACK_BYTES).build()?;
        pool.install(|| moves.par_iter().map(under).collect())
    } else {
        moves.iter().map(under).collect()
    };
    let by_move = by_move?;
    let total = by_move.iter().try_fold(0, |total, &(_, count)| add(total, count))?;
    Ok(Counts { by_move, total })
}

enum Halt {
    Stopped,
    Overflow,
}

impl From<Halt> for PerftError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::Overflow => Self::Overflow,
        }
    }
}

fn add(total: u64, count: u64) -> Result<u64, Halt> {
    total.checked_add(count).ok_or(Halt::Overflow)
}

fn slot(table: &SharedWords, key: u64) -> usize {
    ((u128::from(key) * (table.len() / 2) as u128) >> 64) as usize
}

struct Walk<'a, G> {
    game: &'a G,
    signals: &'a Signals,
    table: Option<SharedWords>,
    chunk: u32,
    parallel: bool,
}

impl<G: Game> Walk<'_, G> {
    fn count(&self, position: &G::Position, depth: u32) -> Result<u64, Halt> {
        if depth == 0 {
            return Ok(1);
        }
        match &self.table {
            Some(table) => self.look_up(table, position, self.key(position, depth), depth),
            None => self.expand(position, depth),
        }
    }

    fn key(&self, position: &G::Position, depth: u32) -> u64 {
        mix([self.game.key(position), depth.into()])
    }

    /// A slot holds the count and its XOR with the key, so one that two threads tore does not match.
    fn look_up(&self, table: &SharedWords, position: &G::Position, key: u64, depth: u32) -> Result<u64, Halt> {
        let [check, stored] = &table.as_chunks::<2>().0[slot(table, key)];
        let known = stored.load(Relaxed);
        if check.load(Relaxed) ^ known == key {
            return Ok(known);
        }
        let count = self.expand(position, depth)?;
        check.store(key ^ count, Relaxed);
        stored.store(count, Relaxed);
        Ok(count)
    }

    fn expand(&self, position: &G::Position, depth: u32) -> Result<u64, Halt> {
        if self.signals.is_stopped() {
            return Err(Halt::Stopped);
        }
        if depth <= self.chunk {
            return Ok(self.game.count_leaves(position, depth));
        }
        let moves = self.game.moves(position);
        let under = |&legal: &G::Move| self.count(&self.game.after(position, legal), depth - 1);
        if self.parallel && depth > G::PERFT_CHUNK + 1 {
            moves.par_iter().map(under).try_reduce(|| 0, add)
        } else if let Some(table) = &self.table {
            // All slots are fetched from memory at once.
            let mut children = Vec::with_capacity(moves.len());
            for &legal in moves.iter() {
                let next = self.game.after(position, legal);
                let key = self.key(&next, depth - 1);
                table.prefetch(2 * slot(table, key));
                children.push((next, key));
            }
            children.iter().try_fold(0, |total, (next, key)| add(total, self.look_up(table, next, *key, depth - 1)?))
        } else {
            moves.iter().try_fold(0, |total, legal| add(total, under(legal)?))
        }
    }
}
