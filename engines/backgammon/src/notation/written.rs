//! Plays as players write them: `bar/9`, `5/4(2)`, `6/1*`, `24/18*/13`.

use super::tokens::{Point, spell_move};
use crate::board::{Points, mirrored};
use crate::plays::Play;
use crate::{Move, Position};

pub fn spell_written(position: &Position, legal: Move) -> String {
    match legal {
        Move::Play(play) if play != Play::PASS => spell_play(play, mirrored(position.board.other.blots())),
        _ => spell_move(position, legal),
    }
}

fn spell_play(play: Play, mut blots: Points) -> String {
    let (paths, mut parts) = (paths(play, blots), Vec::new());
    for same in paths.chunk_by(Vec::eq) {
        let mut part = Point(same[0][0]).to_string();
        for &point in &same[0][1..] {
            part += &format!("/{}{}", Point(point), if blots >> point & 1 == 1 { "*" } else { "" });
            blots &= !(1 << point);
        }
        if same.len() > 1 {
            part += &format!("({})", same.len());
        }
        parts.push(part);
    }
    parts.join(" ")
}

/// The points to write for each checker that moves, the rearmost checker first.
fn paths(play: Play, blots: Points) -> Vec<Vec<u8>> {
    let mut paths: Vec<Vec<u8>> = Vec::new();
    for (from, to) in play.steps() {
        match paths.iter_mut().find(|path| path.last() == Some(&from)) {
            Some(path) => path.push(to),
            None => paths.push(vec![from, to]),
        }
    }
    // A merged step hits nothing on its way, so a stop is written where only it can show a hit.
    let ends = paths.iter().fold(0, |ends: Points, path| ends | 1 << path[path.len() - 1]);
    for path in &mut paths {
        let (first, last) = (path[0], path[path.len() - 1]);
        path.retain(|&point| point == first || point == last || (blots & !ends) >> point & 1 == 1);
    }
    paths.sort_by(|a, b| b.cmp(a));
    paths
}
