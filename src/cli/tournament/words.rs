//! From a command line as fastchess takes it to one that clap does.

use std::collections::VecDeque;
use std::ffi::OsString;

use clap::{Command, CommandFactory};

use super::config;
use super::flags::NEW_ENGINE;
use super::keys::{Keys, is_flag, without_flag};
use crate::cli::failure::{Outcome, bad_input};

const GLOBAL_FLAGS: [&str; 4] = ["game", "option", "json", "help"];
/// The rest of what `-quick` stands for.
const QUICK: &str = "-each tc=10+0.1 -rounds 25000 -concurrency -2 -draw movenumber=30 movecount=8 score=8 \
    -output format=cutechess";

/// Gives the flags of `tournament` and `tune` two dashes, or clap would read `-openings` as `-o penings`, and puts in
/// what `-quick` and `-config` stand for. A line that begins with such a flag is a tournament in fastchess's manner, so
/// that this program can stand in its place.
pub fn plain_words(mut words: Vec<OsString>) -> Outcome<Vec<OsString>> {
    let program = crate::cli::Arguments::command();
    let first = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    let name = first.strip_prefix('-').filter(|name| *name == "-compliance" || !name.starts_with('-'));
    if name
        .zip(program.find_subcommand("tournament"))
        .is_some_and(|(name, own)| has_flag(own, name.trim_start_matches('-')))
    {
        words.splice(1..1, ["tournament", "-output", "format=fastchess"].map(OsString::from));
    }
    let named =
        words.iter().enumerate().skip(1).find_map(|(index, word)| Some((index, program.find_subcommand(word)?)));
    let Some((index, command)) = named.filter(|(_, command)| ["tournament", "tune"].contains(&command.get_name()))
    else {
        return Ok(words);
    };
    let typed = words.split_off(index + 1);
    words.extend(rewrite(typed.into(), command)?);
    Ok(words)
}

fn has_flag(command: &Command, name: &str) -> bool {
    let is_named = |flag: &clap::Arg| {
        flag.get_long() == Some(name) || flag.get_all_aliases().is_some_and(|all| all.contains(&name))
    };
    command.get_arguments().any(is_named)
}

fn rewrite(mut typed: VecDeque<OsString>, command: &Command) -> Outcome<Vec<OsString>> {
    let (mut plain, mut has_loaded) = (Vec::<OsString>::new(), false);
    while let Some(word) = typed.pop_front() {
        let flag = word.to_str().and_then(|word| word.strip_prefix("--").or(word.strip_prefix('-')));
        let (name, value) = flag
            .map(|flag| flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
            .unwrap_or_default();
        if !GLOBAL_FLAGS.contains(&name) && !has_flag(command, name) {
            if name.len() > 1 && name.starts_with(char::is_alphabetic) && !(name.starts_with('o') && value.is_some()) {
                let (flag, command) = (word.display(), command.get_name());
                return Err(bad_input(format_args!("the flag {flag} is not supported; see `engine {command} --help`")));
            }
            plain.push(word);
            continue;
        }
        value.into_iter().for_each(|value| typed.push_front(value.into()));
        let mut meant = Vec::new();
        match name {
            "quick" => meant = quick(&take_values(&mut typed))?,
            "config" => {
                let values = take_values(&mut typed);
                let config_flag = config::ConfigFlag::parse(&values)?;
                if let Some(saved) = config_flag.load()? {
                    if std::mem::replace(&mut has_loaded, true) {
                        return Err(bad_input("-config: only one file can be loaded"));
                    }
                    // Its engines take the place of those named before it.
                    plain = without_flag(plain, "--engine");
                    meant = saved;
                }
                // At the front, so that any other `--out` wins.
                plain.splice(0..0, config_flag.record().into_iter().flat_map(|path| ["--out".into(), path.into()]));
                plain.extend(["--config".to_owned()].into_iter().chain(values).map(OsString::from));
            }
            "engine" => plain.extend(["--engine", NEW_ENGINE].map(OsString::from)),
            "compliance" => plain.extend(["--compliance".into()].into_iter().chain(typed.drain(..))),
            _ => plain.push(format!("--{name}").into()),
        }
        meant.into_iter().rev().for_each(|word| typed.push_front(word.into()));
    }
    Ok(plain)
}

fn take_values(typed: &mut VecDeque<OsString>) -> Vec<String> {
    let count = typed.iter().take_while(|word| !is_flag(word)).count();
    typed.drain(..count).map(|word| word.to_string_lossy().into_owned()).collect()
}

fn quick(values: &[String]) -> Outcome<Vec<String>> {
    let mut keys = Keys::new("quick", values);
    let (programs, book) = (keys.all("cmd"), keys.required::<String>("book")?);
    keys.finish()?;
    let [first, second] = programs[..] else { return Err(bad_input("-quick needs cmd= twice")) };
    let mut words = vec!["-openings".to_owned(), format!("file={book}"), "order=random".to_owned()];
    for (number, program) in [("1", first), ("2", second)] {
        let name = format!("name={program}{}", if first == second { number } else { "" });
        words.extend(["-engine".to_owned(), format!("cmd={program}"), name]);
    }
    words.extend(QUICK.split(' ').map(str::to_owned));
    Ok(words)
}
