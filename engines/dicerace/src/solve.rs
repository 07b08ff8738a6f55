//! Exact chances. All that matters of a board is how many doubles and other spaces are empty, and who has how many.

use std::collections::BTreeMap;

use gamehouse_core::Scores;
use gamehouse_core::solve::Survey;

use crate::position::MARKERS;
use crate::{Position, Roll};

/// A distribution is followed until less than this is left of it.
const NEGLIGIBLE: f64 = 1e-13;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The empty spaces of doubles, and of other rolls.
    empty: [u8; 2],
    /// The roller's markers first.
    placed: [u8; 2],
}

impl State {
    fn of(position: &Position) -> Self {
        let empty =
            |ways| Roll::all().filter(|&roll| roll.ways() == ways && position.owner(roll).is_none()).count() as u8;
        Self {
            empty: [1, 2].map(empty),
            placed: [position.turn(), 1 - position.turn()].map(|player| position.placed(player)),
        }
    }

    fn after_miss(self) -> Self {
        Self { placed: [self.placed[1], self.placed[0]], ..self }
    }

    /// Each way to place a marker, with its chance.
    fn hits(self) -> impl Iterator<Item = (f64, Self)> {
        (0..2).filter(move |&kind| self.empty[kind] > 0 && self.placed[0] < MARKERS).map(move |kind| {
            let mut next = self.after_miss();
            (next.empty[kind], next.placed[1]) = (self.empty[kind] - 1, self.placed[0] + 1);
            (f64::from(self.empty[kind] * (kind as u8 + 1)) / 36.0, next)
        })
    }

    fn miss_chance(self) -> f64 {
        1.0 - self.hits().map(|(chance, _)| chance).sum::<f64>()
    }

    /// Two misses bring the same state back, so its value is one linear equation.
    fn rollers_chance(self, known: &mut BTreeMap<Self, f64>) -> f64 {
        if self.empty == [0, 0] {
            return f64::from(self.placed[0] > self.placed[1]);
        }
        if let Some(&chance) = known.get(&self) {
            return chance;
        }
        let other = self.after_miss();
        let by_own_hit: f64 = self.hits().map(|(chance, next)| chance * (1.0 - next.rollers_chance(known))).sum();
        let by_others_hit: f64 = other.hits().map(|(chance, next)| chance * next.rollers_chance(known)).sum();
        let chance =
            (by_own_hit + self.miss_chance() * by_others_hit) / (1.0 - self.miss_chance() * other.miss_chance());
        known.insert(self, chance);
        chance
    }
}

pub fn values(position: &Position) -> Scores {
    let rollers = State::of(position).rollers_chance(&mut BTreeMap::new()).clamp(0.0, 1.0);
    (0..2).map(|player| if player == position.turn() { rollers } else { 1.0 - rollers }).collect()
}

pub fn survey(position: &Position) -> Survey {
    let (mut states, mut lengths) = (BTreeMap::from([(State::of(position), 1.0)]), vec![0.0]);
    while states.values().sum::<f64>() > NEGLIGIBLE {
        let (mut later, mut ended) = (BTreeMap::new(), 0.0);
        for (state, weight) in states {
            for (chance, next) in state.hits().chain([(state.miss_chance(), state.after_miss())]) {
                *if next.empty == [0, 0] { &mut ended } else { later.entry(next).or_insert(0.0) } += weight * chance;
            }
        }
        lengths.push(ended);
        states = later;
    }
    Survey { counted: "Rolls to the end of the game", lengths, visits: None }
}
