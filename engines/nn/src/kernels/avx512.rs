//! AVX-512.

use std::arch::x86_64::*;

type Lanes = __m512i;
type Totals = __m512i;
type Wide = Totals;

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
