//! Making training data.
//!
//! The labeller plays many games against itself at once. Near each position of a game it also scores a few random
//! moves, because a search meets more of those than of sound ones, and one question then yields several labels.
//! A score labels the first quiet position on its line, since a search evaluates no others for long.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gamehouse_core::formats::envelope::FormatError;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::search::{Line, Score};
use gamehouse_core::train::{Assignment, Question, Teacher};
use gamehouse_core::{Game, Random, Refusal, mix};

use super::own_teacher::OwnTeacher;
use super::sample::{self, Sample};
use super::try_share_out;
use crate::types::Move;
use crate::{Chess, Position, exchange};

pub const FILES: OptionSpec = OptionSpec::number("Files", 400, 1, 1_000_000, "files to make, over all shards");
pub const POSITIONS: OptionSpec = OptionSpec::number("Positions", 250_000, 1, 10_000_000, "positions in a file");

const GAME: Chess = Chess::STANDARD;
const GAMES_AT_ONCE: usize = 64;
const RANDOM_MOVES_SCORED: usize = 4;
const RANDOM_OPENING_PLIES: std::ops::Range<usize> = 2..11;
/// A game within this many centipawns is still open, and worth coming back to.
const OPEN: i32 = 250;
/// Beyond this a game is decided, and is soon taken back or given up.
const DECIDED: i32 = 500;
const DECIDED_PLIES: u32 = 6;
/// One game in so many is played out, so that the net learns to finish a win.
const PLAYED_OUT_ONE_IN: usize = 6;
const TAKEBACKS: u32 = 6;
/// Shuffling teaches nothing new.
const MAX_REVERSIBLE_PLIES: u32 = 16;
/// A trade that wins at least this much in the exchange counts as even.
const EVEN_TRADE: i32 = -20;
const MAX_LABEL: i32 = 3000;

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (folder, per_file) = (assignment.out, assignment.options.number(&POSITIONS) as usize);
    assignment.make_out_folder()?;
    let finished = finished_files(assignment, per_file)?;
    let path = |number: u64| folder.join(format!("{}-{number:06}.{}", assignment.seed, sample::EXTENSION));
    let owned = (0..assignment.options.number(&FILES)).filter(|&number| assignment.shard.owns(number));
    let missing: Vec<u64> = owned.filter(|&number| !finished.contains(&path(number))).collect();
    assignment.progress.begin("positions", (missing.len() * per_file) as u64);

    try_share_out(&mut vec![(); assignment.threads], missing.len(), |(), job| {
        let number = missing[job];
        // A new labeller for each file makes the file depend on nothing but its seed.
        let mut teacher = start_teacher(assignment)?;
        let samples = label(assignment, teacher.as_mut(), per_file, Random::new(mix([assignment.seed, number])))?;
        Ok(sample::write(&path(number), teacher.name(), &samples)?)
    })?;
    Ok(format!("made {} files of {per_file} positions in {}", missing.len(), folder.display()))
}

fn start_teacher<'a>(assignment: &Assignment<'a>) -> Result<Box<dyn Teacher + 'a>, Refusal> {
    match assignment.teacher {
        Some(start) => Ok(start()?),
        None => Ok(Box::new(OwnTeacher::new(assignment.signals))),
    }
}

/// The sound files that the folder has already. All must be of this teacher and size, or they would pass for this run's.
fn finished_files(assignment: &Assignment<'_>, per_file: usize) -> Result<BTreeSet<PathBuf>, Refusal> {
    let (paths, mut finished) = (sample::files_in(assignment.out)?, BTreeSet::new());
    if paths.is_empty() {
        return Ok(finished);
    }
    let teacher = start_teacher(assignment)?.name().replace('\n', " ");
    for path in paths {
        assignment.go_on()?;
        let bytes = files::read(&path, sample::MAX_FILE_MEGABYTES)?;
        let difference = match sample::parse(&bytes) {
            Ok((labeller, _)) if labeller != teacher => {
                format!("it was made with the teacher {labeller:?}, not {teacher:?}")
            }
            Ok((_, samples)) if samples.len() != per_file => {
                format!("it was made with {} {}, not {per_file}", POSITIONS.name, samples.len())
            }
            Ok(_) => {
                finished.insert(path);
                continue;
            }
            Err(cause @ FormatError::Version { .. }) => cause.to_string(),
            // A damaged file is made again.
            Err(_) => continue,
        };
        let advice = "give the same settings to add to this folder, or name another";
        return Err(FileError::new(&path, format_args!("{difference}; {advice}")).into());
    }
    Ok(finished)
}

