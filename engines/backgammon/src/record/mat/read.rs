//! Cutting a file into matches, and each match into its header and its games.

use std::collections::HashMap;

use gamehouse_core::formats::dialect::LineFault;
use gamehouse_core::formats::transcript::Transcript;
use gamehouse_core::{Quoted, Refusal, number};

use super::notes::{self, Note};
use super::row::Rows;
use super::set_up;
use crate::notation::MAX_SCORE;
use crate::position::MAX_MATCH_LENGTH;
use crate::record::sheet::{Action, Entry, Page, Sheet, parse_tag, parse_tags};
use crate::record::{replay, rules};

/// A line of the file, and its number.
type Line<'a> = (usize, Shape<'a>);

#[derive(Clone, Copy)]
enum Shape<'a> {
    Blank,
    Comment(&'a str),
    /// `5 point match`, with the digits.
    Length(&'a str),
    Game(u32),
    Other(&'a str),
}

impl<'a> Shape<'a> {
    fn of(line: &'a str) -> Self {
        // Files that were joined have a byte order mark where each began, and old ones a Ctrl-Z where each ended.
        let line = line.trim_start_matches(['\u{feff}', '\u{1a}']);
        if let Some(comment) = line.trim_start().strip_prefix([';', '#']) {
            return Self::Comment(comment.trim());
        }
        let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
        let mut words = line.split_whitespace();
        match [words.next(), words.next(), words.next()] {
            [None, ..] => Self::Blank,
            [Some(digits), Some(point), Some(last)]
                if digits.bytes().all(|byte| byte.is_ascii_digit())
                    && (is(point, "point") || is(point, "points"))
                    && is(last, "match") =>
            {
                Self::Length(digits)
            }
            [Some(game), Some(digits), None]
                if is(game, "game")
                    && let Some(count) = number(digits, ..) =>
            {
                Self::Game(count)
            }
            _ => Self::Other(line),
        }
    }
}

pub fn recognises(lines: &[String]) -> bool {
    let shapes: Vec<Shape<'_>> = lines.iter().map(|line| Shape::of(line)).collect();
    let tells = |shape: &Shape<'_>| match shape {
        Shape::Length(_) => true,
        // The header may be longer than what is looked at.
        Shape::Comment(comment) => notes::parse(comment).is_some(),
        _ => false,
    };
    let begins_game =
        |pair: &[Shape<'_>]| matches!(pair, [Shape::Game(_), Shape::Other(next)] if parse_scores(next).is_some());
    shapes.iter().any(tells) || shapes.windows(2).any(begins_game)
}

pub fn read(lines: &[String]) -> Result<Vec<Transcript>, LineFault> {
    let shapes: Vec<Line<'_>> = (1..).zip(lines.iter().map(|line| Shape::of(line))).collect();
    let (mut transcripts, mut rest) = (Vec::new(), &shapes[..]);
    while let Some(first_game) = rest.iter().position(|(_, shape)| matches!(shape, Shape::Game(_))) {
        let (header, after) = rest.split_at(first_game);
        let (games, later) = after.split_at(next_header(after));
        transcripts.extend(sheets(header, games).into_iter().map(transcript));
        rest = later;
    }
    if transcripts.is_empty() {
        return Err((lines.len(), "there is no line `Game 1`, so it is no match file".into()));
    }
    Ok(transcripts)
}

/// Where the games of a match end. A comment right after the last row is still theirs, unless it is a tag.
fn next_header(lines: &[Line<'_>]) -> usize {
    let Some(length) = lines.iter().position(|(_, shape)| matches!(shape, Shape::Length(_))) else {
        return lines.len();
    };
    let last_row = lines[..length].iter().rposition(|(_, shape)| matches!(shape, Shape::Game(_) | Shape::Other(_)));
    let after = last_row.map_or(length, |row| row + 1);
    let is_theirs = |(_, shape): &&Line<'_>| matches!(shape, Shape::Comment(comment) if parse_tag(comment).is_none() && notes::parse(comment).is_none());
    after + lines[after..length].iter().take_while(is_theirs).count()
}

/// The games under one header. They are more than one match if the players change or the count starts again.
fn sheets(header: &[Line<'_>], games: &[Line<'_>]) -> Vec<Sheet> {
    let mut pages: Vec<Page> = games.chunk_by(|_, (_, next)| !matches!(next, Shape::Game(_))).map(page).collect();
    let by_number: HashMap<_, _> = pages.iter().enumerate().rev().map(|(index, page)| (page.number, index)).collect();
    let (mut length, mut said) = (None, Vec::new());
    for &(line, shape) in header {
        match shape {
            Shape::Comment(comment) => match notes::parse(comment) {
                Some((game, note)) if let Some(&index) = by_number.get(&Some(game)) => match note {
                    Note::Start(start) => pages[index].start = Some(start),
                    Note::Remark(ply, remark) => pages[index].notes.push((ply, remark)),
                },
                _ => said.push(comment),
            },
            Shape::Length(digits) => length = Some(number(digits, ..=MAX_MATCH_LENGTH).ok_or(line)),
            Shape::Other(text) => said.push(text),
            Shape::Blank | Shape::Game(_) => {}
        }
    }
    let mut sheets = vec![Sheet { tags: parse_tags(said), length: length.and_then(Result::ok), pages: Vec::new() }];
    for mut page in pages {
        if let Some(Err(line)) = length {
            let cause = format!("a match is to {MAX_MATCH_LENGTH} points at most");
            (page.main.entries, page.fault) = (Vec::new(), Some((line, cause)));
        }
        match sheets.last_mut() {
            Some(sheet) if !sheet.is_ended_by(&page) => sheet.pages.push(page),
            _ => {
                let tags = rules::only_rules(&sheets[sheets.len() - 1].tags);
                sheets.push(Sheet { tags, length: sheets[0].length, pages: vec![page] });
            }
        }
    }
    sheets
}

fn transcript(sheet: Sheet) -> Transcript {
    let mut transcript = replay::transcript(sheet);
    for (player, name) in transcript.names.iter_mut().enumerate() {
        *name = notes::whole_name(&transcript.tags, player, name);
    }
    transcript
}

/// One game, from its line `Game N` on.
fn page(lines: &[Line<'_>]) -> Page {
    let (mut page, mut rows) = (Page::default(), Rows::default());
    for &(line, shape) in lines {
        if let Err(cause) = take_line(&mut page, &mut rows, line, shape) {
            page.fault = Some((line, cause.to_string()));
            break;
        }
    }
    page
}

fn take_line(page: &mut Page, rows: &mut Rows, line: usize, shape: Shape<'_>) -> Result<(), Refusal> {
    match shape {
        Shape::Blank | Shape::Length(_) => {}
        Shape::Game(number) => (page.line, page.number) = (line, Some(number)),
        Shape::Comment(comment) => match set_up::parse_set_pos(comment) {
            Some(edit) => page.main.entries.push(Entry::new(line, 0, Action::Edit(Box::new(edit?)))),
            None => page.main.say(comment),
        },
        Shape::Other(text) if page.names.is_none() => {
            let (names, scores) = parse_scores(text).ok_or_else(|| {
                format!("a game begins with `NAME : SCORE  NAME : SCORE`, not {}", Quoted::from(text.trim()))
            })?;
            (page.line, page.names, page.scores) = (line, Some(names.map(str::to_owned)), scores);
        }
        Shape::Other(text) => rows.take(page, &text.replace('\t', "        "), line)?,
    }
    Ok(())
}

/// A name may hold colons, as long as no number and space follow one.
fn parse_scores(text: &str) -> Option<([&str; 2], [u16; 2])> {
    let score = |digits: &str| number::<u32>(digits, ..).map(|score| score.min(MAX_SCORE.into()) as u16);
    let (both, last) = text.rsplit_once(':')?;
    let second = score(last.trim())?;
    let split_at = |(colon, _): (usize, &str)| {
        let after = both[colon + 1..].trim_start();
        let (digits, right) = after.split_at(after.find(|glyph: char| !glyph.is_ascii_digit())?);
        Some((&both[..colon], score(digits)?, right))
    };
    let mut splits = both.match_indices(':').filter_map(split_at);
    // After a long name, GNU Backgammon leaves no space before the second.
    let (left, first, right) =
        splits.clone().find(|split| split.2.starts_with(char::is_whitespace)).or(splits.next())?;
    Some(([left.trim(), right.trim()], [first, second]))
}
