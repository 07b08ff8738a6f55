//! Breaking stand-offs. Two players may each hold a pawn in the other's way, and no rule of repetition stops them.

use gamehouse_core::{Game, Job};

use super::judge::Judge;
use crate::ChineseCheckers;
use crate::eval::{MOVE, Views};
use crate::gain::Costs;
use crate::moves::Move;
use crate::position::Position;

/// The rounds for which a player may mark time.
const PATIENCE: usize = 3;
/// The rounds over which progress is judged.
const MEMORY: usize = 24;
/// Less than this may be the net's noise.
const LEAST_PROGRESS: i32 = MOVE / 4;

/// The moves to choose from. A player who has marked time must advance, if enough moves do.
pub fn choices(job: &Job<'_, ChineseCheckers>, judge: Judge<'_>) -> Vec<Move> {
    let (player, players) = (job.position.mover(), job.position.players());
    let to_go = |position: &Position| judge.to_go(&mut Views::default(), job.game, position)[player];
    let after_own_turns = job.earlier.iter().rev().skip(players - 2).step_by(players);
    let latest_first: Vec<_> = after_own_turns.take(MEMORY).map(to_go).collect();
    let mut advancing = Vec::new();
    if let Some((recent, earlier)) = latest_first.split_at_checked(PATIENCE)
        && let Some((recent, earlier)) = recent.iter().min().zip(earlier.iter().min())
        && recent + LEAST_PROGRESS > *earlier
    {
        let advances = |legal: &Move| to_go(&job.game.after(job.position, *legal)) + LEAST_PROGRESS < latest_first[0];
        advancing.extend(Costs::of(job.position, player).onward(job.moves).filter(advances));
    }
    if advancing.len() >= job.lines { advancing } else { job.moves.to_vec() }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::search::{Control, Limits, Signals};
    use gamehouse_nn::NetFile;
    use gamehouse_testkit::game_with;

    use super::*;
    use crate::eval::StarNet;

    #[test]
    fn a_player_may_retreat_until_they_have_marked_time() {
        let (game, signals) = (&game_with::<ChineseCheckers>(""), Signals::default());
        let control = &Control::untimed(&Limits::default(), &signals);
        let mut history = vec![game.start()];
        for token in ["d1e5", "n1m5", "e5d1", "m5n1"].repeat(3) {
            let last = history[history.len() - 1];
            history.push(game.after(&last, game.parse_move(&last, token).unwrap()));
        }
        let may_retreat = |plies: usize| {
            let (position, earlier) = (&history[plies], &history[..plies]);
            let moves = &game.moves(position);
            let job = Job { earlier, ..Job::plain(game, position, moves, control) };
            choices(&job, Judge::Net(StarNet::embedded())).contains(&game.parse_move(position, "e5d1").unwrap())
        };
        assert!(may_retreat(2));
        assert!(!may_retreat(10));
    }
}
