//! NEON.

use std::arch::aarch64::*;

type Lanes = int16x8_t;
/// Two chains of additions, so that neither waits for the other.
type Totals = [int32x4_t; 2];

vector_kernels!("neon");

#[inline]
#[target_feature(enable = "neon")]
fn add(a: Lanes, b: Lanes) -> Lanes {
    vaddq_s16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
fn subtract(a: Lanes, b: Lanes) -> Lanes {
    vsubq_s16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
fn add_squared([low, high]: Totals, sums: Lanes, weights: Lanes) -> Totals {
    let clipped = vminq_s16(vmaxq_s16(sums, vdupq_n_s16(0)), vdupq_n_s16(super::HIDDEN_ONE));
    let weighed = vmulq_s16(clipped, weights);
    [vmlal_s16(low, vget_low_s16(weighed), vget_low_s16(clipped)), vmlal_high_s16(high, weighed, clipped)]
}
