//! The two ways in which a match file sets up a position.

use gamehouse_core::{Player, Quoted, Refusal, number};

use crate::board::{BAR, CHECKERS};
use crate::record::sheet::Edit;
use crate::{Position, notation};

const SET_POS: &str = "Set Pos=";
const SNOWIE_FIELDS: usize = 40;
const SNOWIE_NAMES: usize = 5;
const SNOWIE_BOARD: usize = 12;

/// Reads a comment if it is eXtreme Gammon's `Set Pos=BOARD/CUBE`. The capitals are the left player's checkers. The
/// cube is how often it was doubled, with a minus if the left player owns it.
pub fn parse_set_pos(comment: &str) -> Option<Result<Edit, Refusal>> {
    let (_, text) = comment.split_at_checked(SET_POS.len()).filter(|(start, _)| start.eq_ignore_ascii_case(SET_POS))?;
    let parse = || {
        let (board, cube) =
            text.trim().split_once('/').map_or((text.trim(), None), |(board, cube)| (board, Some(cube)));
        let mut edit = Edit::of_board(notation::parse_board(board)?);
        if let Some(cube) = cube {
            let (owner, level) = cube.strip_prefix('-').map_or((1, cube), |level| (0, level));
            let level =
                number(level, ..=15).ok_or_else(|| format!("a cube is -15 to 15, not {}", Quoted::from(cube)))?;
            (edit.cube_level, edit.cube_owner) = (Some(level), Some((level > 0).then_some(owner)));
        }
        Ok(edit)
    };
    Some(parse())
}

pub fn spell_set_pos(position: &Position) -> String {
    let sign = if position.cube.owner == Some(0) && position.cube.level > 0 { "-" } else { "" };
    format!("; {SET_POS}{}/{sign}{}", notation::spell_board(position), position.cube.level)
}

/// Reads Snowie's fields for the position after an illegal play. The board is from the side of the player who is
/// named first, which is as a rule the one to roll next.
pub fn parse_snowie(text: &str, names: &[String; 2], mover: Player) -> Result<Edit, Refusal> {
    let malformed = || format!("an illegal play is followed by {SNOWIE_FIELDS} fields, unlike {}", Quoted::from(text));
    let fields: Vec<&str> = text.split(';').map(str::trim).take(SNOWIE_FIELDS).collect();
    if fields.len() < SNOWIE_FIELDS {
        return Err(malformed().into());
    }
    // A server may add a rating to the name in the line of scores.
    let is_named = |player: Player, field: usize| names[player].split(',').next() == fields[field].split(',').next();
    let names_mover_first = names[0] != names[1] && is_named(mover, SNOWIE_NAMES);
    let near = if names_mover_first { mover } else { 1 - mover };
    let (mut counts, bar) = ([[0; 26]; 2], usize::from(BAR));
    for (index, field) in fields[SNOWIE_BOARD..=SNOWIE_BOARD + bar].iter().enumerate() {
        let count: i32 =
            field.parse().ok().filter(|count: &i32| count.unsigned_abs() <= CHECKERS).ok_or_else(malformed)?;
        let (player, point) = if count > 0 { (near, index) } else { (1 - near, bar - index) };
        // Programs differ in which end holds whose bar, but not in the sign.
        counts[player][if point == 0 { bar } else { point }] += count.unsigned_abs();
    }
    Ok(Edit { turn: Some(1 - mover), ..Edit::of_board(counts) })
}
