//! Simultaneous perturbation stochastic approximation (Spall), with the gains that OpenBench and Fishtest use.
//!
//! Each round moves every parameter up or down at random for one player, and the opposite way for the other. The
//! values then take a small step towards the winner's.

use std::collections::VecDeque;

use gamehouse_core::{Random, mix};
use serde::{Deserialize, Serialize};

use super::table::Table;

/// A path keeps between this many points and twice as many.
const PATH_POINTS: u64 = 150;

/// One numeric option of the engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far each player's value is from the current one in the last round.
    pub c_end: f64,
    /// The step for each game won in the last round, as a share of `c_end`.
    pub r_end: f64,
}

/// All that decides a tuning, but for its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spsa {
    pub parameters: Vec<Parameter>,
    /// How fast the steps shrink.
    pub alpha: f64,
    /// How fast the perturbations shrink.
    pub gamma: f64,
    /// Spall's A as a share of the rounds. It damps the first steps.
    pub a_ratio: f64,
    /// A round starts from the values as they stood this many rounds before it ends, so that as many can be played
    /// at once, in any order, with one result.
    pub lag: u64,
}

/// A tuning in progress.
pub struct Tuning {
    pub spsa: Spsa,
    pub rounds: u64,
    seed: u64,
    /// The rounds whose results are in.
    pub done: u64,
    /// The values after each of the last `lag` rounds, the newest last.
    recent: VecDeque<Vec<f64>>,
    /// The values after every so many rounds.
    samples: Vec<(u64, Vec<f64>)>,
    rounds_per_sample: u64,
}

impl Parameter {
    pub fn check(&self) -> Result<(), &'static str> {
        const LARGEST: f64 = 1e15;
        let Self { start, min, max, c_end, r_end, .. } = *self;
        if self.name.is_empty() || self.name.contains(char::is_control) {
            Err("NAME must be some text on one line")
        } else if ![start, min, max, c_end, r_end].iter().all(|number| number.abs() <= LARGEST) {
            Err("no number may be larger than 1e15")
        } else if min >= max {
            Err("MIN must be below MAX")
        } else if !(min..=max).contains(&start) {
            Err("START must lie from MIN to MAX")
        } else if self.is_whole && (min.fract() != 0.0 || max.fract() != 0.0) {
            Err("an int's MIN and MAX must be whole numbers")
        } else if c_end < 1.0 / LARGEST {
            Err("C_END must be above 0")
        } else if r_end <= 0.0 {
            Err("R_END must be above 0")
        } else {
            Ok(())
        }
    }

    /// A value as the engine is sent it: whole, or to a millionth of the perturbation.
    pub fn spell(&self, value: f64) -> String {
        if self.is_whole {
            return format!("{}", value.round() + 0.0);
        }
        let decimals = (6.0 - self.c_end.log10().floor()).max(0.0) as usize;
        let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
        format!("{}", rounded.clamp(self.min, self.max) + 0.0)
    }
}

impl Spsa {
    pub(crate) const MAX_PARAMETERS: usize = 1000;
    const MAX_LAG: u64 = 4096;

    pub fn check(&self) -> Result<(), String> {
        for (name, value) in [("alpha", self.alpha), ("gamma", self.gamma), ("a-ratio", self.a_ratio)] {
            if !(0.0..=1.0).contains(&value) {
                return Err(format!("{name} must lie from 0 to 1"));
            }
        }
        if !(1..=Self::MAX_LAG).contains(&self.lag) {
            return Err(format!("lag must lie from 1 to {}", Self::MAX_LAG));
        }
        if !(1..=Self::MAX_PARAMETERS).contains(&self.parameters.len()) {
            return Err(format!("there must be from 1 to {} parameters", Self::MAX_PARAMETERS));
        }
        self.parameters.iter().try_for_each(|own| own.check().map_err(|cause| format!("{}: {cause}", own.name)))
    }
}

impl Tuning {
    pub fn new(spsa: Spsa, rounds: u64, seed: u64) -> Self {
        let start: Vec<f64> = spsa.parameters.iter().map(|parameter| parameter.start).collect();
        Self {
            spsa,
            rounds,
            seed,
            done: 0,
            recent: [start.clone()].into(),
            samples: vec![(0, start)],
            rounds_per_sample: 1,
        }
    }

    pub fn values(&self) -> &[f64] {
        self.recent.back().expect("the start is there until newer values are")
    }

