//! Writing SGF.

use gamehouse_core::Refusal;
use gamehouse_core::formats::transcript::{Ply, Transcript, Variation};

use super::kept;
use super::syntax::escaped;
use super::words::{
    CHECKERS_ADDED, COLOURS, CUBE_MARKS, EXACT_START, MARKS, MAX_NESTING, Mark, NAMES, ON_CUBE, ON_ROLL, RULES, TAGS,
    date_with, letter,
};
use crate::board::BAR;
use crate::position::{Cube, Phase};
use crate::record::rules::{has_crawford_rule, is_tag};
use crate::record::sheet::{Tag, spell_tags};
use crate::record::turns::{self, Played, Script, Turn};
use crate::{Backgammon, Move, Position};

pub fn write(transcript: &Transcript) -> Result<String, Refusal> {
    let (script, mut text) = (Script::of(transcript)?, String::new());
    for (index, played) in script.games.iter().enumerate() {
        text += &root(&script, index, played);
        if played.is_set_up {
            text += &set_up(&played.start);
        }
        write_line(&mut text, &script.game, &played.turns, 0)?;
        text += ")\n";
    }
    Ok(text)
}

fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", escaped(value))
}

fn root(Script { game, names, tags, .. }: &Script<'_>, index: usize, played: &Played<'_>) -> String {
    let ([white, black], terms) = (played.scores, played.start.terms);
    let mut text = format!("(;FF[4]GM[6]CA[UTF-8]AP[Gamehouse:{}]", env!("CARGO_PKG_VERSION"));
    text += &format!("MI[length:{}][game:{index}][ws:{white}][bs:{black}]", game.terms.length);
    text.extend(NAMES.iter().zip(names).map(|(colour, name)| property(colour, name)));
    if index == 0 {
        text += &tag_properties(tags);
    }
    let applying = [!game.has_cube, terms.jacoby, game.is_nackgammon];
    let rules = RULES.iter().map(|rule| rule.0).zip(applying);
    let has_crawford = terms.length > 0 && has_crawford_rule(tags);
    let rules = rules.chain([("Crawford", has_crawford), ("CrawfordGame", terms.is_crawford)]);
    let rules: Vec<&str> = rules.filter_map(|(rule, applies)| applies.then_some(rule)).collect();
    if !rules.is_empty() {
        text += &property("RU", &rules.join(":"));
    }
    if let Some((winner, points)) = played.result {
        text += &format!("RE[{}+{points}{}]", COLOURS[winner], if played.is_played_out { "" } else { "R" });
    }
    text.extend(played.exact_start.as_ref().map(|start| property(EXACT_START, start)));
    text + &said(Vec::new(), &played.leg.comment)
}

/// The tags that have no property go into the comment on the match.
fn tag_properties(tags: &[Tag]) -> String {
    let (mut text, mut unused, mut others) = (String::new(), TAGS.to_vec(), Vec::new());
    for tag @ (name, value) in tags {
        let known = unused.iter().position(|known| known.1 == name).map(|index| unused.remove(index).0);
        match known {
            Some("DT") if let Some(date) = date_with(value, '.', "-") => text += &property("DT", &date),
            Some(known) if known != "DT" => text += &property(known, value),
            _ if RULES.iter().any(|&(_, rule)| is_tag(tag, rule)) => {}
            _ => others.push(tag),
        }
    }
    if !others.is_empty() {
        text += &property("GC", &spell_tags(others).join("\n"));
    }
    text
}

fn set_up(start: &Position) -> String {
    let mut text = String::new();
    if start.cube != Cube::default() {
        let owner = start.cube.owner.map_or("c", |owner| ["w", "b"][usize::from(owner)]);
        text += &format!("\n;CV[{}]\n;CP[{owner}]", start.cube.value());
    }
    text += "\n;";
    if start.phase != Phase::Opening {
        text += &property("PL", COLOURS[start.turn()]);
    }
    text += "AE[a:y]";
    for (player, name) in
        CHECKERS_ADDED.into_iter().enumerate().filter(|&(player, _)| start.side(player).occupied() != 0)
    {
        text += name;
        for point in 1..=BAR {
            text += &format!("[{}]", letter(player, point)).repeat(start.side(player).on(point) as usize);
        }
    }
    text
}

