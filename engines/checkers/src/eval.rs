//! What a quiet position is worth, by a net, in hundredths of a man.

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::ones;
use gamehouse_core::search::value::Value;
use gamehouse_nn::{Active, DeepNet, DeepShape, NetFile, Row, Weights};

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
/// A piece on a square has an input for each phase of the game. They are a ladder, so that each learns from the last.
const PHASES: usize = 4;
const PIECES_PER_PHASE: u32 = 4;
/// The first phase lasts down to this many pieces.
const FULL_BOARD: u32 = 17;

const fn ladders(phases: usize) -> [usize; ON_SQUARES + COUNTED.len()] {
    let mut ladders = [phases; _];
    ladders.split_at_mut(ON_SQUARES).1.copy_from_slice(&COUNTED);
    ladders
}

pub const SHAPE: DeepShape = DeepShape { ladders: &ladders(PHASES), width: WIDTH, importance: &[1.0] };
/// That of version 1 of the file, with one phase.
pub const PLAIN_SHAPE: DeepShape = DeepShape { ladders: &ladders(1), ..SHAPE };

pub struct CheckersNet {
    net: DeepNet<WIDTH>,
    pub is_plain: bool,
}

impl NetFile for CheckersNet {
    const FORMAT: Format = Format { magic: *b"GHCKRNET", version: 2, what: "a Gamehouse checkers net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        let is_plain = weights.has_next(&PLAIN_SHAPE);
        Ok(Self { net: DeepNet::read(if is_plain { &PLAIN_SHAPE } else { &SHAPE }, weights)?, is_plain })
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(CheckersNet, "../data/checkers.net")
    }
}

/// The inputs that are on, as bits, counting each piece on a square once.
type InputSet = [u64; 4];
/// The input that each word of a set begins with.
const FIRSTS: [u32; 4] = [0, 64, 3 * SPAN, 3 * SPAN + 64];

/// Which of the inputs of a piece on a square is meant.
#[derive(Clone, Copy)]
struct Phase {
    index: usize,
    count: usize,
}

impl Phase {
    #[inline(always)]
    fn of(position: &Position, is_plain: bool) -> Self {
        let count = if is_plain { 1 } else { PHASES };
        let gone = FULL_BOARD.saturating_sub((position.own | position.enemy).count());
        Self { index: (gone.div_ceil(PIECES_PER_PHASE) as usize).min(count - 1), count }
    }

    #[inline(always)]
    fn input(self, bit: usize) -> u16 {
        (if bit < ON_SQUARES { bit * self.count + self.index } else { bit + ON_SQUARES * (self.count - 1) }) as u16
    }
}

const CACHED_OUTPUTS: usize = 1 << 15;

/// What a thread keeps of earlier evaluations.
pub struct Scratch {
    /// For each phase and mover, the last position that was evaluated, and its sums. The next differs little.
    views: [[Option<(InputSet, Row<WIDTH>)>; 2]; PHASES],
    /// Outputs under the top half of their position's key. Leaves are not in the hash table, and many come again.
    cache: Box<[(u32, f32); CACHED_OUTPUTS]>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { views: [[None; 2]; PHASES], cache: bytemuck::zeroed_box() }
    }
}

impl CheckersNet {
    #[inline(always)]
    pub fn evaluate(&self, scratch: &mut Scratch, position: &Position, forced_capture: bool) -> Value {
        let key = position.key();
        let (check, cached) = ((key >> u32::BITS) as u32, &mut scratch.cache[key as usize % CACHED_OUTPUTS]);
        if cached.0 != check {
            let phase = Phase::of(position, self.is_plain);
            let view = &mut scratch.views[phase.index][position.mover()];
            let (last_inputs, sums) = view.get_or_insert_with(|| (InputSet::default(), self.net.blank()));
            let (inputs_on, mut on, mut off) = (input_set(position, forced_capture), Active::new(), Active::new());
            list_difference(&inputs_on, last_inputs, phase, &mut on);
            list_difference(last_inputs, &inputs_on, phase, &mut off);
            *last_inputs = inputs_on;
            *cached = (check, self.net.outputs_after(sums, &on, &off)[0]);
        }
        let output = cached.1;
        // A lead that makes no progress fades, to half by the time that it would be drawn.
        let freshness =
            1.0 - f32::from(position.quiet_plies.min(QUIET_PLIES_TO_DRAW)) * (0.5 / f32::from(QUIET_PLIES_TO_DRAW));
        (output * VALUE_PER_OUTPUT * freshness).clamp(-MAX_VALUE, MAX_VALUE) as Value
    }
}

#[inline(always)]
fn input_set(position: &Position, forced_capture: bool) -> InputSet {
    let position = position.as_black();
    let (Position { own, enemy, kings, .. }, other) = (position, position.passed());
    let kinds = [own - kings, own & kings, enemy - kings, enemy & kings];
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
    let wide = |kind: usize| u128::from(kinds[kind].bits());
    let (low, mut high, mut first) = (wide(0) | wide(1) << SPAN | wide(2) << (2 * SPAN), wide(3), SPAN as usize);
    for ladder in 0..COUNTED.len() {
        high |= u128::from((1u32 << amounts[ladder].min(COUNTED[ladder] as u32)) >> 1) << first;
        first += COUNTED[ladder];
    }
    [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
}

/// Lists the inputs of one set that another lacks.
#[inline(always)]
fn list_difference(inputs_on: &InputSet, other: &InputSet, phase: Phase, inputs: &mut Active) {
    for word in 0..FIRSTS.len() {
        for bit in ones(inputs_on[word] & !other[word]) {
            inputs.push(phase.input((FIRSTS[word] + bit) as usize));
        }
    }
}

pub fn active(position: &Position, forced_capture: bool, is_plain: bool) -> Active {
    let mut active = Active::new();
    list_difference(
        &input_set(position, forced_capture),
        &InputSet::default(),
        Phase::of(position, is_plain),
        &mut active,
    );
    active
}
