//! Writing a match file.

use std::fmt::Write;

use gamehouse_core::formats::transcript::Transcript;
use gamehouse_core::{Game, Player, Refusal};

use super::{notes, set_up};
use crate::Move;
use crate::board::mirrored;
use crate::record::sgf::kept;
use crate::record::sheet::{UNPLAYED, spell_tags};
use crate::record::turns::{Played, Script, Turn};

const NUMBER_WIDTH: usize = "  1) ".len();
/// Where the second player's actions begin in a row.
const RIGHT_COLUMN: usize = 33;

pub fn write(transcript: &Transcript) -> Result<String, Refusal> {
    let mut script = Script::of(transcript)?;
    let mut names = script.names.each_ref().map(|name| notes::short_name(name));
    for (player, (short, whole)) in names.iter_mut().zip(&script.names).enumerate() {
        if short.is_empty() {
            *short = format!("Player {}", player + 1);
        } else if notes::whole_name(&script.tags, player, short) == *short && short != whole {
            script.tags.push(notes::name_tag(player, whole));
        }
    }
    let mut text = String::new();
    for line in spell_tags(&script.tags).into_iter().chain(header_notes(&script)) {
        writeln!(text, "; {line}")?;
    }
    write!(text, "\n {} point match\n", script.game.terms.length)?;
    for (number, played) in (1..).zip(&script.games) {
        let left = format!("{} : {}", names[0], played.scores[0]);
        write!(text, "\n Game {number}\n {left:<30} {} : {}\n", names[1], played.scores[1])?;
        if played.is_set_up {
            writeln!(text, "{}", set_up::spell_set_pos(&played.start))?;
        }
        text += &rows(&cells(played));
    }
    Ok(text)
}

fn header_notes(Script { game, games, .. }: &Script<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, played) in (1..).zip(games) {
        lines.extend(played.exact_start.as_ref().map(|start| notes::spell_start(number, start)));
        lines.extend(notes::spell_remark(number, None, &kept::split(&played.leg.comment).0));
        let (mut position, mut count) = (played.start, 0);
        for (ply, &legal) in played.turns.iter().flat_map(|turn| turn.plies.iter().zip(&turn.moves)) {
            count += 1;
            if !ply.comment.is_empty() || !ply.mark().is_empty() {
                let place = (count, &*game.spell_written(&position, legal), ply.mark());
                lines.extend(notes::spell_remark(number, Some(place), &kept::split(&ply.comment).0));
            }
            position = game.after(&position, legal);
        }
    }
    lines
}

fn cells(played: &Played<'_>) -> Vec<(Player, String)> {
    let mut cells = Vec::new();
    for (index, turn) in played.turns.iter().enumerate() {
        let next = played.turns.get(index + 1);
        // A beaver is taken by the player who then rolls, and one row has no room for both.
        let rolls_next = next.is_some_and(|next| next.dice.is_some());
        if !(turn.last_move() == Move::Take && turn.before.offers() == 2 && rolls_next) {
            cells.extend(cell(turn, next).map(|cell| (turn.player, cell)));
        }
    }
    let wins = |(winner, points)| (winner, format!(" Wins {points} point{}", if points == 1 { "" } else { "s" }));
    cells.extend(played.result.map(wins));
    cells
}

fn cell(turn: &Turn<'_>, next: Option<&Turn<'_>>) -> Option<String> {
    let dice = turn.dice.map(|dice| format!("{}{}:", dice.high(), dice.low()));
    match turn.last_move() {
        Move::NoDouble => None,
        Move::Double => {
            let offers = turn.before.offers();
            // GNU Backgammon loses the plays of the next game if `Beavers` is not accepted.
            let is_accepted = next.is_some_and(|next| next.last_move() != Move::Drop);
            let verb = if is_accepted { ["Doubles", "Beavers", "Raccoons"][usize::from(offers)] } else { "Doubles" };
            Some(format!(" {verb} => {}", turn.before.cube.value() << (offers + 1)))
        }
        Move::Take => Some(" Takes".to_owned()),
        Move::Drop => Some(" Drops".to_owned()),
        Move::Opening(..) | Move::Roll(_) => Some(format!("{} {UNPLAYED}", dice?)),
        Move::Play(play) => {
            let (mut text, mut blots) = (dice?, mirrored(turn.before.board.other.blots()));
            for (from, to) in play.steps() {
                text += &format!(" {from}/{to}{}", if blots >> to & 1 == 1 { "*" } else { "" });
                blots &= !(1 << to);
            }
            Some(text)
        }
    }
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
