//! `-config`: a saved command line, with a record beside it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gamehouse::text::TextReader;
use gamehouse_core::platform::files;
use serde_json::{Value, json};

use super::fastchess_config;
use super::flags::NEW_ENGINE;
use super::keys::{Keys, without_flag};
use crate::cli::failure::{Outcome, bad_input};

const FORMAT: &str = "gamehouse-command";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 16 << 20;

/// What the flag asks for.
pub struct ConfigFlag {
    file: Option<PathBuf>,
    outname: Option<PathBuf>,
    keeps_games: bool,
}

impl ConfigFlag {
    pub fn parse(words: &[String]) -> Outcome<Self> {
        let mut keys = Keys::new("config", words);
        let is_discarded = keys.parsed("discard")?.unwrap_or(false);
        let config_flag = Self {
            file: keys.parsed("file")?.filter(|_| !is_discarded),
            outname: keys.parsed("outname")?,
            keeps_games: keys.parsed("stats")?.unwrap_or(true),
        };
        keys.finish().map(|()| config_flag)
    }

    /// Where the games of a command that is saved are kept, unless it says.
    pub fn record(&self) -> Option<PathBuf> {
        Some(self.outname.as_ref()?.with_extension("games.jsonl"))
    }

    /// The words that the file stands for.
    pub fn load(&self) -> Outcome<Option<Vec<String>>> {
        let Some(path) = &self.file else { return Ok(None) };
        let refusal = |cause: &dyn std::fmt::Display| bad_input(format_args!("{}: {cause}", path.display()));
        let saved = read_json(path)?;
        let words: Vec<String> = match (saved["format"].as_str(), saved["version"].as_u64()) {
            (Some(FORMAT), Some(VERSION)) => {
                serde_json::from_value(saved["words"].clone()).map_err(|cause| refusal(&cause))?
            }
            (Some(FORMAT), _) => return Err(refusal(&format_args!("this release reads version {VERSION}"))),
            _ => fastchess_config::words(&saved).map_err(|cause| refusal(&cause))?,
        };
        let mut words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
        if !self.keeps_games {
            words = without_flag(without_flag(words, "--out"), "--played-before");
        }
        Ok(Some(texts(&words)))
    }

    /// `resumed` is the record that the tournament would go on from.
    pub fn guard(&self, resumed: Option<&Path>) -> Outcome {
        let Some(path) = &self.outname else { return Ok(()) };
        if let Some(record) = resumed.filter(|_| self.file.is_some() && !self.keeps_games) {
            return Err(bad_input(format_args!(
                "stats=false starts afresh, but {} has earlier games; remove it, or keep the new ones under another name",
                record.display()
            )));
        }
        let is_ours = || read_json(path).is_ok_and(|saved| saved["format"] == FORMAT);
        files::guard(path, &[], "a command that we saved", is_ours).map_err(bad_input)
    }

    /// Saves this program's command line, as it was made plain.
    pub fn save(&self, mut words: Vec<OsString>) -> Outcome {
        let Some(path) = &self.outname else { return Ok(()) };
        words.drain(..1);
        if let Some(command) = words.iter().position(|word| word == "tournament") {
            words.remove(command);
        }
        words.retain(|word| word != NEW_ENGINE);
        let saved = json!({"format": FORMAT, "version": VERSION, "words": texts(&without_flag(words, "--config"))});
        Ok(files::replace(path, format!("{saved:#}\n").as_bytes())?)
    }
}

fn texts(words: &[OsString]) -> Vec<String> {
    words.iter().map(|word| word.to_string_lossy().into_owned()).collect()
}

fn read_json(path: &Path) -> Outcome<Value> {
    let (mut file, mut text) = (TextReader::open(path).map_err(bad_input)?, String::new());
    while file.advance().map_err(bad_input)? {
        text.extend([file.line(), "\n"]);
        if text.len() > MAX_BYTES {
            return Err(bad_input(file.error("a configuration has 16 MB at most")));
        }
    }
    serde_json::from_str(&text).map_err(|cause| bad_input(format_args!("{}: {cause}", path.display())))
}