    /// Each parameter's name, and its value as the engine takes it.
    pub fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        self.spsa.parameters.iter().zip(self.values()).map(|(own, &value)| (own.name.as_str(), own.spell(value)))
    }

    /// The values as `-engine` takes them, quoted for a shell.
    pub fn as_options(&self) -> String {
        let word =
            |(name, value): (&str, String)| format!("option.{}={value}", shlex::try_quote(name).unwrap_or(name.into()));
        self.settings().map(word).collect::<Vec<_>>().join(" ")
    }

    /// A row for each parameter, under a row of headings.
    pub fn table(&self) -> Table {
        let mut table = vec![["#", "parameter", "start", "value", "change", "min", "max"].map(str::to_owned).to_vec()];
        for (number, (own, &value)) in (1..).zip(self.spsa.parameters.iter().zip(self.values())) {
            let decimals = (2.0 - own.c_end.log10().floor()).max(1.0) as usize;
            table.push(vec![
                format!("{number}"),
                own.name.clone(),
                own.start.to_string(),
                own.spell(value),
                format!("{:+.decimals$}", value - own.start),
                own.min.to_string(),
                own.max.to_string(),
            ]);
        }
        table
    }

    /// One parameter's value after some of the rounds, from the start to the latest.
    pub fn path(&self, parameter: usize) -> Vec<(u64, f64)> {
        let earlier = self.samples.iter().filter(|(round, _)| *round < self.done);
        let latest = (self.done, self.values()[parameter]);
        earlier.map(|(round, values)| (*round, values[parameter])).chain([latest]).collect()
    }

    /// The options of the two players of a round that is not done. None if it must wait for earlier results.
    pub fn trial(&self, round: u64) -> Option<[Vec<(String, String)>; 2]> {
        let known = (round + 1).saturating_sub(self.spsa.lag);
        let values = self.recent.iter().nth_back(self.done.checked_sub(known)? as usize)?;
        let mut players = [Vec::new(), Vec::new()];
        for (index, (parameter, value)) in self.spsa.parameters.iter().zip(values).enumerate() {
            let (shift, dither) = self.perturbation(round, index);
            for (options, shifted) in players.iter_mut().zip([value + shift, value - shift]) {
                // Rounding at random keeps a whole number's mean where it should be.
                let tried = if parameter.is_whole { (shifted + dither).floor() } else { shifted };
                options.push((parameter.name.clone(), parameter.spell(tried.clamp(parameter.min, parameter.max))));
            }
        }
        Some(players)
    }

    /// Takes the next round's result: the first player's wins less its losses.
    pub fn add(&mut self, lead: f64) {
        let (last, now) = (self.rounds as f64, (self.done + 1) as f64);
        let damping = self.spsa.a_ratio * last;
        // `libm` gives the same bits on every machine, so a record can move between them.
        let decay = libm::pow((damping + last) / (damping + now), self.spsa.alpha);
        let mut values = self.values().to_vec();
        for (index, (parameter, value)) in self.spsa.parameters.iter().zip(&mut values).enumerate() {
            let gain = decay * parameter.r_end * parameter.c_end * parameter.c_end;
            let (shift, _) = self.perturbation(self.done, index);
            *value = (*value + gain * lead / shift).clamp(parameter.min, parameter.max);
        }
        self.done += 1;
        if self.done.is_multiple_of(self.rounds_per_sample) {
            self.samples.push((self.done, values.clone()));
        }
        if self.samples.len() as u64 > 2 * PATH_POINTS {
            self.rounds_per_sample *= 2;
            self.samples.retain(|(round, _)| round.is_multiple_of(self.rounds_per_sample));
        }
        self.recent.push_back(values);
        if self.recent.len() as u64 > self.spsa.lag {
            self.recent.pop_front();
        }
    }

    /// What the first player adds to a parameter in a round, and a number below 1 to round it with.
    fn perturbation(&self, round: u64, index: usize) -> (f64, f64) {
        let parameter = &self.spsa.parameters[index];
        let size = parameter.c_end * libm::pow(self.rounds as f64 / (round + 1) as f64, self.spsa.gamma);
        // Any less, and both players could get the same whole number.
        let size = if parameter.is_whole { size.max(0.5) } else { size };
        let mut random = Random::new(mix([self.seed, round, index as u64]));
        (random.pick(&[size, -size]), random.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuning(rounds: u64, lag: u64) -> Tuning {
        let parameter = |name: &str, is_whole, start| Parameter {
            name: name.to_owned(),
            is_whole,
            start,
            min: 0.0,
            max: 100.0,
            c_end: 5.0,
            r_end: 0.02,
        };
        let parameters = vec![parameter("a", true, 10.0), parameter("b", false, 90.0)];
        Tuning::new(Spsa { parameters, alpha: 0.602, gamma: 0.101, a_ratio: 0.1, lag }, rounds, 1)
    }

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        const BEST: [f64; 2] = [40.0, 60.0];
        let (mut tuning, mut random) = (tuning(4000, 8), Random::new(2));
        let elo = |options: Vec<(String, String)>| -> f64 {
            options
                .iter()
                .zip(BEST)
                .map(|((_, value), best)| -0.2 * (value.parse::<f64>().unwrap() - best).powi(2))
                .sum()
        };
        for round in 0..tuning.rounds {
            let [first, second] = tuning.trial(round).unwrap().map(elo);
            let wins = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
            tuning.add((0..2).map(|_| if random.fraction() < wins { 1.0 } else { -1.0 }).sum());
        }
        assert!(
            tuning.values().iter().zip(BEST).all(|(value, best)| (value - best).abs() < 5.0),
            "{:?}",
            tuning.values()
        );
        let path = tuning.path(1);
        assert!(path.len() <= 301 && path[0] == (0, 90.0) && path.last().unwrap().0 == 4000);
    }

    #[test]
    fn a_round_is_the_same_however_early_it_starts() {
        let mut tuning = tuning(100, 3);
        tuning.add(2.0);
        let early = tuning.trial(3);
        assert!(early.is_some() && tuning.trial(4).is_none());
        tuning.add(-1.0);
        tuning.add(2.0);
        assert_eq!(tuning.trial(3), early);
    }

    #[test]
    fn the_last_step_is_r_end_times_c_end_for_each_win() {
        let mut tuning = tuning(1, 1);
        let [first, _] = tuning.trial(0).unwrap();
        tuning.add(2.0);
        let shift = first[1].1.parse::<f64>().unwrap() - 90.0;
        assert!(shift.abs() == 5.0 && (tuning.values()[1] - 90.0 - 2.0 * 0.02 * shift).abs() < 1e-12);
    }
}
