//! AVX2.

use std::arch::x86_64::*;

type Lanes = __m256i;
type Totals = __m256i;
type Wide = Totals;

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
