//! A match as a file tells it, before the rules have checked it.

use gamehouse_core::Player;

use crate::board::{BAR, Points};
use crate::moves::Dice;
use crate::position::Phase;
use crate::{Error, Position, notation};

pub type Tag = (String, String);
/// A line's number, and what is wrong there.
pub type Fault = (usize, String);

/// The tag that holds what a file says about the whole match, line by line.
pub const COMMENT_TAG: &str = "Comment";
/// In place of the steps of a play that was never made.
pub const UNPLAYED: &str = "???";

/// One match or money session.
#[derive(Default)]
pub struct Sheet {
    pub tags: Vec<Tag>,
    /// None if the file does not say.
    pub length: Option<u8>,
    pub pages: Vec<Page>,
}

impl Sheet {
    /// Whether a game cannot be the next of this match.
    pub fn is_ended_by(&self, page: &Page) -> bool {
        let starts_over = page.number == Some(1) && page.scores == [0; 2];
        let names = self.pages.last().and_then(|last| last.names.as_ref());
        let has_other_names = names.zip(page.names.as_ref()).is_some_and(|(old, new)| old != new);
        !self.pages.is_empty() && (starts_over || has_other_names)
    }
}

/// One game.
#[derive(Default)]
pub struct Page {
    pub line: usize,
    /// From 1.
    pub number: Option<u32>,
    pub names: Option<[String; 2]>,
    /// Before the game.
    pub scores: [u16; 2],
    /// None if the file does not say.
    pub is_crawford: Option<bool>,
    /// The XGID that we write where the format cannot say all about the start. It overrides the rest.
    pub start: Option<String>,
    pub main: Branch,
    /// Remarks on plies by their number from 1, or on the game by 0.
    pub notes: Vec<(usize, Remark)>,
    /// The winner and the points, as claimed.
    pub result: Option<(Player, u32)>,
    /// Why no more of it could be taken down.
    pub fault: Option<Fault>,
}

/// The main line, or a variation.
#[derive(Default)]
pub struct Branch {
    pub comment: String,
    pub entries: Vec<Entry>,
}

impl Branch {
    /// Adds a comment on whatever came last.
    pub fn say(&mut self, text: &str) {
        add_line(self.entries.last_mut().map_or(&mut self.comment, |entry| &mut entry.remark.comment), text);
    }

    /// The most doubles in a row, here or in a variation: 2 with a beaver, 3 with a raccoon.
    pub fn most_offers(&self) -> usize {
        let (mut most, mut run) = (0, 0);
        for entry in &self.entries {
            for branch in &entry.alternatives {
                most = most.max(run + branch.first_offers()).max(branch.most_offers());
            }
            run = if matches!(entry.action, Action::Double) { run + 1 } else { 0 };
            most = most.max(run);
        }
        most
    }

    fn first_offers(&self) -> usize {
        self.entries.iter().take_while(|entry| matches!(entry.action, Action::Double)).count()
    }
}

/// What a player did, which may be as many as three plies: no double, a roll and a play.
pub struct Entry {
    pub line: usize,
    pub player: Player,
    /// False where only an indent tells the player.
    pub is_player_sure: bool,
    pub action: Action,
    pub cube_remark: Remark,
    pub roll_remark: Remark,
    pub remark: Remark,
    pub alternatives: Vec<Branch>,
}

impl Entry {
    pub fn new(line: usize, player: Player, action: Action) -> Self {
        let [cube_remark, roll_remark, remark] = Default::default();
        Self { line, player, is_player_sure: true, action, cube_remark, roll_remark, remark, alternatives: Vec::new() }
    }
}

pub enum Action {
    NoDouble,
    /// Also a beaver or a raccoon.
    Double,
    Take,
    Drop,
    Roll(Dice),
    /// The steps are empty if none are written, and may be [`UNPLAYED`].
    Play(Dice, String),
    Edit(Box<Edit>),
}

/// A change to the position that is no move.
#[derive(Default, PartialEq)]
pub struct Edit {
    /// In player 1's numbers. The bar stands for both bars.
    pub emptied: Points,
    /// Each player's new checkers on each of their own points.
    pub added: [[u32; 26]; 2],
    pub cube_level: Option<u8>,
    pub cube_owner: Option<Option<u8>>,
    pub turn: Option<Player>,
}

impl Edit {
    /// One that replaces all the checkers.
    pub fn of_board(added: [[u32; 26]; 2]) -> Self {
        Self { emptied: Points::MAX, added, ..Self::default() }
    }

    pub fn made_on(&self, mut position: Position) -> Result<Position, Error> {
        let mut counts = self.added;
        for (player, counts) in counts.iter_mut().enumerate() {
            for point in 1..=BAR {
                let place = if player == 0 || point == BAR { point } else { BAR - point };
                if self.emptied >> place & 1 == 0 {
                    counts[usize::from(point)] += position.side(player).on(point);
                }
            }
        }
        if let Some(turn) = self.turn {
            (position.turn, position.phase) = (turn as u8, Phase::Cube);
        }
        position.board = notation::board_of(counts, position.turn)?;
        position.cube.level = self.cube_level.unwrap_or(position.cube.level);
        position.cube.owner = self.cube_owner.unwrap_or(position.cube.owner);
        Ok(position)
    }
}

/// What is said about a ply.
#[derive(Clone, Default)]
pub struct Remark {
    pub comment: String,
    pub glyphs: Vec<u8>,
}

pub fn add_line(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

/// Reads `[Name "value"]`. Nothing in the value is escaped.
pub fn parse_tag(text: &str) -> Option<Tag> {
    let (name, value) =
        text.trim().strip_prefix('[')?.strip_suffix(']')?.trim_end().strip_suffix('"')?.split_once('"')?;
    Some((name.trim().to_owned(), value.to_owned()))
}

/// The tags and comments of a header as its lines. A tag keeps to one line.
pub fn spell_tags<'a>(tags: impl IntoIterator<Item = &'a Tag>) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, value) in tags {
        if name == COMMENT_TAG {
            lines.extend(value.lines().map(one_line));
        } else {
            lines.push(format!("[{} \"{}\"]", one_line(name).replace('"', "'"), one_line(value)));
        }
    }
    lines
}

/// The tags among the lines of a header, and then the other lines as one comment.
pub fn parse_tags<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Tag> {
    let (mut tags, mut comment) = (Vec::new(), String::new());
    for line in lines {
        match parse_tag(line) {
            Some(tag) => tags.push(tag),
            None => add_line(&mut comment, line.trim()),
        }
    }
    if !comment.is_empty() {
        tags.push((COMMENT_TAG.to_owned(), comment));
    }
    tags
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
