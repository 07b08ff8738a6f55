//! Quick games against itself, to label positions for training.

use gamehouse_core::search::table::Table;
use gamehouse_core::search::value::{Value, WIN};
use gamehouse_core::search::{Control, Limits, Score, Signals};
use gamehouse_core::{Job, Random, Refusal, Searcher};

use super::{AlphaBeta, Hooks};

/// How practice games are played and labelled.
#[derive(Clone, Copy, Debug)]
pub struct Practice {
    pub depth: u32,
    /// The evaluation is asked about many positions that good play avoids, so some moves are random.
    pub random_chance: f64,
    /// The λ of TD(λ): how much of a label is the next position's, rather than its own search's.
    pub trace: f32,
    /// What is left of a value one ply earlier. Below 1, a quick win is worth more than a slow one.
    pub discount: f32,
}

impl Practice {
    /// Plays a game, and labels each position with what `scale` makes of a value to its mover. `scale` must give
    /// opposite results for opposite values.
    pub fn play<G: Hooks>(
        self,
        game: &G,
        knowledge: G::Knowledge,
        start: G::Position,
        random: &mut Random,
        scale: impl Fn(Value) -> f32,
    ) -> Result<Vec<(G::Position, f32)>, Refusal> {
        let mut searcher = AlphaBeta::<G> { knowledge, table: None, memories: Vec::new() };
        Table::resize(&mut searcher.table, 1)?;
        let (signals, limits) = (Signals::default(), Limits::depth(self.depth));
        let (mut earlier, mut turns, mut position) = (Vec::new(), Vec::new(), start);
        let last_value = loop {
            let comes_again = || earlier.iter().any(|other| game.key(other) == game.key(&position));
            let known = game.final_value(&position, 0).or_else(|| game.known_value(&searcher.knowledge, &position, 0));
            if let Some(value) = known.or((game.is_drawn(&position) || comes_again()).then_some(0)) {
                break value;
            }
            let (moves, control) = (game.moves(&position), Control::untimed(&limits, &signals));
            let job = Job { earlier: &earlier, seed: random.bits(), ..Job::plain(game, &position, &moves, &control) };
            let line = searcher.search(&job).lines.swap_remove(0);
            let value = match line.score {
                Score::Centi(value) => value,
                Score::Mate(1..) => WIN,
                Score::Mate(_) => -WIN,
            };
            let chosen = if random.fraction() < self.random_chance { random.pick(&moves) } else { line.pv[0] };
            turns.push((scale(value), chosen == line.pv[0]));
            earlier.push(position);
            position = game.after(&position, chosen);
        };

        let (mut label, mut mover) = (scale(last_value), game.mover(&position));
        let labelled = |(position, (searched, is_greedy)): (G::Position, (f32, bool))| {
            let next = if game.mover(&position) == mover { label } else { -label };
            // A random move says nothing of the position that it was made in.
            let trace = if is_greedy { self.trace } else { 0.0 };
            (label, mover) = (self.discount * (searched + trace * (next - searched)), game.mover(&position));
            (position, label)
        };
        Ok(earlier.into_iter().zip(turns).rev().map(labelled).collect())
    }
}