/// A move that has variations begins a bracket, which holds the rest of the line. The variations come after that.
fn write_line(text: &mut String, game: &Backgammon, turns: &[Turn<'_>], nesting: usize) -> Result<(), Refusal> {
    if nesting > MAX_NESTING {
        return Err(format!("variations are nested {MAX_NESTING} deep at most").into());
    }
    let has_variations = |turn: &&Turn<'_>| turn.plies.iter().any(|ply| !ply.variations.is_empty());
    for turn in turns {
        *text += if has_variations(&turn) { "\n(" } else { "\n" };
        *text += &node(turn);
    }
    for turn in turns.iter().rev().filter(has_variations) {
        *text += ")";
        for (index, ply) in turn.plies.iter().enumerate() {
            for Variation { comment, plies } in &ply.variations {
                // A node is a whole turn, so another play repeats its roll.
                let shared = turn.plies[..index].iter().map(|ply| Ply::new(&ply.token, 0));
                let plies: Vec<Ply> = shared.chain(plies.iter().cloned()).collect();
                let (turns, _) = turns::turns(game, turn.before, &plies)?;
                *text += "\n(";
                if !comment.is_empty() || turns.first().is_none_or(|first| has_variations(&first)) {
                    *text += &format!(";{}", said(Vec::new(), comment));
                }
                write_line(text, game, &turns, nesting + 1)?;
                *text += ")";
            }
        }
    }
    Ok(())
}

fn node(turn: &Turn<'_>) -> String {
    let colour = COLOURS[turn.player];
    let dice = turn.dice.map(|dice| format!("{}{}", dice.high(), dice.low())).unwrap_or_default();
    let mut text = match turn.last_move() {
        Move::NoDouble => format!(";PL[{colour}]"),
        Move::Opening(..) | Move::Roll(_) => format!(";PL[{colour}]DI[{dice}]"),
        Move::Play(play) => {
            let points = play.steps().flat_map(|(from, to)| [from, to]);
            format!(";{colour}[{dice}{}]", String::from_iter(points.map(|point| letter(turn.player, point))))
        }
        cube_action => format!(";{colour}[{cube_action}]"),
    };
    let marks = |marks: &[Mark], ply: &Ply| {
        let mark = ply.glyphs.iter().find_map(|glyph| marks.iter().find(|mark| mark.0 == *glyph));
        mark.map(|(_, name, value)| property(name, value)).unwrap_or_default()
    };
    let (mut lines, mut comment) = (Vec::new(), "");
    for (ply, legal) in turn.plies.iter().zip(&turn.moves) {
        let labelled = |label: &'static str| ply.comment.lines().map(move |line| format!("{label} {line}"));
        match legal {
            Move::NoDouble => {
                text += &marks(&CUBE_MARKS, ply);
                lines.extend(labelled(ON_CUBE));
            }
            Move::Opening(..) | Move::Roll(_) => lines.extend(labelled(ON_ROLL)),
            _ => {
                text += &marks(&MARKS, ply);
                comment = &ply.comment;
            }
        }
    }
    // The format has no move for it, so the comment must say it.
    if turn.last_move() == Move::NoDouble && lines.is_empty() {
        lines.push(ON_CUBE.to_owned());
    }
    text + &said(lines, comment)
}

/// The properties that a comment has kept, and then the comment after some other lines.
fn said(mut lines: Vec<String>, comment: &str) -> String {
    let ((comment, properties), mut text) = (kept::split(comment), String::new());
    for (name, values) in properties {
        text += &name;
        text.extend(values.iter().map(|value| property("", value)));
    }
    lines.extend((!comment.is_empty()).then_some(comment));
    if !lines.is_empty() {
        text += &property("C", &lines.join("\n"));
    }
    text
}
