//! The chess net, in either of the designs that a file may hold.

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_nn::{Aligned, Kernels, LayeredNet, Net, NetFile, Row, Shape, Weights};

use super::features::{HEADS, INPUTS};

const PLAIN_WIDTH: usize = 512;
/// A net of one hidden layer, which version 1 of the file holds.
pub const PLAIN_SHAPE: Shape = Shape { inputs: INPUTS, width: PLAIN_WIDTH, views: 2, heads: HEADS };
pub const PLAIN_FORMAT: Format = Format { version: 1, ..ChessNet::FORMAT };

pub enum ChessNet {
    Layered(LayeredNet),
    /// With its rows laid out as a layered net's are.
    Plain(Box<Net<PLAIN_WIDTH>>, Aligned),
}

impl NetFile for ChessNet {
    const FORMAT: Format = Format { magic: *b"GHCHNNUE", version: 2, what: "a Gamehouse chess net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        if weights.version() == PLAIN_FORMAT.version {
            let net = Net::read(&PLAIN_SHAPE, weights)?;
            let rows = net.copy_rows();
            return Ok(Self::Plain(Box::new(net), rows));
        }
        LayeredNet::read(INPUTS, HEADS, weights).map(Self::Layered)
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(ChessNet, env!("EMBEDDED_NET"))
    }
}

impl ChessNet {
    /// What each input adds to an accumulator: a row for each bucket and input.
    pub fn rows(&self) -> &[i16] {
        match self {
            Self::Layered(net) => net.rows(),
            Self::Plain(_, rows) => rows,
        }
    }

    /// An accumulator for the empty board.
    pub fn biases(&self) -> &[i16] {
        match self {
            Self::Layered(net) => net.biases(),
            Self::Plain(net, _) => &net.biases().0,
        }
    }

    pub fn bucket(&self, king_zone: usize) -> usize {
        match self {
            Self::Layered(net) => net.shape().bucket(king_zone),
            Self::Plain(..) => 0,
        }
    }

    /// The output for the mover's accumulator and the other side's, times `scale`.
    #[inline(always)]
    pub fn output(&self, kernels: Kernels, views: [&[i16]; 2], head: usize, scale: i32) -> i32 {
        match self {
            Self::Layered(net) => net.output(kernels, views, head, scale),
            Self::Plain(net, _) => plain_output(net, kernels, views, head, scale),
        }
    }
}

/// Kept out of line, since its copies would enlarge the stack frame of every evaluation.
#[inline(never)]
fn plain_output(net: &Net<PLAIN_WIDTH>, kernels: Kernels, views: [&[i16]; 2], head: usize, scale: i32) -> i32 {
    let row = |sums: &[i16]| Row(sums.try_into().expect("an accumulator has the net's width"));
    net.output(kernels, [&row(views[0]), &row(views[1])], head, scale)
}
