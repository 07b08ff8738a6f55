//! A layered net in floating point.

use bytemuck::{cast_slice_mut, from_bytes_mut};
use gamehouse_core::Random;

use super::head::{Head, Top};
use super::tile::{Tile, Units};
use crate::LayeredShape;
use crate::kernels::{ACCUMULATOR_ONE, DENSE, NARROW, UNIT_ONE};
use crate::layered::SPARSE_WEIGHT_ONE;
use crate::trainer::strip::{LANES, Strip, random_weight, rounded, unrounded};

/// Keeps a weight of the sparse layer within 8 bits.
pub const MAX_WEIGHT: f32 = 1.98;

/// One input's weights for the left and the right factors of a strip's products.
pub type Row = [Strip; 2];

const UNITS_PER_ROW: usize = size_of::<Row>() / size_of::<Units>();
const UNITS_PER_TOP: usize = size_of::<Top>() / size_of::<Units>();

/// A number for each parameter, in the order of [`Parts`].
pub struct Model {
    pub shape: LayeredShape,
    values: Vec<Units>,
}

pub struct Parts<'a> {
    /// By strip: a row for each input, and then the biases.
    pub shared: Vec<&'a mut [Row]>,
    pub heads: Vec<Head<'a>>,
    /// By strip: a row for each bucket and input.
    pub own: Vec<&'a mut [Row]>,
}

impl Model {
    pub fn zeroed(shape: &LayeredShape) -> Self {
        let rows = (shape.inputs * (shape.buckets + 1) + 1) * shape.width / (2 * LANES);
        let length = rows * UNITS_PER_ROW + shape.heads * (shape.width + UNITS_PER_TOP);
        Self { shape: *shape, values: vec![Units::ZERO; length] }
    }

    pub fn random(shape: &LayeredShape, random: &mut Random) -> Self {
        const INPUT_SPREAD: f32 = 0.06;
        const FACTOR_BIAS: f32 = 0.15;
        const UNIT_BIAS: f32 = 0.2;
        const DENSE_SPREAD: f32 = 0.25;
        let mut model = Self::zeroed(shape);
        let mut fill = |weights: &mut [f32], spread: f32| weights.fill_with(|| random_weight(random, spread));
        let Parts { shared, mut heads, .. } = model.parts();
        for rows in shared {
            fill(cast_slice_mut(rows), INPUT_SPREAD);
            rows[shape.inputs] = [Strip([FACTOR_BIAS; LANES]); 2];
        }
        let (first, others) = heads.split_first_mut().expect("a net has a head");
        fill(cast_slice_mut(first.sparse), 4.0 / (shape.width as f32).sqrt());
        fill(cast_slice_mut(&mut first.top.dense), DENSE_SPREAD);
        fill(cast_slice_mut(&mut first.top.unit_weights), DENSE_SPREAD);
        fill(&mut first.top.skip_weights.0, DENSE_SPREAD);
        first.top.sparse_biases = Units([UNIT_BIAS; NARROW]);
        first.top.dense_biases = [Units([UNIT_BIAS; NARROW]); 2];
        // Heads start alike, so that a rare one begins from what the common ones teach the accumulator.
        for head in others {
            head.sparse.copy_from_slice(first.sparse);
            *head.top = *first.top;
        }
        model
    }

