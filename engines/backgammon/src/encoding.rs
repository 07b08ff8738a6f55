//! Backgammon in numbers. A roll is played one die at a time, and the checkers are shown as in TD-Gammon.

use gamehouse_core::Game;
use gamehouse_core::learning::{self, Encodable, Encoding, Observer, Step};

use crate::board::{BAR, BOARD, CHECKERS, Side, each};
use crate::moves::Dice;
use crate::plays::Play;
use crate::position::{MAX_MATCH_LENGTH, Phase};
use crate::steps::Draft;
use crate::{Backgammon, Move, Position};

const FACES: usize = 6;
/// The actions that follow those of a die from a point or the bar.
const PASS: usize = BAR as usize * FACES;
const NO_DOUBLE: usize = PASS + 1;
const DOUBLE: usize = PASS + 2;
const TAKE: usize = PASS + 3;
const DROP: usize = PASS + 4;

/// Four numbers for each point, then the bar and the checkers that are off.
const SIDE: usize = 4 * 24 + 2;
/// The turn, the cube and the score.
const FACTS: usize = 10;

/// The play in the making, after the steps that are in `made`.
fn replayed(position: &Position, dice: Dice, made: Play) -> Draft {
    let mut draft = Draft::new(position.board, dice);
    for (from, die) in made.starts_and_dice() {
        draft = draft.after(from, die);
    }
    draft
}

fn show(side: Side, out: &mut [u8]) {
    for point in each(side.occupied() & BOARD) {
        let count = side.on(point) as u8;
        let units = [1, u8::from(count >= 2), u8::from(count >= 3), count.saturating_sub(3)];
        out[4 * usize::from(point - 1)..][..4].copy_from_slice(&units);
    }
    out[SIDE - 2] = side.on(BAR) as u8;
    out[SIDE - 1] = (CHECKERS - side.remaining()) as u8;
}

impl Encodable for Backgammon {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        Some(Encoding {
            version: 1,
            actions: DROP + 1,
            shape: vec![2 * SIDE + FACES + FACTS],
            highest: MAX_MATCH_LENGTH,
        })
    }

    fn actions(&self, position: &Position, draft: learning::Draft, mut offer: impl FnMut(usize, Step<Move>)) {
        let Phase::Play(dice) = position.phase else {
            let choices =
                if position.phase == Phase::Cube { &[Move::NoDouble, Move::Double] } else { self.answers(position) };
            for &choice in choices {
                let action = match choice {
                    Move::NoDouble => NO_DOUBLE,
                    Move::Double => DOUBLE,
                    Move::Take => TAKE,
                    _ => DROP,
                };
                offer(action, Step::Whole(choice));
            }
            return;
        };
        let made = Play::from_packed(draft);
        let draft = replayed(position, dice, made);
        let due = draft.playable_pips();
        if due == 0 {
            offer(PASS, Step::Whole(Move::Play(Play::PASS)));
        }
        for (from, die) in draft.legal_steps() {
            let play = made.then(from, die);
            let step = if die == due { Step::Whole(Move::Play(play)) } else { Step::Part(play.packed()) };
            offer(usize::from(from - 1) * FACES + usize::from(die - 1), step);
        }
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let (player, mut shown) = (observer.player, *position);
        let (sides, rest) = out.split_at_mut(2 * SIDE);
        let (faces, facts) = rest.split_at_mut(FACES);
        if let Phase::Play(dice) = position.phase {
            let draft = replayed(position, dice, Play::from_packed(observer.draft));
            shown.board = draft.board;
            for die in draft.unused {
                faces[usize::from(die - 1)] += 1;
            }
        }
        show(shown.side(player), &mut sides[..SIDE]);
        show(shown.side(1 - player), &mut sides[SIDE..]);
        let (terms, cube) = (&position.terms, position.cube);
        let owns_cube = |player| u8::from(cube.owner.map(usize::from) == Some(player));
        let away = |player| if terms.length == 0 { 0 } else { terms.away(player).max(0) as u8 };
        let all: [u8; FACTS] = [
            u8::from(self.mover(position) == player),
            u8::from(position.phase == Phase::Cube),
            position.offers(),
            cube.level,
            owns_cube(player),
            owns_cube(1 - player),
            away(player),
            away(1 - player),
            u8::from(terms.is_crawford),
            u8::from(self.counts_gammons(terms, cube)),
        ];
        facts.copy_from_slice(&all);
    }
}
