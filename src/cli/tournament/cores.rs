//! Sharing out the processors.

use gamehouse::Quoted;
use gamehouse::arena::usable_processors;
use gamehouse::records::tournament::Settings;
use gamehouse_core::options::THREADS;
use gamehouse_core::platform::threads;

use super::flags::Shared;
use crate::cli::failure::{Outcome, bad_input};

/// The most threads that an engine searches on.
fn threads(settings: &Settings) -> usize {
    let shared = settings.options.get(THREADS.name).map(String::as_str);
    let own = settings.engines.iter().filter_map(|engine| engine.option(THREADS.name).or(shared)?.parse().ok());
    own.fold(1, usize::max)
}

/// A warning if timed engines would have to share cores.
pub fn crowding(settings: &Settings, arguments: &Shared) -> Option<String> {
    let (wanted, cores) = (threads(settings).saturating_mul(arguments.boards()), threads::cores());
    let warning = format!("concurrency times threads is {wanted}, on {cores} cores, so clocks will not be fair");
    (wanted > cores && !arguments.force_concurrency).then_some(warning)
}

/// Each board's processors under `-use-affinity`. None where the system cannot pin.
pub fn share_out(list: &str, settings: &Settings, arguments: &Shared) -> Outcome<Option<Vec<Vec<usize>>>> {
    let Ok(usable) = usable_processors() else { return Ok(None) };
    let chosen = if list.is_empty() { usable } else { parse_list(list, &usable)? };
    let (boards, threads) = (arguments.boards(), threads(settings));
    if boards.saturating_mul(threads) > chosen.len() && !arguments.force_concurrency {
        return Err(bad_input(format_args!(
            "-use-affinity: {boards} games of {threads} threads need more than {} processors; -force-concurrency shares them",
            chosen.len()
        )));
    }
    let threads = threads.min(chosen.len());
    Ok(Some(
        (0..boards).map(|board| chosen.iter().copied().cycle().skip(board * threads).take(threads).collect()).collect(),
    ))
}

/// Reads a list such as `3,5,7-11`.
fn parse_list(list: &str, usable: &[usize]) -> Outcome<Vec<usize>> {
    let mut chosen = Vec::new();
    for part in list.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range =
            first.trim().parse::<usize>().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last);
        let malformed =
            || bad_input(format_args!("-use-affinity takes a list such as 3,5,7-11, not {}", Quoted::from(list)));
        let (first, last) = range.ok_or_else(malformed)?;
        for cpu in first..=last {
            if !usable.contains(&cpu) {
                return Err(bad_input(format_args!(
                    "-use-affinity: processor {cpu} is not one that this program may use"
                )));
            }
            chosen.extend(Some(cpu).filter(|cpu| !chosen.contains(cpu)));
        }
    }
    Ok(chosen)
}
