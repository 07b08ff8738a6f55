//! One thread's tree. Each player chooses by an upper confidence bound on their own score, and dice are rolled fairly.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Simulation;
use crate::{Game, Player, Random, Scores, mix};

const MAX_PLIES: usize = 64;
/// A leaf gets children only once it has been estimated this often, which saves memory on rare lines.
const VISITS_TO_EXPAND: u64 = 8;
/// At the root a poor try costs nothing, and all that matters is to tell the moves apart.
const ROOT_EXPLORATION_FACTOR: f64 = 2.0;

/// A move or a roll, with the simulations that went through it.
struct Node<M> {
    edge: M,
    visits: u64,
    /// The summed scores of the player who moved or rolled.
    total: f64,
    /// Empty in a leaf.
    children: Range<u32>,
}

/// Nodes in one block that never grows. When it is full, simulations go on from the leaves that it has.
pub(super) struct Tree<G: Game> {
    nodes: Vec<Node<G::Move>>,
    /// The first nodes.
    root_moves: Range<u32>,
    simulations: u64,
}

impl<G: Game> Default for Tree<G> {
    fn default() -> Self {
        Self { nodes: Vec::new(), root_moves: 0..0, simulations: 0 }
    }
}

impl<G: Simulation> Tree<G> {
    /// An empty tree, unless the memory cannot be had.
    pub fn with_room(bytes: usize) -> Option<Self> {
        let mut tree = Self::default();
        tree.nodes.try_reserve_exact((bytes / size_of::<Node<G::Move>>()).min(u32::MAX as usize)).ok()?;
        Some(tree)
    }

    /// Starts again from a root with these moves.
    pub fn plant(&mut self, moves: &[G::Move]) {
        self.nodes.clear();
        (self.root_moves, self.simulations) = (self.grow(moves), 0);
    }

    /// In thousandths.
    pub fn fullness(&self) -> u32 {
        (1000 * self.nodes.len() as u64 / self.nodes.capacity().max(1) as u64) as u32
    }

    /// Simulates one of the root's moves, and says which.
    pub fn simulate_choice(&mut self, game: &G, root: &G::Position, seed: u64) -> (usize, Scores) {
        let chosen = self.choose(self.root_moves.clone(), self.simulations, ROOT_EXPLORATION_FACTOR * G::EXPLORATION);
        self.simulations += 1;
        // The nth try of every move meets the same dice, so much of the luck cancels when moves are compared.
        let mut random = Random::new(mix([seed, self.nodes[chosen].visits]));
        (chosen, self.descend(game, *root, chosen, &mut random))
    }

    /// Simulates from a root where the dice are to be rolled.
    pub fn simulate_roll(&mut self, game: &G, root: &G::Position, random: &mut Random) -> Scores {
        let rolled = self.roll(game, self.root_moves.clone(), random);
        self.descend(game, *root, rolled, random)
    }

    /// Follows the node at `index` down to a leaf, estimates that, and credits every node on the way.
    fn descend(&mut self, game: &G, mut position: G::Position, mut index: usize, random: &mut Random) -> Scores {
        let mut path = ArrayVec::<(usize, Player), MAX_PLIES>::new();
        let scores = loop {
            path.push((index, game.mover(&position)));
            position = game.after(&position, self.nodes[index].edge);
            if let Some(scores) = game.outcome(&position) {
                break scores;
            }
            let visits = self.nodes[index].visits;
            if self.nodes[index].children.is_empty() && visits >= VISITS_TO_EXPAND && !path.is_full() {
                self.expand(index, &game.moves(&position));
            }
            index = match self.nodes[index].children.clone() {
                children if children.is_empty() => break game.estimate(&position, random),
                children if game.is_chance(&position) => self.roll(game, children, random),
                children => self.choose(children, visits, G::EXPLORATION),
            };
        };
        for (index, player) in path {
            self.nodes[index].visits += 1;
            self.nodes[index].total += scores[player];
        }
        scores
    }

    fn expand(&mut self, index: usize, moves: &[G::Move]) {
        if self.nodes.len() + moves.len() <= self.nodes.capacity() {
            self.nodes[index].children = self.grow(moves);
        }
    }

    fn grow(&mut self, moves: &[G::Move]) -> Range<u32> {
        let first = self.nodes.len() as u32;
        self.nodes.extend(moves.iter().map(|&edge| Node { edge, visits: 0, total: 0.0, children: 0..0 }));
        first..self.nodes.len() as u32
    }

    fn siblings(&self, range: Range<u32>) -> impl Iterator<Item = (usize, &Node<G::Move>)> {
        let range = range.start as usize..range.end as usize;
        range.clone().zip(&self.nodes[range])
    }

    /// The child with the highest upper confidence bound.
    fn choose(&self, children: Range<u32>, parent_visits: u64, exploration: f64) -> usize {
        // A whole logarithm is the same on every machine.
        let doubt = f64::from((parent_visits + 2).ilog2()) * exploration * exploration;
        let mut best = (f64::NEG_INFINITY, 0);
        for (index, node) in self.siblings(children) {
            if node.visits == 0 {
                return index;
            }
            let per_visit = 1.0 / node.visits as f64;
            let bound = node.total * per_visit + (doubt * per_visit).sqrt();
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }

    fn roll(&self, game: &G, children: Range<u32>, random: &mut Random) -> usize {
        let total: u32 = self.siblings(children.clone()).map(|(_, node)| game.weight(node.edge)).sum();
        let ticket = random.below(total as usize) as u32;
        let mut passed = 0;
        let holder = self.siblings(children).find(|(_, node)| {
            passed += game.weight(node.edge);
            ticket < passed
        });
        holder.expect("the ticket is below the total weight").0
    }
}
