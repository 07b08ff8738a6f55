//! Each game's move generation, random playouts and search.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gamehouse::{GAMES, Signals};
use gamehouse_core::perft::Request;

/// Perft goes as deep as it must to count this many.
const PERFT_LEAVES: u64 = 200_000;

fn games(criterion: &mut Criterion) {
    let signals = Signals::default();
    for game in GAMES {
        let mut engine = game.engine();
        let mut group = criterion.benchmark_group(game.about.name);

        let perft = |depth| engine.perft(Request { depth, threads: 1, hash_megabytes: 0 }, &signals).unwrap().total;
        let depth =
            (1..game.about.perft_depth).find(|&depth| perft(depth) >= PERFT_LEAVES).unwrap_or(game.about.perft_depth);
        group.throughput(Throughput::Elements(perft(depth)));
        group.bench_function("perft", |bencher| bencher.iter(|| perft(black_box(depth))));

        group.throughput(Throughput::Elements(engine.playouts(Duration::ZERO).count));
        group.bench_function("playouts", |bencher| bencher.iter(|| engine.playouts(black_box(Duration::ZERO))));

        let mut search = || engine.bench(Some(game.about.bench_depth.div_ceil(2)), &signals).unwrap();
        group.throughput(Throughput::Elements(search().count));
        group.bench_function("search", |bencher| bencher.iter_custom(|runs| (0..runs).map(|_| search().time).sum()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = games
}
criterion_main!(benches);
