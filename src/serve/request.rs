//! What a page may ask. `web/src/messages.ts` describes each request and its reply.

use serde::Deserialize;
use serde_json::Value;

use super::outbox::RequestError;
use super::spot::Spot;
use super::tree::Document;

const MAX_COMPLAINT_CHARS: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Hello {
        token: String,
    },
    Ping,

    List,
    Create(NewTable),
    Delete {
        table: String,
    },
    Record {
        table: String,
    },
    Join {
        table: String,
        secrets: Option<Vec<String>>,
        pace: Option<u64>,
    },
    Leave,

    Look {
        spot: Spot,
        picks: Option<Vec<String>>,
    },
    Step {
        spot: Spot,
        r#move: Option<String>,
    },
    Write {
        spot: Spot,
    },
    Analyse(Study),
    Judge {
        spot: Spot,
        r#move: String,
    },
    Arrange {
        spot: Spot,
        pieces: Vec<Piece>,
        mover: usize,
    },
    Open {
        text: String,
        #[serde(default)]
        base64: bool,
        name: Option<String>,
        game: Option<String>,
    },
    Export {
        record: Document,
        format: String,
    },
    Review {
        record: Document,
        leg: Option<usize>,
        ms: Option<u64>,
    },
    Stop {
        what: Followed,
    },

    File,
    Watch,
    TournamentGames {
        from: usize,
        count: usize,
    },
    TournamentGame {
        index: usize,
    },

    #[serde(skip)]
    AtTable(Action),
    /// Tells [`read`] to try the actions.
    #[serde(other)]
    Unknown,
}

/// A request about the table that the page has joined. Players count from 1.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    Sit { player: usize },
    Stand { player: usize },
    Pick { state: u64, picks: Vec<String> },
    Effects { state: u64, r#move: String },
    Move { state: u64, r#move: String, sure: Option<bool> },
    Roll { state: u64 },
    Resign { player: usize, stake: Option<String> },
    OfferDraw { player: usize },
    Answer { player: usize, accept: bool },
    NextGame { state: u64 },
    Undo,
    Redo,
    Hint { state: u64 },
    Retry { level: Option<u8> },
    Tutor { on: bool },
    Rematch,
    Luck,
    Chances { state: u64 },
}

#[derive(Deserialize)]
pub struct NewTable {
    pub spot: Spot,
    pub seats: Vec<NewSeat>,
    pub clock: Option<String>,
    #[serde(default)]
    pub real_dice: bool,
    #[serde(default)]
    pub tutor: bool,
    #[serde(default)]
    pub roll_for_start: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum NewSeat {
    Person { name: Option<String> },
    Level { level: u8 },
    Engine { name: String },
}

#[derive(Deserialize)]
pub struct Study {
    pub spot: Spot,
    pub lines: Option<u64>,
    pub seconds: Option<u64>,
    pub engine: Option<String>,
    /// The moves to roll out.
    pub rollout: Option<Vec<String>>,
    /// Whether to build the endgame tables that are missing, however long that takes.
    #[serde(default)]
    pub build: bool,
}

#[derive(Deserialize)]
pub struct Piece {
    pub place: String,
    pub kind: String,
    pub owner: Option<usize>,
    pub count: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Followed {
    Analysis,
    Review,
    Tournament,
}

/// A request with its id. A fault has the id too, if it could be read.
pub fn read(text: &str) -> Result<(u64, Request), (Option<u64>, RequestError)> {
    let malformed = |cause: serde_json::Error| {
        RequestError::malformed(format!("not a request: {cause}").chars().take(MAX_COMPLAINT_CHARS).collect())
    };
    let message: Value = serde_json::from_str(text).map_err(|cause| (None, malformed(cause)))?;
    let id = message["id"].as_u64().ok_or((None, RequestError::malformed("a request needs an id".to_owned())))?;
    let request = match Request::deserialize(&message) {
        Ok(Request::Unknown) => Action::deserialize(&message).map(Request::AtTable),
        request => request,
    };
    Ok((id, request.map_err(|cause| (Some(id), malformed(cause)))?))
}

/// A number that the page may choose within a range.
pub fn within(name: &str, given: Option<u64>, [least, usual, most]: [u64; 3]) -> Result<u64, RequestError> {
    match given.unwrap_or(usual) {
        number if (least..=most).contains(&number) => Ok(number),
        number => Err(format!("{name} is from {least} to {most}, not {number}").into()),
    }
}
