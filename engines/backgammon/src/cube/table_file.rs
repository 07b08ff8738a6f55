//! Match equity tables in GNU Backgammon's XML.

use std::path::Path;

use gamehouse_core::Quoted;
use gamehouse_core::formats::match_equity::MatchEquityTable;
use gamehouse_core::platform::files::{self, FileError};
use roxmltree::{Document, Node, ParsingOptions};

const MAX_FILE_MEGABYTES: u64 = 1;
/// A table for 64 points has some 13,000.
const MAX_NODES: u32 = 100_000;
/// The parser recurses into elements, and a table has only four levels of them.
const MAX_OPEN_TAGS: usize = 64;
/// Published tables are rounded, so neighbours may be out of order by this much.
const ROUNDING: f32 = 0.002;

pub fn read(path: &Path) -> Result<MatchEquityTable, FileError> {
    // All that matters in the file is ASCII, whatever its name and description are written in.
    let text = String::from_utf8_lossy(&files::read(path, MAX_FILE_MEGABYTES)?).into_owned();
    parse(&text).map_err(|cause| FileError::new(path, cause))
}

pub(super) fn parse(text: &str) -> Result<MatchEquityTable, String> {
    if deepest_nesting(text) > MAX_OPEN_TAGS {
        return Err(format!("not a match equity table: its elements nest over {MAX_OPEN_TAGS} deep"));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|cause| format!("not a match equity table in XML: {cause}"))?;
    let root = document.root_element();
    let before = named(root, "pre-crawford-table").next().ok_or("not a match equity table of GNU Backgammon")?;
    let name = root.descendants().find(|node| node.has_tag_name("name")).and_then(|name| name.text());
    let mut table = MatchEquityTable {
        name: name.unwrap_or("an unnamed table").trim().to_owned(),
        before_crawford: rows(before)?,
        after_crawford: Default::default(),
    };
    for after in named(root, "post-crawford-table") {
        let chances = rows(after)?.swap_remove(0);
        for (player, number) in ["0", "1"].into_iter().enumerate() {
            if after.attribute("player").is_none_or(|named| named == number || named == "both") {
                table.after_crawford[player].clone_from(&chances);
            }
        }
    }
    check(&table)?;
    Ok(table)
}

/// A table for equal players, whose name needs no escaping.
pub fn spell(table: &MatchEquityTable) -> String {
    let row = |chances: &Vec<f32>| {
        let cells: String = chances.iter().map(|chance| format!("<me>{chance:.5}</me>")).collect();
        format!("    <row>{cells}</row>\n")
    };
    let (name, length) = (&table.name, table.before_crawford.len());
    let (before, after) = (String::from_iter(table.before_crawford.iter().map(row)), row(&table.after_crawford[0]));
    format!(
        "<?xml version=\"1.0\"?>\n<met>\n  <info><name>{name}</name><description>{name}</description>\
         <length>{length}</length></info>\n  \
         <pre-crawford-table type=\"explicit\">\n{before}  </pre-crawford-table>\n  \
         <post-crawford-table type=\"explicit\" player=\"both\">\n{after}  </post-crawford-table>\n</met>\n"
    )
}

/// An upper bound, since it takes any tag that does not begin with `/`, `!` or `?` to open an element.
fn deepest_nesting(text: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + 1 };
        deepest = deepest.max(depth);
    }
    deepest
}

fn named<'a, 'input>(parent: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

/// At least one row.
fn rows(table: Node<'_, '_>) -> Result<Vec<Vec<f32>>, String> {
    let part = table.tag_name().name();
    if let Some(formula) = table.attribute("type").filter(|&kind| kind != "explicit") {
        return Err(format!("its {part} is the formula {formula:?}, and only explicit numbers are read"));
    }
    let chance = |cell: Node<'_, '_>| {
        let (text, line) =
            (cell.text().unwrap_or_default().trim(), || cell.document().text_pos_at(cell.range().start).row);
        let chance = text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
        chance.ok_or_else(|| format!("line {}: {} is not a chance from 0 to 1", line(), Quoted::from(text)))
    };
    let rows: Vec<_> =
        named(table, "row").map(|row| named(row, "me").map(chance).collect()).collect::<Result<_, _>>()?;
    if rows.is_empty() { Err(format!("its {part} has no rows")) } else { Ok(rows) }
}

fn check(MatchEquityTable { before_crawford: rows, after_crawford, .. }: &MatchEquityTable) -> Result<(), String> {
    if let Some(index) = rows.iter().position(|row| row.len() != rows.len()) {
        return Err(format!("row {} has {} numbers, but there are {} rows", index + 1, rows[index].len(), rows.len()));
    }
    for (index, row) in rows.iter().enumerate() {
        let rises = row.is_sorted_by(|nearer, further| *nearer <= further + ROUNDING);
        let above = &rows[index.saturating_sub(1)];
        if !rises || row.iter().zip(above).any(|(further, nearer)| *further > nearer + ROUNDING) {
            return Err(format!("by row {}, a player would gain by needing more points", index + 1));
        }
    }
    let falls = |chances: &Vec<f32>| chances.is_sorted_by(|nearer, further| nearer + ROUNDING >= *further);
    match after_crawford.iter().all(falls) {
        true => Ok(()),
        false => Err("after the Crawford game, a player would gain by needing more points".to_owned()),
    }
}
