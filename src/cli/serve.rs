//! `engine serve`

use std::net::Ipv4Addr;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use clap::{Arg, ArgAction, ArgMatches, Command};
use gamehouse::GAMES;
use serde_json::json;

use super::failure::{Outcome, bad_input, not_done};
use super::interrupt;
use super::selection::Selection;
use crate::serve::{self, Plan, Programs, Server, Settings};
use crate::terminal::console::{remark, say};
use crate::terminal::paint::show;

pub const EXAMPLES: &str = "\
Examples:
  engine serve
  engine serve --lan
  engine serve game.pgn
  engine serve tournament.jsonl
  engine serve --engine name=Stockfish cmd=stockfish proto=uci st=0.5";

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record to review, positions to solve, or the record of a tournament or a tuning to watch
    file: Option<PathBuf>,
    /// The port; 0 takes a free one [default: 4263 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the link, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Let phones on the home network sit and watch, at this machine's private address or the one given
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true)]
    lan: Option<Option<Ipv4Addr>>,
    /// Where games are saved [default: gamehouse/games in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
    #[command(flatten)]
    engines: Engines,
}

/// The words of each `--engine`, which a derived parser would run together.
struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").num_args(1..).action(ArgAction::Append).value_name("KEY=VALUE");
        command.arg(engine.help("Another engine to play or analyse with, as in tournaments; game= says what it plays"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let plan = plan(selection, arguments)?;
    let (interrupt, folder) = (interrupt::watch()?, plan.folder.clone());
    let server = Server::start(plan).map_err(not_done)?;
    if selection.json {
        say(json!({"url": server.link(), "guest_url": server.guest_link(), "games": folder.to_string_lossy()}));
    } else {
        say(format_args!("The board is at {}", server.link()));
        if let Some(link) = server.guest_link() {
            invite(&link);
        }
        say(format_args!("Games are kept in {}. Ctrl-C stops the server.", folder.display()));
    }
    for warning in server.warnings() {
        remark(format_args!("warning: {warning}"));
    }
    if !arguments.no_open
        && let Err(cause) = opener::open_browser(server.link())
    {
        remark(format_args!("warning: no browser could be started ({cause}); open the link yourself"));
    }

    interrupt.wait_until_bestmove_allowed(true);
    let unsaved = server.unsaved();
    if unsaved.is_empty() {
        return Ok(());
    }
    say(unsaved.concat().trim_end());
    Err(not_done("the games above could not be saved; each line is a record that can be put in a file"))
}

fn plan(selection: &Selection, arguments: &Arguments) -> Outcome<Plan> {
    let game = selection.named_game()?;
    let is_rule = |name: &str| GAMES.iter().flat_map(|game| game.about.rules).any(|rule| rule.is_named(name));
    if let Some((name, _)) = selection.settings().find(|(name, _)| is_rule(name)) {
        return Err(bad_input(format_args!("{name} is a rule, and rules are chosen on the page")));
    }
    selection.setup()?;
    let options = selection.settings().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let settings = Settings { game: game.map(|game| game.about.name), options };
    let lan = match arguments.lan {
        None => None,
        Some(None) => Some(serve::private_address().map_err(not_done)?),
        Some(Some(address)) if address.is_private() || address.is_loopback() => Some(address),
        Some(Some(address)) => return Err(bad_input(format_args!("--lan: {address} is not a private address"))),
    };
    let usual = || directories::BaseDirs::new().map(|folders| folders.data_dir().join("gamehouse").join("games"));
    let folder = arguments.games.clone().or_else(usual);
    let file = arguments.file.clone().map(|path| serve::check_file(path, settings.game));
    Ok(Plan {
        port: arguments.port,
        lan,
        folder: folder.ok_or_else(|| bad_input("there is no home folder, so name one for the games with --games"))?,
        file: file.transpose().map_err(bad_input)?,
        programs: Programs::new(&arguments.engines.0, game).map_err(bad_input)?,
        settings,
    })
}

fn invite(link: &str) {
    let ink = Style::new().fg_color(Some(AnsiColor::Black.into())).bg_color(Some(AnsiColor::BrightWhite.into()));
    for line in serve::qr_lines(link) {
        show(format_args!("{ink}{line}{ink:#}"));
    }
    say(format_args!("Guests sit or watch at {link}"));
    say("Their traffic is not encrypted, and a firewall or a guest Wi-Fi may block it.");
}
