//! The net's recent answers. An entry holds its whole board, so the cache never changes a result.

use std::collections::TryReserveError;

use gamehouse_core::mix;
use gamehouse_nn::MAX_OUTPUTS;

use crate::board::Board;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entry {
    /// An empty board is never asked about.
    board: Board,
    outputs: [f32; MAX_OUTPUTS],
}

/// One thread's cache.
pub struct Cache(Vec<Entry>);

impl Default for Cache {
    /// Remembers one position.
    fn default() -> Self {
        Self(vec![Entry::default()])
    }
}

/// Memory for a cache. None of it is touched yet, so the cache that it replaces can be freed first.
pub struct Room(Vec<Entry>);

impl Room {
    pub fn reserve(bytes: usize) -> Result<Self, TryReserveError> {
        let mut entries = Vec::new();
        entries.try_reserve_exact((bytes / size_of::<Entry>()).max(1))?;
        Ok(Self(entries))
    }
}

impl Cache {
    pub fn new(Room(mut entries): Room) -> Self {
        entries.resize(entries.capacity(), Entry::default());
        Self(entries)
    }

    /// The place where a board belongs: the board that is there now, and the net's outputs for it.
    #[inline(always)]
    pub fn slot(&mut self, board: &Board) -> (&mut Board, &mut [f32; MAX_OUTPUTS]) {
        let ([own_low, own_high], [other_low, other_high]) = (board.own.words(), board.other.words());
        let key = mix([own_low ^ other_high.rotate_left(13), other_low ^ own_high.rotate_left(19)]);
        let index = (u128::from(key) * self.0.len() as u128) >> 64;
        let Entry { board, outputs } = &mut self.0[index as usize];
        (board, outputs)
    }
}
