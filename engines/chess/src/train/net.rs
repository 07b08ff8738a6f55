//! Fitting the net to the data.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gamehouse_core::Refusal;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::train::Assignment;
use gamehouse_nn::NetFile;
use gamehouse_nn::trainer::{self, Encoded, Example, sigmoid};

use super::sample::{self, Sample};
use crate::eval::ChessNet;
use crate::eval::features::{self, CENTIPAWNS_PER_OUTPUT, SHAPE, View};
use crate::types::{Color, Role, Square};

pub const PASSES: OptionSpec = OptionSpec::number("Passes", 12, 1, 10_000, "times to go through the data");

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
    let paths = data_files(assignment.inputs)?;
    let (mut samples, mut labellers) = (Vec::new(), BTreeSet::new());
    assignment.progress.begin("files", paths.len() as u64);
    for path in &paths {
        let (labeller, more) = sample::read(path)?;
        samples.try_reserve(more.len())?;
        samples.extend(more);
        labellers.insert(labeller);
        assignment.progress.advance(1);
    }
    let passes = assignment.options.number(&PASSES) as usize;
    let error = trainer::fit(assignment, ChessNet::FORMAT, &SHAPE, &mut samples, passes)?;
    let (out, count, labellers) = (assignment.out.display(), samples.len(), Vec::from_iter(labellers).join(" and "));
    Ok(format!("made {out} from {count} positions labelled by {labellers}; held-out error {error:.6}"))
}

/// The named files and the data files in the named folders, in an order that does not depend on the system.
fn data_files(inputs: &[PathBuf]) -> Result<BTreeSet<PathBuf>, Refusal> {
    let mut paths = BTreeSet::new();
    for input in inputs {
        if !input.is_dir() {
            paths.insert(input.clone());
            continue;
        }
        let entries = input.read_dir().map_err(|cause| FileError::new(input, cause))?;
        let entries = entries.flatten().map(|entry| entry.path());
        paths.extend(entries.filter(|path| path.extension().is_some_and(|extension| extension == sample::EXTENSION)));
    }
    if paths.is_empty() { Err("no training data: name a folder that `train data` made".into()) } else { Ok(paths) }
}
