//! Playing through a sheet by the rules, which gives its transcript.

mod plies;

use gamehouse_core::formats::transcript::{Leg, Transcript};
use gamehouse_core::{Game, Player, Scores};

use self::plies::{Ending, Plies};
use super::rules::{self, Series};
use super::sheet::{Action, Entry, Fault, Page, Sheet, add_line};
use crate::position::{Cube, Phase, Terms};
use crate::{Backgammon, Error, MATCH_LENGTH, Position, notation};

pub fn transcript(Sheet { tags, length, pages }: Sheet) -> Transcript {
    let most_offers = pages.iter().map(|page| page.main.most_offers()).max().unwrap_or(0);
    let mut options = Vec::from_iter(length.map(|length| (MATCH_LENGTH.name.to_owned(), length.to_string())));
    options.extend(rules::options(&tags, length.unwrap_or(0) == 0, most_offers));
    let game = Backgammon::with_options(&options).expect("the readers check the length");
    let names = pages.iter().find_map(|page| page.names.clone()).map(Vec::from).unwrap_or_default();
    let (mut series, mut legs, is_hypergammon) = (Series::new(&game, &tags), Vec::new(), rules::is_hypergammon(&tags));
    for mut page in pages {
        if is_hypergammon {
            (page.main.entries, page.fault) = (Vec::new(), Some((page.line, "Hypergammon is not played".to_owned())));
        }
        let terms = series.terms(page.number, page.scores, page.is_crawford, page.main.most_offers() > 0);
        let mut replay = Replay::new(&game, terms, &page);
        let fault = replay.follow(&page).err().or(page.fault.take());
        series.last = Some((page.number, replay.plies.position.terms));
        legs.append(&mut replay.finish(page, fault));
    }
    Transcript { names, tags, options, legs }
}

/// One game. A leg has one start, so where the position is changed by hand, the game goes on in a new leg.
struct Replay<'a> {
    game: &'a Backgammon,
    earlier: Vec<Leg>,
    /// That of the present leg, once it is known.
    start: Option<Position>,
    plies: Plies<'a>,
}

impl<'a> Replay<'a> {
    fn new(game: &'a Backgammon, terms: Terms, page: &Page) -> Self {
        let plies = Plies::new(game, Position::start(game.start_board(), terms), page.main.comment.clone());
        Self { game, earlier: Vec::new(), start: None, plies }
    }

    fn follow(&mut self, page: &Page) -> Result<(), Fault> {
        let on = |line: usize| move |cause: Error| (line, cause.to_string());
        let mut entries = &page.main.entries[..];
        // The position as edits have left it, and the line of the last.
        let mut edited = Some((self.plies.position, page.line));
        if let Some(text) = &page.start {
            let start = self.game.parse_position(text).map_err(on(page.line))?;
            (self.start, self.plies.position, edited) = (Some(start), start, None);
            // These are written for other programs, and say nothing that the start does not.
            let edits = entries.iter().take_while(|entry| matches!(entry.action, Action::Edit(_))).count();
            entries = entries.get(edits + usize::from(start.offers())..).unwrap_or_default();
        }
        for (index, entry) in entries.iter().enumerate() {
            if let Action::Edit(edit) = &entry.action {
                let position = edited.map_or(self.plies.position, |(position, _)| position);
                edited = Some((edit.made_on(position).map_err(on(entry.line))?, entry.line));
                self.plies.say(&entry.remark.comment);
                continue;
            }
            if let Some((position, line)) = edited.take() {
                self.go_on_from(position, Some(entry)).map_err(on(line))?;
            }
            let ending = match entries.get(index + 1).map(|next| &next.action) {
                Some(Action::Edit(_)) => Ending::Open,
                Some(_) => Ending::NotYet,
                None if page.result.is_some() => Ending::Resigned,
                None => Ending::Open,
            };
            self.plies.enter(entry, ending)?;
        }
        edited.map_or(Ok(()), |(position, line)| self.go_on_from(position, None).map_err(on(line)))
    }

    /// Takes up a position that was set up. What is done first in it tells whose turn it is.
    fn go_on_from(&mut self, edited: Position, first: Option<&Entry>) -> Result<(), Error> {
        let mut position = edited.with_turn(first.map_or(edited.turn(), |entry| entry.player));
        let present = self.plies.position;
        let is_same = position.cube == present.cube && position.with_turn(present.turn()).board == present.board;
        if self.start.is_some() && is_same && (position.turn == present.turn || present.offers() > 0) {
            return Ok(());
        }
        let may_open = position.board.is_start() && position.cube == Cube::default();
        let is_unmoved = edited.phase == Phase::Opening && position.board.is_start();
        position.phase = match first.map(|entry| &entry.action) {
            Some(Action::Roll(dice) | Action::Play(dice, _)) if may_open && dice.high() != dice.low() => Phase::Opening,
            None if may_open && is_unmoved => Phase::Opening,
            // Some clubs play a double as the first roll, or turn the cube for it.
            Some(Action::Roll(_) | Action::Play(..)) if is_unmoved => Phase::Roll,
            Some(Action::Roll(dice)) => Phase::Play(*dice),
            _ => Phase::Cube,
        };
        if position.phase == Phase::Opening {
            position.turn = 0;
        }
        let position = notation::checked(self.game, position)?;
        let so_far = std::mem::replace(&mut self.plies, Plies::new(self.game, position, String::new()));
        if so_far.has_decision {
            self.earlier.push(self.leg(so_far));
        } else {
            self.plies.comment = so_far.comment;
            so_far.list.iter().for_each(|ply| self.plies.say(&ply.comment));
        }
        self.start = Some(position);
        Ok(())
    }

    fn leg(&self, plies: Plies<'_>) -> Leg {
        let start = self.start.map(|start| self.game.spell_position(&start));
        Leg { start, comment: plies.comment, plies: plies.list, ..Leg::default() }
    }

    fn finish(mut self, page: Page, fault: Option<Fault>) -> Vec<Leg> {
        let (end, mut legs) = (self.plies.position, std::mem::take(&mut self.earlier));
        let result = if fault.is_none() { result(self.game, &end, page.result) } else { None };
        let scores = result.map(|(winner, points)| Scores::points(winner, points.into(), 2));
        let plies = std::mem::replace(&mut self.plies, Plies::new(self.game, end, String::new()));
        legs.push(Leg { scores, fault, ..self.leg(plies) });
        let first = &mut legs[0];
        for (number, remark) in page.notes {
            match number.min(first.plies.len()).checked_sub(1) {
                Some(index) => {
                    add_line(&mut first.plies[index].comment, &remark.comment);
                    first.plies[index].glyphs.extend(remark.glyphs);
                }
                None => add_line(&mut first.comment, &remark.comment),
            }
        }
        legs
    }
}

/// The claimed result, as far as the game allows for it.
fn result(game: &Backgammon, end: &Position, claimed: Option<(Player, u32)>) -> Option<(Player, u32)> {
    match (game.result(end), claimed) {
        // Fewer points are believed: servers stop at the match's length, and not every file tags the Jacoby rule.
        (Some((winner, points)), Some((_, claimed))) => Some((winner, points.min(claimed))),
        (Some(result), None) => Some(result),
        // A whole match may be resigned, or lost on time.
        (None, Some((winner, points)))
            if end.terms.length > 0 && u32::try_from(end.terms.away(winner)) == Ok(points) =>
        {
            Some((winner, points))
        }
        (None, claimed) => claimed.map(|(winner, points)| (winner, points.min(3 * end.stake()))),
    }
}
