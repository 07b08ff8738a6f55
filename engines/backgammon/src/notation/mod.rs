//! Positions and moves as text.

mod external;
mod gnu;
mod tokens;
mod written;
mod xgid;

use gamehouse_core::options::OptionSpec;

pub use self::external::SOCKET;
pub use self::tokens::{parse_move, spell_move, spell_move_over};
pub use self::written::{Written, spell_written};
pub use self::xgid::{parse_board, spell_board, spell_position};
use crate::board::{BAR, Board, CHECKERS, HOME, Side, mirrored};
use crate::moves::Dice;
use crate::position::{Phase, Terms};
use crate::{BEAVERS, Backgammon, Error, Position, RACCOONS};

/// The highest score that both kinds of ID can hold.
pub const MAX_SCORE: u16 = (1 << 15) - 1;

/// Reads an XGID or a GNU Backgammon ID.
pub fn parse_position(game: &Backgammon, text: &str) -> Result<Position, Error> {
    let text = text.trim();
    let position = match gnu::find_ids(text) {
        Some(ids) => gnu::parse(ids),
        None => xgid::parse(text),
    };
    checked(game, position?)
}

/// The option without which an XGID in the middle of a beaver or a raccoon is refused.
pub fn option_needed(text: &str) -> Option<OptionSpec> {
    match xgid::parse(text.trim()).ok()?.phase {
        Phase::Beavered => Some(BEAVERS),
        Phase::Raccooned => Some(RACCOONS),
        _ => None,
    }
}

/// Refuses a position that could not be played, and skips a cube decision that the player does not have.
pub fn checked(game: &Backgammon, mut position: Position) -> Result<Position, Error> {
    check_board(&position)?;
    check_terms(&position)?;
    match (position.phase, game.first_phase(&position)) {
        (Phase::Cube, phase) => position.phase = phase,
        (Phase::Beavered | Phase::Raccooned, _)
            if !game.may_raise(&position.terms, position.cube, position.offers() - 1) =>
        {
            return Err(Error::Beaver);
        }
        (Phase::Doubled | Phase::Beavered | Phase::Raccooned | Phase::Dropped, Phase::Roll) => {
            return Err(Error::ImpossibleDouble);
        }
        _ => {}
    }
    Ok(position)
}

/// The board from each player's count on each of their points, player 1's first.
pub fn board_of(counts: [[u32; 26]; 2], turn: u8) -> Result<Board, Error> {
    let side = |player: u8| {
        let counts = counts[usize::from(player)];
        if counts.iter().sum::<u32>() > CHECKERS {
            return Err(Error::TooManyCheckers(usize::from(player) + 1));
        }
        Ok((1..=BAR).fold(Side::default(), |side, point| side.with(point, counts[usize::from(point)])))
    };
    Ok(Board { own: side(turn)?, other: side(1 - turn)? })
}

/// The phase that two faces mean, where 0 is a die that is not rolled.
fn phase_of(first: u8, second: u8) -> Result<Phase, Error> {
    match (first, second) {
        (0, 0) => Ok(Phase::Cube),
        (0, _) | (_, 0) => Err(Error::OneDie),
        _ => Ok(Phase::Play(Dice::new(first, second))),
    }
}

/// Refuses checkers that could not stand so, or could never move.
pub fn check_board(position: &Position) -> Result<(), Error> {
    let sides = [position.side(0), position.side(1)];
    let shared = sides[0].occupied() & mirrored(sides[1].occupied());
    if shared != 0 {
        Err(Error::SharedPoint(shared.trailing_zeros()))
    } else if sides.iter().all(|side| side.occupied() == 0) {
        Err(Error::BothOff)
    } else if sides.iter().all(|side| side.on(BAR) > 0 && side.held() & HOME == HOME) {
        Err(Error::Deadlock)
    } else {
        Ok(())
    }
}

fn check_terms(position: &Position) -> Result<(), Error> {
    let terms @ Terms { length, max_cube_level, .. } = position.terms;
    let score = terms.scores[0].max(terms.scores[1]);
    if position.cube.level > max_cube_level {
        Err(Error::CubeAboveMaximum { cube: position.cube.value(), maximum: 1 << max_cube_level })
    } else if length > 0 && score >= length.into() {
        Err(Error::MatchOver { score, length })
    } else if terms.is_crawford && score + 1 != length.into() {
        Err(Error::NotCrawford)
    } else {
        Ok(())
    }
}
