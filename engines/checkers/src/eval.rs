//! What a calm position is worth, by a net, in hundredths of a man.

use gamehouse_core::format::{Format, FormatError};
use gamehouse_core::ones;
use gamehouse_core::search::value::Value;
use gamehouse_nn::{Active, DeepNet, DeepShape, Kernels, NetFile, Weights};

use crate::QUIET_PLIES_TO_DRAW;
use crate::position::{ARMY, Position};
use crate::squares::SPAN;

/// The value at which the expected score has log odds of 1.
pub const VALUE_PER_OUTPUT: f32 = 45.0;
const MAX_VALUE: f32 = 2000.0;

const WIDTH: usize = 256;
/// The mover's men and kings, and then the other side's.
const KINDS: usize = 4;
const ON_SQUARES: usize = KINDS * SPAN as usize;
const MOST_STEPS: usize = 14;
/// The count of each kind, each side's steps, whether each side has a jump, and whether jumps are optional.
const COUNTED: [usize; KINDS + 5] =
    [ARMY as usize, ARMY as usize, ARMY as usize, ARMY as usize, MOST_STEPS, MOST_STEPS, 1, 1, 1];
const LADDERS: [usize; ON_SQUARES + COUNTED.len()] = {
    let mut ladders = [1; _];
    ladders.split_at_mut(ON_SQUARES).1.copy_from_slice(&COUNTED);
    ladders
};
pub const SHAPE: DeepShape = DeepShape { ladders: &LADDERS, width: WIDTH, importance: &[1.0] };

pub struct CheckersNet {
    net: DeepNet<WIDTH>,
    kernels: Kernels,
}

impl NetFile for CheckersNet {
    const FORMAT: Format = Format { magic: *b"GHCKRNET", version: 1, what: "a Gamehouse checkers net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        Ok(Self { net: DeepNet::read(&SHAPE, weights)?, kernels: Kernels::default() })
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(CheckersNet, "../data/checkers.net")
    }
}

impl CheckersNet {
    #[inline(always)]
    pub fn evaluate(&self, position: &Position, forced_capture: bool) -> Value {
        let output = self.net.outputs(self.kernels, &active(position, forced_capture))[0];
        // A lead that makes no progress fades, to half by the time that it would be drawn.
        let freshness =
            1.0 - f32::from(position.quiet_plies.min(QUIET_PLIES_TO_DRAW)) * (0.5 / f32::from(QUIET_PLIES_TO_DRAW));
        (output * VALUE_PER_OUTPUT * freshness).clamp(-MAX_VALUE, MAX_VALUE) as Value
    }
}

#[inline(always)]
pub fn active(position: &Position, forced_capture: bool) -> Active {
    let (position, mut active) = (position.as_black(), Active::new());
    let (Position { own, enemy, kings, .. }, other) = (position, position.passed());
    let kinds = [own - kings, own & kings, enemy - kings, enemy & kings];
    for (kind, pieces) in kinds.iter().enumerate() {
        for bit in ones(pieces.bits()) {
            active.push((kind as u32 * SPAN + bit) as u16);
        }
    }
    let amounts = [
        kinds[0].count(),
        kinds[1].count(),
        kinds[2].count(),
        kinds[3].count(),
        position.steps().count(),
        other.steps().count(),
        position.jumps().any().into(),
        other.jumps().any().into(),
        (!forced_capture).into(),
    ];
    gamehouse_nn::climb(&mut active, ON_SQUARES, COUNTED, amounts);
    active
}
