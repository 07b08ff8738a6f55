//! Moves and endings in sentences. Points are in the mover's numbers.

use gamehouse_core::Player;

use super::places::SIDES;
use crate::board::{BAR, OFF};
use crate::plays::Play;
use crate::position::Phase;
use crate::steps::{Step, steps_of};
use crate::{Move, Position};

pub fn narration(position: &Position, legal: Move) -> String {
    // The doubler stays on turn while the other player answers.
    let (on_turn, other) = (SIDES[position.turn()].name, SIDES[1 - position.turn()].name);
    let doubled = 2 * position.stake();
    match legal {
        Move::Opening(white, black) => {
            let starter = SIDES[usize::from(black > white)].name;
            format!("White rolls {white} and Black rolls {black}, so {starter} starts.")
        }
        Move::Roll(dice) if dice.high() == dice.low() => format!("{on_turn} rolls double {}.", dice.high()),
        Move::Roll(dice) => format!("{on_turn} rolls {} and {}.", dice.high(), dice.low()),
        Move::Double if position.phase == Phase::Doubled => {
            format!("{other} beavers: takes, redoubles at once to {}, and keeps the cube.", 2 * doubled)
        }
        Move::Double if position.phase == Phase::Beavered => {
            format!("{on_turn} raccoons, and offers to double the stake again to {}.", 2 * doubled)
        }
        Move::Take if position.phase == Phase::Beavered => {
            format!("{on_turn} takes the beaver, and {other} has the cube at {doubled}.")
        }
        Move::Take if position.phase == Phase::Raccooned => {
            format!("{other} takes the raccoon, and has the cube at {doubled}.")
        }
        Move::Drop if position.phase == Phase::Beavered => {
            format!("{on_turn} drops the beaver, and gives up the game.")
        }
        Move::Drop if position.phase == Phase::Raccooned => {
            format!("{other} drops the raccoon, and gives up the game.")
        }
        Move::Double => format!("{on_turn} offers to double the stake to {doubled}."),
        Move::NoDouble => format!("{on_turn} does not double."),
        Move::Take => format!("{other} takes the double, and now has the cube at {doubled}."),
        Move::Drop => format!("{other} drops the double, and gives up the game."),
        Move::Play(Play::PASS) => format!("{on_turn} cannot move, and passes."),
        Move::Play(play) => {
            let steps = steps_of(position.board, play);
            let clauses: Vec<String> = steps.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(clause).collect();
            format!("{on_turn} {}.", clauses.join(", then "))
        }
    }
}

/// Tells of one or more steps between the same two points.
fn clause(steps: &[Step]) -> String {
    let Step { from, to, hits } = steps[0];
    let checkers = ["a checker", "two checkers", "three checkers", "four checkers"][steps.len() - 1];
    let hit = if hits { " and hits" } else { "" };
    match (from, to) {
        (BAR, _) => format!("brings {checkers} in from the bar to {to}{hit}"),
        (_, OFF) => format!("bears off {checkers} from {from}"),
        _ => format!("moves {checkers} from {from} to {to}{hit}"),
    }
}

pub fn ending(position: &Position, winner: Player, points: u32) -> String {
    let (name, loser) = (SIDES[winner].name, SIDES[1 - winner].name);
    let mut prize = if points == 1 { "1 point".to_owned() } else { format!("{points} points") };
    if position.terms.length > 0 && points as i32 >= position.terms.away(winner) {
        prize += " and the match";
    }
    match points / position.cube.value() {
        _ if position.phase == Phase::Dropped => format!("{loser} dropped the double, so {name} wins {prize}."),
        1 => format!("{name} has borne off every checker, and wins {prize}."),
        2 => format!("{name} has borne off every checker and {loser} none, so {name} wins a gammon: {prize}."),
        _ => format!(
            "{name} has borne off every checker and {loser} none, with one still on the bar or in {name}'s home, \
             so {name} wins a backgammon: {prize}."
        ),
    }
}
