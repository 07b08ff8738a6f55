//! AVX2.

use std::arch::x86_64::*;

type Lanes = __m256i;
type Totals = __m256i;
type Wide = Totals;
type Floats = __m256;

gamehouse_core::features_of!(Avx2 => vector_kernels);

#[inline]
#[target_feature(enable = "avx2")]
fn add(a: Lanes, b: Lanes) -> Lanes {
    _mm256_add_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
fn subtract(a: Lanes, b: Lanes) -> Lanes {
    _mm256_sub_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_squared(totals: Totals, sums: Lanes, weights: Lanes) -> Totals {
    let clipped =
        _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()), _mm256_set1_epi16(super::HIDDEN_ONE));
    _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped))
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply_clipped(a: Lanes, b: Lanes) -> Lanes {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(super::FACTOR_ONE));
    let a = _mm256_slli_epi16::<3>(_mm256_min_epi16(_mm256_max_epi16(a, zero), one));
    let b = _mm256_slli_epi16::<3>(_mm256_min_epi16(_mm256_max_epi16(b, zero), one));
    _mm256_mulhi_epi16(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_weighed_pair(totals: Wide, pair: i32, weights: Lanes) -> Wide {
    _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights))
}

/// The products of two pairs of factors, in the low and the high byte of each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn product_bytes(low: [Lanes; 2], high: [Lanes; 2]) -> Lanes {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(super::ACCUMULATOR_ONE));
    let clip = |sums: Lanes| _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
    let product = |[a, b]: [Lanes; 2]| _mm256_mullo_epi16(clip(a), clip(b));
    let high = _mm256_and_si256(_mm256_srli_epi16::<1>(product(high)), _mm256_set1_epi16(0x7f00));
    _mm256_or_si256(_mm256_srli_epi16::<9>(product(low)), high)
}

#[inline]
#[target_feature(enable = "avx2")]
fn nonzero_quads(bytes: Lanes) -> u64 {
    let is_positive = _mm256_cmpgt_epi32(bytes, _mm256_setzero_si256());
    _mm256_movemask_ps(_mm256_castsi256_ps(is_positive)) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_weighed_quad(totals: Wide, quad: i32, weights: Lanes) -> Wide {
    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(quad), weights);
    _mm256_add_epi32(totals, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn multiply_add(factor: f32, vector: Floats, total: Floats) -> Floats {
    _mm256_fmadd_ps(_mm256_set1_ps(factor), vector, total)
}

#[inline]
#[target_feature(enable = "avx2")]
fn low_halves(words: Floats) -> Floats {
    _mm256_castsi256_ps(_mm256_slli_epi32::<16>(_mm256_castps_si256(words)))
}
