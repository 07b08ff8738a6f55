//! How much an engine searched, which shows whether it kept to its limit.

use std::time::Duration;

use super::replies::Choice;
use crate::records::tournament::Contestant;
use crate::stats::Sample;

/// The searches of one engine. A figure that it never reports stays empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub depth: Sample,
    pub nodes: Sample,
    pub seconds: Sample,
    /// The seconds measured less those that it reported.
    pub latency: Sample,
    most_depth: u32,
    most_nodes: u64,
}

impl Effort {
    pub(super) fn add(&mut self, choice: &Choice, spent: Duration) {
        self.seconds.add(spent.as_secs_f64());
        choice.depth.into_iter().for_each(|depth| self.depth.add(depth.into()));
        choice.nodes.into_iter().for_each(|nodes| self.nodes.add(nodes as f64));
        choice.latency(spent).into_iter().for_each(|latency| self.latency.add(latency));
        self.most_depth = self.most_depth.max(choice.depth.unwrap_or(0));
        self.most_nodes = self.most_nodes.max(choice.nodes.unwrap_or(0));
    }

    pub fn merge(&mut self, other: &Self) {
        self.depth.merge(&other.depth);
        self.nodes.merge(&other.nodes);
        self.seconds.merge(&other.seconds);
        self.latency.merge(&other.latency);
        self.most_depth = self.most_depth.max(other.most_depth);
        self.most_nodes = self.most_nodes.max(other.most_nodes);
    }

    /// What shows that the engine pays no heed to its depth or nodes, if that is its only limit.
    pub fn misfit(&self, engine: &Contestant) -> Option<String> {
        /// Many engines look at their count only every few thousand nodes, and all finish their first iteration.
        const SLACK_NODES: f64 = 5000.0;
        const FACTOR: u64 = 4;
        const FEWEST_NODES_JUDGED: u64 = 1000;
        let (depth, nodes) = (self.depth.mean(), self.nodes.mean());
        match (engine.depth, engine.nodes) {
            _ if engine.is_timed() => None,
            (None, Some(limit)) if nodes > Some(FACTOR as f64 * limit as f64 + SLACK_NODES) => {
                Some(format!("it searches {:.0} nodes a move", nodes?))
            }
            (None, Some(limit @ FEWEST_NODES_JUDGED..)) => match nodes {
                Some(_) => {
                    (self.most_nodes < limit / FACTOR).then(|| format!("it never passed {} nodes", self.most_nodes))
                }
                None => (depth.is_some() && self.most_depth <= 1).then(|| "it never passed depth 1".to_owned()),
            },
            (Some(limit), None) if depth.is_some() && self.most_depth < limit / 2 => {
                Some(format!("it never passed depth {}", self.most_depth))
            }
            _ => None,
        }
    }
}
