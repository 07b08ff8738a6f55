//! Monte-Carlo search for any game: a tree with chance nodes where players choose, and plain sampling where they don't.
//!
//! Each thread grows a tree of its own, and only the tallies at the root are pooled. Dice keep such trees shallow,
//! so little is lost by not sharing one, and the threads never wait for each other.

mod tally;
mod tree;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gamehouse_core::options::{HASH, Options, THREADS};
use gamehouse_core::platform::threads::on_threads;
use gamehouse_core::search::{Handicap, Line, Purpose, Report, Score};
use gamehouse_core::{Game, Job, Random, Refusal, Scores, Searcher, mix};

use self::tally::Tally;
use self::tree::{Guide, Tree};

/// Depth `n` is `n * n` times this many simulations, so the standard error falls in proportion to the depth.
const SIMULATIONS_AT_DEPTH_ONE: u64 = 1000;
const SIMULATIONS_BETWEEN_POSTS: u64 = 1024;
const FIRST_REPORT: Duration = Duration::from_millis(50);
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

/// What a game tells [`MonteCarlo`]. Its scores must lie between 0 and 1.
pub trait Simulation: Game {
    /// What the searcher holds for the game, such as a net.
    type Knowledge: Default + Send + Sync;

    /// How many more searches a clock should expect to pay for.
    const MOVES_AHEAD: u32;
    /// How `Level` 1 to 9 hold the search back, if the game has choices.
    const LEVELS: [Handicap; 9] = [Handicap::new(1, SIMULATIONS_AT_DEPTH_ONE, 1, 0.0); 9];
    /// How much a little-tried move is favoured. The noisier the estimates, the larger it should be.
    const EXPLORATION: f64 = 0.6;
    /// How far the mean of many estimates tends to be from the truth. It is counted into the standard error.
    const BIAS: f64 = 0.0;
    /// Simulations between looks at the clock. No move takes less than they do, so they must fit the least increment.
    const METER_INTERVAL: u64 = 16;

    /// Takes up the options. An error changes nothing.
    fn configure(_knowledge: &mut Self::Knowledge, _options: &Options) -> Result<(), Refusal> {
        Ok(())
    }

    /// What an unfinished position seems to be worth at a glance. Guesses guide the tree and cancel the luck of its
    /// dice.
    fn guess(&self, _knowledge: &Self::Knowledge, position: &Self::Position) -> Scores {
        Scores::draw(self.players(position))
    }

    /// One sample of what an unfinished position is worth. It cannot be stopped, so it must take microseconds.
    fn estimate(&self, knowledge: &Self::Knowledge, position: &Self::Position, random: &mut Random) -> Scores;
}

/// An any-time searcher whose node is one simulation.
pub struct MonteCarlo<G: Simulation> {
    knowledge: G::Knowledge,
    /// One for each thread.
    trees: Vec<Tree<G>>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot get {0} MB of memory for the search tree")]
struct NoRoom(u64);

impl<G: Simulation> Default for MonteCarlo<G> {
    fn default() -> Self {
        Self { knowledge: G::Knowledge::default(), trees: vec![Tree::default()] }
    }
}

impl<G: Simulation> Searcher<G> for MonteCarlo<G> {
    const MOVES_AHEAD: u32 = G::MOVES_AHEAD;
    const LEVELS: [Handicap; 9] = G::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        let (megabytes, threads) = (options.number(&HASH), options.number(&THREADS));
        let bytes = if G::ABOUT.has_choices { (megabytes << 20) / threads } else { 0 };
        let trees = (0..threads).map(|_| Tree::with_room(bytes.try_into().ok()?));
        let trees = trees.collect::<Option<_>>().ok_or(NoRoom(megabytes))?;
        G::configure(&mut self.knowledge, options)?;
        self.trees = trees;
        Ok(())
    }

    fn search(&mut self, job: &Job<'_, G>) -> Report<G::Move> {
        let threads = job.threads.min(self.trees.len());
        let pool = Pool::new(job, &self.knowledge, threads);
        on_threads(&mut self.trees[..threads], |thread, tree| pool.work(thread, tree));
        pool.report(&self.trees[0])
    }

    fn evaluate(&mut self, game: &G, position: &G::Position) -> Line<G::Move> {
        let mut random = Random::new(game.key(position));
        let mut tally = Tally::new(game.players(position), game.mover(position));
        for _ in 0..SIMULATIONS_AT_DEPTH_ONE {
            tally.add(&game.estimate(&self.knowledge, position, &mut random));
        }
        tally.line(Vec::new(), G::BIAS)
    }

    fn handicap(&self, level: usize, _position: &G::Position) -> Option<Handicap> {
        G::LEVELS.get(level - 1).copied().filter(|_| G::ABOUT.has_choices)
    }
}

