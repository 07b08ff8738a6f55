//! Syzygy endgame tables.

mod files;
// pyrrhic-rs builds only where C's `char` is signed.
#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple", windows)), path = "no_prober.rs")]
mod prober;
mod root;

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use files::Listing;
use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use prober::Prober;
pub use root::RankedMove;

use crate::board::Board;
use crate::moves::Rules;
use crate::settings::{SYZYGY_DEPTH, SYZYGY_FIFTY_MOVES, SYZYGY_LIMIT, SYZYGY_PATH};
use crate::types::Move;

/// What the tables say of a position for the side to move. A blessed loss and a cursed win are draws
/// by the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

impl std::ops::Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
}

/// A root move as the tables of distances judge it.
pub struct Judged {
    pub legal: Move,
    pub wdl: Wdl,
    /// Plies to the next capture or pawn move, this one included.
    pub distance: u32,
}

pub struct Tables {
    path: String,
    prober: Prober,
    /// The tables under `path`. The prober may know more, for other engines.
    listing: Listing,
    /// The most pieces to probe with.
    max_pieces: u32,
    /// The least depth at which positions of that many pieces are probed.
    min_depth: i32,
    has_fifty_move_rule: bool,
    pub hits: AtomicU64,
}

/// The prober splits its list at colons on every system, so it can reach only the current drive of Windows.
fn without_drive(folder: &Path) -> Result<String, Refusal> {
    let name = folder.to_string_lossy();
    let rest = name.rsplit(':').next().unwrap_or_default();
    if Path::new(rest).canonicalize().ok() == folder.canonicalize().ok() {
        Ok(rest.to_owned())
    } else {
        Err(format!("{name}: Syzygy tables must be on the drive of the engine's working folder").into())
    }
}

impl Tables {
    /// Follows the options. If the tables that they name cannot be used, the old ones stay.
    pub fn configure(tables: &mut Option<Self>, options: &Options) -> Result<(), Refusal> {
        let path = options.text(&SYZYGY_PATH);
        if path.is_empty() {
            *tables = None;
        } else if tables.as_ref().is_none_or(|tables| tables.path != path) {
            *tables = Some(Self::open(path)?);
        }
        if let Some(tables) = tables {
            tables.max_pieces = tables.listing.max_pieces.min(options.number(&SYZYGY_LIMIT) as u32);
            tables.min_depth = options.number(&SYZYGY_DEPTH) as i32;
            tables.has_fifty_move_rule = options.flag(&SYZYGY_FIFTY_MOVES);
        }
        Ok(())
    }

    /// Opens some folders, listed as in `PATH`.
    fn open(path: String) -> Result<Self, Refusal> {
        let (mut names, mut listing) = (Vec::new(), Listing::default());
        for folder in std::env::split_paths(&path).filter(|folder| !folder.as_os_str().is_empty()) {
            listing.add_folder(&folder)?;
            names.push(without_drive(&folder)?);
        }
        if listing.max_pieces == 0 {
            return Err(format!("{path}: no Syzygy table (.rtbw) is there").into());
        }
        let (prober, hits) = (Prober::open(names)?, AtomicU64::new(0));
        Ok(Self { path, prober, listing, max_pieces: 0, min_depth: 0, has_fifty_move_rule: true, hits })
    }

    /// Whether a board is to be probed with so much depth left. The tables know nothing of castling, nor of house
    /// rules, which all concern pawns.
    #[inline(always)]
    pub fn covers(&self, rules: Rules, board: &Board, depth: i32) -> bool {
        board.occupied().count() + u32::from(depth < self.min_depth) <= self.max_pieces
            && board.castling.is_empty()
            && (rules == Rules::STANDARD || board.pawns.is_empty())
    }

    /// The result of a covered position just after a capture or pawn move.
    pub fn probe(&self, board: &Board) -> Option<Wdl> {
        let result = self.prober.result(board)?;
        self.hits.fetch_add(1, Relaxed);
        Some(self.by_the_rules(result))
    }

    fn by_the_rules(&self, result: Wdl) -> Wdl {
        match result {
            Wdl::CursedWin if !self.has_fifty_move_rule => Wdl::Win,
            Wdl::BlessedLoss if !self.has_fifty_move_rule => Wdl::Loss,
            _ => result,
        }
    }
}
