//! A head's forward and backward passes.

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::tile::{self, Tile, Transposed, Units};
use super::transformer::Pairs;
use crate::kernels::{ACCUMULATOR_ONE, BLOCK, Kernels, NARROW, PRODUCT_SHIFT};
use crate::layered::PRODUCT_ONE;
use crate::trainer::sigmoid;
use crate::trainer::strip::{Strip, clip, lanes};

/// What each product adds to the loss. It drives many to zero, which makes the net quicker to play with.
const SPARSITY_COST: f32 = 2e-6;
/// How a product changes with one factor, for each step of the other.
const PRODUCT_SLOPE: f32 = ACCUMULATOR_ONE as f32 / (PRODUCT_ONE << PRODUCT_SHIFT) as f32;

/// All of a head but the sparse layer's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Top {
    pub sparse_biases: Units,
    /// For each half of the dense layer's units.
    pub dense: [Tile; 2],
    pub dense_biases: [Units; 2],
    pub unit_weights: [Units; 2],
    pub skip_weights: Units,
    /// Only the first is used.
    pub bias: Units,
}

/// A head's weights, or their gradient.
pub struct Head<'a> {
    /// By strip and view.
    pub sparse: &'a mut [[Tile; 2]],
    pub top: &'a mut Top,
}

/// Returns the summed error. Given a gradient, it adds to that and overwrites `hidden` with its slopes.
#[inline(always)]
pub fn visit(head: Head<'_>, mut gradient: Option<Head<'_>>, hidden: &mut [&mut [[Pairs; 2]]], targets: &[f32]) -> f64 {
    let transposed: Vec<[Transposed; 2]> =
        head.sparse.iter().map(|tiles| tiles.each_ref().map(tile::transpose)).collect();
    let dense_transposed = head.top.dense.each_ref().map(tile::transpose);
    let mut products = vec![[[Strip::ZERO; BLOCK]; 2]; hidden.len()];
    let (kernels, mut error) = (Kernels::default(), 0.0);
    for (block, targets) in targets.chunks(BLOCK).enumerate() {
        let mut sums = [head.top.sparse_biases; BLOCK];
        for ((strip, products), weights) in hidden.iter().zip(&mut products).zip(&*head.sparse) {
            let (factors, ahead) = (&strip.as_chunks::<BLOCK>().0[block], strip.as_chunks::<BLOCK>().0.get(block + 1));
            for view in 0..2 {
                for example in 0..BLOCK {
                    products[view][example] = multiply(&factors[example][view]);
                    if let Some(ahead) = ahead {
                        ahead[example][view].prefetch();
                    }
                }
                tile::forward(kernels, &mut sums, &products[view], &weights[view]);
            }
        }
        let pass = TopPass::forward(kernels, head.top, sums);
        let mut output_slopes = [0.0; BLOCK];
        for (example, target) in targets.iter().enumerate() {
            let guess = sigmoid(pass.output(head.top, example));
            error += f64::from((guess - target) * (guess - target));
            output_slopes[example] = 2.0 * (guess - target) * guess * (1.0 - guess);
        }
        let Some(gradient) = &mut gradient else { continue };
        let slopes = pass.backward(kernels, head.top, &dense_transposed, output_slopes, gradient.top);
        for (index, strip) in hidden.iter_mut().enumerate() {
            let factors = &mut strip.as_chunks_mut::<BLOCK>().0[block];
            for view in 0..2 {
                let mut product_slopes = [[Units([SPARSITY_COST; NARROW]); BLOCK]; 2];
                let (weights, gradient) = (&transposed[index][view], &mut gradient.sparse[index][view]);
                tile::backward(kernels, &slopes, &products[index][view], weights, gradient, &mut product_slopes);
                for example in 0..BLOCK {
                    to_slopes(
                        &mut factors[example][view],
                        &cast([product_slopes[0][example], product_slopes[1][example]]),
                    );
                }
            }
        }
    }
    error
}

#[inline(always)]
fn clipped(factor: i32) -> i32 {
    factor.clamp(0, ACCUMULATOR_ONE.into())
}

/// The products exactly as play has them.
#[inline(always)]
fn multiply(pairs: &Pairs) -> Strip {
    Strip(lanes(|lane| {
        let [left, right] = pairs.factors(lane);
        ((clipped(left) * clipped(right)) >> PRODUCT_SHIFT) as f32 * (1.0 / PRODUCT_ONE as f32)
    }))
}

