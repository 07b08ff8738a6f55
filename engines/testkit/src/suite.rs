//! The tests of a game's rules, text and searcher.

use std::collections::{HashMap, HashSet};

use gamehouse_core::options::{LEVEL, SEED};
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Draws, Entry, Game, Random, Turn, perft, random_move, random_playout, verdict};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{engine_with, fuzz, game_with};

fn for_seeds(cases: u32, test: impl Fn(Random) -> Result<(), TestCaseError>) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new(config).run(&any::<u64>(), |seed| test(Random::new(seed))).unwrap();
}

/// Every position of a random game that the rules end.
fn random_game<G: Game>(game: &G, random: &mut Random) -> Vec<G::Position> {
    const MAX_PLIES: usize = 100_000;
    let mut history = vec![game.start()];
    while verdict(game, &history, Draws::ByRule).is_none() {
        let position = history[history.len() - 1];
        history.push(game.after(&position, random_move(game, &position, &game.moves(&position), random)));
        assert!(history.len() < MAX_PLIES, "the game does not end: {}", game.spell_position(&position));
    }
    history
}

/// Text round trips, keys, move lists, chances and scores, at every ply.
pub fn random_games_obey_the_rules<G: Game>(entry: &Entry, variant: &str) {
    let game = game_with::<G>(variant);
    for_seeds(12, |mut random| {
        for position in &random_game(&game, &mut random) {
            let text = game.spell_position(position);
            let reread = game.parse_position(&text)?;
            prop_assert_eq!(&game.spell_position(&reread), &text);
            prop_assert_eq!(game.key(&reread), game.key(position), "{}", text);
            prop_assert!(game.mover(position) < game.players(position), "{}", text);
            prop_assert!(!game.draw(position).rows().is_empty());

            let moves = game.moves(position);
            prop_assert_eq!(&moves[..], &game.moves(&reread)[..], "{}", text);
            prop_assert_eq!(moves.len() as u64, game.count_moves(position), "{}", text);
            prop_assert_eq!(moves.is_empty(), game.outcome(position).is_some(), "{}", text);
            let mut tokens = HashSet::new();
            let mut keys = HashMap::new();
            for &legal in moves.iter() {
                let token = game.spell_move(position, legal);
                prop_assert!(!token.contains(char::is_whitespace));
                prop_assert_eq!(game.parse_move(position, &token)?, legal, "{} in {}", token, text);
                let written = game.spell_written(position, legal);
                prop_assert_eq!(game.parse_written(position, &written)?, legal, "{} in {}", written, text);
                prop_assert!(tokens.insert(token), "a move is listed twice in {}", text);
                let next = game.after(position, legal);
                let next_text = game.spell_position(&next);
                let twin = keys.insert(game.key(&next), next_text.clone());
                prop_assert!(twin.is_none_or(|twin| twin == next_text), "two positions after {} share a key", text);
            }
        }
        Ok(())
    });
    for_seeds(2, |mut random| {
        let mut engine = engine_with(entry, variant);
        while let Some(token) = engine.random_move(&mut random) {
            let total: f64 = engine.chances().iter().map(|(_, chance)| chance).sum();
            let expected = if matches!(engine.turn(), Turn::Chance(_)) { 1.0 } else { 0.0 };
            prop_assert!((total - expected).abs() < 1e-12, "chances sum to {} in {}", total, engine.position());
            engine.play(&token).unwrap();
        }
        prop_assert_eq!(engine.scores().map(|scores| scores.len()), Some(engine.players()));
        Ok(())
    });
}

/// The tuned counter, with and without threads and a table, against the rules spelled out.
pub fn perft_agrees_with_plain_recursion<G: Game>(variant: &str) {
    const MAX_LEAVES: u64 = 3000;
    fn plain<G: Game>(game: &G, position: &G::Position, depth: u32) -> u64 {
        let under = |&legal: &G::Move| plain(game, &game.after(position, legal), depth - 1);
        if depth == 0 { 1 } else { game.moves(position).iter().map(under).sum() }
    }
    let game = game_with::<G>(variant);
    for_seeds(24, |mut random| {
        let history = random_game(&game, &mut random);
        // Endings hold the rarest rules, so one of the last plies is always among the samples.
        let late = history.len().saturating_sub(1 + random.below(6));
        for position in [random.pick(&history), random.pick(&history), history[late]] {
            for depth in 1..=10 {
                let expected = plain(&game, &position, depth);
                let text = game.spell_position(&position);
                prop_assert_eq!(game.count_leaves(&position, depth), expected, "depth {} of {}", depth, text);
                if expected > MAX_LEAVES || depth == 10 {
                    let request = perft::Request { depth, threads: 2, hash_megabytes: 1 };
                    let counts = perft::divide(&game, &position, request, &Signals::default())?;
                    prop_assert_eq!(counts.total, expected, "depth {} of {}", depth, text);
                    break;
                }
            }
        }
        Ok(())
    });
}

