//! The value of every position, worked out once.

use std::cmp::Reverse;
use std::sync::LazyLock;

use gamehouse_core::search::value::{self, Value, win_at};
use gamehouse_core::search::{Line, Purpose, Report};
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{Job, Scores};

use crate::position::{Position, SQUARES, Squares};

fn place(position: Position) -> usize {
    usize::from(position.own.bits()) << SQUARES | usize::from(position.enemy.bits())
}

/// To the player to move, with a quicker win worth more.
fn value(position: Position) -> Value {
    fn fill(position: Position, values: &mut [Option<i16>]) -> Value {
        if let Some(known) = values[place(position)] {
            return known.into();
        }
        let at_end = if position.enemy.has_line() { -win_at(0) } else { 0 };
        let best = position.playable().cells().map(|square| a_ply_earlier(fill(position.after(square), values))).max();
        values[place(position)] = Some(best.unwrap_or(at_end) as i16);
        best.unwrap_or(at_end)
    }
    static VALUES: LazyLock<Vec<Option<i16>>> = LazyLock::new(|| {
        let mut values = vec![None; 1 << (2 * SQUARES)];
        fill(Position::default(), &mut values);
        values
    });
    VALUES[place(position)].map_or_else(|| fill(position, &mut VALUES.clone()), Value::from)
}

fn a_ply_earlier(value: Value) -> Value {
    value.signum() - value
}

/// The best first: the quickest win, or else the move after which the most replies throw a result away.
fn ranked(position: Position, squares: impl Iterator<Item = Squares>) -> Vec<(Value, Squares)> {
    let slips = |next: Position| {
        next.playable().cells().filter(|&reply| -value(next.after(reply)).signum() < value(next).signum()).count()
    };
    let mut ranked: Vec<_> = squares.map(|square| (a_ply_earlier(value(position.after(square))), square)).collect();
    ranked.sort_by_key(|&(value, square)| Reverse((value, slips(position.after(square)))));
    ranked
}

fn line_after(position: Position, first: Squares) -> Vec<Squares> {
    let (mut line, mut position) = (vec![first], position.after(first));
    while let Some(&(_, best)) = ranked(position, position.playable().cells()).first() {
        line.push(best);
        position = position.after(best);
    }
    line
}

/// The perfect answer, unless the search is not to see the end.
pub fn answer(job: &Job<'_, crate::TicTacToe>) -> Option<Report<Squares>> {
    let (position, depth) = (*job.position, job.position.vacant().count());
    let sees_the_end =
        job.control.purpose() == Purpose::Analyse || job.control.depth().is_none_or(|limit| limit >= depth);
    sees_the_end.then(|| {
        let ranked = ranked(position, job.moves.iter().copied()).into_iter().take(job.lines);
        let lines = ranked.map(|(value, first)| Line {
            is_proven: true,
            ..Line::new(value::to_score(value), line_after(position, first))
        });
        Report { nodes: job.moves.len() as u64, ..job.control.report(depth, lines.collect()) }
    })
}

pub fn solve(position: Position, request: &Request<'_>) -> Solution<Squares> {
    let (sign, ranked) = (value(position).signum(), ranked(position, position.playable().cells()));
    let values = if sign == 0 { Scores::draw(2) } else { Scores::win(position.mover() ^ usize::from(sign < 0), 2) };
    let line = ranked.first().map_or_else(Vec::new, |&(_, first)| line_after(position, first));
    let best = ranked.into_iter().filter(|(value, _)| value.signum() == sign).map(|(_, square)| square);
    Solution { line, ..Solution::with_best(values, best.collect(), request) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_in_a_corner_where_seven_replies_lose() {
        let (value, first) = ranked(Position::default(), Squares::GRID.cells())[0];
        assert_eq!((value, first), (0, Squares::at(0, 0)));
    }
}
