//! The likeliest strengths, by Newton's method, and their covariance.
//!
//! The unknowns are the logarithm of each engine's strength, and after those the first seat's advantage.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use gamehouse_core::MAX_PLAYERS;

use super::matrix::{self, Matrix};

#[derive(Clone, Copy)]
pub struct Entrant {
    pub engine: u16,
    pub is_first: bool,
    /// Its share of the win.
    pub share: f32,
    /// Its share less its luck, if luck is taken off.
    pub points: f32,
}

/// The seats of one game.
pub type Contest = ArrayVec<Entrant, MAX_PLAYERS>;

pub struct Fit<'a> {
    /// The games of each sample.
    pub rounds: &'a [Vec<Contest>],
    pub unknowns: Vec<f64>,
    pub is_free: Vec<bool>,
}

impl Fit<'_> {
    /// Moves the free unknowns to their likeliest values, and gives the inverse of the information there. None if the
    /// games do not fix them.
    pub fn settle(&mut self) -> Option<Matrix> {
        const MAX_TURNS: usize = 60;
        const MAX_HALVINGS: i32 = 60;
        const SETTLED: f64 = 1e-8;
        const ROUNDING: f64 = 1e-10;
        for _ in 0..MAX_TURNS {
            let size = self.unknowns.len();
            let (mut slope, mut information, mut step) = (vec![0.0; size], matrix::zeros(size), vec![0.0; size]);
            for game in self.rounds.iter().flatten() {
                self.surprises(game, |unknown, surprise| slope[unknown] += surprise);
                self.information(game, |row, column, amount| information[row][column] += amount);
            }
            let inverse = matrix::inverse(information, &self.is_free)?;
            slope.iter().zip(&inverse).for_each(|(&slope, row)| matrix::add_times(&mut step, slope, row));
            if step.iter().all(|step| step.abs() < SETTLED) {
                return Some(inverse);
            }
            // Far from the answer a whole step can overshoot.
            let (start, before) = (self.unknowns.clone(), self.log_likelihood());
            (0..MAX_HALVINGS).find(|&halvings| {
                self.unknowns.copy_from_slice(&start);
                matrix::add_times(&mut self.unknowns, 0.5f64.powi(halvings), &step);
                self.log_likelihood() >= before - ROUNDING * before.abs()
            })?;
        }
        None
    }

    /// The sandwich estimate over whole rounds, so that draws, shared openings and shared dice all count as they
    /// should. The part of a round's noise that the fit has absorbed is put back from the noise of all rounds. None if
    /// it has absorbed all.
    pub fn covariance(&self, inverse: &Matrix) -> Option<Matrix> {
        const ROUNDING: f64 = 1e-6;
        let (size, advantage) = (self.unknowns.len(), self.unknowns.len() - 1);
        let (mut noise, mut absorbed) = (matrix::zeros(size), matrix::zeros(size));
        let (mut seen, mut expected) = (0.0, 0.0);
        for round in self.rounds {
            let (mut surprises, mut leverage) = (BTreeMap::<usize, f64>::new(), 0.0);
            for game in round {
                self.surprises(game, |unknown, surprise| *surprises.entry(unknown).or_default() += surprise);
                self.information(game, |row, column, amount| leverage += amount * inverse[row][column]);
            }
            let engines = surprises.range(..advantage).count();
            let leverage = (leverage / (engines.max(2) - 1) as f64).min(1.0);
            for (&row, first) in &surprises {
                surprises.iter().for_each(|(&column, second)| noise[row][column] += first * second);
                seen += if row < advantage { first * first } else { 0.0 };
            }
            for game in round {
                self.information(game, |row, column, amount| {
                    absorbed[row][column] += leverage * amount;
                    expected += if row == column && row < advantage { (1.0 - leverage) * amount } else { 0.0 };
                });
            }
        }
        (expected > ROUNDING).then(|| {
            noise.iter_mut().zip(&absorbed).for_each(|(row, more)| matrix::add_times(row, seen / expected, more));
            matrix::product(inverse, &matrix::product(&noise, inverse))
        })
    }

    /// The logarithm of each seat's chance to win.
    fn log_chances(&self, game: &Contest) -> ArrayVec<f64, MAX_PLAYERS> {
        let advantage = self.unknowns[self.unknowns.len() - 1];
        let strength = |seat: &Entrant| self.unknowns[usize::from(seat.engine)] + f64::from(seat.is_first) * advantage;
        let most = game.iter().map(strength).fold(f64::MIN, f64::max);
        let total = most + game.iter().map(|seat| (strength(seat) - most).exp()).sum::<f64>().ln();
        game.iter().map(|seat| strength(seat) - total).collect()
    }

    fn log_likelihood(&self) -> f64 {
        let of_game = |game: &Contest| -> f64 {
            game.iter().zip(self.log_chances(game)).map(|(seat, chance)| f64::from(seat.points) * chance).sum()
        };
        self.rounds.iter().flatten().map(of_game).sum()
    }

    /// Gives `take` the points that each unknown's seats won beyond what was expected of them.
    fn surprises(&self, game: &Contest, mut take: impl FnMut(usize, f64)) {
        let total = points_in(game);
        for (seat, chance) in game.iter().zip(self.log_chances(game)) {
            let surprise = f64::from(seat.points) - total * chance.exp();
            take(seat.engine.into(), surprise);
            if seat.is_first {
                take(self.unknowns.len() - 1, surprise);
            }
        }
    }

    /// Gives `take` what a game adds to each row and column of Fisher's information.
    fn information(&self, game: &Contest, mut take: impl FnMut(usize, usize, f64)) {
        let (total, chances) = (points_in(game), self.log_chances(game));
        for (later, second) in game.iter().enumerate() {
            for (earlier, first) in game[..later].iter().enumerate() {
                let weight = total * (chances[earlier] + chances[later]).exp();
                let apart = f64::from(first.engine != second.engine);
                let lead = [
                    (first.engine.into(), apart),
                    (second.engine.into(), -apart),
                    (self.unknowns.len() - 1, f64::from(first.is_first)),
                ];
                for (row, one) in lead {
                    lead.into_iter().for_each(|(column, other)| take(row, column, weight * one * other));
                }
            }
        }
    }
}

fn points_in(game: &Contest) -> f64 {
    game.iter().map(|seat| f64::from(seat.points)).sum()
}
