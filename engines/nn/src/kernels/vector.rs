//! The shape of the vector kernels. Each instruction set supplies only its operations.

/// Defines the kernels from a module's `Lanes`, `Totals` and `Wide`, and its operations on them.
#[allow(unused_macros)]
macro_rules! vector_kernels {
    ($($feature:tt),+) => {
        use std::iter::zip;

        use bytemuck::{Zeroable, cast};

        use super::{DENSE, PairWeights, Row, Rows, TILE};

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

        #[inline]
        $(#[target_feature(enable = $feature)])+
        pub fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}
