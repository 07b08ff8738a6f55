//! The openings that the levels know. A shallow search would play the same odd few in every game.

use std::collections::HashMap;
use std::sync::LazyLock;

use gamehouse_core::{Game, Job, Random};

use crate::Chess;
use crate::types::Move;

/// A level knows so many plies, and two more for each ply that it searches.
const PLIES_KNOWN: u32 = 2;

/// By a position's key, the next move of every line through it, and the plies before that.
static NEXT_MOVES: LazyLock<HashMap<u64, Vec<(Move, u32)>>> = LazyLock::new(|| {
    let (game, mut next_moves) = (Chess::STANDARD, HashMap::<_, Vec<_>>::new());
    for line in include_str!("../../data/repertoire.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut position = game.start();
        for (ply, word) in (0..).zip(line.split_whitespace()) {
            let legal = game.parse_written(&position, word).expect("the repertoire's moves are legal");
            next_moves.entry(position.key()).or_default().push((legal, ply));
            position = game.after(&position, legal);
        }
    }
    next_moves
});

/// For a search that is held back, the next move of a known line. Each line is as likely as another.
pub fn opening_move(job: &Job<'_, Chess>) -> Option<Move> {
    let plies = PLIES_KNOWN + 2 * job.handicap?.depth;
    let mut known = NEXT_MOVES.get(&job.position.key())?.clone();
    known.retain(|(legal, ply)| *ply < plies && job.moves.contains(legal));
    (!known.is_empty()).then(|| Random::new(job.seed).pick(&known).0)
}
