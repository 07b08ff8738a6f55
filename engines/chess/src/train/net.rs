//! Fitting the net to the data.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gamehouse_core::Refusal;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::train::Assignment;
use gamehouse_nn::trainer::{self, Dataset, Design, Encoded, Example, Origin, Schedule, sigmoid};
use gamehouse_nn::{LayeredShape, NetFile};

use super::sample::{self, Sample};
use crate::eval::ChessNet;
use crate::eval::features::{self, CENTIPAWNS_PER_OUTPUT, HEADS, INPUTS, View};
use crate::eval::net::{PLAIN_FORMAT, PLAIN_SHAPE};
use crate::types::{Color, Role, Square};

pub const PASSES: OptionSpec = OptionSpec::number("Passes", 12, 1, 10_000, "times to go through the data");
pub const RATE: OptionSpec =
    OptionSpec::number("Rate", 0, 0, 100_000, "the starting learning rate in millionths; 0 is 2000, or 600 from a net");

pub const WIDTH: OptionSpec = OptionSpec::number(
    "Width",
    0,
    0,
    LayeredShape::MAX_WIDTH as i64,
    "the sums in each accumulator, a multiple of 256; 0 is 512, or the starting net's",
);
pub const KING_BUCKETS: OptionSpec = OptionSpec::number(
    "KingBuckets",
    0,
    0,
    LayeredShape::ZONES as i64,
    "sets of weights, chosen by the king's square; 0 is 8, or the starting net's",
);

pub const PLAIN: OptionSpec =
    OptionSpec::flag("Plain", false, "one hidden layer of 512 and no buckets, as version 1 of the file has");

const USUAL_SHAPE: LayeredShape =
    LayeredShape { inputs: INPUTS, buckets: LayeredShape::ZONES, width: 512, heads: HEADS };

impl Example for Sample {
    fn encode(&self) -> Encoded {
        let mut kings = [Square::new(0); 2];
        for (king, square) in self.pieces().filter(|(piece, _)| piece.role == Role::King) {
            kings[king.color as usize] = square;
        }
        let views = Color::BOTH.map(|color| View::new(color, kings[color as usize]));
        let target = sigmoid(f32::from(self.centipawns()) / CENTIPAWNS_PER_OUTPUT as f32);
        let mut encoded = Encoded { target, zones: views.map(|view| view.zone), ..Encoded::default() };
        for (piece, square) in self.pieces() {
            for (active, view) in encoded.active.iter_mut().zip(views) {
                active[encoded.count] = view.input(piece, square) as u16;
            }
            encoded.count += 1;
        }
        Encoded { head: features::head(encoded.count as u32), ..encoded }
    }
}

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.check_out_file()?;
    let paths = input_files(assignment.inputs)?;
    let (mut samples, mut sizes, mut labellers) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (mut origin, mut first_net, mut checksum) = (None, None, 0);
    assignment.progress.begin("files", paths.len() as u64);
    for path in &paths {
        assignment.go_on()?;
        let bytes = files::read(path, sample::MAX_FILE_MEGABYTES)?;
        if !bytes.starts_with(&ChessNet::FORMAT.magic) {
            let (labeller, more) = sample::parse(&bytes).map_err(|cause| FileError::new(path, cause))?;
            samples.try_reserve(more.len())?;
            samples.extend_from_slice(more);
            sizes.push(more.len());
            labellers.insert(labeller);
            checksum = more.iter().fold(checksum, |checksum, sample| sample.add_to(checksum));
        } else if origin.is_none() {
            origin = Some(Origin::read::<ChessNet>(path)?);
            first_net = ChessNet::open(&bytes).ok();
        } else {
            return Err(FileError::new(path, "a second net, and a training goes on from only one").into());
        }
        assignment.progress.advance(1);
    }
    if sizes.is_empty() {
        return Err("no training data: name a folder that `train data` made".into());
    }
    // Each file has games of its own.
    let (count, held_out_files) = (samples.len(), trainer::held_out_files(&sizes));
    let data = Dataset { examples: &mut samples, unrelated: sizes.iter().rev().take(held_out_files).sum(), checksum };
    let rate = assignment.options.number(&RATE);
    let first_rate = (rate > 0).then(|| rate as f32 / 1e6);
    let schedule = Schedule { passes: assignment.options.number(&PASSES) as usize, first_rate, origin };
    let design = design(assignment, first_net.as_ref())?;
    let format = if matches!(design, Design::Plain(_)) { PLAIN_FORMAT } else { ChessNet::FORMAT };
    let error = trainer::fit(assignment, format, design, data, &schedule)?;
    let (out, labellers) = (assignment.out.display(), Vec::from_iter(labellers).join(" and "));
    Ok(format!("made {out} from {count} positions labelled by {labellers}; held-out error {error:.6}"))
}

/// A layered net of the sizes asked for. Work that began on a plain net goes on with one.
fn design(assignment: &Assignment<'_>, first_net: Option<&ChessNet>) -> Result<Design, Refusal> {
    let [width, buckets] = [WIDTH, KING_BUCKETS].map(|option| assignment.options.number(&option) as usize);
    let resumes_plain = trainer::resumes_version_2(assignment);
    let wants_plain = assignment.options.flag(&PLAIN);
    let usual = match first_net {
        Some(ChessNet::Layered(_)) if wants_plain => return Err("a Plain net cannot go on from a layered one".into()),
        Some(ChessNet::Layered(net)) => *net.shape(),
        None if !resumes_plain && !wants_plain => USUAL_SHAPE,
        _ if (width, buckets) == (0, 0) => return Ok(Design::Plain(PLAIN_SHAPE)),
        _ => return Err("this is a plain net, whose Width and KingBuckets are fixed".into()),
    };
    let or_usual = |size: usize, usual: usize| if size == 0 { usual } else { size };
    let shape =
        LayeredShape { width: or_usual(width, usual.width), buckets: or_usual(buckets, usual.buckets), ..usual };
    if !shape.is_possible() {
        return Err(format!("Width must be a multiple of 256, not {width}").into());
    }
    if first_net.is_some() && (shape.width < usual.width || shape.buckets < usual.buckets) {
        let LayeredShape { width, buckets, .. } = usual;
        return Err(
            format!("a net can grow but not shrink, and this has Width {width} and KingBuckets {buckets}").into()
        );
    }
    Ok(Design::Layered(shape))
}

/// The named files and the data files in the named folders, in an order that does not depend on the system.
fn input_files(inputs: &[PathBuf]) -> Result<BTreeSet<PathBuf>, FileError> {
    let mut paths = BTreeSet::new();
    for input in inputs {
        if input.is_dir() {
            paths.extend(sample::files_in(input)?);
        } else {
            paths.insert(input.clone());
        }
    }
    Ok(paths)
}
