//! The exact solvers, the checkers tables, and perft with a hash table.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use gamehouse::{Engine, PerftRequest, Signals, SolveRequest};

fn engine_at(game: &str, position: Option<&str>) -> Box<dyn Engine> {
    let mut engine = gamehouse::find_game(game).unwrap().engine();
    engine.set_position(position, &[]).unwrap();
    engine
}

fn solvers(criterion: &mut Criterion) {
    let signals = Signals::default();
    let mut group = criterion.benchmark_group("solve");
    for (game, position, counts_positions) in [
        ("mancala", Some("3,3,3,3,3,3,0/3,3,3,3,3,3,0 1"), false),
        ("solitaire", None, true),
        ("ludo", Some("0,57,57,57/0,0,57,57 1 - 0"), false),
        ("dicerace", None, false),
        ("snakes", None, false),
    ] {
        let engine = engine_at(game, position);
        let request = SolveRequest { counts_positions, ..SolveRequest::plain(&signals) };
        group.bench_function(game, |bencher| bencher.iter(|| engine.solve(black_box(&request)).unwrap()));
    }
}

fn hashed_perft(criterion: &mut Criterion) {
    let (engine, signals) = (engine_at("chess", None), Signals::default());
    let request = PerftRequest { depth: 6, threads: 1, hash_megabytes: 16 };
    criterion.bench_function("chess/hashed perft", |bencher| {
        bencher.iter(|| engine.perft(black_box(request), &signals).unwrap());
    });
}

fn checkers_tables(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_engine"));
    command.current_dir(&folder).args("train small-tables --game checkers --threads 1 --out small.tables".split(' '));
    criterion.bench_function("checkers/tables", |bencher| bencher.iter(|| command.assert().success()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = solvers, hashed_perft, checkers_tables
}
criterion_main!(benches);
