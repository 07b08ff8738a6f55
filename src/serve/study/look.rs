//! Walking through positions, and editing one.

use gamehouse::records::past_draws;
use gamehouse::view::Piece;
use gamehouse::{Engine, Quoted, Random};
use serde_json::{Value, json};

use super::lines::read_move;
use crate::serve::outbox::Reply;
use crate::serve::plies::{self, Played};
use crate::serve::request;
use crate::serve::spot::Spot;

/// No game has this many pieces on one place, and such counts cannot overflow when they are added up.
const MAX_STACK: u32 = 1000;

pub fn look(mut spot: Spot, picks: &[String]) -> Reply {
    let last = spot.moves.pop();
    let mut board = spot.board()?;
    let last = last.map(|token| past_draws(board.as_mut(), |board| plies::play(board, &token))).transpose()?;
    describe(board.as_ref(), last, picks)
}

pub fn step(spot: &Spot, text: Option<&str>) -> Reply {
    let mut board = spot.board()?;
    let token = match text {
        Some(text) => read_move(board.as_ref(), text)?,
        None if board.chances().is_empty() => return Err("there is nothing to roll for".into()),
        None => board.random_move(&mut Random::new(Random::fresh_seed())).ok_or("the game is over")?,
    };
    let last = plies::play(board.as_mut(), &token)?;
    describe(board.as_ref(), Some(last), &[])
}

fn describe(board: &dyn Engine, last: Option<Played>, picks: &[String]) -> Reply {
    let view = board.view(&picks.iter().map(String::as_str).collect::<Vec<_>>())?;
    let mut chances = Vec::new();
    for (token, chance) in board.chances() {
        chances.push(json!({"text": board.effects(&token)?.text, "token": token, "chance": chance}));
    }
    let kind = |(kind, owner): (&str, Option<usize>)| json!({"kind": kind, "owner": owner.map(|owner| owner + 1)});
    Ok(json!({
        "view": view, "position": board.position(), "last": last, "chances": chances,
        "scores": board.scores().map(|scores| scores.to_vec()),
        "piece_kinds": board.piece_kinds().into_iter().map(kind).collect::<Value>(),
    }))
}

pub fn write(spot: Spot) -> Reply {
    let mut board = spot.board()?;
    while board.undo() {}
    Ok(json!({"plies": past_draws(board.as_mut(), |board| plies::line(board, &spot.moves))}))
}

pub fn arrange(spot: &Spot, given: Vec<request::Piece>, mover: usize) -> Reply {
    let board = spot.board()?;
    let (kinds, mut pieces) = (board.piece_kinds(), Vec::new());
    for request::Piece { place, kind, owner, count } in given.into_iter().filter(|piece| piece.count > 0) {
        let known = kinds.iter().find(|(own, player)| *own == kind && player.map(|player| player + 1) == owner);
        let &(kind, owner) = known.ok_or_else(|| format!("that player has no {}", Quoted::from(kind.as_str())))?;
        if count > MAX_STACK {
            return Err(format!("there are too many pieces on {}", Quoted::from(place.as_str())).into());
        }
        pieces.push(Piece::stack(place, kind, owner, count));
    }
    let mover = mover.checked_sub(1).ok_or("players count from 1")?;
    Ok(json!({"position": board.arrange(&pieces, mover)?}))
}
