//! `query`, and its responses.

use gamehouse_core::{Engine, Refusal, Scores};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
    Turn,
    Moves,
    Position,
    Scores,
    Chances,
    /// It holds the picks so far.
    View(String),
    /// It holds the move.
    Effects(String),
    Roll,
    NextGame,
}

const QUERIES: [(&str, Query); 12] = [
    ("p1turn", Query::FirstPlayersTurn),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
    ("turn", Query::Turn),
    ("moves", Query::Moves),
    ("position", Query::Position),
    ("scores", Query::Scores),
    ("chances", Query::Chances),
    ("view", Query::View(String::new())),
    ("effects", Query::Effects(String::new())),
    ("roll", Query::Roll),
    ("next-game", Query::NextGame),
];

pub fn names() -> Vec<&'static str> {
    QUERIES.into_iter().map(|(name, _)| name).collect()
}

impl Query {
    pub fn parse(name: &str, arguments: &str) -> Option<Self> {
        match QUERIES.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1 {
            Self::View(_) => Some(Self::View(arguments.to_owned())),
            Self::Effects(_) => Some(Self::Effects(arguments.to_owned())),
            query => arguments.is_empty().then_some(query),
        }
    }

    /// The whole line that answers it.
    pub fn response(&self, engine: &mut dyn Engine) -> Result<String, Refusal> {
        let answer = match self {
            Self::FirstPlayersTurn => Some((engine.turn().player() == 0).to_string()),
            Self::GameOver => Some(engine.scores().is_some().to_string()),
            Self::Result => engine.scores().map(result),
            Self::Turn => Some(engine.turn().to_string()),
            Self::Moves => Some(engine.moves().join(" ")),
            Self::Position => Some(engine.position()),
            Self::Scores => engine.scores().map(|scores| scores.to_string()),
            Self::Chances => chances(&engine.chances()),
            Self::View(picks) => {
                let picks: Vec<&str> = picks.split_whitespace().collect();
                Some(serde_json::to_string(&engine.view(&picks)?)?)
            }
            Self::Effects(token) if token.is_empty() => return Err("the form is `query effects MOVE`".into()),
            Self::Effects(token) => Some(serde_json::to_string(&engine.effects(token)?)?),
            Self::Roll => engine.roll(),
            Self::NextGame => engine.next_game(),
        };
        Ok(format!("response {}", answer.as_deref().unwrap_or("none")).trim_end().to_owned())
    }
}

fn chances(chances: &[(String, f64)]) -> Option<String> {
    let words: Vec<String> = chances.iter().map(|(roll, chance)| format!("{roll} {chance:.6}")).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn result(scores: Scores) -> String {
    match scores.winner() {
        Some(winner) => format!("p{}win", winner + 1),
        // UGI's only word for a lone player's loss.
        None if scores.len() == 1 => "p2win".to_owned(),
        None => "draw".to_owned(),
    }
}
