//! The configuration that fastchess saves, as the flags that say the same, and the games that it has tallied.

use gamehouse::stats::{Results, Seat};
use serde::Deserialize;
use serde_json::Value;

/// A flag's keys with their fields. A key of `""` is a bare value.
type Keys = &'static [(&'static str, &'static str)];

/// Each flag with its section, the field there that is true or not empty if it is in force, and its keys.
#[rustfmt::skip]
const SECTIONS: [(&str, &str, &str, Keys); 10] = [
    ("resign", "resign", "enabled", &[("movecount", "move_count"), ("score", "score"), ("twosided", "twosided")]),
    ("draw", "draw", "enabled", &[("movenumber", "move_number"), ("movecount", "move_count"), ("score", "score")]),
    ("maxmoves", "maxmoves", "enabled", &[("", "move_count")]),
    ("tb", "tb_adjudication", "enabled", &[("", "syzygy_dirs")]),
    ("tbpieces", "tb_adjudication", "enabled", &[("", "max_pieces")]),
    ("sprt", "sprt", "enabled", &[("elo0", "elo0"), ("elo1", "elo1"), ("alpha", "alpha"), ("beta", "beta"), ("model", "model")]),
    ("openings", "opening", "file", &[("file", "file"), ("order", "order"), ("plies", "plies"), ("start", "start")]),
    ("epdout", "epd", "file", &[("file", "file")]),
    ("log", "log", "file", &[
        ("file", "file"), ("level", "level"), ("append", "append_file"), ("compress", "compress"),
        ("realtime", "realtime"), ("engine", "engine_coms"),
    ]),
    ("pgnout", "pgn", "file", &[
        ("file", "file"), ("notation", "notation"), ("min", "min"), ("nodes", "track_nodes"),
        ("seldepth", "track_seldepth"), ("nps", "track_nps"), ("hashfull", "track_hashfull"), ("tbhits", "track_tbhits"),
        ("timeleft", "track_timeleft"), ("latency", "track_latency"), ("pv", "track_pv"),
        ("match_line", "additional_lines_rgx"),
    ]),
];

/// Flags, each with the place of its value and the key that goes before that.
#[rustfmt::skip]
const VALUES: [(&str, &str, &str); 13] = [
    ("seed", "/seed", ""), ("variant", "/variant", ""), ("tournament", "/type", ""), ("seeds", "/gauntlet_seeds", ""),
    ("ratinginterval", "/ratinginterval", ""), ("wait", "/wait", ""), ("games", "/games", ""), ("rounds", "/rounds", ""),
    ("concurrency", "/concurrency", ""), ("event", "/pgn/event_name", ""), ("site", "/pgn/site", ""),
    ("output", "/output", "format"), ("report", "/report_penta", "penta"),
];

/// Flags with no value, each with the place that says whether it is given.
#[rustfmt::skip]
const SWITCHES: [(&str, &str); 7] = [
    ("force-concurrency", "/force_concurrency"), ("noswap", "/noswap"), ("reverse", "/reverse"),
    ("use-affinity", "/affinity"), ("check-mate-pvs", "/check_mate_pvs"), ("show-latency", "/show_latency"),
    ("tbignore50", "/tb_adjudication/ignore_50_move_rule"),
];

/// The words that a field's numbers stand for.
fn choices(field: &str) -> &'static [&'static str] {
    match field.trim_start_matches('/') {
        "order" => &["random", "sequential"],
        "notation" => &["san", "lan", "uci"],
        "level" => &["trace", "trace", "info", "warn", "err", "fatal"],
        "variant" => &["standard", "fischerandom"],
        "type" => &["roundrobin", "gauntlet"],
        "output" => &["fastchess", "cutechess"],
        _ => &[],
    }
}

/// A word for the value, one for each of a list's, or none if there is no value.
fn spell(key: &str, field: &str, value: &Value) -> Vec<String> {
    let text = match value {
        Value::Null => return Vec::new(),
        Value::Array(values) => return values.iter().flat_map(|value| spell(key, field, value)).collect(),
        Value::String(text) => text.clone(),
        _ => {
            let choice = value.as_u64().and_then(|index| choices(field).get(index as usize));
            choice.map_or_else(|| value.to_string(), |&word| word.to_owned())
        }
    };
    vec![if key.is_empty() { text } else { format!("{key}={text}") }]
}

fn is_set(value: &Value) -> bool {
    !(value.is_null() || *value == false || *value == "" || *value == 0)
}