fn label(
    assignment: &Assignment<'_>,
    teacher: &mut dyn Teacher,
    wanted: usize,
    mut random: Random,
) -> Result<Vec<Sample>, Refusal> {
    /// Rounds without one usable label, after which the teacher is given up.
    const BARREN_ROUNDS: u32 = 20;
    let mut games: Vec<Walk> = (0..GAMES_AT_ONCE).map(|_| Walk::new(&mut random)).collect();
    let mut samples = Vec::with_capacity(wanted);
    let mut barren_rounds = 0;
    while samples.len() < wanted {
        assignment.go_on()?;
        let mut positions: Vec<Position> = games.iter().map(|game| game.position).collect();
        let questions: Vec<Question> = positions.iter().map(|position| question(position, &[])).collect();
        let mut answers = teacher.judge(&questions, 1)?;
        positions.extend(games.iter().filter_map(|game| game.excursion(&mut random)));
        let at_random =
            |position| question(position, &[(); RANDOM_MOVES_SCORED].map(|()| random_move(position, &mut random)));
        let questions: Vec<Question> = positions[games.len()..].iter().map(at_random).collect();
        answers.extend(teacher.judge(&questions, RANDOM_MOVES_SCORED)?);

        let before = samples.len();
        let scored =
            positions.iter().zip(&answers).flat_map(|(position, lines)| lines.iter().map(move |line| (position, line)));
        samples.extend(scored.filter_map(|(position, line)| to_sample(position, line)).take(wanted - before));
        assignment.progress.advance((samples.len() - before) as u64);
        barren_rounds = if samples.len() == before { barren_rounds + 1 } else { 0 };
        if barren_rounds == BARREN_ROUNDS {
            return Err(format!("the teacher ({}) gives no legal moves with scores", teacher.name()).into());
        }
        for (game, lines) in games.iter_mut().zip(&answers) {
            if lines.first().and_then(|line| game.advance(line, &mut random)).is_none() {
                *game = Walk::new(&mut random);
            }
        }
    }
    Ok(samples)
}

fn is_in_check(position: &Position) -> bool {
    position.board.is_checked(Portable, position.board.turn)
}

fn question(position: &Position, moves: &[Move]) -> Question {
    Question {
        // The net cannot see the clock, so the label must not either.
        position: GAME.spell_position(&Position { halfmoves: 0, ..*position }),
        moves: moves.iter().map(|&legal| GAME.spell_move(position, legal)).collect(),
    }
}

/// The first quiet position after the line's first move, with the line's score.
fn to_sample(start: &Position, line: &Line) -> Option<Sample> {
    let Score::Centi(mut centipawns) = line.score else { return None };
    let mut position = *start;
    for (ply, token) in line.pv.iter().enumerate() {
        let legal = GAME.parse_move(&position, token).ok()?;
        let next = live(GAME.after(&position, legal))?;
        if ply > 0 && position.board.is_quiet(legal) && !is_in_check(&position) && !is_in_check(&next) {
            break;
        }
        (position, centipawns) = (next, -centipawns);
    }
    (!is_in_check(&position)).then(|| Sample::new(&position.board, centipawns.clamp(-MAX_LABEL, MAX_LABEL) as i16))
}

/// The position, unless the game has ended there.
fn live(position: Position) -> Option<Position> {
    (GAME.count_moves(&position) > 0 && !position.board.lacks_mating_material()).then_some(position)
}

