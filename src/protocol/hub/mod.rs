//! The Hub dialect: its lines as requests, and our answers in its words.

pub mod words;

use gamehouse_core::formats::dialect::Hub;
use gamehouse_core::options::Kind;
use gamehouse_core::search::{Report, Score};
use gamehouse_core::{About, Engine, Quoted, Refusal, Workload};

use self::words::{argument, arguments, quoted, read_move};
use super::error::RequestError;
use super::go;
use super::request::{Dialect, Request, first_word};

pub const VARIANT: &str = "variant";

/// Hub gives a search's limits on lines of their own, so they are kept, in the words of `go`, until it comes.
#[derive(Default)]
pub struct Parser {
    limits: String,
    /// Whether a search has used them, so that the next `level` begins afresh.
    are_used: bool,
}

impl Parser {
    /// Unknown commands and arguments are passed over, as the protocol asks.
    pub fn parse(&mut self, line: &str) -> Request {
        let (command, rest) = first_word(line);
        let value = |name| argument(rest, name).map(str::to_owned);
        match command {
            "hub" => Request::Handshake(Dialect::Hub),
            "init" => Request::IsReady("ready"),
            "ping" => Request::IsReady("pong"),
            "new-game" => Request::NewGame,
            "set-param" => Request::SetOption {
                name: value("name").unwrap_or_default().replace('-', " "),
                value: value("value").unwrap_or_default(),
            },
            "pos" => Request::Position { start: value("pos"), moves: value("moves").unwrap_or_default() },
            "level" => self.take_level(rest).map_or_else(Request::Bad, |()| Request::Nothing),
            "go" => {
                self.are_used = true;
                let analyses = argument(rest, "analyze").is_some();
                let line = match rest {
                    _ if analyses && self.limits.is_empty() => "infinite".to_owned(),
                    _ if argument(rest, "ponder").is_some() => format!("ponder {}", self.limits),
                    // The protocol names no default.
                    _ if self.limits.is_empty() => "movetime 1000".to_owned(),
                    _ => self.limits.clone(),
                };
                go::parse(&line).map_or_else(Request::Bad, |(mut go, task)| {
                    if analyses {
                        go.analyse();
                    }
                    Request::Go(go, task)
                })
            }
            "ponder-hit" => Request::PonderHit,
            "stop" => Request::Stop,
            "quit" => Request::Quit,
            _ => Request::Nothing,
        }
    }

    fn take_level(&mut self, text: &str) -> Result<(), RequestError> {
        /// Keeps a flood of `level` lines from growing without end.
        const MAX_KEPT_BYTES: usize = 1024;
        let figure = |name: &str, given: &str, scale: f64| {
            let figure = given.parse::<f64>().ok().filter(|figure| figure.is_finite());
            let figure = figure.ok_or_else(|| RequestError::Figure { name: name.to_owned(), given: given.into() })?;
            Ok::<_, RequestError>((figure * scale).round() as i64)
        };
        let increment = argument(text, "inc").map_or(Ok(0), |given| figure("inc", given, 1000.0))?;
        let mut limits = String::new();
        for (name, given) in arguments(text) {
            limits += &match name {
                "depth" | "nodes" => format!(" {name} {}", figure(name, given, 1.0)?),
                "moves" => format!(" movestogo {}", figure(name, given, 1.0)?),
                "move-time" => format!(" movetime {}", figure(name, given, 1000.0)?),
                "infinite" => " infinite".to_owned(),
                "time" => {
                    // The increment comes before the move, so the time alone may be negative.
                    let time = figure(name, given, 1000.0)?.saturating_add(increment);
                    format!(" p1time {time} p2time {time} p1inc {increment} p2inc {increment}")
                }
                _ => String::new(),
            };
        }
        if std::mem::take(&mut self.are_used) || self.limits.len() > MAX_KEPT_BYTES {
            self.limits.clear();
        }
        self.limits += &limits;
        Ok(())
    }
}

pub fn handshake(about: &About, hub: Hub) -> String {
    let mut text = format!("id name=Gamehouse version={}\n", env!("CARGO_PKG_VERSION"));
    text += &format!("param name={VARIANT} value={0} type=enum values=\"{0}\"\n", hub.variant);
    for option in about.options() {
        let kind = match option.kind {
            Kind::Flag { default } => format!("value={default} type=bool"),
            Kind::Number { default, min, max } => {
                format!("value={default} type=int min={min} max={}", max.min(i32::MAX.into()))
            }
            Kind::Text { default } => format!("value={} type=string", quoted(default)),
        };
        text += &format!("param name={} {kind}\n", option.name.to_lowercase().replace(' ', "-"));
    }
    text + "wait"
}

pub fn check_variant(hub: Hub, given: &str) -> Result<(), Refusal> {
    if given == hub.variant {
        Ok(())
    } else {
        Err(format!("the only variant is {}, not {}", hub.variant, Quoted::from(given)).into())
    }
}

/// Reading a move needs its position, so that is worked out on a spare board, and an error changes nothing.
pub fn set_position(engine: &mut dyn Engine, hub: Hub, start: Option<&str>, moves: &str) -> Result<(), Refusal> {
    let start = start.map(hub.read_position).transpose()?;
    let mut spare = crate::games::board_like(engine)?;
    spare.judge_draws(gamehouse_core::Draws::ByGui);
    spare.set_position(start.as_deref(), &[])?;
    let play = |text| spare.play(&read_move(spare.as_ref(), hub, text)?);
    let tokens: Vec<String> = moves.split_whitespace().map(play).collect::<Result<_, _>>()?;
    engine.set_position(start.as_deref(), &tokens.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn error(cause: &str) -> String {
    format!("error message={}", quoted(cause))
}

pub fn report(hub: Hub, report: &Report) -> String {
    let line = &report.lines[0];
    let men = match line.score {
        Score::Centi(centi) => (f64::from(centi) / 100.0).clamp(-89.0, 89.0),
        Score::Mate(moves @ 1..) => 100.0 - f64::from(2 * moves - 1) / 100.0,
        Score::Mate(moves) => -100.0 - f64::from(2 * moves) / 100.0,
    };
    let millions = Workload { count: report.nodes, time: report.time }.per_second() as f64 / 1e6;
    let pv: Vec<String> = line.pv.iter().map(|token| (hub.spell_move)(token)).collect();
    let (depth, nodes, time) = (report.depth, report.nodes, report.time.as_secs_f64());
    format!("info depth={depth} score={men:.2} nodes={nodes} time={time:.3} nps={millions:.1} pv=\"{}\"", pv.join(" "))
}

pub fn done(hub: Hub, best: Option<&str>, ponder: Option<&str>) -> String {
    let ponder = ponder.map_or_else(String::new, |reply| format!(" ponder={}", (hub.spell_move)(reply)));
    format!("done move={}{ponder}", best.map_or_else(|| "0-0".to_owned(), hub.spell_move))
}
