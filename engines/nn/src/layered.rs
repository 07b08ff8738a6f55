//! A net of two views and three hidden layers, in integers, whose sizes its file gives.
//!
//! Each active input adds its row of weights to a view's accumulator. The row depends on the view's bucket, such as
//! where its king stands. One of several heads then turns the two accumulators into the output: a [`SparseLayer`],
//! whose 16 sums are clipped and also squared, a dense layer of 32, and a last sum over that and the 16.
//!
//! A file holds the shape as four 32-bit numbers and then 16-bit weights: a row for each bucket and input, the
//! accumulator's biases, and each head. A head is the sparse layer's weights by input and unit, its biases, the dense
//! layer, the output's weights for those 32 units and for the 16 sums, and its bias.

use gamehouse_core::MappedSlice;
use gamehouse_core::formats::envelope::FormatError;

use crate::dense::Layer;
use crate::file::Weights;
use crate::kernels::{DENSE, Kernels, NARROW, UNIT_ONE};
use crate::{Aligned, SparseLayer};

/// The product that stands for 1.
pub(crate) const PRODUCT_ONE: i32 = 128;
/// The weight of the sparse layer that stands for 1.
pub(crate) const SPARSE_WEIGHT_ONE: i32 = 64;
/// How much finer the sparse layer's sums are than the later layers' units.
const SPARSE_EXCESS: i32 = PRODUCT_ONE * SPARSE_WEIGHT_ONE / UNIT_ONE;

/// The sizes of a [`LayeredNet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayeredShape {
    /// In each bucket.
    pub inputs: usize,
    pub buckets: usize,
    /// The sums in each view's accumulator.
    pub width: usize,
    pub heads: usize,
}

impl LayeredShape {
    /// A game puts each view in one of so many zones, and a net with fewer buckets merges neighbouring zones.
    pub const ZONES: usize = 8;
    pub const MAX_WIDTH: usize = 3072;

    #[inline(always)]
    pub fn bucket(&self, zone: usize) -> usize {
        zone * self.buckets / Self::ZONES
    }

    /// Whether a net can have these sizes.
    pub fn is_possible(&self) -> bool {
        (1..=Self::ZONES).contains(&self.buckets)
            && (1..=Self::MAX_WIDTH).contains(&self.width)
            && self.width.is_multiple_of(SparseLayer::WIDTH_STEP)
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        crate::file::header(&[self.inputs, self.buckets, self.width, self.heads])
    }

    /// The reverse of [`LayeredShape::header`], for a file read as 16-bit numbers.
    pub(crate) fn from_numbers(numbers: &mut dyn Iterator<Item = i16>) -> Option<Self> {
        let mut size = || Some(usize::from(numbers.next()? as u16) | usize::from(numbers.next()? as u16) << 16);
        Some(Self { inputs: size()?, buckets: size()?, width: size()?, heads: size()? })
    }
}

struct Head {
    sparse: SparseLayer,
    dense: Layer,
    unit_weights: [i16; DENSE],
    /// From the sparse layer's sums straight to the output, so that a large lead is not clipped.
    skip_weights: [i16; NARROW],
    bias: i16,
}

impl Head {
    fn read(width: usize, weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        let by_input = weights.numbers(width * NARROW)?;
        let biases = weights.row()?.0.map(|bias| i32::from(bias) * SPARSE_EXCESS);
        Ok(Self {
            sparse: SparseLayer::new(width, biases, |unit, input| by_input[input * NARROW + unit] as i8),
            dense: Layer::read(2 * NARROW, weights)?,
            unit_weights: weights.row()?.0,
            skip_weights: weights.row()?.0,
            bias: weights.row::<1>()?.0[0],
        })
    }

    #[inline(always)]
    fn output(&self, kernels: Kernels, views: [&[i16]; 2], scale: i32) -> i32 {
        /// Taken off each term, so that their sum fits 32 bits.
        const SPARE_BITS: u32 = 6;
        const ONE: i64 = (UNIT_ONE as i64 * UNIT_ONE as i64) >> SPARE_BITS;
        let mut sums = self.sparse.sums(kernels, views);
        let mut inputs = [0; 2 * NARROW];
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum = (*sum >> SPARSE_EXCESS.ilog2()).clamp(i16::MIN.into(), i16::MAX.into());
            inputs[unit] = (*sum).clamp(0, UNIT_ONE) as i16;
            inputs[NARROW + unit] = ((*sum * *sum) >> UNIT_ONE.ilog2()).min(UNIT_ONE) as i16;
        }
        let units = self.dense.units(kernels, &inputs);
        let mut total = (i32::from(self.bias) * UNIT_ONE) >> SPARE_BITS;
        for (unit, weight) in units.iter().zip(&self.unit_weights) {
            total += (i32::from(*unit) * i32::from(*weight)) >> SPARE_BITS;
        }
        for (sum, weight) in sums.iter().zip(&self.skip_weights) {
            total += (sum * i32::from(*weight)) >> SPARE_BITS;
        }
        (i64::from(total) * i64::from(scale) / ONE) as i32
    }
}

/// A net ready to play.
pub struct LayeredNet {
    shape: LayeredShape,
    rows: MappedSlice<i16>,
    biases: Aligned,
    heads: Vec<Head>,
}

impl LayeredNet {
    /// Reads the next net of a file, which must have so many inputs and heads.
    pub fn read(inputs: usize, heads: usize, weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        let [found_inputs, buckets, width, found_heads] = weights.sizes()?;
        let shape = LayeredShape { inputs, buckets, width, heads };
        if (found_inputs, found_heads) != (inputs, heads) || !shape.is_possible() {
            return Err(weights.foreign());
        }
        Ok(Self {
            shape,
            rows: weights.table(buckets * inputs * width)?,
            biases: weights.numbers(width)?,
            heads: (0..heads).map(|_| Head::read(width, weights)).collect::<Result<_, _>>()?,
        })
    }

    #[inline(always)]
    pub fn shape(&self) -> &LayeredShape {
        &self.shape
    }

    /// What each input adds to an accumulator: a row for each bucket and input.
    #[inline(always)]
    pub fn rows(&self) -> &[i16] {
        self.rows.get()
    }

    /// An accumulator with no input active.
    #[inline(always)]
    pub fn biases(&self) -> &[i16] {
        &self.biases
    }

    /// A head's output, before the sigmoid that it was trained through, times `scale`.
    #[inline(never)]
    pub fn output(&self, kernels: Kernels, views: [&[i16]; 2], head: usize, scale: i32) -> i32 {
        kernels.enter(
            #[inline(always)]
            || self.heads[head].output(kernels, views, scale),
        )
    }
}
