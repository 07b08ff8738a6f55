//! A net file of Stockfish 16 or 17 as the labeller.
//!
//! Asking Stockfish itself takes a fifth of a millisecond a position, nearly all of it spent on starting a search.
//! Running its net here gives the same judgement many times faster. Only training does this: the engine never plays
//! with such a net.

use std::path::Path;

use arrayvec::ArrayVec;
use gamehouse_core::MappedSlice;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_nn::{Aligned, Kernels, SparseLayer};

use crate::board::Board;
use crate::change::{self, Placement};
use crate::types::{Color, Role, Square};

const MAX_FILE_MEGABYTES: u64 = 256;
const VERSION: u32 = 0x7af3_2f20;
const PACKED: &[u8] = b"COMPRESSED_LEB128";
/// Five kinds of piece for each side and one for both kings, on each square.
const INPUTS_PER_KING: usize = 11 * 64;
const INPUTS: usize = 32 * INPUTS_PER_KING;
const HEADS: usize = 8;
const HIDDEN: usize = 32;
/// The last unit of the first layer goes straight to the output.
const SKIP_UNIT: usize = SparseLayer::UNITS - 1;
const WEIGHT_BITS: u32 = 6;
const UNIT_ONE: i32 = 127;
/// The output that a unit of 1 stands for.
const OUTPUT_ONE: i64 = 9600;
/// About what Stockfish reports as one centipawn in a middlegame.
const OUTPUT_PER_CENTIPAWN: i64 = 48;

struct Head {
    first: SparseLayer,
    second: Vec<(i32, [i8; HIDDEN])>,
    last: (i32, [i8; HIDDEN]),
}

/// The feature set that Stockfish calls HalfKAv2_hm, and its layers.
pub struct StockfishNet {
    pub name: String,
    rows: MappedSlice<i16>,
    biases: Aligned,
    /// What each input adds straight to each head's output.
    square_values: Vec<[i32; HEADS]>,
    heads: Vec<Head>,
}

impl StockfishNet {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read(path, MAX_FILE_MEGABYTES)?;
        let name = format!("the Stockfish net {}", path.file_name().unwrap_or_default().display());
        Self::parse(name, &mut Reader(&bytes))
            .ok_or_else(|| FileError::new(path, "not a whole net of Stockfish 16 or 17, as its `export_net` writes"))
    }

    fn parse(name: String, reader: &mut Reader<'_>) -> Option<Self> {
        let [version, _hash, description_length] = [reader.number()?, reader.number()?, reader.number()?];
        reader.0.split_off(..description_length as usize)?;
        let _hash = reader.number()?;
        let biases: Vec<i16> = reader.packed()?.map(doubled).collect();
        let width = biases.len();
        let fits = width > 0 && width.is_multiple_of(SparseLayer::WIDTH_STEP) && INPUTS * width <= reader.0.len();
        if version as u32 != VERSION || !fits {
            return None;
        }
        let (mut rows, mut weights) = (MappedSlice::new(INPUTS * width).ok()?, reader.packed()?);
        for weight in rows.get_mut() {
            *weight = doubled(weights.next()?);
        }
        let values: Vec<i32> = reader.packed()?.collect();
        let square_values = values.as_chunks().0.to_vec();
        let heads = (0..HEADS).map(|_| Head::parse(width, reader)).collect::<Option<_>>()?;
        let is_whole = square_values.len() == INPUTS && reader.0.is_empty();
        is_whole.then(|| Self { name, rows, biases: Aligned::from(&biases[..]), square_values, heads })
    }
}

/// The file's sums are clipped at 127, and our kernels' at 254.
fn doubled(weight: i32) -> i16 {
    (weight as i16).wrapping_mul(2)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.0.split_off(..size_of::<i32>())?.try_into().ok()?))
    }

    fn packed(&mut self) -> Option<impl Iterator<Item = i32> + use<'a>> {
        self.0 = self.0.strip_prefix(PACKED)?;
        let length = self.number()? as usize;
        let mut bytes = self.0.split_off(..length)?;
        Some(std::iter::from_fn(move || leb128::read::signed(&mut bytes).ok().map(|number| number as i32)))
    }

    /// The biases, and the weights by unit and input.
    fn layer(&mut self, inputs: usize, units: usize) -> Option<(Vec<i32>, &'a [i8])> {
        let biases = (0..units).map(|_| self.number()).collect::<Option<_>>()?;
        Some((biases, bytemuck::cast_slice(self.0.split_off(..inputs * units)?)))
    }

    fn small_layer(&mut self, units: usize) -> Option<Vec<(i32, [i8; HIDDEN])>> {
        let (biases, weights) = self.layer(HIDDEN, units)?;
        Some(biases.into_iter().zip(weights.as_chunks().0.iter().copied()).collect())
    }
}

impl Head {
    fn parse(width: usize, reader: &mut Reader<'_>) -> Option<Self> {
        let _hash = reader.number()?;
        let (biases, weights) = reader.layer(width, SparseLayer::UNITS)?;
        let first = SparseLayer::new(width, biases.try_into().ok()?, |unit, input| weights[unit * width + input]);
        Some(Self { first, second: reader.small_layer(HIDDEN)?, last: reader.small_layer(1)?[0] })
    }

