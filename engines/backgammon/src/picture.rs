//! The board from the side of the player on turn, since plays are spelled in that player's numbers.

use gamehouse_core::{Ink, Picture, Player};

use crate::Position;
use crate::board::{BAR, CHECKERS};
use crate::position::Phase;

const CHECKER: [char; 2] = ['X', 'O'];
const POINT_WIDTH: usize = 3;
/// A taller stack shows its count in the last place.
const STACK_HEIGHT: usize = 5;
const TOP: usize = 1;
const BOTTOM: usize = TOP + 2 * STACK_HEIGHT + 2;
const HALF_WIDTH: usize = 6 * POINT_WIDTH;
const BAR_COLUMN: usize = HALF_WIDTH + 2;
const RIGHT_HALF: usize = BAR_COLUMN + POINT_WIDTH + 1;
const LEGEND_COLUMN: usize = RIGHT_HALF + HALF_WIDTH + 3;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    let (near, far) = (position.turn(), 1 - position.turn());
    for row in TOP..=BOTTOM {
        let (joint, fill) = if row == TOP || row == BOTTOM { ('+', "-") } else { ('|', " ") };
        let (half, bar) = (fill.repeat(HALF_WIDTH), fill.repeat(POINT_WIDTH));
        picture.put(0, row, format!("{joint}{half}{joint}{bar}{joint}{half}{joint}"), Ink::Faint);
    }
    for point in 1..BAR {
        let is_top = point > 12;
        let file = usize::from(if is_top { point - 13 } else { 12 - point });
        let column = if file < 6 { 1 + file * POINT_WIDTH } else { RIGHT_HALF + (file - 6) * POINT_WIDTH };
        picture.put(column, if is_top { TOP - 1 } else { BOTTOM + 1 }, format!("{point:>2}"), Ink::Faint);
        picture.put(column + 1, row_of(is_top, 0), '.', Ink::Faint);
        stack(&mut picture, column, is_top, near, position.board.own.on(point));
        stack(&mut picture, column, is_top, far, position.board.other.on(BAR - point));
    }
    picture.put(BAR_COLUMN, (TOP + BOTTOM) / 2, "bar", Ink::Faint);
    for (player, is_top) in [(near, false), (far, true)] {
        let side = position.side(player);
        // A checker on the bar waits beside the home board that it must enter.
        stack(&mut picture, BAR_COLUMN, !is_top, player, side.on(BAR));
        let (pips, off) = (side.pips(), CHECKERS - side.remaining());
        let legend = format!("{} player {}: {pips} pips, {off} off", CHECKER[player], player + 1);
        picture.put(LEGEND_COLUMN, row_of(is_top, 0), legend, Ink::Player(player));
    }
    for (row, note) in ((TOP + BOTTOM) / 2 - 2..).zip(notes(position)) {
        picture.put(LEGEND_COLUMN, row, note, Ink::Plain);
    }
    picture
}

fn row_of(is_top: bool, height: usize) -> usize {
    if is_top { TOP + 1 + height } else { BOTTOM - 1 - height }
}

fn stack(picture: &mut Picture, column: usize, is_top: bool, player: Player, count: u32) {
    for height in 0..STACK_HEIGHT.min(count as usize) {
        let overflows = height + 1 == STACK_HEIGHT && count as usize > STACK_HEIGHT;
        let mark = if overflows { count.to_string() } else { CHECKER[player].to_string() };
        picture.put(column, row_of(is_top, height), format!("{mark:>2}"), Ink::Player(player));
    }
}

fn notes(position: &Position) -> [String; 4] {
    let (terms, on_turn) = (position.terms, CHECKER[position.turn()]);
    let stakes = match terms.length {
        0 => "money".to_owned(),
        length => format!("match to {length}, X {} O {}", terms.scores[0], terms.scores[1]),
    };
    let rule = [(terms.jacoby, "Jacoby rule"), (terms.is_crawford, "Crawford game")].into_iter().find(|rule| rule.0);
    let owner =
        position.cube.owner.map_or("in the middle".to_owned(), |owner| format!("with {}", CHECKER[owner as usize]));
    let state = match position.phase {
        Phase::Play(dice) => format!("{on_turn} has rolled {}-{}", dice.high(), dice.low()),
        Phase::Doubled => format!("{on_turn} has doubled"),
        Phase::Beavered => format!("{on_turn}'s double is beavered"),
        Phase::Raccooned => format!("{on_turn} has raccooned"),
        Phase::Dropped => format!("{on_turn}'s double was dropped"),
        Phase::Opening | Phase::Cube | Phase::Roll => String::new(),
    };
    [stakes, rule.map_or("", |rule| rule.1).to_owned(), format!("cube at {} {owner}", position.cube.value()), state]
}
