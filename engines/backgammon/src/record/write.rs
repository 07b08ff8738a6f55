//! Writing a match file.

use std::fmt::Write;

use gamehouse_core::formats::transcript::{Leg, Transcript};
use gamehouse_core::{Game, Player, Refusal};

use super::RIGHT_COLUMN;
use crate::board::{BAR, mirrored};
use crate::position::Phase;
use crate::{Backgammon, Move, Position};

const NUMBER_WIDTH: usize = "  1) ".len();
/// A longer name would push the second one out of its column.
const MAX_NAME_CHARS: usize = 24;
const MAX_TAG_CHARS: usize = 200;

pub fn write(transcript: &Transcript) -> Result<String, Refusal> {
    let game = Backgammon::with_options(&transcript.options)?;
    let start = |leg: &Leg| leg.start.as_ref().map_or(Ok(game.start()), |text| game.parse_position(text));
    let mut text = String::new();
    for (name, value) in &transcript.tags {
        writeln!(text, "; [{} \"{}\"]", plain(name, usize::MAX), plain(value, MAX_TAG_CHARS))?;
    }
    let length = transcript.legs.first().map(start).transpose()?.unwrap_or(game.start()).terms.length;
    write!(text, "\n {length} point match\n")?;
    let name = |player: Player| {
        let name = plain(transcript.names.get(player).map_or("", String::as_str), MAX_NAME_CHARS);
        if name.is_empty() { format!("Player {}", player + 1) } else { name }
    };
    let mut won = [0; 2];
    for (number, leg) in (1..).zip(&transcript.legs) {
        let position = start(leg)?;
        if position.phase != Phase::Opening {
            return Err("a match file cannot hold a game that begins from a set-up position".into());
        }
        let scores = if length == 0 { won } else { position.terms.scores.map(u32::from) };
        let left = format!("{} : {}", name(0), scores[0]);
        write!(text, "\n Game {number}\n {left:<30} {} : {}\n", name(1), scores[1])?;
        let mut actions = actions(&game, position, leg)?;
        if let Some((winner, scores)) = leg.scores.and_then(|scores| Some((scores.winner()?, scores))) {
            let points = scores[winner] as u32;
            won[winner] = won[winner].saturating_add(points);
            actions.push((winner, format!(" Wins {points} point{}", if points == 1 { "" } else { "s" })));
        }
        text += &rows(&actions);
    }
    Ok(text)
}

/// Text with nothing in it that the format gives a meaning to.
fn plain(text: &str, most_chars: usize) -> String {
    let tame = |glyph: char| if glyph.is_control() || ":;\"[]".contains(glyph) { ' ' } else { glyph };
    text.chars().map(tame).take(most_chars).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn actions(game: &Backgammon, mut position: Position, leg: &Leg) -> Result<Vec<(Player, String)>, Refusal> {
    let mut actions = Vec::new();
    for ply in &leg.plies {
        if game.outcome(&position).is_some() {
            return Err("the game has moves after its end".into());
        }
        let legal = game.parse_move(&position, &ply.token)?;
        let action = match (legal, position.phase) {
            (Move::Double, _) => Some(format!(" Doubles => {}", 2 * position.cube.value())),
            (Move::Take, _) => Some(" Takes".to_owned()),
            (Move::Drop, _) => Some(" Drops".to_owned()),
            (Move::Play(play), Phase::Play(dice)) => {
                let (mut text, mut blots) =
                    (format!("{}{}:", dice.high(), dice.low()), mirrored(position.board.other.blots()));
                for (from, to) in play.steps() {
                    write!(text, " {from}/{to}{}", if to < BAR && blots >> to & 1 == 1 { "*" } else { "" })?;
                    blots &= !(1 << to);
                }
                Some(text)
            }
            _ => None,
        };
        actions.extend(action.map(|action| (game.mover(&position), action)));
        position = game.after(&position, legal);
    }
    Ok(actions)
}

fn rows(actions: &[(Player, String)]) -> String {
    let (mut text, mut rest, mut number) = (String::new(), actions, 0);
    let is_result = |action: &str| action.starts_with(" Wins");
    while let Some((player, first)) = rest.split_off_first() {
        // Only a drop has the result beside it.
        let partner = rest.first().filter(|(other, next)| other > player && (!is_result(next) || first == " Drops"));
        let (left, right) = match partner {
            Some((_, second)) => (first.as_str(), second.as_str()),
            None if *player == 0 => (first.as_str(), ""),
            None => ("", first.as_str()),
        };
        rest = &rest[usize::from(partner.is_some())..];
        number += 1;
        let label = if is_result(first) { String::new() } else { format!("{number}) ") };
        let row = format!("{label:>NUMBER_WIDTH$}{left:<width$} {right}", width = RIGHT_COLUMN - NUMBER_WIDTH - 1);
        text.extend([row.trim_end(), "\n"]);
    }
    text
}