    fn output(&self, kernels: Kernels, views: [&[i16]; 2]) -> i64 {
        let weigh = |(bias, weights): &(i32, [i8; HIDDEN]), inputs: &[i16; HIDDEN]| {
            let terms = inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input * i16::from(weight)));
            bias.wrapping_add(terms.sum())
        };
        let clip = |sum: i32| (sum >> WEIGHT_BITS).clamp(0, UNIT_ONE) as i16;
        let (sums, mut inputs) = (self.first.sums(kernels, views), [0; HIDDEN]);
        for (unit, &sum) in sums[..SKIP_UNIT].iter().enumerate() {
            inputs[unit] = (i64::from(sum).pow(2) >> (2 * WEIGHT_BITS + 7)).min(UNIT_ONE.into()) as i16;
            inputs[SKIP_UNIT + unit] = clip(sum);
        }
        let units = std::array::from_fn(|unit| clip(weigh(&self.second[unit], &inputs)));
        i64::from(weigh(&self.last, &units))
            + i64::from(sums[SKIP_UNIT]) * OUTPUT_ONE / i64::from(UNIT_ONE << WEIGHT_BITS)
    }
}

/// One side's sums, and the board that they are for.
#[derive(Clone)]
struct Snapshot {
    sums: Aligned,
    square_values: [i64; HEADS],
    board: Option<Board>,
}

/// Scores positions with a net. One that is near the last with the same kings costs least.
pub struct Judge<'a> {
    net: &'a StockfishNet,
    kernels: Kernels,
    /// By side and the square of its king.
    snapshots: Vec<Snapshot>,
}

impl<'a> Judge<'a> {
    pub fn new(net: &'a StockfishNet) -> Self {
        let empty = Snapshot { sums: net.biases.clone(), square_values: [0; HEADS], board: None };
        Self { net, kernels: Kernels::default(), snapshots: vec![empty; 2 * 64] }
    }

    /// The score for the side to move.
    pub fn centipawns(&mut self, board: &Board) -> i32 {
        let [ours, theirs] = [board.turn, !board.turn].map(|color| self.catch_up(board, color));
        let (ours, theirs) = (&self.snapshots[ours], &self.snapshots[theirs]);
        let head = (board.occupied().count() as usize - 1) / 4;
        let by_squares = (ours.square_values[head] - theirs.square_values[head]) / 2;
        ((by_squares + self.net.heads[head].output(self.kernels, [&ours.sums, &theirs.sums])) / OUTPUT_PER_CENTIPAWN)
            as i32
    }

    /// Brings a side's snapshot up to date, and says which it is.
    fn catch_up(&mut self, board: &Board, color: Color) -> usize {
        let (net, king) = (self.net, board.king(color));
        let slot = color as usize * 64 + king.index();
        let snapshot = &mut self.snapshots[slot];
        let [mut added, mut removed] = inputs_between(snapshot.board.as_ref(), board, color);
        if added.len() + removed.len() > board.occupied().count() as usize {
            snapshot.sums.copy_from_slice(&net.biases);
            snapshot.square_values = [0; HEADS];
            [added, removed] = inputs_between(None, board, color);
        }
        for (inputs, sign) in [(&added, 1), (&removed, -1)] {
            for &input in inputs {
                for (sum, value) in snapshot.square_values.iter_mut().zip(net.square_values[input]) {
                    *sum += sign * i64::from(value);
                }
            }
        }
        let width = net.biases.len();
        let rows = |inputs: &[usize]| {
            ArrayVec::<_, 32>::from_iter(inputs.iter().map(|input| &net.rows.get()[input * width..][..width]))
        };
        self.kernels.adjust(&mut snapshot.sums, &rows(&added), &rows(&removed));
        snapshot.board = Some(*board);
        slot
    }
}

/// The inputs that come on and that go off, as one side sees them.
fn inputs_between(then: Option<&Board>, now: &Board, color: Color) -> [ArrayVec<usize, 32>; 2] {
    let (mut added, mut removed, king) = (ArrayVec::new(), ArrayVec::new(), now.king(color));
    let input = |placement| input(color, king, placement);
    change::between(then, now, |placed| added.push(input(placed)), |lifted| removed.push(input(lifted)));
    [added, removed]
}

/// A side sees the board from its own end, mirrored so that its king is on the right.
fn input(color: Color, king: Square, (piece, square): Placement) -> usize {
    let flip = 56 * color as usize + 7 * usize::from(king.file() < 4);
    let from_far_corner = 63 - (king.index() ^ flip);
    let bucket = from_far_corner / 8 * 4 + from_far_corner % 8;
    let kind = 2 * piece.role as usize + usize::from(piece.color != color && piece.role != Role::King);
    bucket * INPUTS_PER_KING + kind * 64 + (square.index() ^ flip)
}