/// A game's own playouts give the same mean scores as plain ones, within sampling error. It is for the games that
/// have their own.
pub fn playouts_agree_with_plain_ones<G: Game>(variant: &str) {
    const GAMES: usize = 400;
    const STANDARD_ERRORS: f64 = 4.5;
    let game = game_with::<G>(variant);
    for_seeds(4, |mut random| {
        let history = random_game(&game, &mut random);
        let position = history[history.len() - 1 - random.below(history.len().div_ceil(3))];
        let mut samples: [Vec<f64>; 3] = Default::default();
        samples[0].extend((0..GAMES).map(|_| random_playout(&game, &position, &mut random)[0]));
        samples[1].extend((0..GAMES).map(|_| game.playout(&position, &mut random)[0]));
        game.playouts(&position, GAMES, &mut random, |scores| samples[2].push(scores[0]));
        prop_assert_eq!(samples[2].len(), GAMES);
        let [(plain, plain_variance), own @ ..] = samples.map(|scores| {
            let mean = scores.iter().sum::<f64>() / GAMES as f64;
            (mean, scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (GAMES * GAMES) as f64)
        });
        for (own, own_variance) in own {
            let allowed = STANDARD_ERRORS * (own_variance + plain_variance).sqrt() + 1e-9;
            prop_assert!(
                (own - plain).abs() <= allowed,
                "{} and {} from {}",
                own,
                plain,
                game.spell_position(&position)
            );
        }
        Ok(())
    });
}

/// Damaged positions and moves are refused, or else are fit to play and search.
pub fn damaged_text_does_no_harm<G: Game>(entry: &Entry, variant: &str) {
    let damage =
        |text: &str, random: &mut Random| String::from_utf8_lossy(&fuzz::damage(text.as_bytes(), random)).into_owned();
    let game = game_with::<G>(variant);
    for_seeds(fuzz::rounds(8).end as u32, |mut random| {
        let history = random_game(&game, &mut random);
        let mut engine = engine_with(entry, variant);
        for _ in 0..150 {
            let text = damage(&game.spell_position(&random.pick(&history)), &mut random);
            if engine.set_position(Some(&text), &[]).is_err() {
                continue;
            }
            let canonical = engine.position();
            prop_assert!(engine.set_position(Some(&canonical), &[]).is_ok(), "{} became {}", text, canonical);
            engine.picture();
            let moves = engine.moves();
            let answer =
                engine.search(&Limits::nodes(random.pick(&[1, 20, 300])), &[], &Signals::default(), &|_| ()).unwrap();
            prop_assert!(answer.best.map_or(moves.is_empty(), |best| moves.contains(&best)), "{}", text);
            if let Some(token) = moves.last() {
                let written = engine.play_and_describe(token).unwrap();
                engine.undo();
                prop_assert!(
                    engine.read_written(&damage(&written, &mut random)).ok().is_none_or(|read| moves.contains(&read))
                );
            }
            if let Some(Ok(played)) = moves.first().map(|token| engine.play(&damage(token, &mut random))) {
                prop_assert!(moves.contains(&played), "{} in {}", played, text);
            }
        }
        Ok(())
    });
}

/// At any level and limit the answer and every line are legal, and a seeded search gives the same again.
pub fn searches_are_legal_and_repeatable<G: Game>(entry: &Entry, variant: &str) {
    let game = game_with::<G>(variant);
    for_seeds(16, |mut random| {
        let history = random_game(&game, &mut random);
        let text = game.spell_position(&random.pick(&history[..history.len() - 1]));
        let limits = [Limits::nodes(1), Limits::nodes(2000), Limits::depth(2)][random.below(3)].clone();
        let (level, lines) = (random.pick(&[0, 1, 5, 9, 10, 10, 10]), random.pick(&[1, 3]));
        let options = format!("{variant} {}=7 {}={level} MultiPV={lines} Hash=1", SEED.name, LEVEL.name);
        let search = |threads: usize| {
            let mut engine = engine_with(entry, &format!("{options} Threads={threads}"));
            engine.set_position(Some(&text), &[]).unwrap();
            let answer = engine.search(&limits, &[], &Signals::default(), &|_| ()).unwrap();
            let report = answer.report.expect(&text);
            assert!(engine.moves().contains(answer.best.as_ref().expect(&text)), "{text}");
            for line in &report.lines {
                let moves: Vec<&str> = line.pv.iter().map(String::as_str).collect();
                engine.set_position(Some(&text), &moves).expect(&text);
            }
            (answer.best, report.nodes, report.lines)
        };
        prop_assert_eq!(search(1), search(1), "{} under {}", text, options);
        search(2);
        Ok(())
    });
}
