//! Trying an engine on what a tournament will ask of it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gamehouse_core::{Engine, Random, Refusal};

use super::conduct::Conduct;
use super::line_check::LineChecker;
use super::openings::random_opening;
use super::player::Player;
use crate::records::Opening;
use crate::records::tournament::Contestant;
use crate::session::RunningClock;

/// Each is given a generous margin, since this is no test of speed.
const LIMITS: [&str; 4] = ["tc=0.1", "tc=0.1+0.1", "tc=10/0.5", "st=0.05"];
const MARGIN: &str = "timemargin=10000";

/// Runs the engine that `words` describe through each check in turn, and tells `report` what came of it. A check that
/// fails is the last.
pub fn check_compliance(
    words: &[String],
    board: &mut dyn Engine,
    mut report: impl FnMut(&str, Result<(), &Refusal>),
) -> bool {
    LIMITS.iter().all(|limit| {
        let outcome = try_limit(words, limit, board);
        let check = format!("it starts, and gives legal moves, scores and lines from three positions under {limit}");
        report(&check, outcome.as_ref().map(drop));
        outcome.is_ok()
    })
}

fn try_limit(words: &[String], limit: &str, board: &mut dyn Engine) -> Result<(), Refusal> {
    let (about, conduct) = (board.about(), Conduct { checks_lines: true, ..Conduct::default() });
    let contestant = Contestant::parse(&about, &[limit.to_owned(), MARGIN.to_owned()], words)?;
    let clocks = vec![contestant.tc.map(RunningClock::new); board.players()];
    let player =
        Player::start_for(Cow::Owned(contestant), about.name, &BTreeMap::new(), &conduct, conduct.retention())?;
    if !player.has_name() {
        return Err("its handshake has no `id name`".into());
    }
    for (plies, is_set_up) in [(0, false), (4, false), (7, true)] {
        let mut opening = up_to_a_choice(board, plies)?;
        if is_set_up {
            opening = Opening { start: Some(board.position()), moves: String::new() };
        }
        let position = opening.position_line();
        let failure = |why: String| format!("after `{position}`: {why}");
        player.new_game(1, &[]).map_err(|fault| fault.why)?;
        let (choice, _) =
            player.choose(&position, &clocks, board.turn().player()).map_err(|fault| failure(fault.why))?;
        player.check_complaint()?;
        let mut checker = LineChecker::new(board, false)?;
        checker.begin(&opening)?;
        checker.fault(&choice).map_or(Ok(()), |fault| Err(failure(fault)))?;
        checker.play(&choice.token).map_err(|cause| failure(cause.to_string()))?;
    }
    Ok(())
}

/// At least so many random plies, after which a player has to move. They are left on the board.
fn up_to_a_choice(board: &mut dyn Engine, plies: usize) -> Result<Opening, Refusal> {
    const TRIES: usize = 100;
    let try_with = |more: usize| {
        random_opening(board, plies + more % 4, &mut Random::new(more as u64)).filter(|_| board.chances().is_empty())
    };
    Ok((0..TRIES).find_map(try_with).ok_or("the game ends too soon")?)
}
