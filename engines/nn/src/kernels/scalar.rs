//! The kernels in plain arithmetic: the portable tier, and the definition that the others are held to.

use std::iter::zip;

use super::{HIDDEN_ONE, Row};

pub fn update<const N: usize>(sums: &mut Row<N>, base: &Row<N>, added: &[&Row<N>], removed: &[&Row<N>]) {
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
