//! Labels from a teacher's searches.
//!
//! The labeller plays many games against itself at once. Near each position of a game it also scores a few random
//! moves, because a search meets more of those than of sound ones, and one question then yields several labels.
//! A score labels the first quiet position on its line, since a search evaluates no others for long.

use gamehouse_core::search::{Line, Score};
use gamehouse_core::train::{Assignment, Question, Teacher};
use gamehouse_core::{Game, Random, Refusal};

use super::walk::{GAME, Walk, is_in_check, live, random_move};
use crate::Position;
use crate::train::sample::Sample;
use crate::types::Move;

const GAMES_AT_ONCE: usize = 64;
const RANDOM_MOVES_SCORED: usize = 4;

pub fn label(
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
            if lines.first().and_then(|line| follow(game, line, &mut random)).is_none() {
                *game = Walk::new(&mut random);
            }
        }
    }
    Ok(samples)
}

fn follow(game: &mut Walk, best: &Line, random: &mut Random) -> Option<()> {
    game.advance(GAME.parse_move(&game.position, best.pv.first()?).ok()?, best.score.rank(), random)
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
    (!is_in_check(&position)).then(|| Sample::new(&position.board, centipawns))
}
