//! The rows of a game. Columns vary between programs, so a row is cut where an action begins, whatever the gaps.

use gamehouse_core::{Player, Quoted, Refusal, number};

use super::notes::split_mark;
use super::set_up;
use crate::moves::Dice;
use crate::record::sheet::{Action, Entry, Page, UNPLAYED};

/// A cell that begins further than this after the row's number is the right player's.
const LEFT_REACH: usize = 12;
/// Two actions and a result for each player.
const MAX_CELLS: usize = 4;
const ILLEGAL_PLAY: &str = "illegal play";
const NO_PLAY: [&str; 6] = ["cannot move", "can't move", "cant move", "no move", "no play", "no possible move"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Roll,
    Double,
    Take,
    Drop,
    Win,
    Loss,
    Resignation,
}

impl Kind {
    fn of(word: &str) -> Option<Self> {
        if matches!(word.as_bytes(), [b'0'..=b'6', b'0'..=b'6', b':', ..]) {
            return Some(Self::Roll);
        }
        let letters = word.split(['=', '!', '?']).next()?;
        Some(match letters.to_ascii_lowercase().as_str() {
            "doubles" | "double" | "redoubles" | "beavers" | "beaver" | "raccoons" | "raccoon" => Self::Double,
            "takes" | "take" | "accepts" => Self::Take,
            "drops" | "drop" | "passes" | "pass" | "rejects" => Self::Drop,
            "wins" | "win" => Self::Win,
            "losses" | "loses" | "loss" => Self::Loss,
            "resigns" | "resigned" | "resign" => Self::Resignation,
            _ => return None,
        })
    }
}

/// Where each cell begins. What is in brackets begins none, since an illegal play has names there.
fn cell_starts(row: &str) -> Vec<(usize, Kind)> {
    let (mut starts, mut column, mut open_brackets) = (Vec::new(), 0, 0usize);
    for word in row.split(' ') {
        if open_brackets == 0 && !word.is_empty() && starts.len() <= MAX_CELLS {
            starts.extend(Kind::of(word).map(|kind| (column, kind)));
        }
        open_brackets = (open_brackets + word.matches('(').count()).saturating_sub(word.matches(')').count());
        column += word.len() + 1;
    }
    starts
}

/// Takes down the rows of one game.
pub struct Rows {
    /// Where the last row's number ended, since a whole file may be indented.
    margin: usize,
}

impl Default for Rows {
    fn default() -> Self {
        Self { margin: "  1)".len() }
    }
}

impl Rows {
    pub fn take(&mut self, page: &mut Page, text: &str, line: usize) -> Result<(), Refusal> {
        let label = text.split_once(')').filter(|(label, _)| number::<u32>(label.trim(), ..).is_some());
        let (offset, row) = label.map_or((0, text), |(label, row)| (label.len() + 1, row));
        if label.is_some() {
            self.margin = offset;
        }
        let starts = cell_starts(row);
        let before = row[..starts.first().map_or(row.len(), |&(column, _)| column)].trim();
        if !before.is_empty() {
            let is_step = |three: &[u8]| matches!(three, [b'0'..=b'9' | b'r', b'/', b'0'..=b'9' | b'o' | b'O']);
            let follows_result = page.result.is_some();
            if label.is_some() || !follows_result && row.as_bytes().windows(3).any(is_step) {
                let given = Quoted::from(row.trim());
                return Err(format!("a play begins with its dice, such as `31:`, unlike {given}").into());
            }
            page.main.say(row.trim());
            return Ok(());
        }
        if starts.len() > MAX_CELLS {
            return Err("a row has one action for each player, and perhaps the result".into());
        }
        let is_move = |kind: Kind| matches!(kind, Kind::Roll | Kind::Double | Kind::Take | Kind::Drop);
        let is_pair = starts.len() > 1 && is_move(starts[0].1) && is_move(starts[1].1);
        // With its gaps squeezed, a first row looks like the left player's. But then the left player is next.
        if is_pair
            && let [only] = &mut page.main.entries[..]
            && !only.is_player_sure
        {
            only.player = 1;
        }
        for (index, &(column, kind)) in starts.iter().enumerate() {
            let cell = row[column..starts.get(index + 1).map_or(row.len(), |next| next.0)].trim_end();
            let is_right = offset + column > self.margin + LEFT_REACH;
            let player = if is_pair && index < 2 { index } else { usize::from(is_right) };
            let first_new = page.main.entries.len();
            take_cell(page, kind, cell, player, line)?;
            page.main.entries[first_new..].iter_mut().for_each(|entry| entry.is_player_sure = is_pair && index < 2);
        }
        Ok(())
    }
}

