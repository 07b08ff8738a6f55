//! From what the search found to the figures that a player reads.

use gamehouse_core::Game;
use gamehouse_core::search::{Chances, CubeEquities, Line, Odds, Score};

use super::worth::{Verdict, Worth};
use crate::cube::{Stakes, Valuer};
use crate::position::Phase;
use crate::{Move, Position, bearoff};

/// The table of short bear-offs knows no highest cube. With this many doubles left, the limit does not show.
const DOUBLES_TO_SPARE: u8 = 6;

/// At a cube decision, the positions before the roll after no double, and after a double and a take.
pub fn cube_choices(position: &Position) -> Option<[Position; 2]> {
    let held = Position { phase: Phase::Roll, ..*position };
    let taken = Position { cube: position.cube.doubled_by(position.turn()), ..held };
    position.is_cube_decision().then_some([held, taken])
}

/// Whether a position's static worth is its true one.
pub fn is_exact(valuer: &Valuer, position: &Position) -> bool {
    let Position { board, cube, terms, .. } = position;
    if board.is_finished() {
        return true;
    }
    let is_dead = (0..2).all(|player| !valuer.may_double(*cube, player)) && position.offers() == 0;
    let is_unlimited = terms.length == 0 && cube.level + DOUBLES_TO_SPARE <= terms.max_cube_level;
    (is_dead || is_unlimited) && board.is_bear_off() && bearoff::tables().look_up(board).1.is_some()
}

/// A line from the mover's side. `choices` are the worths of the [`cube_choices`], if they are known.
pub fn line(
    valuer: &Valuer,
    position: &Position,
    verdict: &Verdict,
    choices: Option<[Worth; 2]>,
    pv: Vec<Move>,
) -> Line<Move> {
    let (mover, doubler, worth) = (valuer.game.mover(position), position.turn(), verdict.worth);
    let scaled = |player, worth| f64::from(valuer.normalised(player, position.cube, worth));
    // Taking luck off a rollout can leave a sure loser a hair below nothing.
    let chances = verdict.chances.turned_for(mover).made_possible(&position.with_turn(mover).board);
    let expect = worth.points.into_iter().map(|points| f64::from(points.max(0.0))).collect();
    let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = chances.to_array().map(f64::from);
    let odds = Odds {
        chances: Chances { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon },
        cubeless: scaled(mover, valuer.cubeless(mover, position.cube, &chances)),
        match_chance: (position.terms.length > 0).then(|| f64::from((worth.to(mover) + 1.0) / 2.0).clamp(0.0, 1.0)),
        cube: choices.map(|[held, taken]| CubeEquities {
            no_double: scaled(doubler, held.to(doubler)),
            double_take: scaled(doubler, taken.to(doubler)),
            double_pass: 1.0,
        }),
        games: 0,
    };
    let equity = valuer.normalised(mover, position.cube, worth.to(mover));
    let line = Line::new(Score::Centi((100.0 * equity).round() as i32), pv);
    Line { equity: Some(equity.into()), expect: Some(expect), odds: Some(odds), ..line }
}
