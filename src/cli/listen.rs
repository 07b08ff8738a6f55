//! `engine listen`

use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use gamehouse::protocol::socket;
use gamehouse::{GAMES, Limits};

use super::effort::Effort;
use super::failure::{Outcome, bad_input, not_done};
use super::selection::{Selection, engine_with};
use crate::terminal::console::{complain, remark, say};

pub const EXAMPLES: &str = "\
Then, in GNU Backgammon:
  set player 1 external 127.0.0.1:4321
  new match 7";

const USUAL_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Arguments {
    /// A port on this machine alone, or ADDRESS:PORT; port 0 is any free one
    #[arg(default_value = "4321", value_parser = parse_address)]
    address: SocketAddr,
    #[command(flatten)]
    effort: Effort,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback = text.trim_start_matches("localhost:").parse().map(|port| ([127, 0, 0, 1], port).into());
    on_loopback.or(text.parse()).map_err(|_| "an address is PORT or ADDRESS:PORT, such as 127.0.0.1:4321")
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let usual = GAMES.iter().find(|game| game.about.socket.is_some()).unwrap_or(&GAMES[0]);
    let game = selection.named_game()?.unwrap_or(usual);
    let dialect =
        game.about.socket.ok_or_else(|| bad_input(format_args!("{} is not played over a socket", game.about.name)))?;
    let mut engine = engine_with(game, selection.settings())?;
    engine.prepare().map_err(not_done)?;
    let listener = TcpListener::bind(arguments.address)
        .map_err(|cause| not_done(format_args!("cannot listen on {}: {cause}", arguments.address)))?;
    say(format_args!("listening on {}", listener.local_addr()?));
    let log = |line: Result<&str, &str>| line.map_or_else(complain, remark);
    socket::serve(&listener, dialect, engine, &arguments.effort.limits_or(Limits::movetime(USUAL_TIME)), &log);
    Ok(())
}