fn take_cell(page: &mut Page, kind: Kind, cell: &str, player: Player, line: usize) -> Result<(), Refusal> {
    if kind != Kind::Roll && cell.contains('/') {
        return Err(format!("a play begins with its dice, such as `31:`, unlike in {}", Quoted::from(cell)).into());
    }
    let action = match kind {
        Kind::Roll => return take_roll(page, cell, player, line),
        Kind::Double => Action::Double,
        Kind::Take => Action::Take,
        Kind::Drop => Action::Drop,
        Kind::Win | Kind::Loss => {
            let digits = cell.split_whitespace().nth(1).filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
            let points = digits.map(|digits| digits.parse().unwrap_or(u32::MAX)).filter(|&points| points > 0);
            let result = points.map(|points| (if kind == Kind::Win { player } else { 1 - player }, points));
            page.result = if kind == Kind::Win { result.or(page.result) } else { page.result.or(result) };
            return Ok(());
        }
        // It stands in either column. The result tells who gave up, and how much.
        Kind::Resignation => return Ok(()),
    };
    let mut entry = Entry::new(line, player, action);
    entry.remark.glyphs = split_mark(cell).1;
    page.main.entries.push(entry);
    Ok(())
}

fn take_roll(page: &mut Page, cell: &str, player: Player, line: usize) -> Result<(), Refusal> {
    let [first, second] = [0, 1].map(|index| cell.as_bytes()[index] - b'0');
    // Backgammon Studio writes `00:` for a player who resigns instead of rolling.
    if first == 0 || second == 0 {
        return Ok(());
    }
    let (dice, written) = (Dice::new(first, second), cell["31:".len()..].trim());
    let lower_case = written.to_ascii_lowercase();
    if lower_case.starts_with(ILLEGAL_PLAY)
        && let Some((_, fields)) = written.split_once('(')
    {
        let edit = set_up::parse_snowie(fields, page.names.as_ref().unwrap_or(&Default::default()), player)?;
        let actions = [Action::Roll(dice), Action::Edit(Box::new(edit))];
        page.main.entries.extend(actions.map(|action| Entry::new(line, player, action)));
        return Ok(());
    }
    let (steps, glyphs) = match split_mark(&lower_case) {
        ("", _) if !written.is_empty() => (UNPLAYED.to_owned(), Vec::new()),
        (ILLEGAL_PLAY, _) => (UNPLAYED.to_owned(), Vec::new()),
        (words, glyphs) if NO_PLAY.contains(&words.trim_matches(['(', ')', '.', ' '])) => (String::new(), glyphs),
        (steps, glyphs) => {
            // A die that has nothing left to move may be written as a step from nowhere.
            let is_step = |part: &&str| !["0/0", "off/off"].contains(&part.split('(').next().unwrap_or(part));
            (steps.replace(" (", "(").split_whitespace().filter(is_step).collect::<Vec<_>>().join(" "), glyphs)
        }
    };
    let mut entry = Entry::new(line, player, Action::Play(dice, steps));
    entry.remark.glyphs = glyphs;
    page.main.entries.push(entry);
    Ok(())
}
