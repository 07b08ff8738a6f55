//! Making training data: numbered files, each from a seed of its own.

mod distilled;
mod own_teacher;
mod searched;
mod stockfish_net;
mod walk;

use std::collections::BTreeSet;
use std::path::PathBuf;

use gamehouse_core::formats::envelope::FormatError;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::train::{Assignment, Teacher};
use gamehouse_core::{Random, Refusal, mix};
use gamehouse_nn::Chosen;
use own_teacher::OwnTeacher;
use stockfish_net::StockfishNet;

use super::sample;
use super::try_share_out;
use crate::eval::ChessNet;

pub const FILES: OptionSpec = OptionSpec::number("Files", 400, 1, 1_000_000, "files to make, over all shards");
pub const POSITIONS: OptionSpec = OptionSpec::number("Positions", 250_000, 1, 10_000_000, "positions in a file");

pub fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (folder, per_file) = (assignment.out, assignment.options.number(&POSITIONS) as usize);
    let teacher_net = teacher_net(assignment)?;
    let mut player = Chosen::<ChessNet>::default();
    player.configure(assignment.options)?;
    assignment.make_out_folder()?;
    let finished = finished_files(assignment, teacher_net.as_ref(), per_file)?;
    let path = |number: u64| folder.join(format!("{}-{number:06}.{}", assignment.seed, sample::EXTENSION));
    let owned = (0..assignment.options.number(&FILES)).filter(|&number| assignment.shard.owns(number));
    let missing: Vec<u64> = owned.filter(|&number| !finished.contains(&path(number))).collect();
    assignment.progress.begin("positions", (missing.len() * per_file) as u64);

    try_share_out(&mut vec![(); assignment.threads], missing.len(), |(), job| {
        let number = missing[job];
        let random = Random::new(mix([assignment.seed, number]));
        if let Some(teacher) = &teacher_net {
            let samples = distilled::label(assignment, teacher, player.get(), per_file, random)?;
            return Ok(sample::write(&path(number), &teacher.name, &samples)?);
        }
        // A new labeller for each file makes the file depend on nothing but its seed.
        let mut teacher = start_teacher(assignment)?;
        let samples = searched::label(assignment, teacher.as_mut(), per_file, random)?;
        Ok(sample::write(&path(number), teacher.name(), &samples)?)
    })?;
    Ok(format!("made {} files of {per_file} positions in {}", missing.len(), folder.display()))
}

/// The net that the command names to learn from, if it does.
fn teacher_net(assignment: &Assignment<'_>) -> Result<Option<StockfishNet>, Refusal> {
    match assignment.inputs {
        [] => Ok(None),
        [path] if assignment.teacher.is_none() => Ok(Some(StockfishNet::read(path)?)),
        _ => Err("data has one labeller: name one Stockfish net, or a --teacher, or neither".into()),
    }
}

fn start_teacher<'a>(assignment: &Assignment<'a>) -> Result<Box<dyn Teacher + 'a>, Refusal> {
    match assignment.teacher {
        Some(start) => Ok(start()?),
        None => Ok(Box::new(OwnTeacher::new(assignment.signals))),
    }
}

/// The sound files that the folder has already. All must be of this teacher and size, or they would pass for this run's.
fn finished_files(
    assignment: &Assignment<'_>,
    teacher_net: Option<&StockfishNet>,
    per_file: usize,
) -> Result<BTreeSet<PathBuf>, Refusal> {
    let (paths, mut finished) = (sample::files_in(assignment.out)?, BTreeSet::new());
    if paths.is_empty() {
        return Ok(finished);
    }
    let teacher = match teacher_net {
        Some(net) => net.name.clone(),
        None => start_teacher(assignment)?.name().to_owned(),
    };
    let teacher = teacher.replace('\n', " ");
    for path in paths {
        assignment.go_on()?;
        let bytes = files::read(&path, sample::MAX_FILE_MEGABYTES)?;
        let difference = match sample::parse(&bytes) {
            Ok((labeller, _)) if labeller != teacher => {
                format!("it was made with the teacher {labeller:?}, not {teacher:?}")
            }
            Ok((_, samples)) if samples.len() != per_file => {
                format!("it was made with {} {}, not {per_file}", POSITIONS.name, samples.len())
            }
            Ok(_) => {
                finished.insert(path);
                continue;
            }
            Err(cause @ FormatError::Version { .. }) => cause.to_string(),
            // A damaged file is made again.
            Err(_) => continue,
        };
        let advice = "give the same settings to add to this folder, or name another";
        return Err(FileError::new(&path, format_args!("{difference}; {advice}")).into());
    }
    Ok(finished)
}
