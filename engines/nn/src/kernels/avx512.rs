//! AVX-512.

use std::arch::x86_64::*;

type Lanes = __m512i;
type Totals = __m512i;
type Wide = Totals;
type Floats = __m512;

gamehouse_core::features_of!(Avx512 => vector_kernels);

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn add(a: Lanes, b: Lanes) -> Lanes {
    _mm512_add_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn subtract(a: Lanes, b: Lanes) -> Lanes {
    _mm512_sub_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn add_squared(totals: Totals, sums: Lanes, weights: Lanes) -> Totals {
    let clipped =
        _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()), _mm512_set1_epi16(super::HIDDEN_ONE));
    _mm512_add_epi32(totals, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn multiply_clipped(a: Lanes, b: Lanes) -> Lanes {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(super::FACTOR_ONE));
    let a = _mm512_slli_epi16::<3>(_mm512_min_epi16(_mm512_max_epi16(a, zero), one));
    let b = _mm512_slli_epi16::<3>(_mm512_min_epi16(_mm512_max_epi16(b, zero), one));
    _mm512_mulhi_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn add_weighed_pair(totals: Wide, pair: i32, weights: Lanes) -> Wide {
    _mm512_add_epi32(totals, _mm512_madd_epi16(_mm512_set1_epi32(pair), weights))
}

/// The products of two pairs of factors, in the low and the high byte of each lane.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn product_bytes(low: [Lanes; 2], high: [Lanes; 2]) -> Lanes {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(super::ACCUMULATOR_ONE));
    let clip = |sums: Lanes| _mm512_min_epi16(_mm512_max_epi16(sums, zero), one);
    let product = |[a, b]: [Lanes; 2]| _mm512_mullo_epi16(clip(a), clip(b));
    let high = _mm512_and_si512(_mm512_srli_epi16::<1>(product(high)), _mm512_set1_epi16(0x7f00));
    _mm512_or_si512(_mm512_srli_epi16::<9>(product(low)), high)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn nonzero_quads(bytes: Lanes) -> u64 {
    _mm512_test_epi32_mask(bytes, bytes).into()
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn add_weighed_quad(totals: Wide, quad: i32, weights: Lanes) -> Wide {
    let pairs = _mm512_maddubs_epi16(_mm512_set1_epi32(quad), weights);
    _mm512_add_epi32(totals, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn multiply_add(factor: f32, vector: Floats, total: Floats) -> Floats {
    _mm512_fmadd_ps(_mm512_set1_ps(factor), vector, total)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn low_halves(words: Floats) -> Floats {
    _mm512_castsi512_ps(_mm512_slli_epi32::<16>(_mm512_castps_si512(words)))
}
