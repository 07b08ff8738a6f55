//! The flags that name files to write.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use gamehouse::arena::{Details, Figure, Level, Log, MatchFolder, Notation, PgnStyle};
use gamehouse::records::{Appender, Format, Output};
use gamehouse::{Entry, FileError};
use regex_lite::Regex;

use super::flags::{Contest, Shared};
use super::keys::Keys;
use super::reporter::Style;
use crate::cli::failure::{Outcome, bad_input};

const FIGURES: [(&str, Figure); 8] = [
    ("timeleft", Figure::TimeLeft),
    ("latency", Figure::Latency),
    ("nodes", Figure::Nodes),
    ("seldepth", Figure::SelDepth),
    ("nps", Figure::Nps),
    ("hashfull", Figure::HashFull),
    ("tbhits", Figure::TbHits),
    ("pv", Figure::Pv),
];

pub struct Outputs {
    pub pgn: Option<PgnPlan>,
    epd: Option<Target>,
    pub matches: Option<MatchFolder>,
    log: Option<LogPlan>,
}

pub struct Target {
    pub path: PathBuf,
    pub appends: bool,
}

pub struct PgnPlan {
    pub target: Target,
    pub style: PgnStyle,
    pub details: Details,
    pub shows_checksum: bool,
}

struct LogPlan {
    target: Target,
    least: Level,
    has_engines: bool,
    is_realtime: bool,
    is_compressed: bool,
}

/// A time stamp keeps a file's name apart from an earlier run's.
fn time_stamp() -> impl std::fmt::Display {
    jiff::Timestamp::now().strftime("%Y%m%d_%H%M%S")
}

impl Target {
    fn parse(keys: &mut Keys<'_>, ending: &str) -> Outcome<Self> {
        let path = keys.file().map_or_else(|| format!("gamehouse_{}.{ending}", time_stamp()), str::to_owned);
        Ok(Self { path: path.into(), appends: keys.parsed("append")?.unwrap_or(true) })
    }
}

impl Outputs {
    pub fn new(game: &Entry, arguments: &Shared, contest: &Contest) -> Outcome<Self> {
        let epd = |words| {
            let mut keys = Keys::new("epdout", words);
            let target = Target::parse(&mut keys, "epd")?;
            keys.finish().map(|()| target)
        };
        Ok(Self {
            pgn: arguments.pgnout.as_deref().map(|words| pgn(game, words, arguments, contest)).transpose()?,
            epd: contest.epdout.as_deref().map(epd).transpose()?,
            matches: contest.matout.clone().map(|folder| matches(game, folder, arguments)).transpose()?,
            log: arguments.log.as_deref().map(log).transpose()?,
        })
    }

    /// Refuses outputs that would destroy something, or each other. A run that `resumes` adds to its games.
    pub fn guard(&self, inputs: &[&Path], others: &[(Output, &Path)], resumes: bool) -> Outcome {
        let mut outputs = others.to_vec();
        if let Some(PgnPlan { target, .. }) = &self.pgn {
            let output = if target.appends || resumes { Output::MoreGames } else { Output::Games(Format::Tagged) };
            outputs.push((output, &target.path));
        }
        if let Some(Target { path, appends }) = &self.epd {
            let beginning = (*appends || resumes).then_some("");
            outputs.push((Output::Lines { kind: "a file of positions", ending: "epd", beginning }, path));
        }
        if let Some(LogPlan { target, is_compressed, .. }) = &self.log {
            let (ending, beginning) =
                (if *is_compressed { "gz" } else { "log" }, if target.appends { "" } else { "[" });
            outputs.push((Output::Lines { kind: "a log", ending, beginning: Some(beginning) }, &target.path));
        }
        let mut taken = inputs.to_vec();
        for (output, path) in outputs {
            output.guard(path, &taken).map_err(bad_input)?;
            if !path.exists() && taken.contains(&path) {
                return Err(bad_input(format_args!("{} is named for two outputs", path.display())));
            }
            taken.push(path);
        }
        Ok(())
    }

    pub fn open_epd(&self, resumes: bool) -> Outcome<Option<Appender>> {
        let Some(Target { path, appends }) = &self.epd else { return Ok(None) };
        let mut file = Appender::open(path).map_err(bad_input)?;
        if *appends || resumes {
            file.keep_lines(false)?
        } else {
            file.keep(0)?
        }
        Ok(Some(file))
    }

