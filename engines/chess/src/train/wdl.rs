//! Fitting the model of wins, draws and losses to our own games.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::search::{Limits, Score, Signals};
use gamehouse_core::train::Assignment;
use gamehouse_core::{Engine, Game, Random, Refusal, mix};

use super::try_share_out;
use crate::Chess;
use crate::eval::wdl::{WdlModel, fullness};

pub const GAMES: OptionSpec = OptionSpec::number("Games", 500, 1, 10_000_000, "games to play");
pub const NODES: OptionSpec = OptionSpec::number("Nodes", 5000, 1, i64::MAX, "nodes for each move");

const RANDOM_PLIES: usize = 4;
/// A lead that no game comes back from, so playing on teaches nothing.
const DECIDED: i32 = 900;

/// A score, how full the board was, and whether the mover went on to win (0), draw (1) or lose (2).
type Observation = (f32, f32, usize);

/// The finished games by their numbers, and where they are kept.
struct Played {
    games: BTreeMap<u32, Vec<Observation>>,
    checkpoint: Checkpoint,
}

impl Played {
    /// A game is saved as 32-bit words: its number, its length, and three for each observation.
    fn load(checkpoint: Checkpoint) -> Result<Self, FileError> {
        let state = checkpoint.load()?.unwrap_or_default();
        let words: Vec<u32> = state.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
        let (mut games, mut rest) = (BTreeMap::new(), &words[..]);
        while let [number, length, later @ ..] = rest {
            let (game, later) = later.split_at_checked(3 * *length as usize).ok_or_else(|| checkpoint.damaged())?;
            let observation = |&[lead, fullness, result]: &[u32; 3]| {
                (f32::from_bits(lead), f32::from_bits(fullness), result.min(2) as usize)
            };
            games.insert(*number, game.as_chunks().0.iter().map(observation).collect());
            rest = later;
        }
        Ok(Self { games, checkpoint })
    }

    fn save(&mut self) -> Result<(), FileError> {
        let mut words = Vec::new();
        for (&number, game) in &self.games {
            words.extend([number, game.len() as u32]);
            for &(lead, fullness, result) in game {
                words.extend([lead.to_bits(), fullness.to_bits(), result as u32]);
            }
        }
        self.checkpoint.save(&[&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>()])
    }
}

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.check_out_file()?;
    let games = assignment.options.number(&GAMES) as u32;
    let settings =
        assignment.settings("wdl").with("--seed", assignment.seed).with_options(&[GAMES, NODES], assignment.options);
    let mut played = Played::load(Checkpoint::beside(assignment.out, settings))?;
    played.save()?;
    let missing: Vec<u32> = (0..games).filter(|number| !played.games.contains_key(number)).collect();
    assignment.progress.begin("games", missing.len() as u64);

    let mut engines: Vec<_> = (0..assignment.threads).map(|_| crate::ENTRY.engine()).collect();
    let played = Mutex::new(played);
    let outcome = try_share_out(&mut engines, missing.len(), |engine, job| {
        let game = play(assignment, engine.as_mut(), missing[job].into())?;
        let mut played = played.lock().unwrap_or_else(PoisonError::into_inner);
        played.games.insert(missing[job], game);
        if played.checkpoint.is_due() {
            played.save()?;
        }
        Ok(())
    });
    let mut played = played.into_inner().unwrap_or_else(PoisonError::into_inner);
    played.save()?;
    outcome?;

    let observations: Vec<Observation> = played.games.into_values().flatten().collect();
    let model = fit(&observations, assignment.signals)?;
    files::replace(assignment.out, &model.to_file())?;
    played.checkpoint.remove();
    Ok(format!(
        "made {} from {} positions of {games} games: {:?}",
        assignment.out.display(),
        observations.len(),
        model.0
    ))
}

fn play(assignment: &Assignment<'_>, engine: &mut dyn Engine, number: u64) -> Result<Vec<Observation>, Refusal> {
    let (limits, mut random) =
        (Limits::nodes(assignment.options.number(&NODES)), Random::new(mix([assignment.seed, number])));
    engine.new_game();
    engine.set_position(None, &[])?;
    for _ in 0..RANDOM_PLIES {
        engine.random_move(&mut random).map(|token| engine.play(&token)).transpose()?;
    }
    let mut seen = Vec::new();
    let winner = loop {
        let mover = engine.turn().player();
        let report = engine.search(&limits, &[], assignment.signals, &|_| ())?.report;
        // A search that was cut short must not decide a game.
        assignment.go_on()?;
        let Some(report) = report else {
            break engine.scores().and_then(|scores| scores.winner());
        };
        match report.lines[0].score {
            Score::Centi(lead) if lead.abs() < DECIDED => {
                seen.push((lead as f32, fullness(&Chess::STANDARD.parse_position(&engine.position())?.board), mover));
            }
            decided => break Some(if decided.rank() > 0 { mover } else { 1 - mover }),
        }
        engine.play(&report.lines[0].pv[0])?;
    };
    assignment.progress.advance(1);
    Ok(seen
        .into_iter()
        .map(|(lead, fullness, mover)| (lead, fullness, winner.map_or(1, |winner| 2 * usize::from(winner != mover))))
        .collect())
}

/// The likeliest model, by trying each number up and down in ever smaller steps.
fn fit(observations: &[Observation], signals: &Signals) -> Result<WdlModel, Refusal> {
    const FIRST_GUESS: f32 = 100.0;
    const STEPS: [f32; 7] = [32.0, 16.0, 8.0, 4.0, 2.0, 1.0, 0.5];
    const RANGE: std::ops::Range<f32> = 1.0..2000.0;
    const LEAST_CHANCE: f32 = 1e-6;
    let likelihood = |model: WdlModel| -> f64 {
        observations
            .iter()
            .take_while(|_| !signals.is_stopped())
            .map(|&(lead, fullness, result)| f64::from(model.chances(lead, fullness)[result].max(LEAST_CHANCE).ln()))
            .sum()
    };
    let mut best = WdlModel([FIRST_GUESS; 4]);
    for step in STEPS {
        loop {
            let moved = |(index, change): (usize, f32)| {
                WdlModel(std::array::from_fn(|own| best.0[own] + if own == index { change } else { 0.0 }))
            };
            let mut neighbours = (0..4).flat_map(|index| [(index, step), (index, -step)]).map(moved);
            let to_beat = likelihood(best);
            match neighbours
                .find(|&model| model.0.iter().all(|number| RANGE.contains(number)) && likelihood(model) > to_beat)
            {
                Some(better) => best = better,
                None => break,
            }
        }
    }
    signals.go_on()?;
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_games() {
        let (truth, mut random) = (WdlModel([180.0, 110.0, 50.0, 80.0]), Random::new(1));
        let observe = |_| {
            let (lead, fullness, ticket) =
                (800.0 * random.fraction() as f32 - 400.0, random.fraction() as f32, random.fraction() as f32);
            let [win, draw, _] = truth.chances(lead, fullness);
            (lead, fullness, usize::from(ticket >= win) + usize::from(ticket >= win + draw))
        };
        let found = fit(&(0..20_000).map(observe).collect::<Vec<_>>(), &Signals::default()).unwrap();
        assert!(found.0.iter().zip(truth.0).all(|(found, truth)| (found - truth).abs() < 10.0), "{found:?}");
    }
}
