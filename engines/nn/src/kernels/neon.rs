//! NEON.

use std::arch::aarch64::*;

type Lanes = int16x8_t;
/// Two chains of additions, so that neither waits for the other.
type Totals = [int32x4_t; 2];
type Wide = int32x4_t;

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

#[inline]
#[target_feature(enable = "neon")]
fn multiply_clipped(a: Lanes, b: Lanes) -> Lanes {
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(super::FACTOR_ONE));
    // The multiplication doubles, so one factor is shifted a bit less.
    let a = vshlq_n_s16::<3>(vminq_s16(vmaxq_s16(a, zero), one));
    let b = vshlq_n_s16::<2>(vminq_s16(vmaxq_s16(b, zero), one));
    vqdmulhq_s16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
fn add_weighed_pair(totals: Wide, pair: i32, weights: Lanes) -> Wide {
    let pairs = vreinterpretq_s16_s32(vdupq_n_s32(pair));
    let (low, high) = (vmull_s16(vget_low_s16(pairs), vget_low_s16(weights)), vmull_high_s16(pairs, weights));
    vaddq_s32(totals, vpaddq_s32(low, high))
}
