//! Fixed workloads.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::Workload;
use crate::platform::threads::on_threads;
use crate::search::{Control, Limits, Signals};
use crate::{Game, Job, Random, Searcher};

/// Searches each bench position afresh on one thread, so that the node count is the same on every machine.
pub(super) fn search<G: Game>(game: &G, searcher: &mut G::Searcher, depth: u32, signals: &Signals) -> Workload {
    let mut total = Workload::default();
    for position in &game.bench_positions() {
        searcher.forget();
        let moves = &game.moves(position);
        let control = &Control::untimed(&Limits::depth(depth), signals);
        let job = Job::plain(game, position, moves, control);
        let started = Instant::now();
        total.count += searcher.search(&job).nodes;
        total.time += started.elapsed();
    }
    searcher.forget();
    total
}

pub(super) fn playouts<G: Game>(game: &G, position: &G::Position, time: Duration, threads: usize) -> Workload {
    const GAMES_PER_CLOCK_CHECK: usize = 256;
    let started = Instant::now();
    let counts = on_threads(&mut vec![(); threads], |thread, ()| {
        let (mut random, mut count) = (Random::new(1 + thread as u64), 0);
        while count == 0 || started.elapsed() < time {
            game.playouts(black_box(position), GAMES_PER_CLOCK_CHECK, &mut random, |scores| {
                black_box(scores);
                count += 1;
            });
        }
        count
    });
    Workload { count: counts.iter().sum(), time: started.elapsed() }
}
