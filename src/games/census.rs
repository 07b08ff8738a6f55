//! What the last moves of perft's sequences do, counted by kind.

use std::collections::BTreeMap;

use gamehouse_core::platform::threads::share_out;
use gamehouse_core::{Draws, Engine, Refusal};

use super::{board_like, chess_text};

/// The sequences of one length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Their number, which is perft's.
    pub nodes: u64,
    /// By kind, how many end in a ply of that kind: each kind of its effects, `roll`, and `win` if it wins the game.
    /// Chess adds `castle`, `check` and `en passant`.
    pub kinds: BTreeMap<&'static str, u64>,
}

/// A census for each depth from 1 to `depth`. Every move is played and described, so it is far slower than perft.
pub fn census(engine: &dyn Engine, depth: u32, threads: usize) -> Result<Vec<Census>, Refusal> {
    let fresh = |_| {
        let mut board = board_like(engine)?;
        board.judge_draws(Draws::ByGui);
        board.set_position(Some(&engine.position()), &[])?;
        Ok::<_, Refusal>(board)
    };
    let mut boards = (0..threads.max(1)).map(fresh).collect::<Result<Vec<_>, _>>()?;
    let (moves, empty) = (boards[0].moves(), vec![Census::default(); depth as usize]);
    let parts = share_out(&mut boards, moves.len(), |board, index| {
        let mut part = empty.clone();
        Some(visit(board.as_mut(), &moves[index], &mut part).map(|()| part))
    });
    let mut whole = empty;
    for part in parts.into_iter().flatten() {
        for (whole, part) in whole.iter_mut().zip(part?) {
            whole.nodes += part.nodes;
            part.kinds.into_iter().for_each(|(kind, count)| *whole.kinds.entry(kind).or_default() += count);
        }
    }
    Ok(whole)
}

/// Counts a move in the first census, and what follows it in the rest.
fn visit(board: &mut dyn Engine, token: &str, censuses: &mut [Census]) -> Result<(), Refusal> {
    let Some((census, deeper)) = censuses.split_first_mut() else { return Ok(()) };
    let effects = board.effects(token)?;
    let mut kinds: Vec<&'static str> = effects.effects.iter().map(|effect| effect.kind).collect();
    kinds.extend(chess_text::move_kinds(&board.about(), &effects));
    kinds.extend((!effects.dice.is_empty()).then_some("roll"));
    board.play(token)?;
    kinds.extend(board.scores().and_then(|scores| scores.winner()).map(|_| "win"));
    kinds.sort_unstable();
    kinds.dedup();
    census.nodes += 1;
    kinds.into_iter().for_each(|kind| *census.kinds.entry(kind).or_default() += 1);
    if !deeper.is_empty() {
        board.moves().iter().try_for_each(|next| visit(board, next, deeper))?;
    }
    board.undo();
    Ok(())
}
