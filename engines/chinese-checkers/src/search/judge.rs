//! Who says how far each player has to go.

use gamehouse_core::Job;

use crate::ChineseCheckers;
use crate::eval::{StarNet, ToGo, Views};
use crate::gain::Costs;
use crate::position::Position;

#[derive(Clone, Copy)]
pub enum Judge<'a> {
    Net(&'a StarNet),
    RuleOfThumb,
}

impl<'a> Judge<'a> {
    /// The net has learnt from no game that a player left, and may see no way forward in one.
    pub fn for_job(job: &Job<'_, ChineseCheckers>, net: &'a StarNet) -> Self {
        if has_idle_rival(job) { Self::RuleOfThumb } else { Self::Net(net) }
    }

    #[inline(always)]
    pub fn to_go(self, views: &mut Views, game: &ChineseCheckers, position: &Position) -> ToGo {
        if let Self::Net(net) = self {
            return net.to_go(views, game, position);
        }
        let mut to_go = ToGo::default();
        for (player, to_go) in to_go.iter_mut().enumerate().take(position.players()) {
            *to_go = Costs::of(position, player).to_go(position.pawns(player));
        }
        to_go
    }
}

/// Whether a rival's turn in the last round moved nothing, as a skipped one does.
fn has_idle_rival(job: &Job<'_, ChineseCheckers>) -> bool {
    let (now, players) = (job.position, job.position.players());
    let mut turns = job.earlier.iter().rev().take(players - 1);
    players > 2 && turns.any(|before| before.pawns(before.mover()) == now.pawns(before.mover()))
}
