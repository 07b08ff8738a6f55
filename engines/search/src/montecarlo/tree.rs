//! One thread's tree. Each player chooses by an upper confidence bound on their own score, and dice are rolled fairly.
//!
//! A roll's luck is its guess less the mean guess of all rolls. That is zero on average, so taking it off a sample
//! removes noise and adds no bias.

use std::iter::zip;
use std::ops::Range;

use gamehouse_core::{Game, Random, Scores, mix};

use super::Simulation;

const MAX_PLIES: usize = 64;
/// A leaf gets children only once it has been estimated this often, which saves memory on rare lines.
const VISITS_TO_EXPAND: u64 = 8;
/// At the root a poor try costs nothing, and all that matters is to tell the moves apart.
const ROOT_EXPLORATION_FACTOR: f64 = 2.0;

/// A game with its knowledge.
pub(super) struct Guide<'a, G: Simulation> {
    pub game: &'a G,
    pub knowledge: &'a G::Knowledge,
}

/// A move or a roll, with the simulations that went through it.
struct Node<M> {
    edge: M,
    guess: Scores,
    visits: u64,
    /// The summed scores of the player who moved or rolled. The guess counts as one more visit.
    total: f64,
    /// Empty in a leaf.
    children: Range<u32>,
}

/// The nodes lie in one block that never grows. When it is full, simulations go on from the leaves that it has.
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
    pub fn reset(&mut self, guide: &Guide<'_, G>, root: &G::Position, moves: &[G::Move]) {
        self.nodes.clear();
        (self.root_moves, self.simulations) = (self.add_children(guide, root, moves), 0);
    }

    /// In thousandths.
    pub fn fullness(&self) -> u32 {
        (1000 * self.nodes.len() as u64 / self.nodes.capacity().max(1) as u64) as u32
    }

    /// Simulates one of the root's moves, and says which.
    pub fn simulate_choice(&mut self, guide: &Guide<'_, G>, root: &G::Position, seed: u64) -> (usize, Scores) {
        let chosen = self.choose(self.root_moves.clone(), self.simulations, ROOT_EXPLORATION_FACTOR * G::EXPLORATION);
        self.simulate_move(guide, root, seed, chosen)
    }

    /// Simulates the root's moves in turn, so that the poor ones are measured as closely as the best.
    pub fn simulate_in_turn(&mut self, guide: &Guide<'_, G>, root: &G::Position, seed: u64) -> (usize, Scores) {
        let chosen = self.simulations % u64::from(self.root_moves.end);
        self.simulate_move(guide, root, seed, chosen as usize)
    }

    fn simulate_move(&mut self, guide: &Guide<'_, G>, root: &G::Position, seed: u64, chosen: usize) -> (usize, Scores) {
        self.simulations += 1;
        // The nth try of every move meets the same dice, so much of the luck cancels when moves are compared.
        let mut random = Random::new(mix([seed, self.nodes[chosen].visits]));
        (chosen, self.descend(guide, root, chosen, MAX_PLIES, &mut random))
    }

    /// Simulates from a root where the dice are to be rolled.
    pub fn simulate_roll(&mut self, guide: &Guide<'_, G>, root: &G::Position, random: &mut Random) -> Scores {
        self.roll(guide, root, self.root_moves.clone(), MAX_PLIES, random)
    }

    /// Follows the node at `index` down to a leaf, estimates that, and credits every node on the way.
    fn descend(
        &mut self,
        guide: &Guide<'_, G>,
        parent: &G::Position,
        index: usize,
        plies_left: usize,
        random: &mut Random,
    ) -> Scores {
        let (game, visits) = (guide.game, self.nodes[index].visits);
        let position = &game.after(parent, self.nodes[index].edge);
        let scores = game.outcome(position).unwrap_or_else(|| {
            if self.nodes[index].children.is_empty() && visits >= VISITS_TO_EXPAND && plies_left > 0 {
                self.expand(guide, position, index);
            }
            match self.nodes[index].children.clone() {
                children if children.is_empty() => game.estimate(guide.knowledge, position, random),
                children if game.is_chance(position) => self.roll(guide, position, children, plies_left - 1, random),
                children => {
                    let chosen = self.choose(children, visits, G::EXPLORATION);
                    self.descend(guide, position, chosen, plies_left - 1, random)
                }
            }
        });
        self.nodes[index].visits += 1;
        self.nodes[index].total += scores[game.mover(parent)];
        scores
    }

    /// Follows a fair roll, and takes its luck off the sample.
    fn roll(
        &mut self,
        guide: &Guide<'_, G>,
        position: &G::Position,
        rolls: Range<u32>,
        plies_left: usize,
        random: &mut Random,
    ) -> Scores {
        let weights = self.siblings(rolls.clone()).map(|(_, node)| guide.game.weight(node.edge));
        let total = f64::from(weights.clone().sum::<u32>());
        let rolled = rolls.start as usize + random.weighted(weights);
        let mut scores = self.descend(guide, position, rolled, plies_left, random);
        for (index, node) in self.siblings(rolls) {
            let share = f64::from(guide.game.weight(node.edge)) / total - f64::from(index == rolled);
            zip(&mut *scores, &*node.guess).for_each(|(score, guess)| *score += share * guess);
        }
        scores
    }

    fn expand(&mut self, guide: &Guide<'_, G>, position: &G::Position, index: usize) {
        let moves = guide.game.moves(position);
        if self.nodes.len() + moves.len() <= self.nodes.capacity() {
            self.nodes[index].children = self.add_children(guide, position, &moves);
        }
    }

    fn add_children(
        &mut self,
        &Guide { game, knowledge }: &Guide<'_, G>,
        position: &G::Position,
        moves: &[G::Move],
    ) -> Range<u32> {
        let first = self.nodes.len() as u32;
        self.nodes.extend(moves.iter().map(|&edge| {
            let next = game.after(position, edge);
            let guess = game.outcome(&next).unwrap_or_else(|| game.guess(knowledge, &next));
            Node { edge, guess, visits: 0, total: guess[game.mover(position)], children: 0..0 }
        }));
        first..self.nodes.len() as u32
    }

    fn siblings(&self, range: Range<u32>) -> impl Iterator<Item = (usize, &Node<G::Move>)> + Clone {
        let range = range.start as usize..range.end as usize;
        range.clone().zip(&self.nodes[range])
    }

    /// The child with the highest upper confidence bound.
    fn choose(&self, children: Range<u32>, parent_visits: u64, exploration: f64) -> usize {
        // A whole logarithm is the same on every machine.
        let doubt = f64::from((parent_visits + 2).ilog2()) * exploration * exploration;
        let mut best = (f64::NEG_INFINITY, 0);
        for (index, node) in self.siblings(children) {
            let per_visit = 1.0 / (node.visits + 1) as f64;
            let bound = node.total * per_visit + (doubt * per_visit).sqrt();
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }
}
