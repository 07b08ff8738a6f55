//! The shape of the vector kernels. Each instruction set supplies only its operations.

/// Defines the kernels from a module's `Lanes`, `Totals`, `Wide` and `Floats`, and its operations on them.
#[allow(unused_macros)]
macro_rules! vector_kernels {
    ($($feature:tt),+) => {
        use std::iter::zip;

        use bytemuck::{Zeroable, cast};

        use super::{BLOCK, DENSE, NARROW, PairWeights, Row, Rows, TILE, TileQuads};

        /// As many lanes as stay in registers while every row is applied to them.
        type Tile = [Lanes; TILE * size_of::<i16>() / size_of::<Lanes>()];

        #[inline(always)]
        fn tile<const N: usize>(row: &Row<N>, index: usize) -> Tile {
            cast(row.0.as_chunks::<TILE>().0[index])
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn update<'a, const N: usize, I: Rows<'a, N>>(sums: &mut Row<N>, base: &Row<N>, added: I, removed: I) {
            for (index, out) in sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
                let mut registers = tile(base, index);
                for row in added.clone() {
                    for (register, weights) in zip(&mut registers, &tile(row, index)) {
                        *register = add(*register, *weights);
                    }
                }
                for row in removed.clone() {
                    for (register, weights) in zip(&mut registers, &tile(row, index)) {
                        *register = subtract(*register, *weights);
                    }
                }
                *out = cast(registers);
            }
        }

        #[inline(always)]
        fn tile_of(row: &[i16], index: usize) -> Tile {
            cast(row.as_chunks::<TILE>().0[index])
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        fn changed(mut registers: Tile, index: usize, added: &[&[i16]], removed: &[&[i16]]) -> [i16; TILE] {
            for row in added {
                for (register, weights) in zip(&mut registers, &tile_of(row, index)) {
                    *register = add(*register, *weights);
                }
            }
            for row in removed {
                for (register, weights) in zip(&mut registers, &tile_of(row, index)) {
                    *register = subtract(*register, *weights);
                }
            }
            cast(registers)
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn follow<const A: usize, const R: usize>(
            sums: &mut [i16],
            base: &[i16],
            added: [&[i16]; A],
            removed: [&[i16]; R],
        ) {
            for (index, out) in sums.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
                *out = changed(tile_of(base, index), index, &added, &removed);
            }
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn adjust(sums: &mut [i16], added: &[&[i16]], removed: &[&[i16]]) {
            for (index, out) in sums.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
                *out = changed(cast(*out), index, added, removed);
            }
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn sparse(views: [&[i16]; 2], quads: &[TileQuads], biases: &[i32; NARROW]) -> [i32; NARROW] {
            const REGISTERS: usize = NARROW * size_of::<i32>() / size_of::<Wide>();
            const HALF: usize = size_of::<Tile>() / size_of::<Lanes>() / 2;
            const QUADS_PER_REGISTER: usize = size_of::<Lanes>() / 4;
            let mut totals: [Wide; REGISTERS] = cast(*biases);
            for (index, weights) in quads.iter().enumerate() {
                let (mut bytes, mut in_use) = ([[Lanes::zeroed(); HALF]; 2], 0u64);
                for view in 0..2 {
                    let (left, right) = (tile_of(views[view], index), tile_of(views[view], quads.len() + index));
                    for low in 0..HALF {
                        let products = product_bytes([left[low], right[low]], [left[HALF + low], right[HALF + low]]);
                        in_use |= nonzero_quads(products) << ((view * HALF + low) * QUADS_PER_REGISTER);
                        bytes[view][low] = products;
                    }
                }
                let inputs: [i32; u64::BITS as usize] = cast(bytes);
                while in_use != 0 {
                    let quad = in_use.trailing_zeros() as usize;
                    in_use &= in_use - 1;
                    for (total, weights) in zip(&mut totals, cast::<_, [Lanes; REGISTERS]>(weights[quad])) {
                        *total = add_weighed_quad(*total, inputs[quad], weights);
                    }
                }
            }
            cast(totals)
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn squared_dot<const N: usize>(sums: &Row<N>, weights: &Row<N>) -> i32 {
            let mut totals = Totals::zeroed();
            for index in 0..N / TILE {
                for (sums, weights) in zip(&tile(sums, index), &tile(weights, index)) {
                    totals = add_squared(totals, *sums, *weights);
                }
            }
            sum_of(totals)
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn squared_dot_after<const N: usize>(sums: &Row<N>, off: &Row<N>, on: &Row<N>, weights: &Row<N>) -> i32 {
            let mut totals = Totals::zeroed();
            for index in 0..N / TILE {
                let [sums, off, on, weights] =
                    [tile(sums, index), tile(off, index), tile(on, index), tile(weights, index)];
                for lane in 0..sums.len() {
                    totals = add_squared(totals, add(subtract(sums[lane], off[lane]), on[lane]), weights[lane]);
                }
            }
            sum_of(totals)
        }

        #[inline(always)]
        fn sum_of(totals: Totals) -> i32 {
            let totals: [i32; size_of::<Totals>() / size_of::<i32>()] = cast(totals);
            totals.into_iter().fold(0, i32::wrapping_add)
        }

        $(#[target_feature(enable = $feature)])+
        pub fn multiply_halves<const N: usize>(sums: &mut Row<N>) {
            for index in 0..N / TILE / 2 {
                let mut registers = tile(sums, index);
                for (register, factors) in zip(&mut registers, &tile(sums, index + N / TILE / 2)) {
                    *register = multiply_clipped(*register, *factors);
                }
                sums.0.as_chunks_mut::<TILE>().0[index] = cast(registers);
            }
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn dense(inputs: &[i16], weights: &[PairWeights], biases: &[i32; DENSE]) -> [i32; DENSE] {
            const REGISTERS: usize = DENSE * size_of::<i32>() / size_of::<Wide>();
            let mut totals: [Wide; REGISTERS] = cast(*biases);
            for (pair, weights) in zip(inputs.as_chunks::<2>().0, weights) {
                for (total, weights) in zip(&mut totals, cast::<_, [Lanes; REGISTERS]>(weights.0)) {
                    *total = add_weighed_pair(*total, cast(*pair), weights);
                }
            }
            cast(totals)
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn add_products<const N: usize>(
            totals: &mut [[f32; NARROW]; BLOCK],
            vectors: &[[f32; NARROW]; N],
            factor: impl Fn(usize, usize) -> f32,
        ) {
            const WIDTH: usize = size_of::<Floats>() / size_of::<f32>();
            for column in 0..NARROW / WIDTH {
                let mut sums = [Floats::zeroed(); BLOCK];
                for (sum, total) in zip(&mut sums, &*totals) {
                    *sum = cast(total.as_chunks::<WIDTH>().0[column]);
                }
                for (index, vector) in vectors.iter().enumerate() {
                    let vector = cast(vector.as_chunks::<WIDTH>().0[column]);
                    for (row, sum) in sums.iter_mut().enumerate() {
                        *sum = multiply_add(factor(row, index), vector, *sum);
                    }
                }
                for (total, sum) in zip(&mut *totals, sums) {
                    total.as_chunks_mut::<WIDTH>().0[column] = cast(sum);
                }
            }
        }

        $(#[target_feature(enable = $feature)])+
        #[inline]
        pub fn add_halves<'a>(sums: &mut [[f32; 32]; 2], rows: impl Iterator<Item = &'a [u32; 32]>) {
            const REGISTERS: usize = size_of::<[f32; 32]>() / size_of::<Floats>();
            let [mut low, mut high]: [[Floats; REGISTERS]; 2] = cast(*sums);
            for row in rows {
                for (index, words) in cast::<_, [Floats; REGISTERS]>(*row).into_iter().enumerate() {
                    low[index] = multiply_add(1.0, low_halves(words), low[index]);
                    high[index] = multiply_add(1.0, words, high[index]);
                }
            }
            *sums = cast([low, high]);
        }

        #[inline]
        $(#[target_feature(enable = $feature)])+
        pub fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}
