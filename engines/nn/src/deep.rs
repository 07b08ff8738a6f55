//! A net of three hidden layers, in integers.
//!
//! The active inputs add up to a row of sums, whose halves are clipped to 0..1 and multiplied together. Two clipped
//! dense layers and the outputs follow.
//!
//! A file holds the shape as three 32-bit numbers and then 16-bit weights: a row for each input and for the
//! biases, and for each later layer a row for each pair of its inputs and then its biases.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use gamehouse_core::formats::envelope::FormatError;

use crate::dense::{Layer, Output};
use crate::file::Weights;
use crate::kernels::{DENSE, Kernels, Row, UNIT_ONE};

/// The most outputs that a net may have.
pub const MAX_OUTPUTS: usize = 8;
const MAX_ACTIVE: usize = 120;

/// The inputs that are on in one position.
pub type Active = ArrayVec<u16, MAX_ACTIVE>;

/// Turns on a rung of each of some ladders that follow each other from input `first`, and returns the input after
/// them. An amount of zero turns on none, and one above a ladder's top turns on the top.
#[inline(always)]
pub fn climb<const N: usize>(active: &mut Active, mut first: usize, ladders: [usize; N], amounts: [u32; N]) -> usize {
    for ladder in 0..N {
        if amounts[ladder] > 0 {
            active.push((first + ladders[ladder].min(amounts[ladder] as usize) - 1) as u16);
        }
        first += ladders[ladder];
    }
    first
}

/// The sizes of a [`DeepNet`].
#[derive(Clone, Copy, Debug)]
pub struct DeepShape {
    /// The inputs come in ladders of these lengths. A ladder's rungs are rising amounts of one thing, and training
    /// lets each learn from those below it.
    pub ladders: &'static [usize],
    /// The number of sums in the first layer.
    pub width: usize,
    /// How much each output counts in training.
    pub importance: &'static [f32],
}

impl DeepShape {
    pub(crate) fn inputs(&self) -> usize {
        self.ladders.iter().sum()
    }

    pub(crate) fn products(&self) -> usize {
        self.width / 2
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        crate::file::header(&[self.inputs(), self.width, self.importance.len()])
    }
}

impl Weights<'_> {
    /// Whether the file's next net has a shape.
    pub fn has_next(&self, shape: &DeepShape) -> bool {
        self.unread().starts_with(&shape.header())
    }
}

/// A net ready to play.
pub struct DeepNet<const WIDTH: usize> {
    inputs: Box<[Row<WIDTH>]>,
    biases: Row<WIDTH>,
    layers: [Layer; 2],
    outputs: Box<[Output]>,
    kernels: Kernels,
}

impl<const WIDTH: usize> DeepNet<WIDTH> {
    /// Reads the next net of a file, which must have the given shape.
    pub fn read(shape: &DeepShape, weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        assert_eq!(shape.width, WIDTH);
        weights.expect(&shape.header())?;
        Ok(Self {
            inputs: weights.rows(shape.inputs())?,
            biases: weights.row()?,
            layers: [Layer::read(WIDTH / 2, weights)?, Layer::read(DENSE, weights)?],
            outputs: Layer::read(DENSE, weights)?.first_units(shape.importance.len()),
            kernels: Kernels::default(),
        })
    }

    /// The first layer's sums with no input on.
    pub fn blank(&self) -> Row<WIDTH> {
        self.biases
    }

    #[inline(always)]
    fn outputs_of(&self, mut factors: Row<WIDTH>) -> [f32; MAX_OUTPUTS] {
        let (kernels, [first, second]) = (self.kernels, &self.layers);
        kernels.multiply_halves(&mut factors);
        let units = second.units(kernels, &first.units(kernels, &factors.0[..WIDTH / 2]));
        let mut outputs = [0.0; MAX_OUTPUTS];
        for (log_odds, output) in outputs.iter_mut().zip(&self.outputs) {
            *log_odds = output.sum(&units) as f32 / (UNIT_ONE * UNIT_ONE) as f32;
        }
        outputs
    }

    #[inline(always)]
    fn changed(&self, base: &Row<WIDTH>, on: &[u16], off: &[u16]) -> Row<WIDTH> {
        let (mut sums, row) = (Row::zeroed(), |input: &u16| &self.inputs[usize::from(*input)]);
        self.kernels.update_from(&mut sums, base, on.iter().map(row), off.iter().map(row));
        sums
    }
}

/// Naming the widths has their loops compiled once, here, rather than in each game and test program.
macro_rules! with_widths {
    ($($width:literal),*) => {$(
        impl DeepNet<$width> {
            /// The outputs as log odds.
            #[inline(never)]
            pub fn outputs(&self, active: &Active) -> [f32; MAX_OUTPUTS] {
                self.kernels.enter(#[inline(always)] || self.outputs_of(self.changed(&self.biases, active, &[])))
            }

            /// The outputs once some inputs are turned on and others off. The first layer's sums follow the change.
            #[inline(never)]
            pub fn outputs_after(&self, sums: &mut Row<$width>, on: &[u16], off: &[u16]) -> [f32; MAX_OUTPUTS] {
                self.kernels.enter(#[inline(always)] || {
                    *sums = self.changed(sums, on, off);
                    self.outputs_of(*sums)
                })
            }
        }
    )*};
}
with_widths!(256, 512, 768);

/// `1 / (1 + e^-x)` in arithmetic that gives the same bits on every machine, and never quite 0 or 1.
#[inline(always)]
pub fn logistic(log_odds: f32) -> f32 {
    const MAX_LOG_ODDS: f32 = 15.0;
    // A short series gives the 32nd root of the power.
    let x = log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS) * (-1.0 / 32.0);
    let root = 1.0 + x * (1.0 + x * (1.0 / 2.0 + x * (1.0 / 6.0 + x * (1.0 / 24.0))));
    1.0 / (1.0 + (0..5).fold(root, |power, _| power * power))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logistic_is_close_to_the_true_one() {
        for x in (-200..=200).map(|tenths| tenths as f32 / 10.0) {
            assert!((super::logistic(x) - crate::trainer::sigmoid(x)).abs() < 1e-5, "{x}");
        }
    }
}
