//! NEON.

use std::arch::aarch64::*;

type Lanes = int16x8_t;
/// Two chains of additions, so that neither waits for the other.
type Totals = [int32x4_t; 2];
type Wide = int32x4_t;
type Floats = float32x4_t;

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

/// The products of two pairs of factors, in the low and the high byte of each lane.
#[inline]
#[target_feature(enable = "neon")]
fn product_bytes(low: [Lanes; 2], high: [Lanes; 2]) -> Lanes {
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(super::ACCUMULATOR_ONE));
    let clip = |sums: Lanes| vreinterpretq_u16_s16(vminq_s16(vmaxq_s16(sums, zero), one));
    let product = |[a, b]: [Lanes; 2]| vshrq_n_u16::<9>(vmulq_u16(clip(a), clip(b)));
    vreinterpretq_s16_u16(vsliq_n_u16::<8>(product(low), product(high)))
}

#[inline]
#[target_feature(enable = "neon")]
fn nonzero_quads(bytes: Lanes) -> u64 {
    let quads = vreinterpretq_u32_s16(bytes);
    vaddvq_u32(vandq_u32(vtstq_u32(quads, quads), cast([1u32, 2, 4, 8]))).into()
}

#[inline]
#[target_feature(enable = "neon")]
fn add_weighed_quad(totals: Wide, quad: i32, weights: Lanes) -> Wide {
    let (quads, weights) = (vreinterpretq_s8_s32(vdupq_n_s32(quad)), vreinterpretq_s8_s16(weights));
    let (low, high) = (vmull_s8(vget_low_s8(quads), vget_low_s8(weights)), vmull_high_s8(quads, weights));
    vpadalq_s16(totals, vpaddq_s16(low, high))
}

#[inline]
#[target_feature(enable = "neon")]
fn multiply_add(factor: f32, vector: Floats, total: Floats) -> Floats {
    vfmaq_n_f32(total, vector, factor)
}

#[inline]
#[target_feature(enable = "neon")]
fn low_halves(words: Floats) -> Floats {
    vreinterpretq_f32_u32(vshlq_n_u32::<16>(vreinterpretq_u32_f32(words)))
}
