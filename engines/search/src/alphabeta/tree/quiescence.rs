//! The search past the depth that was asked for.

use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{INFINITE, Value};

use super::{Hooks, MAX_QUIESCENCE_PLIES, Node, Tree};

impl<G: Hooks, C: Cpu> Tree<'_, G, C> {
    /// Plays on past the depth until the evaluation can be trusted.
    pub(super) fn quiesce<const PV: bool>(&mut self, position: &G::Position, mut node: Node) -> Value {
        compiled_for!(self.cpu, {
            if let Some(value) = self.enter::<PV>(position, node) {
                return value;
            }
            let quiescence_plies = node.depth.unsigned_abs();
            let mut moves = G::Moves::default();
            let mut best_value = -INFINITE;
            if self.game.may_stand_pat(position, quiescence_plies) {
                best_value = self.evaluate(position);
                if best_value < node.beta && quiescence_plies < MAX_QUIESCENCE_PLIES {
                    self.game.noisy_moves(position, &mut moves);
                }
                if moves.is_empty() {
                    return best_value;
                }
                node.alpha = node.alpha.max(best_value);
            } else {
                self.game.generate(position, &mut moves);
            }
            self.keys.push(self.game.key(position));
            let value = self.quiesce_moves::<PV>(position, node, &moves);
            self.keys.pop();
            best_value.max(value)
        })
    }

    #[inline(always)]
    fn quiesce_moves<const PV: bool>(&mut self, position: &G::Position, mut node: Node, moves: &[G::Move]) -> Value {
        if let [only] = *moves {
            let value = self.try_move::<PV>(position, only, node, 0, 0);
            if value > node.alpha {
                self.extend_line::<PV>(node.ply, only);
            }
            return value;
        }
        let start = self.memory.order.top();
        self.memory.order.push(self.game, position, moves, None, node.ply);
        let mut best_value = -INFINITE;
        for place in start..start + moves.len() {
            let legal = self.memory.order.pick(place).legal;
            let value = self.try_move::<PV>(position, legal, node, 0, 0);
            best_value = best_value.max(value);
            if value > node.alpha {
                node.alpha = value;
                self.extend_line::<PV>(node.ply, legal);
            }
            if value >= node.beta || self.meter.is_stopped() {
                break;
            }
        }
        self.memory.order.pop(start);
        best_value
    }
}
