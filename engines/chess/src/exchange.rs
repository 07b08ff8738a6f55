//! Static exchange evaluation: what is won if both sides keep taking on one square with their least piece.

use gamehouse_core::platform::cpu::Cpu;

use crate::attacks;
use crate::board::Board;
use crate::types::{Move, MoveKind, Role};

/// A piece's worth in an exchange.
#[inline(always)]
pub const fn worth(role: Role) -> i32 {
    [100, 320, 330, 520, 980, 0][role as usize]
}

/// What a move wins before any reply.
#[inline(always)]
pub fn gain(board: &Board, legal: Move) -> i32 {
    board.victim(legal).map_or(0, worth) + legal.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether a move wins at least `threshold`. Pins are not seen.
#[inline(always)]
pub fn wins_at_least<C: Cpu>(cpu: C, board: &Board, legal: Move, threshold: i32) -> bool {
    let (from, to) = (legal.from(), legal.to());
    let mut balance = gain(board, legal) - threshold;
    if balance < 0 || legal.kind() == MoveKind::Castle {
        return balance >= 0;
    }
    balance -= worth(legal.promotion().unwrap_or(board.role_on(from)));
    if balance >= 0 {
        return true;
    }

    let mut occupied = board.occupied() - from.set() - to.set();
    if legal.kind() == MoveKind::EnPassant {
        occupied -= to.set().forward(!board.turn);
    }
    let mut attackers = board.attackers(cpu, to, occupied) & occupied;
    // `side` must take now or lose the exchange.
    let mut side = !board.turn;
    loop {
        let own = attackers & board.side(side);
        let Some(role) = Role::ALL.into_iter().find(|&role| own.intersects(board.all(role))) else { break };
        if role == Role::King && attackers.intersects(board.side(!side)) {
            break;
        }
        side = !side;
        balance = -balance - 1 - worth(role);
        if balance >= 0 {
            break;
        }
        occupied -= (own & board.all(role)).first().set();
        attackers |= attacks::bishop(cpu, to, occupied) & board.diagonals;
        attackers |= attacks::rook(cpu, to, occupied) & board.straights;
        attackers &= occupied;
    }
    side != board.turn
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Game;
    use gamehouse_core::platform::cpu::Portable;

    use super::*;
    use crate::Chess;

    fn assert_wins(fen: &str, token: &str, value: i32) {
        let position = Chess::STANDARD.parse_position(fen).unwrap();
        let legal = Chess::STANDARD.parse_move(&position, token).unwrap();
        assert!(wins_at_least(Portable, &position.board, legal, value), "{token} in {fen}");
        assert!(!wins_at_least(Portable, &position.board, legal, value + 1), "{token} in {fen}");
    }

    #[test]
    fn exchanges_are_played_out() {
        assert_wins("4k3/8/8/3p4/8/8/3R4/4K3 w", "d2d5", 100);
        assert_wins("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "d2d5", -420);
        assert_wins("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100);
        assert_wins("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100);
        assert_wins("8/8/4k3/3p4/8/8/3R4/4K3 w", "d2d5", -420);
    }
}
