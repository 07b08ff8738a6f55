//! A net of one hidden layer, in integers.
//!
//! Each active input adds its row of weights to the hidden sums, which a game can therefore update move by move. A
//! position may be seen from several views (each side's, say) through the same rows. The sums are clipped to 0..1
//! and squared, and one of several heads weighs them into the output.
//!
//! A file holds the shape as four 32-bit numbers and then 16-bit weights: a row for each input, the hidden biases,
//! a row for each head and view, and a bias for each head.

use std::iter::zip;

use gamehouse_core::formats::envelope::FormatError;

use crate::Aligned;
use crate::file::Weights;
use crate::kernels::{HIDDEN_ONE, Kernels, Row};

/// The output weight that stands for 1.
pub(crate) const OUTPUT_ONE: i32 = 64;
/// The head bias that stands for 1.
pub(crate) const HEAD_BIAS_ONE: i32 = 4096;

/// The sizes of a [`Net`].
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub inputs: usize,
    pub width: usize,
    pub views: usize,
    pub heads: usize,
}

impl Shape {
    pub(crate) fn header(&self) -> Vec<u8> {
        crate::file::header(&[self.inputs, self.width, self.views, self.heads])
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
    /// Reads the next net of a file, which must have the given shape.
    pub fn read(shape: &Shape, weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        assert_eq!(shape.width, WIDTH);
        weights.expect(&shape.header())?;
        Ok(Self {
            inputs: weights.rows(shape.inputs)?,
            biases: weights.row()?,
            outputs: weights.rows(shape.heads * shape.views)?,
            head_biases: weights.rows(shape.heads)?.iter().map(|&Row([bias])| bias).collect(),
        })
    }

    /// What an input adds to the hidden sums.
    #[inline(always)]
    pub fn row(&self, input: usize) -> &Row<WIDTH> {
        &self.inputs[input]
    }

    /// Every input's row, one after another.
    pub fn copy_rows(&self) -> Aligned {
        let mut rows = Aligned::zeroed(self.inputs.len() * WIDTH);
        zip(rows.chunks_exact_mut(WIDTH), &self.inputs).for_each(|(copy, row)| copy.copy_from_slice(&row.0));
        rows
    }

    /// The hidden sums with no input active.
    #[inline(always)]
    pub fn biases(&self) -> &Row<WIDTH> {
        &self.biases
    }

    /// [`Net::output`] for one view, after one input goes off and another comes on. Fused, the sums never leave the
    /// registers.
    #[inline(always)]
    pub fn output_after(
        &self,
        kernels: Kernels,
        sums: &Row<WIDTH>,
        [off, on]: [usize; 2],
        head: usize,
        scale: i32,
    ) -> i32 {
        let (off, on, weights) = (self.row(off), self.row(on), &self.outputs[head]);
        self.scaled(kernels.squared_dot_after(sums, off, on, weights).into(), head, scale)
    }

    #[inline(always)]
    fn scaled(&self, total: i64, head: usize, scale: i32) -> i32 {
        const ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
        ((total + i64::from(self.head_biases[head]) * ONE / i64::from(HEAD_BIAS_ONE)) * i64::from(scale) / ONE) as i32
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
        let mut total = 0;
        for (sums, weights) in zip(views, &self.outputs[head * VIEWS..]) {
            total += i64::from(kernels.squared_dot(sums, weights));
        }
        self.scaled(total, head, scale)
    }
}
