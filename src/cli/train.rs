//! `engine train`

use std::path::{Path, PathBuf};

use gamehouse::arena::{UciTeacher, opening_sets};
use gamehouse::records::Output;
use gamehouse::{About, Quoted};
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::Options;
use gamehouse_core::platform::files::{FileError, cache_folder};
use gamehouse_core::train::{Assignment, Shard, StartTeacher, TABLES, Teacher, Training};
use serde_json::json;

use super::failure::{Outcome, bad_input, not_done};
use super::selection::{Selection, parse_shard, thread_count};
use super::{games, interrupt};
use crate::terminal::console::say;
use crate::terminal::progress::Bar;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to make; leave it out for the game's list, with the options of each
    what: Option<String>,
    /// Files or folders to learn from
    inputs: Vec<PathBuf>,
    /// The file or folder to make; the same command again resumes it [default for tables: the cache folder]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1, help = "The same seed makes the same result")]
    seed: u64,
    /// Do only the Ith of N shares of the work
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    shard: Shard,
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// A UCI engine to label positions, in place of our own search
    #[arg(long, value_name = "PROGRAM")]
    teacher: Option<PathBuf>,
    /// The limit of each of the teacher's searches, as `go` takes it
    #[arg(long, value_name = "LIMIT", default_value = "depth 1", requires = "teacher")]
    teacher_go: String,
    /// Send the teacher positions without waiting for its answers, which is faster if it queues them as Stockfish does
    #[arg(long, requires = "teacher")]
    teacher_queues: bool,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let about = selection.game()?.about;
    let Some(what) = &arguments.what else {
        list(&about);
        return Ok(());
    };
    let Some(training) = trainings(&about).find(|training| training.name.eq_ignore_ascii_case(what)) else {
        let (game, what) = (about.name, Quoted::from(what.as_str()));
        return Err(bad_input(format_args!(
            "{game} trains no {what}; `engine train --game {game}` lists what it does"
        )));
    };
    let cached = (training.name == TABLES).then(|| cache_folder(about.name));
    let out =
        &arguments.out.clone().or(cached).ok_or_else(|| bad_input("--out must name the file or folder to make"))?;
    if out.is_file() {
        let inputs: Vec<&Path> = arguments.inputs.iter().map(PathBuf::as_path).collect();
        Output::Trained.guard(out, &inputs).map_err(bad_input)?;
    }
    let start_teacher = arguments.teacher.as_ref().map(|program| {
        move || {
            Ok(Box::new(UciTeacher::start(program, &arguments.teacher_go, arguments.teacher_queues)?)
                as Box<dyn Teacher>)
        }
    });
    let signals = interrupt::watch()?;
    let made = (training.run)(&Assignment {
        game: about.name,
        options: &options(selection, &about, training)?,
        inputs: &arguments.inputs,
        out,
        seed: arguments.seed,
        shard: arguments.shard,
        threads: selection.threads(arguments.threads)?,
        teacher: start_teacher.as_ref().map(|start| start as &StartTeacher<'_>),
        progress: &Bar::new(),
        signals,
    });
    let made = match made {
        Ok(made) => made,
        // A file that could not be saved matters more than the interrupt.
        Err(cause) if signals.is_stopped() && !cause.is::<FileError>() => return Err(not_done(interruption(out))),
        Err(cause) => return Err(not_done(cause)),
    };
    say(&made);
    if selection.json {
        say(json!({ "made": made, "out": out.to_string_lossy() }));
    }
    Ok(())
}

/// What an interrupted training has left.
fn interruption(out: &Path) -> String {
    let checkpoint = Checkpoint::path(out);
    if checkpoint.exists() {
        format!("interrupted; the same command goes on from {}", checkpoint.display())
    } else if out.is_file() || out.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        "interrupted; the same command does what is still unfinished".to_owned()
    } else {
        "interrupted before there was anything to save".to_owned()
    }
}

fn trainings(about: &About) -> impl Iterator<Item = &'static Training> + use<> {
    about.trainings.iter().chain([&opening_sets::TRAINING])
}

fn list(about: &About) {
    for training in trainings(about) {
        say(format_args!("{}: {}", training.name, training.help));
        training.options.iter().map(games::describe).for_each(say);
    }
}

fn options(selection: &Selection, about: &About, training: &Training) -> Outcome<Options> {
    let mut options = Options::default();
    for (name, value) in selection.settings() {
        let option = training.options.iter().find(|option| option.is_named(name)).or_else(|| about.option(name));
        let unknown =
            || bad_input(format_args!("`train {}` has no option called {}", training.name, Quoted::from(name)));
        options.set(option.ok_or_else(unknown)?, value).map_err(bad_input)?;
    }
    Ok(options)
}