/// A random move, which mostly does not give material away.
fn random_move(position: &Position, random: &mut Random) -> Move {
    const TRIES: usize = 3;
    let moves = GAME.moves(position);
    let is_safe = |legal: &Move| exchange::wins_at_least(Portable, &position.board, *legal, 0);
    let safe = (0..TRIES).map(|_| random.pick(&moves)).find(is_safe);
    safe.unwrap_or_else(|| random.pick(&moves))
}

fn after_random_move(position: &Position, random: &mut Random) -> Option<Position> {
    live(GAME.after(position, random_move(position, random)))
}

/// Plays out checks and winning captures.
fn calmed(mut position: Position, random: &mut Random) -> Option<Position> {
    const MAX_PLIES: usize = 8;
    for _ in 0..MAX_PLIES {
        let board = &position.board;
        let winning =
            GAME.moves(&position).into_iter().filter(|&legal| exchange::wins_at_least(Portable, board, legal, 1));
        position = match winning.max_by_key(|&legal| exchange::gain(board, legal)) {
            Some(capture) => live(GAME.after(&position, capture))?,
            None if is_in_check(&position) => after_random_move(&position, random)?,
            None => return Some(position),
        };
    }
    None
}

/// A game of the labeller against itself.
struct Walk {
    position: Position,
    /// The last position in which the game was open.
    anchor: Position,
    decided_plies: u32,
    takebacks: u32,
    is_played_out: bool,
}

impl Walk {
    fn new(random: &mut Random) -> Self {
        loop {
            let plies = RANDOM_OPENING_PLIES.start + random.below(RANDOM_OPENING_PLIES.len());
            if let Some(position) =
                (0..plies).try_fold(GAME.start(), |position, _| after_random_move(&position, random))
            {
                let is_played_out = random.below(PLAYED_OUT_ONE_IN) == 0;
                return Self { position, anchor: position, decided_plies: 0, takebacks: 0, is_played_out };
            }
        }
    }

    /// A quiet position near this one.
    fn excursion(&self, random: &mut Random) -> Option<Position> {
        const MAX_PLIES: usize = 4;
        let plies = 1 + random.below(MAX_PLIES);
        calmed((0..plies).try_fold(self.position, |position, _| after_random_move(&position, random))?, random)
    }

    /// Plays the labeller's move, or takes back its blunder. `None` ends the game.
    fn advance(&mut self, best: &Line, random: &mut Random) -> Option<()> {
        let lead = best.score.rank().abs();
        if lead < OPEN {
            self.anchor = self.position;
        }
        self.decided_plies = if lead > DECIDED { self.decided_plies + 1 } else { 0 };
        if self.decided_plies >= DECIDED_PLIES && !self.is_played_out {
            (self.decided_plies, self.takebacks) = (0, self.takebacks + 1);
            self.position = after_random_move(&self.anchor, random)?;
            return (self.takebacks <= TAKEBACKS).then_some(());
        }
        let stalls = self.position.halfmoves >= MAX_REVERSIBLE_PLIES / 2;
        self.position = match stalls.then(|| self.after_progress(random)).flatten() {
            Some(next) => next,
            None => live(GAME.after(&self.position, GAME.parse_move(&self.position, best.pv.first()?).ok()?))?,
        };
        (self.position.halfmoves < MAX_REVERSIBLE_PLIES).then_some(())
    }

    /// Moves a game on that has stalled, by a safe pawn move or an even trade.
    fn after_progress(&self, random: &mut Random) -> Option<Position> {
        let mut moves = GAME.moves(&self.position);
        let board = &self.position.board;
        moves.retain(|&mut legal| {
            (board.pawns.has(legal.from()) || !board.is_quiet(legal))
                && exchange::wins_at_least(Portable, board, legal, EVEN_TRADE)
        });
        live(GAME.after(&self.position, (!moves.is_empty()).then(|| random.pick(&moves))?))
    }
}
