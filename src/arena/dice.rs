//! Everything random in a tournament, derived from its seed.
//!
//! Each use has its own ChaCha stream. That is one-way, so the `Seed` that an engine is given says nothing about the
//! dice, and it depends on nothing that happens, so concurrency, shards and resuming change no game.

use gamehouse_core::{Player, Random};
use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy)]
pub enum Purpose {
    /// A seat's rolls in a round, shared by the round's games.
    Rolls {
        round: u64,
        seat: Player,
    },
    EngineSeed {
        game: u64,
        seat: Player,
    },
    /// The moves made for a seat that has forfeited.
    StandIn {
        game: u64,
    },
    SeatOrder {
        round: u64,
        table: u64,
    },
    OpeningOrder,
    RandomOpenings,
}

pub struct Stream(ChaCha12Rng);

impl Stream {
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        let words = match purpose {
            Purpose::Rolls { round, seat } => [seed, 0, round, seat as u64],
            Purpose::EngineSeed { game, seat } => [seed, 1, game, seat as u64],
            Purpose::StandIn { game } => [seed, 2, game, 0],
            Purpose::SeatOrder { round, table } => [seed, 3, round, table],
            Purpose::OpeningOrder => [seed, 4, 0, 0],
            Purpose::RandomOpenings => [seed, 5, 0, 0],
        };
        let mut key = [0; 32];
        key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Self(ChaCha12Rng::from_seed(key))
    }

    /// A generator for the next roll or other use, so that how much one use draws does not change the next.
    pub fn next(&mut self) -> Random {
        Random::new(self.0.next_u64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_seats_dice_pass_a_chi_squared_test_alone_and_in_pairs() {
        const ROUNDS: u64 = 600;
        const PAIRS: usize = 30;
        /// Passed one time in a thousand with 35 degrees of freedom.
        const CRITICAL: f64 = 66.6;
        let chi_squared = |counts: [f64; 36]| {
            let expected = counts.iter().sum::<f64>() / 36.0;
            counts.iter().map(|count| (count - expected).powi(2) / expected).sum::<f64>()
        };
        for seat in 0..6 {
            let (mut in_a_row, mut with_next_seat) = ([0.0; 36], [0.0; 36]);
            for round in 0..ROUNDS {
                let [mut own, mut other] =
                    [seat, (seat + 1) % 6].map(|seat| Stream::new(1, Purpose::Rolls { round, seat }));
                for _ in 0..PAIRS {
                    let ([first, second], [beside, _]) =
                        ([(); 2].map(|()| own.next().below(6)), [(); 2].map(|()| other.next().below(6)));
                    in_a_row[6 * first + second] += 1.0;
                    with_next_seat[6 * first + beside] += 1.0;
                }
            }
            assert!(chi_squared(in_a_row) < CRITICAL && chi_squared(with_next_seat) < CRITICAL, "seat {seat}");
        }
    }
}