/// What the threads of one search share.
struct Pool<'a, G: Simulation> {
    job: &'a Job<'a, G>,
    guide: Guide<'a, G>,
    threads: u64,
    is_chance: bool,
    /// A tally for each root move, or a single one at a chance ply.
    tallies: Mutex<Vec<Tally>>,
}

impl<'a, G: Simulation> Pool<'a, G> {
    fn new(job: &'a Job<'a, G>, knowledge: &'a G::Knowledge, threads: usize) -> Self {
        let is_chance = job.game.is_chance(job.position);
        let guide = Guide { game: job.game, knowledge };
        let pool = Self { job, guide, threads: threads as u64, is_chance, tallies: Mutex::default() };
        *pool.tallies() = pool.blank_tallies();
        pool
    }

    fn blank_tallies(&self) -> Vec<Tally> {
        let Job { game, position, moves, .. } = *self.job;
        vec![Tally::new(game.players(position), game.mover(position)); if self.is_chance { 1 } else { moves.len() }]
    }

    fn tallies(&self) -> MutexGuard<'_, Vec<Tally>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A thread's share of the simulations that the depth allows.
    fn quota(&self, thread: usize) -> u64 {
        let simulations = |depth: u32| u64::from(depth).pow(2).saturating_mul(SIMULATIONS_AT_DEPTH_ONE);
        let total = self.job.control.depth().map_or(u64::MAX, simulations);
        total / self.threads + u64::from((thread as u64) < total % self.threads)
    }

    /// One thread's search. The first thread also reports.
    fn work(&self, thread: usize, tree: &mut Tree<G>) {
        let Job { game, position, moves, control, .. } = *self.job;
        let seed = mix([self.job.seed, thread as u64]);
        let mut random = Random::new(seed);
        let mut meter = control.meter(G::METER_INTERVAL);
        let mut unposted = self.blank_tallies();
        let mut next_report = FIRST_REPORT;
        tree.reset(&self.guide, position, moves);
        for done in 1..=self.quota(thread) {
            if !G::ABOUT.has_choices {
                unposted[0].add(&game.estimate(self.guide.knowledge, position, &mut random));
            } else if self.is_chance {
                unposted[0].add(&tree.simulate_roll(&self.guide, position, &mut random));
            } else if control.purpose() == Purpose::Analyse {
                let (chosen, scores) = tree.simulate_in_turn(&self.guide, position, seed);
                unposted[chosen].add(&scores);
            } else {
                let (chosen, scores) = tree.simulate_choice(&self.guide, position, seed);
                unposted[chosen].add(&scores);
            }
            if meter.tick() || (done.is_multiple_of(G::METER_INTERVAL) && control.has_spent(1.0)) {
                break;
            }
            if done.is_multiple_of(SIMULATIONS_BETWEEN_POSTS) {
                self.post(&mut unposted);
                if thread == 0 && control.elapsed() >= next_report {
                    (self.job.listener)(&self.report(tree));
                    next_report = control.elapsed() + control.elapsed().min(LONGEST_SILENCE);
                }
            }
        }
        self.post(&mut unposted);
    }

    fn post(&self, unposted: &mut [Tally]) {
        self.tallies().iter_mut().zip(unposted).for_each(|(pooled, own)| pooled.take_from(own));
    }

    fn report(&self, tree: &Tree<G>) -> Report<G::Move> {
        let tallies = self.tallies().clone();
        let lines =
            if self.is_chance { vec![tallies[0].line(Vec::new(), G::BIAS)] } else { self.ranked_lines(&tallies) };
        let nodes: u64 = tallies.iter().map(Tally::samples).sum();
        let depth = (nodes / SIMULATIONS_AT_DEPTH_ONE).isqrt().max(1) as u32;
        Report {
            nodes,
            hashfull: G::ABOUT.has_choices.then(|| tree.fullness()),
            ..self.job.control.report(depth, lines)
        }
    }

    /// The best moves by their mean. One that ends the game is scored exactly, and one never tried by its guess.
    fn ranked_lines(&self, tallies: &[Tally]) -> Vec<Line<G::Move>> {
        let Job { game, position, moves, lines, .. } = *self.job;
        let mover = game.mover(position);
        let judge = |(&first, tally): (&G::Move, &Tally)| match game.outcome(&game.after(position, first)) {
            Some(scores) if scores.winner() == Some(mover) => {
                (f64::INFINITY, Line { score: Score::Mate(1), ..Line::expecting(scores, mover, vec![first]) })
            }
            Some(scores) => (scores[mover], Line { is_proven: true, ..Line::expecting(scores, mover, vec![first]) }),
            None if tally.samples() == 0 => {
                let guess = game.guess(self.guide.knowledge, &game.after(position, first));
                (guess[mover], Line::expecting(guess, mover, vec![first]))
            }
            None => (tally.means()[mover], tally.line(vec![first], G::BIAS)),
        };
        let mut judged: Vec<_> = moves.iter().zip(tallies).map(judge).collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        judged.into_iter().take(lines).map(|(_, line)| line).collect()
    }
}
