//! The accumulators' part of the forward and backward passes, for one strip of their factors.
//!
//! An input's row is the sum of one that all buckets share and its bucket's own, so a rare bucket learns from the
//! common ones. The forward pass adds up rows that are rounded as a net file's are, and so sees what play will.

use bytemuck::{Pod, Zeroable, cast_mut, cast_slice};
use gamehouse_core::prefetch;

use super::batch::{Batch, GROUP, Group};
use super::model::{MAX_WEIGHT, Row};
use crate::kernels::{ACCUMULATOR_ONE, Kernels};
use crate::trainer::optimiser::{EPSILON, WEIGHT_DECAY};
use crate::trainer::strip::{LANES, Strip, lanes};

/// How many views ahead their accumulators are fetched.
const PREFETCH_DISTANCE: usize = 12;
/// A bucket's own weight moves by at most this many times the rate in one step.
const MAX_STEP: f32 = 4.0;

/// The two factors of 32 products, each pair in one word, which halves the memory that a sweep goes through. The
/// halves are integers on the way forward, and the top halves of floats on the way back.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pairs(pub [u32; LANES]);

impl Pairs {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u32) -> Self {
        let mut pairs = Self::ZERO;
        for (lane, slot) in pairs.0.iter_mut().enumerate() {
            *slot = word(lane);
        }
        pairs
    }

    /// A word is the left factor plus 65,536 times the right, so that adding words adds both.
    #[inline(always)]
    fn of_weights(shared: &Row, own: &Row) -> Self {
        /// Adding this leaves a float's nearest integer in its low bits. A cast would not be vectorised.
        const ROUNDER: f32 = (3 << 22) as f32;
        let rounded = |side: usize, lane: usize| {
            ((shared[side].0[lane] + own[side].0[lane]) * f32::from(ACCUMULATOR_ONE) + ROUNDER).to_bits()
        };
        Self::from_fn(|lane| rounded(0, lane).wrapping_sub(ROUNDER.to_bits()).wrapping_add(rounded(1, lane) << 16))
    }

    #[inline(always)]
    pub fn factors(&self, lane: usize) -> [i32; 2] {
        let word = self.0[lane] as i32;
        [word << 16 >> 16, word.wrapping_add(1 << 15) >> 16]
    }

    #[inline(always)]
    pub fn word_of_slopes([left, right]: [f32; 2]) -> u32 {
        /// Keeps a word whose right slope is zero out of the slow subnormal range.
        const TINY: f32 = 1e-20;
        left.to_bits() >> 16 | (right + TINY).to_bits() & 0xffff_0000
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[LANES / 2]);
    }
}

#[inline(always)]
fn prefetch_ahead(group: &Group, view: usize, hidden: &[Pairs]) {
    if let Some(&(place, _)) = group.views.get(view + PREFETCH_DISTANCE) {
        hidden[place as usize].prefetch();
    }
}

/// Fills `hidden` with each view's sums. The last shared row is the biases.
#[inline(always)]
pub fn forward(batch: &Batch, shared: &[Row], own: &[Row], hidden: &mut [Pairs]) {
    let inputs = shared.len() - 1;
    let biases = Pairs::of_weights(&shared[inputs], &[Strip::ZERO; 2]);
    let mut rows = vec![Pairs::ZERO; inputs];
    for (bucket, own) in batch.buckets.iter().zip(own.chunks_exact(inputs)) {
        for ((row, shared), own) in rows.iter_mut().zip(shared).zip(own) {
            *row = Pairs::of_weights(shared, own);
        }
        for group in bucket {
            let mut unread = &group.inputs[..];
            for (view, &(place, count)) in group.views.iter().enumerate() {
                prefetch_ahead(group, view, hidden);
                let (active, rest) = unread.split_at(count as usize);
                let mut sums = biases;
                for &input in active {
                    let row = &rows[usize::from(input)];
                    sums = Pairs::from_fn(|lane| sums.0[lane].wrapping_add(row.0[lane]));
                }
                (hidden[place as usize], unread) = (sums, rest);
            }
        }
    }
}

/// Adds to the shared rows' gradient, and moves the buckets' own rows at once.
///
/// Those keep no moments, which would take more time to read and write than all else here. They step by their gradient
/// over the root of the shared row's mean square, so a bucket's rows also move less the rarer it is.
#[inline(always)]
pub fn backward(batch: &Batch, hidden: &[Pairs], gradient: &mut [Row], own: &mut [Row], squares: &[f32], rate: f32) {
    let inputs = gradient.len() - 1;
    let mut scales = vec![[Strip::ZERO; 2]; inputs];
    for (scale, squares) in scales.as_flattened_mut().iter_mut().zip(cast_slice::<f32, [f32; LANES]>(squares)) {
        scale.0 = lanes(|lane| 1.0 / (squares[lane].sqrt() + EPSILON));
    }
    let (mut slopes, mut totals) = (vec![Pairs::ZERO; GROUP], vec![[Strip::ZERO; 2]; inputs]);
    for (bucket, own) in batch.buckets.iter().zip(own.chunks_exact_mut(inputs)) {
        for group in bucket {
            add_gradient(group, hidden, &mut slopes, &mut totals, &mut gradient[inputs]);
        }
        for input in 0..inputs {
            for side in 0..2 {
                let total = std::mem::replace(&mut totals[input][side], Strip::ZERO);
                gradient[input][side].add(&total);
                let (weights, scale) = (&mut own[input][side], &scales[input][side]);
                weights.0 = lanes(|lane| {
                    let step = within(total.0[lane] * scale.0[lane], MAX_STEP);
                    within(weights.0[lane] - rate * (step + WEIGHT_DECAY * weights.0[lane]), MAX_WEIGHT)
                });
            }
        }
    }
}

/// Sums the slopes of each input's views in registers, which is quicker than adding each view's to its inputs' rows.
#[inline(always)]
fn add_gradient(group: &Group, hidden: &[Pairs], slopes: &mut [Pairs], totals: &mut [Row], biases: &mut Row) {
    let (kernels, slopes) = (Kernels::default(), &mut slopes[..GROUP]);
    for (view, &(place, _)) in group.views.iter().enumerate() {
        prefetch_ahead(group, view, hidden);
        slopes[view] = hidden[place as usize];
    }
    kernels.add_halves(cast_mut(biases), slopes[..group.views.len()].iter().map(|pairs| &pairs.0));
    let mut unread = &group.users[..];
    for &(input, count) in &group.counts {
        let (users, rest) = unread.split_at(count.into());
        let rows = users.iter().map(|&view| &slopes[usize::from(view) % GROUP].0);
        kernels.add_halves(cast_mut(&mut totals[usize::from(input)]), rows);
        unread = rest;
    }
}

#[inline(always)]
fn within(value: f32, bound: f32) -> f32 {
    let below = if value < bound { value } else { bound };
    if below > -bound { below } else { -bound }
}
