//! A net in integers, and its file.
//!
//! A file holds the shape as four 32-bit numbers and then 16-bit weights: a row for each input, the hidden biases,
//! a row for each head and view, and a bias for each head.

use std::iter::zip;

use bytemuck::Zeroable;
use gamehouse_core::format::{Format, FormatError};

use crate::kernels::{HIDDEN_ONE, Kernels, Row};

/// The output weight that stands for 1.
pub(crate) const OUTPUT_ONE: i32 = 64;
/// The head bias that stands for 1.
pub(crate) const HEAD_BIAS_ONE: i32 = 4096;

/// The sizes of a net, and the kind of file that it is kept in.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub format: Format,
    pub inputs: usize,
    pub width: usize,
    pub views: usize,
    pub heads: usize,
}

impl Shape {
    pub(crate) fn header(&self) -> Vec<u8> {
        [self.inputs, self.width, self.views, self.heads].iter().flat_map(|&size| (size as u32).to_le_bytes()).collect()
    }

    pub(crate) fn parameters(&self) -> usize {
        (self.inputs + 1 + self.heads * self.views) * self.width + self.heads
    }
}

/// A net ready to play.
#[derive(Clone, Debug)]
pub struct Net<const WIDTH: usize> {
    inputs: Box<[Row<WIDTH>]>,
    biases: Row<WIDTH>,
    outputs: Box<[Row<WIDTH>]>,
    head_biases: Box<[i16]>,
}

impl<const WIDTH: usize> Net<WIDTH> {
    /// Reads a net file, which must have the given shape.
    pub fn read(shape: &Shape, bytes: &[u8]) -> Result<Self, FormatError> {
        assert_eq!(shape.width, WIDTH);
        let weights = shape.format.open(bytes)?.strip_prefix(&shape.header()[..]);
        let weights = weights.ok_or(FormatError::Foreign(shape.format.what))?;
        if weights.len() != shape.parameters() * size_of::<i16>() {
            return Err(shape.format.damaged());
        }
        let mut pairs = weights.as_chunks().0;
        let mut next_row = || {
            let mut row = Row::zeroed();
            zip(&mut row.0, pairs).for_each(|(lane, pair)| *lane = i16::from_le_bytes(*pair));
            pairs = &pairs[WIDTH..];
            row
        };
        Ok(Self {
            inputs: (0..shape.inputs).map(|_| next_row()).collect(),
            biases: next_row(),
            outputs: (0..shape.heads * shape.views).map(|_| next_row()).collect(),
            head_biases: pairs.iter().map(|pair| i16::from_le_bytes(*pair)).collect(),
        })
    }

    /// What an input adds to the hidden sums.
    #[inline(always)]
    pub fn row(&self, input: usize) -> &Row<WIDTH> {
        &self.inputs[input]
    }

    /// The hidden sums with no input active.
    #[inline(always)]
    pub fn biases(&self) -> &Row<WIDTH> {
        &self.biases
    }

    /// A head's output, before the sigmoid that it was trained through, times `scale`.
    #[inline(always)]
    pub fn output<const VIEWS: usize>(
        &self,
        kernels: Kernels,
        views: [&Row<WIDTH>; VIEWS],
        head: usize,
        scale: i32,
    ) -> i32 {
        const ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
        let mut total = i64::from(self.head_biases[head]) * ONE / i64::from(HEAD_BIAS_ONE);
        for (sums, weights) in zip(views, &self.outputs[head * VIEWS..]) {
            total += i64::from(kernels.squared_dot(sums, weights));
        }
        (total * i64::from(scale) / ONE) as i32
    }
}
