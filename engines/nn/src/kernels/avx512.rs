//! AVX-512.

use std::arch::x86_64::*;

type Lanes = __m512i;
type Totals = __m512i;

vector_kernels!("avx512f,avx512bw");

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
