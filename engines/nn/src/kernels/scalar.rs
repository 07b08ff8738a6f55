//! The kernels in plain arithmetic: the portable tier, and the definition that the others are held to.

use std::iter::zip;

use super::{ACCUMULATOR_ONE, DENSE, FACTOR_ONE, HIDDEN_ONE, NARROW, PRODUCT_SHIFT, QUADS_PER_TILE, TILE, UNIT_ONE};
use super::{BLOCK, PairWeights, Row, Rows, TileQuads};

pub fn update<'a, const N: usize, I: Rows<'a, N>>(sums: &mut Row<N>, base: &Row<N>, added: I, removed: I) {
    *sums = *base;
    for row in added {
        zip(&mut sums.0, &row.0).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
    }
    for row in removed {
        zip(&mut sums.0, &row.0).for_each(|(sum, weight)| *sum = sum.wrapping_sub(*weight));
    }
}

pub fn follow<const A: usize, const R: usize>(
    sums: &mut [i16],
    base: &[i16],
    added: [&[i16]; A],
    removed: [&[i16]; R],
) {
    sums.copy_from_slice(base);
    adjust(sums, &added, &removed);
}

pub fn adjust(sums: &mut [i16], added: &[&[i16]], removed: &[&[i16]]) {
    for &row in added {
        zip(&mut *sums, row).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
    }
    for &row in removed {
        zip(&mut *sums, row).for_each(|(sum, weight)| *sum = sum.wrapping_sub(*weight));
    }
}

pub fn sparse(views: [&[i16]; 2], quads: &[TileQuads], biases: &[i32; NARROW]) -> [i32; NARROW] {
    let mut totals = *biases;
    for (tile, quads) in quads.iter().enumerate() {
        for (sums, quads) in zip(views, quads.as_chunks::<QUADS_PER_TILE>().0) {
            let (left, right) = (&sums[tile * TILE..][..TILE], &sums[sums.len() / 2 + tile * TILE..][..TILE]);
            let factor = |sum: i16| sum.clamp(0, ACCUMULATOR_ONE) as u16;
            let products: [i16; TILE] =
                std::array::from_fn(|lane| ((factor(left[lane]) * factor(right[lane])) >> PRODUCT_SHIFT) as i16);
            for (index, quad) in quads.iter().enumerate() {
                let inputs = [0, TILE / 2, 1, TILE / 2 + 1].map(|offset| products[2 * index + offset]);
                if inputs == [0; 4] {
                    continue;
                }
                for (total, weights) in zip(&mut totals, &quad.0) {
                    let sum: i32 =
                        zip(inputs, weights).map(|(input, &weight)| i32::from(input * i16::from(weight))).sum();
                    *total = total.wrapping_add(sum);
                }
            }
        }
    }
    totals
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

pub fn add_products<const N: usize>(
    totals: &mut [[f32; NARROW]; BLOCK],
    vectors: &[[f32; NARROW]; N],
    factor: impl Fn(usize, usize) -> f32,
) {
    for (row, totals) in totals.iter_mut().enumerate() {
        for (index, vector) in vectors.iter().enumerate() {
            zip(&mut *totals, vector).for_each(|(total, lane)| *total = factor(row, index).mul_add(*lane, *total));
        }
    }
}

pub fn add_halves<'a>([low, high]: &mut [[f32; 32]; 2], rows: impl Iterator<Item = &'a [u32; 32]>) {
    for row in rows {
        zip(&mut *low, row).for_each(|(sum, word)| *sum += f32::from_bits(word << 16));
        zip(&mut *high, row).for_each(|(sum, word)| *sum += f32::from_bits(*word));
    }
}

#[inline(always)]
pub fn enter<R>(work: impl FnOnce() -> R) -> R {
    work()
}