    pub fn strips(&self) -> usize {
        self.shape.width / (2 * LANES)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.values)
    }

    pub fn parts(&mut self) -> Parts<'_> {
        let (shape, strips, mut rest) = (self.shape, self.strips(), &mut self.values[..]);
        let mut take = |length: usize| rest.split_off_mut(..length).expect("the parts add up to the whole");
        let shared = (0..strips).map(|_| cast_slice_mut(take((shape.inputs + 1) * UNITS_PER_ROW))).collect();
        let mut head = |_| Head {
            sparse: cast_slice_mut::<Units, [Tile; 2]>(take(shape.width)),
            top: from_bytes_mut(cast_slice_mut(take(UNITS_PER_TOP))),
        };
        let heads = (0..shape.heads).map(&mut head).collect();
        let own = (0..strips).map(|_| cast_slice_mut(take(shape.buckets * shape.inputs * UNITS_PER_ROW))).collect();
        Parts { shared, heads, own }
    }

    /// Goes through the weights in the order of a net file, each with the integer that stands for 1. The buckets' own
    /// rows stand for the whole rows.
    fn each_weight(&mut self, mut visit: impl FnMut(&mut f32, i32)) {
        let (shape, Parts { mut shared, heads, mut own }) = (self.shape, self.parts());
        let mut visit_row = |strips: &mut [&mut [Row]], row: usize| {
            for side in 0..2 {
                let weights = strips.iter_mut().flat_map(|rows| &mut rows[row][side].0);
                weights.for_each(|weight| visit(weight, ACCUMULATOR_ONE.into()));
            }
        };
        (0..shape.buckets * shape.inputs).for_each(|row| visit_row(&mut own, row));
        visit_row(&mut shared, shape.inputs);
        for Head { sparse, top } in heads {
            for view in 0..2 {
                let weights = sparse.iter_mut().flat_map(|tiles| &mut tiles[view]).flat_map(|units| &mut units.0);
                weights.for_each(|weight| visit(weight, SPARSE_WEIGHT_ONE));
            }
            top.sparse_biases.0.iter_mut().for_each(|bias| visit(bias, UNIT_ONE));
            for pair in 0..NARROW {
                for unit in 0..DENSE {
                    for input in [2 * pair, 2 * pair + 1] {
                        visit(&mut top.dense[unit / NARROW][input].0[unit % NARROW], UNIT_ONE);
                    }
                }
            }
            let rest = top.dense_biases.iter_mut().chain(&mut top.unit_weights).chain([&mut top.skip_weights]);
            rest.flat_map(|units| &mut units.0).for_each(|weight| visit(weight, UNIT_ONE));
            visit(&mut top.bias.0[0], UNIT_ONE);
        }
    }

    /// Rounds the weights to integers, in the order of a net file.
    pub fn to_integers(&self) -> Vec<u8> {
        let (mut merged, mut bytes) = (Self { shape: self.shape, values: self.values.clone() }, self.shape.header());
        let parts = merged.parts();
        for (own, shared) in parts.own.into_iter().zip(parts.shared) {
            for (index, row) in own.iter_mut().enumerate() {
                (0..2).for_each(|side| row[side].add(&shared[index % self.shape.inputs][side]));
            }
        }
        merged.each_weight(|weight, one| bytes.extend(rounded(*weight, one)));
        bytes
    }

    /// Takes the weights of a net that is no larger. Further products begin unused, and a bucket that is split begins
    /// as copies, so the output stays the same.
    pub fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>) {
        let mut old = Self::zeroed(&LayeredShape::from_numbers(numbers).expect("the file is sound"));
        old.each_weight(|weight, one| *weight = unrounded(numbers, one));
        let (shape, old_shape) = (self.shape, old.shape);
        let (inputs, parts, old_parts) = (shape.inputs, self.parts(), old.parts());
        let strips = parts.shared.into_iter().zip(parts.own);
        for ((shared, own), (old_shared, old_own)) in strips.zip(old_parts.shared.into_iter().zip(old_parts.own)) {
            shared.copy_from_slice(old_shared);
            for zone in 0..LayeredShape::ZONES {
                let rows = &old_own[old_shape.bucket(zone) * inputs..][..inputs];
                own[shape.bucket(zone) * inputs..][..inputs].copy_from_slice(rows);
            }
            // The shared row becomes the buckets' mean.
            for (index, row) in own.iter().enumerate() {
                (0..2).for_each(|side| shared[index % inputs][side].add_times(1.0 / shape.buckets as f32, &row[side]));
            }
            for (index, row) in own.iter_mut().enumerate() {
                (0..2).for_each(|side| row[side].add_times(-1.0, &shared[index % inputs][side]));
            }
        }
        for (head, old_head) in parts.heads.into_iter().zip(old_parts.heads) {
            let (kept, added) = head.sparse.split_at_mut(old_head.sparse.len());
            kept.copy_from_slice(old_head.sparse);
            cast_slice_mut(added).fill(0.0f32);
            *head.top = *old_head.top;
        }
    }
}