pub fn words(saved: &Value) -> Result<Vec<String>, &'static str> {
    let engines = saved["engines"].as_array().ok_or("it is no configuration of fastchess's or of ours")?;
    let mut words = Vec::new();
    let mut add = |flag: &str, values: Vec<String>| words.extend([format!("--{flag}")].into_iter().chain(values));
    for (flag, section, switch, keys) in SECTIONS {
        if is_set(&saved[section][switch]) {
            add(flag, keys.iter().flat_map(|(key, field)| spell(key, field, &saved[section][field])).collect());
        }
    }
    for (flag, place, key) in VALUES {
        saved.pointer(place).into_iter().for_each(|value| add(flag, spell(key, place, value)));
    }
    for (flag, place) in SWITCHES {
        saved.pointer(place).filter(|value| is_set(value)).into_iter().for_each(|_| add(flag, Vec::new()));
    }
    if is_set(&saved["pgn"]["crc"]) {
        add("crc32", vec!["pgn=true".to_owned()]);
    }
    if saved["output"] == 1 && saved["scoreinterval"].is_u64() {
        add("scoreinterval", vec![saved["scoreinterval"].to_string()]);
    }
    engines.iter().for_each(|engine| add("engine", settings(engine)));
    // fastchess itself drops the tallies of more engines.
    if let [first, second] = &engines[..] {
        let pairing = format!("{} vs {}", first["name"].as_str().unwrap_or(""), second["name"].as_str().unwrap_or(""));
        saved["stats"].get(pairing).into_iter().for_each(|tallies| add("played-before", vec![tallies.to_string()]));
    }
    Ok(words)
}

fn settings(engine: &Value) -> Vec<String> {
    let (limit, clock) = (&engine["limit"], &engine["limit"]["tc"]);
    let texts = ["name", "dir", "cmd", "args"].map(|key| (key, &engine[key]));
    let numbers = [("nodes", &limit["nodes"]), ("depth", &limit["plies"]), ("timemargin", &clock["timemargin"])];
    let given = texts.into_iter().chain(numbers).filter(|(_, value)| is_set(value));
    let mut words: Vec<String> = given.flat_map(|(key, value)| spell(key, "", value)).collect();
    let [time, increment, fixed] =
        ["time", "increment", "fixed_time"].map(|field| clock[field].as_f64().unwrap_or(0.0) / 1000.0);
    words.extend(
        (time + increment > 0.0).then(|| format!("tc={}/{time}+{increment}", clock["moves"].as_u64().unwrap_or(0))),
    );
    words.extend((fixed > 0.0).then(|| format!("st={fixed}")));
    words.extend(is_set(&engine["restart"]).then(|| "restart=on".to_owned()));
    for option in engine["options"].as_array().into_iter().flatten() {
        words.extend(spell(&format!("option.{}", option[0].as_str().unwrap_or_default()), "", &option[1]));
    }
    words
}

/// The first engine's results in games that we have no record of.
#[derive(Deserialize)]
pub struct Tallies {
    wins: u32,
    draws: u32,
    losses: u32,
    #[serde(rename = "penta_WW")]
    win_win: u32,
    #[serde(rename = "penta_WD")]
    win_draw: u32,
    #[serde(rename = "penta_WL")]
    win_loss: u32,
    #[serde(rename = "penta_DD")]
    draw_draw: u32,
    #[serde(rename = "penta_LD")]
    loss_draw: u32,
    #[serde(rename = "penta_LL")]
    loss_loss: u32,
}

impl Tallies {
    /// Adds them to some results, if they are no more than `most` games. Which colour won them is not known.
    pub fn add_to(&self, results: &mut Results, most: u64) -> Result<(), &'static str> {
        let games: [(u32, &[f64]); 3] = [(self.wins, &[1.0]), (self.draws, &[0.5]), (self.losses, &[0.0])];
        let pairs: [(u32, &[f64]); 6] = [
            (self.win_win, &[1.0, 1.0]),
            (self.win_draw, &[1.0, 0.5]),
            (self.win_loss, &[1.0, 0.0]),
            (self.draw_draw, &[0.5, 0.5]),
            (self.loss_draw, &[0.0, 0.5]),
            (self.loss_loss, &[0.0, 0.0]),
        ];
        let samples = match (results.names.len(), results.format.seats, results.format.games_per_round) {
            (2, 2, 1) => &games[..],
            (2, 2, 2) => &pairs[..],
            _ => return Err("its games were between two engines; use stats=false"),
        };
        if samples.iter().map(|(count, scores)| u64::from(*count) * scores.len() as u64).sum::<u64>() > most {
            return Err("it has more games than the tournament");
        }
        for &score in samples.iter().flat_map(|&(count, scores)| (0..count).flat_map(move |_| scores)) {
            let mut seats = [Seat::new(0, score), Seat::new(1, 1.0 - score)];
            seats.rotate_left((results.games % 2) as usize);
            results.add(results.games / results.format.games_per_round as u64, &seats);
        }
        Ok(())
    }
}
