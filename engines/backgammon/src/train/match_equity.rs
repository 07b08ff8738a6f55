//! Rolling out a match equity table, from the end of the match back.

use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::formats::match_equity::MatchEquityTable;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::train::Assignment;
use gamehouse_core::{Game, Random, Refusal, mix};
use gamehouse_nn::NetFile;

use crate::board::Board;
use crate::cube::{ChosenTable, Valuer, computed_table, table_file};
use crate::eval::Nets;
use crate::position::{MAX_MATCH_LENGTH, Terms};
use crate::search::{Tally, play_out};
use crate::{Backgammon, Position, moves};

pub const LENGTH: OptionSpec = OptionSpec::number("Length", 11, 2, MAX_MATCH_LENGTH as i64, "the most points needed");
pub const ERROR: OptionSpec =
    OptionSpec::number("Error", 400, 10, 100_000, "the standard error to reach in each chance, in millionths");

/// A round is a game from each opening roll. Fewer than these could understate their error.
const LEAST_ROUNDS: u32 = 8;

/// What each player needs, where player 1 trails.
#[derive(Clone, Copy)]
struct Score {
    away: [u8; 2],
    is_after_crawford: bool,
}

impl Score {
    /// Each comes after all that it can lead to.
    fn all(length: u8) -> Vec<Self> {
        let mut scores =
            Vec::from_iter((2..=length).map(|trailer| Self { away: [trailer, 1], is_after_crawford: true }));
        for trailer in 2..=length {
            scores.extend((1..trailer).map(|leader| Self { away: [trailer, leader], is_after_crawford: false }));
        }
        scores
    }

    fn terms(self) -> Terms {
        let [length, leader] = self.away;
        let is_crawford = leader == 1 && !self.is_after_crawford;
        Terms { scores: [0, (length - leader).into()], is_crawford, ..Terms::new(length, false) }
    }

    fn enter(self, chance: f32, table: &mut MatchEquityTable) {
        let [trailer, leader] = self.away.map(|away| usize::from(away - 1));
        if self.is_after_crawford {
            table.after_crawford.iter_mut().for_each(|chances| chances[trailer] = chance);
        } else {
            table.before_crawford[trailer][leader] = chance;
            table.before_crawford[leader][trailer] = 1.0 - chance;
        }
    }
}

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.check_out_file()?;
    let length = assignment.options.number(&LENGTH) as u8;
    let settings = assignment.settings("match-equity").with("--seed", assignment.seed);
    let mut checkpoint =
        Checkpoint::beside(assignment.out, settings.with_options(&[LENGTH, ERROR], assignment.options));
    let mut chances: Vec<f32> = bytemuck::pod_collect_to_vec(&checkpoint.load()?.unwrap_or_default());
    let (scores, mut table) = (Score::all(length), computed_table("Gamehouse's rolled-out table", length));
    assignment.progress.begin("scores", scores.len().saturating_sub(chances.len()) as u64);
    for (index, &score) in scores.iter().enumerate() {
        if index == chances.len() {
            checkpoint.save(&[bytemuck::cast_slice(&chances)])?;
            chances.push(roll_out(assignment, score, &table, mix([assignment.seed, index as u64])).ok_or("stopped")?);
            assignment.progress.advance(1);
        }
        score.enter(chances[index], &mut table);
    }
    files::replace(assignment.out, table_file::spell(&table).as_bytes())?;
    checkpoint.remove();
    Ok(format!("made {} by rolling out {} scores", assignment.out.display(), scores.len()))
}

/// The trailer's chance, unless the training is stopped.
fn roll_out(assignment: &Assignment<'_>, score: Score, table: &MatchEquityTable, seed: u64) -> Option<f32> {
    let (game, terms) = (Backgammon::STANDARD, score.terms());
    let valuer = Valuer::new(&game, terms, &ChosenTable::in_training(table));
    let starts =
        Vec::from_iter(moves::opening_rolls().map(|roll| game.after(&Position::start(Board::START, terms), roll)));
    // A worth runs from -1 to 1, so its error is twice a chance's.
    let (allowed, mut rounds) = (2e-6 * assignment.options.number(&ERROR) as f32, Tally::default());
    while rounds.games < LEAST_ROUNDS || rounds.error().is_some_and(|error| error > allowed) {
        let results = share_out(&mut vec![(); assignment.threads], starts.len(), |(), index| {
            let dice = &mut Random::new(mix([seed, rounds.games.into(), index as u64]));
            play_out(Nets::embedded(), &valuer, starts[index], dice, assignment.signals)
        })?;
        let mut round = Tally::default();
        results.into_iter().for_each(|result| round.add(result));
        rounds.add(round.mean);
    }
    Some((rounds.mean.worth.to(0) + 1.0) / 2.0)
}