/// Overwrites factors with their slopes, given those of their products.
#[inline(always)]
fn to_slopes(pairs: &mut Pairs, product_slopes: &Strip) {
    let factors = *pairs;
    for (lane, word) in pairs.0.iter_mut().enumerate() {
        let ([left, right], slope) = (factors.factors(lane), product_slopes.0[lane] * PRODUCT_SLOPE);
        let through = |factor: i32, other: i32| {
            let is_unclipped = (factor.wrapping_sub(1) as u32) < ACCUMULATOR_ONE as u32 - 1;
            slope * (if is_unclipped { clipped(other) } else { 0 }) as f32
        };
        *word = Pairs::word_of_slopes([through(left, right), through(right, left)]);
    }
}

/// A block's way from the sparse layer's sums to the output.
struct TopPass {
    sums: [Units; BLOCK],
    /// The sums clipped, and then squared.
    inputs: [Strip; BLOCK],
    /// For each half of the dense layer, clipped.
    units: [[Units; BLOCK]; 2],
}

impl TopPass {
    #[inline(always)]
    fn forward(kernels: Kernels, top: &Top, sums: [Units; BLOCK]) -> Self {
        let mut inputs = [Strip::ZERO; BLOCK];
        for (input, Units(sums)) in inputs.iter_mut().zip(&sums) {
            *input =
                cast([Units::from_fn(|unit| clip(sums[unit])), Units::from_fn(|unit| clip(sums[unit] * sums[unit]))]);
        }
        let mut units = [[top.dense_biases[0]; BLOCK], [top.dense_biases[1]; BLOCK]];
        for (units, weights) in units.iter_mut().zip(&top.dense) {
            tile::forward(kernels, units, &inputs, weights);
            for units in units {
                *units = Units::from_fn(|unit| clip(units.0[unit]));
            }
        }
        Self { sums, inputs, units }
    }

    #[inline(always)]
    fn output(&self, top: &Top, example: usize) -> f32 {
        let terms = Units::from_fn(|unit| {
            let dense = |half: usize| self.units[half][example].0[unit] * top.unit_weights[half].0[unit];
            dense(0) + dense(1) + self.sums[example].0[unit] * top.skip_weights.0[unit]
        });
        top.bias.0[0] + terms.0.iter().sum::<f32>()
    }

    /// Adds to the gradient, and returns the slopes of the sparse layer's sums.
    #[inline(always)]
    fn backward(
        &self,
        kernels: Kernels,
        top: &Top,
        dense: &[Transposed; 2],
        outputs: [f32; BLOCK],
        gradient: &mut Top,
    ) -> [Units; BLOCK] {
        let unless_clipped = |value: f32, slope: f32| if value > 0.0 && value < 1.0 { slope } else { 0.0 };
        let mut input_slopes = [[Units::ZERO; BLOCK]; 2];
        for (half, dense) in dense.iter().enumerate() {
            let (mut slopes, weights) = ([Units::ZERO; BLOCK], &top.unit_weights[half]);
            for (example, units) in self.units[half].iter().enumerate() {
                gradient.unit_weights[half].add_times(outputs[example], units);
                slopes[example] =
                    Units::from_fn(|unit| unless_clipped(units.0[unit], outputs[example] * weights.0[unit]));
                gradient.dense_biases[half].add_times(1.0, &slopes[example]);
            }
            tile::backward(kernels, &slopes, &self.inputs, dense, &mut gradient.dense[half], &mut input_slopes);
        }
        let mut slopes = [Units::ZERO; BLOCK];
        for (example, sums) in self.sums.iter().enumerate() {
            let [linear, squared]: &[Units; 2] = cast_ref(&self.inputs[example]);
            slopes[example] = Units::from_fn(|unit| {
                outputs[example] * top.skip_weights.0[unit]
                    + unless_clipped(linear.0[unit], input_slopes[0][example].0[unit])
                    + unless_clipped(squared.0[unit], input_slopes[1][example].0[unit] * 2.0 * sums.0[unit])
            });
            gradient.sparse_biases.add_times(1.0, &slopes[example]);
            gradient.skip_weights.add_times(outputs[example], sums);
            gradient.bias.0[0] += outputs[example];
        }
        slopes
    }
}
