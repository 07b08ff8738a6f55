//! The layers again, for AVX-512 with VNNI, which multiplies and adds in one instruction. That takes several cycles,
//! so each loop keeps several totals.

use std::arch::x86_64::*;

use bytemuck::{Zeroable, cast};

use super::avx512::product_bytes;
use super::{DENSE, NARROW, PairWeights, TILE, TileQuads};

const TOTALS: usize = 4;

pub fn is_detected() -> bool {
    std::arch::is_x86_feature_detected!("avx512vnni")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn dense(inputs: &[i16], weights: &[PairWeights], biases: &[i32; DENSE]) -> [i32; DENSE] {
    let mut totals = [[__m512i::zeroed(); 2]; TOTALS];
    totals[0] = cast(*biases);
    for (inputs, rows) in inputs.as_chunks::<{ 2 * TOTALS }>().0.iter().zip(weights.as_chunks::<TOTALS>().0) {
        let pairs: [i32; TOTALS] = cast(*inputs);
        for index in 0..TOTALS {
            let (pair, halves) = (_mm512_set1_epi32(pairs[index]), cast::<_, [__m512i; 2]>(rows[index].0));
            for half in 0..2 {
                totals[index][half] = _mm512_dpwssd_epi32(totals[index][half], pair, halves[half]);
            }
        }
    }
    let [a, b, c, d] = totals;
    cast([sum([a[0], b[0], c[0], d[0]]), sum([a[1], b[1], c[1], d[1]])])
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni,popcnt")]
pub fn sparse(views: [&[i16]; 2], quads: &[TileQuads], biases: &[i32; NARROW]) -> [i32; NARROW] {
    const QUADS: usize = 64;
    const STEP: usize = 2 * TOTALS;
    let mut totals = [__m512i::zeroed(); STEP];
    totals[0] = cast(*biases);
    // The quads that are not zero, packed together, and where each came from. Zeros follow the last.
    let (mut inputs, mut places) = ([0; QUADS + NARROW], [0; QUADS + NARROW]);
    for (index, weights) in quads.iter().enumerate() {
        let (mut count, mut next_places) = (0, _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
        for view in views {
            let tiles = view.as_chunks::<TILE>().0;
            let [left, right]: [[__m512i; 4]; 2] = cast([tiles[index], tiles[quads.len() + index]]);
            for low in 0..2 {
                let bytes = product_bytes([left[low], right[low]], [left[2 + low], right[2 + low]]);
                let in_use = _mm512_test_epi32_mask(bytes, bytes);
                put(&mut inputs[count..], _mm512_maskz_compress_epi32(in_use, bytes));
                put(&mut places[count..], _mm512_maskz_compress_epi32(in_use, next_places));
                count += in_use.count_ones() as usize;
                next_places = _mm512_add_epi32(next_places, _mm512_set1_epi32(NARROW as i32));
            }
        }
        put(&mut inputs[count..], __m512i::zeroed());
        let steps = inputs.as_chunks::<STEP>().0.iter().zip(places.as_chunks::<STEP>().0);
        for (inputs, places) in steps.take(count.div_ceil(STEP)) {
            for lane in 0..STEP {
                let quad = cast(weights[places[lane] as usize % QUADS]);
                totals[lane] = _mm512_dpbusd_epi32(totals[lane], _mm512_set1_epi32(inputs[lane]), quad);
            }
        }
    }
    let [first, second]: [[__m512i; TOTALS]; 2] = cast(totals);
    cast(_mm512_add_epi32(sum(first), sum(second)))
}

#[inline(always)]
fn put(numbers: &mut [i32], vector: __m512i) {
    numbers[..NARROW].copy_from_slice(&cast::<_, [i32; NARROW]>(vector));
}

#[inline]
#[target_feature(enable = "avx512f")]
fn sum([a, b, c, d]: [__m512i; TOTALS]) -> __m512i {
    _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d))
}