    pub fn open_log(&self) -> Outcome<Option<Log>> {
        let Some(LogPlan { target, least, has_engines, is_realtime, is_compressed }) = &self.log else {
            return Ok(None);
        };
        let file = File::options()
            .create(true)
            .write(true)
            .append(target.appends)
            .truncate(!target.appends)
            .open(&target.path);
        let file = file.map_err(|cause| bad_input(FileError::io(&target.path, cause)))?;
        let out: Box<dyn Write + Send> = if *is_compressed {
            Box::new(GzEncoder::new(file, Compression::fast()))
        } else {
            Box::new(BufWriter::new(file))
        };
        Ok(Some(Log::new(out, *least, *has_engines, *is_realtime && !is_compressed)))
    }
}

fn matches(game: &Entry, folder: PathBuf, arguments: &Shared) -> Outcome<MatchFolder> {
    let unsupported = |what: &str| bad_input(format_args!("-matout is not supported {what}; --out records any game"));
    let format = game.about.match_file.ok_or_else(|| unsupported(&format!("for {}", game.about.name)))?;
    if arguments.openings.is_some() {
        return Err(unsupported("with -openings, since a match file has no set-up positions"));
    }
    let tags = [("Event", &arguments.event), ("Site", &arguments.site)]
        .map(|(name, words)| (name.to_owned(), words.join(" ")));
    Ok(MatchFolder { folder, format, tags: tags.into() })
}

fn pgn(game: &Entry, words: &[String], arguments: &Shared, contest: &Contest) -> Outcome<PgnPlan> {
    let unsupported =
        || bad_input(format_args!("-pgnout is not supported for {}; --out records any game", game.about.name));
    let ending = game.about.record_extension.ok_or_else(unsupported)?;
    let (mut keys, is_foreign) = (Keys::new("pgnout", words), Style::of(contest)? != Style::Own);
    // cutechess-cli's `fi` asks for finished games only, and no others are ever written.
    keys.has_word("fi");
    let notations = [("san", Notation::Standard), ("lan", Notation::Long), ("uci", Notation::Tokens)];
    let style = PgnStyle {
        event: arguments.event.join(" "),
        site: arguments.site.join(" "),
        notation: keys.choice("notation", &notations)?.unwrap_or(Notation::Standard),
        is_minimal: keys.has_word("min") | keys.parsed("min")?.unwrap_or(false),
        follows_fastchess: is_foreign,
    };
    let mut details = Details { time: is_foreign, ..Details::default() };
    for (key, figure) in FIGURES {
        details.figures.extend(keys.parsed(key)?.unwrap_or(false).then_some(figure));
    }
    for pattern in keys.all("match_line") {
        details
            .patterns
            .push(Regex::new(pattern).map_err(|cause| bad_input(format_args!("-pgnout: match_line=: {cause}")))?);
    }
    let target = Target::parse(&mut keys, ending)?;
    keys.finish()?;
    Ok(PgnPlan { target, style, details, shows_checksum: wants_checksum(contest)? })
}

pub fn wants_checksum(contest: &Contest) -> Outcome<bool> {
    let mut keys = Keys::new("crc32", contest.crc32.as_deref().unwrap_or_default());
    let is_wanted = keys.parsed("pgn")?.unwrap_or(false);
    keys.finish().map(|()| is_wanted)
}

fn log(words: &[String]) -> Outcome<LogPlan> {
    let mut keys = Keys::new("log", words);
    let levels = [
        ("trace", Level::Trace),
        ("info", Level::Info),
        ("warn", Level::Warn),
        ("err", Level::Err),
        ("fatal", Level::Fatal),
    ];
    let mut plan = LogPlan {
        target: Target::parse(&mut keys, "log")?,
        least: keys.choice("level", &levels)?.unwrap_or(Level::Warn),
        has_engines: keys.parsed("engine")?.unwrap_or(false),
        is_realtime: keys.parsed("realtime")?.unwrap_or(true),
        is_compressed: keys.parsed("compress")?.unwrap_or(false),
    };
    if plan.is_compressed {
        plan.target =
            Target { path: plan.target.path.with_added_extension(format!("{}.gz", time_stamp())), appends: true };
    }
    keys.finish().map(|()| plan)
}
