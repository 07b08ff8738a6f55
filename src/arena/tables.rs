//! Adjudication by endgame tables, which our own engine looks up.

use std::path::Path;

use gamehouse_core::options::HASH;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Board, Engine, Refusal, Scores};

use crate::analysis::TABLE_WIN_CENTI;
use crate::games::board_like;
use crate::games::chess_text::Fen;
use crate::records::tournament::TableRule;

const SYZYGY_PATH: &str = "SyzygyPath";
const FIFTY_MOVE_RULE: &str = "Syzygy50MoveRule";

pub struct Tables {
    engine: Box<dyn Engine>,
    rule: TableRule,
    /// The men in the largest of Syzygy's tables.
    largest: usize,
}

impl Tables {
    /// Chess has Syzygy's tables in `folders`, and a game that builds its own has those in its cache.
    pub fn open(board: &dyn Engine, rule: TableRule, folders: &str) -> Result<Self, Refusal> {
        let (mut engine, about) = (board_like(board)?, board.about());
        engine.set_option(&HASH, "1")?;
        match about.option(SYZYGY_PATH) {
            Some(_) if folders.is_empty() => return Err("name the folders of Syzygy's tables".into()),
            Some(option) => engine.set_option(option, folders)?,
            None if about.trainings.iter().any(|training| training.name == "tables") => {}
            None => return Err(format!("{} has no endgame tables", about.name).into()),
        }
        if rule.ignores_fifty && about.speaks_uci {
            engine.set(FIFTY_MOVE_RULE, "false")?;
        }
        let files = std::env::split_paths(folders).flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let largest = files.filter_map(|file| men_in(&file.path())).max().unwrap_or(0);
        Ok(Self { engine, rule, largest })
    }

    /// The scores with which perfect play ends the game, if the tables know and the rule lets them say.
    pub fn verdict(&mut self, board: &dyn Board) -> Result<Option<Scores>, Refusal> {
        let most = self.rule.pieces.map_or(usize::MAX, |pieces| pieces as usize);
        // Syzygy's verdicts hold only straight after a capture or a pawn's move.
        let fen = Fen::of(board);
        if fen
            .as_ref()
            .is_some_and(|fen| fen.quiet_plies() > 0 || fen.can_castle() || fen.pieces() > most.min(self.largest))
        {
            return Ok(None);
        }
        self.engine.set_position(Some(&board.position()), &[])?;
        let limits = Limits::depth(1).analysing();
        let Some(report) = self.engine.search(&limits, &[], &Signals::default(), &|_| ())?.report else {
            return Ok(None);
        };
        let (mover, rank) = (board.turn().player(), report.lines[0].score.rank());
        let is_decisive = rank.abs() >= TABLE_WIN_CENTI;
        let is_known = match fen {
            // Each move is looked up if the position itself is in the tables.
            Some(_) => {
                report.tbhits.is_some_and(|hits| hits >= board.moves().len() as u64) && (is_decisive || rank == 0)
            }
            None => report.lines[0].is_proven && count_pieces(board)? <= most,
        };
        Ok(match (is_known, is_decisive) {
            (true, true) if self.rule.wins => Some(Scores::win(if rank > 0 { mover } else { 1 - mover }, 2)),
            (true, false) if self.rule.draws => Some(Scores::draw(2)),
            _ => None,
        })
    }
}

/// The men in a table such as `KRPvKR.rtbw`.
fn men_in(file: &Path) -> Option<usize> {
    Some(file.file_name()?.to_str()?.strip_suffix(".rtbw")?.bytes().filter(u8::is_ascii_uppercase).count())
}

fn count_pieces(board: &dyn Board) -> Result<usize, Refusal> {
    Ok(board.view(&[])?.pieces.iter().map(|stack| stack.count as usize).sum())
}
