//! Making training data.
//!
//! The labeller plays many games against itself at once, so each label also yields the next position. Beside
//! each position go a few that lie a random move or two away, because a search meets more of those than of sound
//! ones. Only quiet positions are kept: a search evaluates no others for long.

use std::sync::Mutex;

use gamehouse_core::cpu::Portable;
use gamehouse_core::files::FileError;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::search::{Score, on_threads};
use gamehouse_core::train::{Assignment, Teacher, Verdict};
use gamehouse_core::{Game, Random, Refusal, mix};

use super::own_teacher::OwnTeacher;
use super::sample::{self, Sample};
use crate::types::Move;
use crate::{Chess, Position, exchange};

pub const FILES: OptionSpec = OptionSpec::number("Files", 400, 1, 1_000_000, "files to make, over all shards");
pub const POSITIONS: OptionSpec = OptionSpec::number("Positions", 250_000, 1, 10_000_000, "positions in a file");

const GAME: Chess = Chess::STANDARD;
const GAMES_AT_ONCE: usize = 64;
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
const MAX_LABEL: i32 = 3000;

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (folder, per_file) = (assignment.out, assignment.options.number(&POSITIONS) as usize);
    std::fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
    let path = |number: u64| folder.join(format!("{}-{number:06}.{}", assignment.seed, sample::EXTENSION));
    let owned = (0..assignment.options.number(&FILES)).filter(|&number| assignment.shard.owns(number));
    let missing: Vec<u64> = owned.filter(|&number| sample::read(&path(number)).is_err()).collect();
    assignment.progress.begin("positions", (missing.len() * per_file) as u64);

    let queue = Mutex::new(missing.iter().copied());
    let work = |_, (): &mut ()| -> Result<(), Refusal> {
        while let Some(number) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            // A new labeller for each file makes the file depend on nothing but its seed.
            let mut teacher = assignment.teacher.map_or_else(OwnTeacher::start, |start| start())?;
            let samples = label(assignment, teacher.as_mut(), per_file, Random::new(mix([assignment.seed, number])))?;
            sample::write(&path(number), teacher.name(), &samples)?;
        }
        Ok(())
    };
    on_threads(&mut vec![(); assignment.threads], work).into_iter().collect::<Result<(), _>>()?;
    Ok(format!("made {} files of {per_file} positions in {}", missing.len(), folder.display()))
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
        if assignment.signals.is_stopped() {
            return Err("stopped".into());
        }
        let mut positions: Vec<Position> = games.iter().map(|game| game.position).collect();
        positions.extend(games.iter().filter_map(|game| game.excursion(&mut random)));
        // The net cannot see the clock, so the label must not either.
        let spell = |position: &Position| GAME.spell_position(&Position { halfmoves: 0, ..*position });
        let verdicts = teacher.judge(&positions.iter().map(spell).collect::<Vec<_>>())?;

        let before = samples.len();
        let usable = positions.iter().zip(&verdicts).filter_map(|(position, verdict)| to_sample(position, verdict));
        samples.extend(usable.take(wanted - before));
        assignment.progress.advance((samples.len() - before) as u64);
        barren_rounds = if samples.len() == before { barren_rounds + 1 } else { 0 };
        if barren_rounds == BARREN_ROUNDS {
            return Err(format!("the teacher ({}) gives no legal moves with scores", teacher.name()).into());
        }
        for (game, verdict) in games.iter_mut().zip(&verdicts) {
            if game.advance(verdict, &mut random).is_none() {
                *game = Walk::new(&mut random);
            }
        }
    }
    Ok(samples)
}

fn is_in_check(position: &Position) -> bool {
    position.board.is_checked(Portable, position.board.turn)
}

fn to_sample(position: &Position, verdict: &Verdict) -> Option<Sample> {
    let Some(Score::Centi(centipawns)) = verdict.score else { return None };
    let best = GAME.parse_move(position, &verdict.best).ok()?;
    let is_quiet = position.board.is_quiet(best) && !is_in_check(position);
    is_quiet.then(|| Sample::new(&position.board, centipawns.clamp(-MAX_LABEL, MAX_LABEL) as i16))
}

/// The position, unless the game has ended there.
fn live(position: Position) -> Option<Position> {
    (GAME.count_moves(&position) > 0 && !position.board.lacks_mating_material()).then_some(position)
}

/// Plays a random move, which mostly does not give material away.
fn after_random_move(position: &Position, random: &mut Random) -> Option<Position> {
    const TRIES: usize = 3;
    let moves = GAME.moves(position);
    let is_safe = |legal: &Move| exchange::wins_at_least(Portable, &position.board, *legal, 0);
    let safe = (0..TRIES).map(|_| random.pick(&moves)).find(is_safe);
    live(GAME.after(position, safe.unwrap_or_else(|| random.pick(&moves))))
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
    fn advance(&mut self, verdict: &Verdict, random: &mut Random) -> Option<()> {
        let lead = verdict.score?.rank().abs();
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
            None => live(GAME.after(&self.position, GAME.parse_move(&self.position, &verdict.best).ok()?))?,
        };
        (self.position.halfmoves < MAX_REVERSIBLE_PLIES).then_some(())
    }

    /// Moves a game on that has stalled, by a safe pawn move or an even trade.
    fn after_progress(&self, random: &mut Random) -> Option<Position> {
        let mut moves = GAME.moves(&self.position);
        let board = &self.position.board;
        moves.retain(|&mut legal| {
            (board.pawns.has(legal.from()) || !board.is_quiet(legal))
                && exchange::wins_at_least(Portable, board, legal, -20)
        });
        live(GAME.after(&self.position, (!moves.is_empty()).then(|| random.pick(&moves))?))
    }
}
