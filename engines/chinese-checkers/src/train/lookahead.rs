//! Choosing a move in a training game, by a narrow max-n search. Unlike alpha-beta, it says what every player has left.

use gamehouse_core::{Game, with_cpu};

use crate::ChineseCheckers;
use crate::eval::{MOVE, StarNet, ToGo, Views};
use crate::gain::Costs;
use crate::moves::{Move, Moves, Reach};
use crate::position::Position;

/// What a rival's loss of a move is worth. At 1 two players would block each other for ever.
const SPITE: f32 = 0.7;
const DUEL_SPITE: f32 = 0.75;

pub struct Lookahead<'a> {
    game: &'a ChineseCheckers,
    net: &'a StarNet,
    views: Views,
    /// The say of the ground that a move gains.
    guidance: f32,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &'a ChineseCheckers, net: &'a StarNet, guidance: f32) -> Self {
        Self { game, net, views: Views::default(), guidance }
    }

    /// The mover's best move, and what each player has left after it. `widths` says, ply by ply, how many of the moves
    /// that the net likes best are followed further.
    pub fn favourite(&mut self, position: &Position, widths: &[usize]) -> (Move, ToGo) {
        with_cpu!(|_cpu| {
            let (mover, guidance) = (position.mover(), self.guidance);
            let (costs, moves) = (Costs::of(position, mover), moves(self.game, position));
            let spite = if position.players() == 2 { DUEL_SPITE } else { SPITE };
            let worth = |&(legal, to_go): &(Move, ToGo)| {
                let rivals = (to_go.iter().sum::<i32>() - to_go[mover]) as f32 / (position.players() - 1) as f32;
                spite * rivals - to_go[mover] as f32 + guidance * costs.gain(legal) as f32
            };
            let mut judged = Vec::with_capacity(moves.len());
            for legal in costs.onward(&moves) {
                judged.push((legal, self.net.to_go(&mut self.views, self.game, &self.game.after(position, legal))));
            }
            if let [width, deeper @ ..] = widths {
                judged.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
                judged.truncate(*width);
                for (legal, to_go) in &mut judged {
                    let next = self.game.after(position, *legal);
                    (_, *to_go) = self.favourite(&next, deeper);
                    to_go[next.mover()] += if next.has_finished(next.mover()) { 0 } else { MOVE };
                }
            }
            judged.into_iter().max_by(|one, other| worth(one).total_cmp(&worth(other))).expect("there is always a move")
        })
    }
}

/// The moves in a game that goes on after a win. A player who has finished passes.
#[inline(always)]
pub fn moves(game: &ChineseCheckers, position: &Position) -> Moves {
    let mut moves = Moves::new();
    if !position.has_finished(position.mover()) {
        Reach::new(game, position).for_each(|legal| moves.push(legal));
    }
    if moves.is_empty() {
        moves.push(Move::PASS);
    }
    moves
}
