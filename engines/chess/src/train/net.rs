//! Fitting the net to the data.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gamehouse_core::Refusal;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::train::Assignment;
use gamehouse_nn::NetFile;
use gamehouse_nn::trainer::{self, Dataset, Encoded, Example, Origin, Schedule, sigmoid};

use super::sample::{self, Sample};
use crate::eval::ChessNet;
use crate::eval::features::{self, CENTIPAWNS_PER_OUTPUT, SHAPE, View};
use crate::types::{Color, Role, Square};

pub const PASSES: OptionSpec = OptionSpec::number("Passes", 12, 1, 10_000, "times to go through the data");
pub const RATE: OptionSpec =
    OptionSpec::number("Rate", 0, 0, 100_000, "the starting learning rate in millionths; 0 is 2000, or 600 from a net");

impl Example for Sample {
    fn encode(&self) -> Encoded {
        let mut kings = [Square::new(0); 2];
        for (king, square) in self.pieces().filter(|(piece, _)| piece.role == Role::King) {
            kings[king.color as usize] = square;
        }
        let views = Color::BOTH.map(|color| View::new(color, kings[color as usize]));
        let target = sigmoid(f32::from(self.centipawns()) / CENTIPAWNS_PER_OUTPUT as f32);
        let mut encoded = Encoded { target, ..Encoded::default() };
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
    let (mut origin, mut checksum) = (None, 0);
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
    let error = trainer::fit(assignment, ChessNet::FORMAT, &SHAPE, data, &schedule)?;
    let (out, labellers) = (assignment.out.display(), Vec::from_iter(labellers).join(" and "));
    Ok(format!("made {out} from {count} positions labelled by {labellers}; held-out error {error:.6}"))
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
