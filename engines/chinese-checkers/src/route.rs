//! The way that a move takes, which the rules and the search have no use for.

use std::collections::VecDeque;

use crate::holes::Hole;
use crate::moves::Move;
use crate::position::Position;
use crate::star::neighbours;

pub fn is_step(legal: Move) -> bool {
    neighbours(legal.from).contains(&legal.to)
}

/// The holes of a shortest chain of hops for a legal move that is no step, both ends included.
pub fn shortest_chain(position: &Position, legal: Move) -> Vec<Hole> {
    let (occupied, mut seen) = (position.occupied(), *position.occupied());
    // Breadth first, so the first chain to arrive is a shortest.
    let mut chains = VecDeque::from([vec![legal.from]]);
    while let Some(chain) = chains.pop_front() {
        for (way, &over) in neighbours(chain[chain.len() - 1]).iter().enumerate() {
            let landing = neighbours(over)[way];
            if !occupied.contains(over) || landing == Hole::NONE {
                continue;
            }
            let longer = || [&chain[..], &[landing]].concat();
            if landing == legal.to {
                return longer();
            }
            if !seen.contains(landing) {
                seen = seen.with(landing);
                chains.push_back(longer());
            }
        }
    }
    unreachable!("a legal move is a step or a chain of hops")
}
