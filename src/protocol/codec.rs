//! Where the dialects differ: positions, reports, answers and errors.

use gamehouse_core::formats::dialect::Hub;
use gamehouse_core::search::{Line, Report};
use gamehouse_core::{Answer, Engine, Refusal};

use super::{hub, spell, variant};

#[derive(Clone, Copy)]
pub enum Codec {
    /// UCI and UGI.
    Plain,
    /// UCI with Cute Chess's positions and moves.
    Drops,
    Hub(Hub),
}

impl Codec {
    pub fn set_position(
        self,
        engine: &mut dyn Engine,
        mut start: Option<String>,
        mut moves: String,
    ) -> Result<(), Refusal> {
        match (self, engine.about().read_drop_fen) {
            (Self::Hub(hub), _) => return hub::set_position(engine, hub, start.as_deref(), &moves),
            (Self::Drops, Some(read)) => (start, moves) = (start.as_deref().map(read), variant::without_drops(&moves)),
            _ => {}
        }
        engine.set_position(start.as_deref(), &moves.split_whitespace().collect::<Vec<_>>())
    }

    pub fn complaint(self, cause: Refusal) -> String {
        if matches!(self, Self::Hub(_)) { hub::error(&cause.to_string()) } else { spell::error(cause) }
    }

    pub fn report(self, report: &Report) -> String {
        let as_drops = |line: &Line| line.with_pv(line.pv.iter().map(|token| variant::as_drop(token)).collect());
        match self {
            Self::Plain => spell::report(report),
            Self::Drops => spell::report(&report.with_lines(report.lines.iter().map(as_drops).collect())),
            Self::Hub(hub) => hub::report(hub, report),
        }
    }

    pub fn answer(self, answer: &Answer, names_ponder_move: bool) -> String {
        let (best, ponder) = (answer.best.as_deref(), answer.ponder.as_deref());
        let spell = match self {
            Self::Plain => str::to_owned,
            Self::Drops => variant::as_drop,
            Self::Hub(hub) => return hub::done(hub, best, ponder),
        };
        let mut line = format!("bestmove {}", best.map_or_else(|| "0000".to_owned(), spell));
        if names_ponder_move && let Some(reply) = ponder {
            line += &format!(" ponder {}", spell(reply));
        }
        line
    }
}
