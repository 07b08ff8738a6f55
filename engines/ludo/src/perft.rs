//! Counting move sequences with no lists, compiled apart for the standard rules.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{compiled_for, with_cpu};

use crate::Position;
use crate::moves::Rules;

pub fn count_leaves(rules: Rules, position: &Position, depth: u32) -> u64 {
    match depth {
        1 => rules.count_moves(position),
        _ if rules == Rules::STANDARD => with_cpu!(|cpu| count::<_, false>(cpu, rules, position, depth)),
        _ => with_cpu!(|cpu| count::<_, true>(cpu, rules, position, depth)),
    }
}

fn count<C: Cpu, const HOUSE: bool>(cpu: C, rules: Rules, position: &Position, depth: u32) -> u64 {
    compiled_for!(cpu, {
        let rules = rules.specialised::<HOUSE>();
        let mut total = 0;
        rules.for_each_move(
            position,
            #[inline(always)]
            |legal| {
                let next = rules.after(position, legal);
                total += match depth {
                    2 => rules.count_moves(&next),
                    _ => count::<C, HOUSE>(cpu, rules, &next, depth - 1),
                };
            },
        );
        total
    })
}
