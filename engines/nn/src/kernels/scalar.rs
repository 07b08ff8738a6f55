//! The kernels in plain arithmetic: the portable tier, and the definition that the others are held to.

use std::iter::zip;

use super::{DENSE, FACTOR_ONE, HIDDEN_ONE, PairWeights, Row, Rows, UNIT_ONE};

pub fn update<'a, const N: usize, I: Rows<'a, N>>(sums: &mut Row<N>, base: &Row<N>, added: I, removed: I) {
    *sums = *base;
    for row in added {
        zip(&mut sums.0, &row.0).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
    }
    for row in removed {
        zip(&mut sums.0, &row.0).for_each(|(sum, weight)| *sum = sum.wrapping_sub(*weight));
    }
}

/// Training keeps weights small enough that a clipped sum times its weight fits 16 bits.
pub fn squared_dot<const N: usize>(sums: &Row<N>, weights: &Row<N>) -> i32 {
    zip(&sums.0, &weights.0).fold(0, |total, (&sum, &weight)| {
        let clipped = sum.clamp(0, HIDDEN_ONE);
        total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}

pub fn squared_dot_after<const N: usize>(sums: &Row<N>, off: &Row<N>, on: &Row<N>, weights: &Row<N>) -> i32 {
    let mut changed = *sums;
    update(&mut changed, sums, [on].into_iter(), [off].into_iter());
    squared_dot(&changed, weights)
}

pub fn multiply_halves<const N: usize>(sums: &mut Row<N>) {
    const EXCESS: i32 = FACTOR_ONE as i32 * FACTOR_ONE as i32 / UNIT_ONE;
    let clipped = |sum: &i16| i32::from(*sum.clamp(&0, &FACTOR_ONE));
    let (left, right) = sums.0.split_at_mut(N / 2);
    for (left, right) in zip(left, right) {
        *left = (clipped(left) * clipped(right) / EXCESS) as i16;
    }
}

pub fn dense(inputs: &[i16], weights: &[PairWeights], biases: &[i32; DENSE]) -> [i32; DENSE] {
    let mut totals = *biases;
    for (pair, weights) in zip(inputs.as_chunks::<2>().0, weights) {
        for (total, weights) in zip(&mut totals, weights.0.as_chunks::<2>().0) {
            let [first, second] = [0, 1].map(|half| i32::from(pair[half]) * i32::from(weights[half]));
            *total = total.wrapping_add(first).wrapping_add(second);
        }
    }
    totals
}

#[inline(always)]
pub fn enter<R>(work: impl FnOnce() -> R) -> R {
    work()
}
