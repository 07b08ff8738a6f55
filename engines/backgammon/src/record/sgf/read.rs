//! From trees to matches: what a root says about its game.

use gamehouse_core::formats::dialect::LineFault;
use gamehouse_core::formats::transcript::Transcript;
use gamehouse_core::{Player, Quoted, number};

use super::moves;
use super::syntax::{self, Node, Tree};
use super::words::{COLOURS, EXACT_START, NAMES, RULES, TAGS, date_with};
use crate::notation::MAX_SCORE;
use crate::position::MAX_MATCH_LENGTH;
use crate::record::sheet::{Page, Sheet, Tag, parse_tags};
use crate::record::{replay, rules};

/// The format's number for backgammon.
const BACKGAMMON: &str = "6";

pub fn read(lines: &[String]) -> Result<Vec<Transcript>, LineFault> {
    let mut sheets: Vec<Sheet> = Vec::new();
    for tree in syntax::parse(lines)? {
        let (length, page) = page(&tree);
        match sheets.last_mut() {
            Some(sheet) if !sheet.is_ended_by(&page) && (length.is_none() || sheet.length == length) => {
                sheet.pages.push(page);
            }
            _ => sheets.push(Sheet { tags: tags(&tree.nodes[0], length), length, pages: vec![page] }),
        }
    }
    if sheets.is_empty() {
        return Err((lines.len(), "there is no game in it: SGF begins with `(;`".into()));
    }
    Ok(sheets.into_iter().map(replay::transcript).collect())
}

/// The length of the match, if it is given, and the game.
fn page(tree: &Tree) -> (Option<u8>, Page) {
    let root = &tree.nodes[0];
    let (mut length, mut page) = (None, Page { line: root.line, ..Page::default() });
    page.fault = match take_root(root, &mut length, &mut page) {
        Ok(()) => moves::take_line(tree, 0, 0, &mut page.main).err(),
        Err(cause) => Some((root.line, cause)),
    };
    // Bad brackets are the cause of whatever else is wrong after them.
    if let Some(fault) = &tree.fault {
        page.main.entries.retain(|entry| entry.line < fault.0);
        page.fault = page.fault.take().filter(|earlier| earlier.0 < fault.0).or(Some(fault.clone()));
    }
    (length, page)
}

fn take_root(root: &Node, length: &mut Option<u8>, page: &mut Page) -> Result<(), String> {
    if root.value("GM").map(str::trim) != Some(BACKGAMMON) {
        return Err(format!("it is not a game of backgammon, which has GM[{BACKGAMMON}]"));
    }
    if NAMES.iter().any(|name| root.value(name).is_some()) {
        page.names = Some(NAMES.map(|name| root.value(name).unwrap_or_default().to_owned()));
    }
    for (key, digits) in root.values("MI").filter_map(|value| value.split_once(':')) {
        let figure =
            || number::<u32>(digits.trim(), ..).ok_or_else(|| format!("{} is no number", Quoted::from(digits)));
        match key.trim().to_ascii_lowercase().as_str() {
            "length" => {
                let too_long = || format!("a match is to {MAX_MATCH_LENGTH} points at most");
                *length = Some(number(digits.trim(), ..=MAX_MATCH_LENGTH).ok_or_else(too_long)?);
            }
            "game" => page.number = figure()?.checked_add(1),
            "ws" => page.scores[0] = figure()?.min(MAX_SCORE.into()) as u16,
            "bs" => page.scores[1] = figure()?.min(MAX_SCORE.into()) as u16,
            _ => {}
        }
    }
    page.is_crawford = root.value("RU").map(|rules| rules.split(':').any(|rule| rule == "CrawfordGame"));
    page.start = root.value(EXACT_START).map(str::to_owned);
    page.result = root.value("RE").and_then(parse_result);
    Ok(())
}

/// Reads `W+2`, or with `R` after it for a resignation.
fn parse_result(text: &str) -> Option<(Player, u32)> {
    let (colour, rest) = text.trim().split_once('+')?;
    let winner = COLOURS.iter().position(|known| known.eq_ignore_ascii_case(colour))?;
    let digits = &rest[..rest.find(|glyph: char| !glyph.is_ascii_digit()).unwrap_or(rest.len())];
    Some((winner, if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX).max(1) }))
}

/// The comment on the match holds the tags that have no property, as it does when GNU Backgammon imports them.
fn tags(root: &Node, length: Option<u8>) -> Vec<Tag> {
    let mut tags = Vec::new();
    for (property, name) in TAGS {
        let dated = |value| if property == "DT" { date_with(value, '-', ".") } else { None };
        tags.extend(root.value(property).map(|value| (name.to_owned(), dated(value).unwrap_or(value.to_owned()))));
    }
    tags.extend(parse_tags(root.values("GC").flat_map(str::lines)));
    let named = root.value("RU").unwrap_or_default();
    // A match has the Crawford rule only if it names it.
    if length.is_some_and(|length| length > 1) && !named.contains("Crawford") {
        rules::set(&mut tags, rules::CRAWFORD_OFF);
    }
    for word in named.split(':') {
        if let Some(&(_, rule)) = RULES.iter().find(|rule| rule.0 == word) {
            rules::set(&mut tags, rule);
        } else if word.starts_with("Hypergammon") {
            rules::set(&mut tags, rules::HYPERGAMMON_ON);
        }
    }
    tags
}
