//! Each game's move generation, random playouts, view and search.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gamehouse::{Board, Entry, GAMES, PerftRequest, Random, Signals, Turn};

/// Perft goes as deep as it must to count this many.
const PERFT_LEAVES: u64 = 200_000;

/// The position with the most moves in a random game.
fn busiest_position(game: &Entry) -> String {
    let (mut board, mut random) = (game.engine(), Random::new(1));
    let mut busiest = (0, board.position());
    while let Some(token) = board.random_move(&mut random) {
        if matches!(board.turn(), Turn::Choice(_)) {
            busiest = busiest.max((board.moves().len(), board.position()));
        }
        board.play(&token).unwrap();
    }
    busiest.1
}

fn picks_of_a_move(board: &dyn Board) -> Vec<String> {
    let mut picks: Vec<String> = Vec::new();
    while let Some(pick) = board.view(&picks.iter().map(String::as_str).collect::<Vec<_>>()).unwrap().next.pop() {
        picks.push(pick);
    }
    picks
}

fn games(criterion: &mut Criterion) {
    let signals = Signals::default();
    for game in GAMES {
        let mut engine = game.engine();
        let mut group = criterion.benchmark_group(game.about.name);

        let perft =
            |depth| engine.perft(PerftRequest { depth, threads: 1, hash_megabytes: 0 }, &signals).unwrap().total;
        let depth =
            (1..game.about.perft_depth).find(|&depth| perft(depth) >= PERFT_LEAVES).unwrap_or(game.about.perft_depth);
        group.throughput(Throughput::Elements(perft(depth)));
        group.bench_function("perft", |bencher| bencher.iter(|| perft(black_box(depth))));

        group.throughput(Throughput::Elements(engine.playouts(Duration::ZERO).count));
        group.bench_function("playouts", |bencher| bencher.iter(|| engine.playouts(black_box(Duration::ZERO))));

        group.throughput(Throughput::Elements(1));
        group.bench_function("view", |bencher| {
            let mut board = game.engine();
            board.set_position(Some(&busiest_position(game)), &[]).unwrap();
            let picks = picks_of_a_move(board.as_ref());
            let picks: Vec<&str> = picks.iter().map(String::as_str).collect();
            bencher.iter(|| serde_json::to_string(&board.view(black_box(&picks)).unwrap()));
        });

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
