//! Playing below full strength.

use super::{Limits, Line};
use crate::Random;

/// How a level is held back. It looks less far, and misjudges what it sees, so that its mistakes are the small
/// ones more often than the large, as a person's are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    pub depth: u32,
    pub nodes: u64,
    /// How many of the best moves it considers.
    pub candidates: usize,
    /// A move that scores this much less is e times less likely to be played.
    pub temperature: f64,
}

impl Handicap {
    /// A handicap of the given parts.
    pub const fn new(depth: u32, nodes: u64, candidates: usize, temperature: f64) -> Self {
        Self { depth, nodes, candidates, temperature }
    }

    pub(crate) fn restrict(self, limits: &Limits) -> Limits {
        Limits {
            depth: Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth))),
            nodes: Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes))),
            ..limits.clone()
        }
    }

    /// The index of the line to play. An instinct counts as so much score.
    pub(crate) fn choose<M>(self, lines: &[Line<M>], instincts: &[f64], random: &mut Random) -> usize {
        let misjudge = |(line, instinct): (&Line<M>, &f64)| {
            let gumbel_noise = -(-random.fraction().max(f64::MIN_POSITIVE).ln()).ln();
            f64::from(line.score.rank()) + instinct + self.temperature * gumbel_noise
        };
        let judged = lines.iter().zip(instincts).take(self.candidates).map(misjudge).enumerate();
        judged.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}
