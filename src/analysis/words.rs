//! Scores and lines in words.

use gamehouse_core::search::{Line, Score};
use gamehouse_core::{Board, Engine, Player, Refusal};

use super::verdict::Moves;
use super::worth::is_won;

/// A 95% interval reaches this many standard errors each way.
pub const ERRORS_IN_INTERVAL: f64 = 1.96;

/// What a line from the board's position is worth to the player to move.
pub fn score(board: &dyn Board, line: &Line) -> String {
    let result = match (line.score, is_won(line)) {
        (Score::Mate(moves @ 1..), _) => format!("wins in {moves}"),
        (Score::Mate(moves), _) => format!("loses in {}", -moves),
        (_, Some(true)) => "wins".to_owned(),
        (_, Some(false)) => "loses".to_owned(),
        _ => return figure(board, line, board.turn().player()),
    };
    if line.equity.is_some() { figure(board, line, board.turn().player()) } else { result }
}

/// The worth to `side` of a line that is no forced win or loss.
pub fn figure(board: &dyn Board, line: &Line, side: Player) -> String {
    let sign = if side == board.turn().player() { 1.0 } else { -1.0 };
    let margin = line.stderr.map(|error| ERRORS_IN_INTERVAL * error);
    if let Some(equity) = line.equity {
        // Adding zero takes the sign off a negative zero.
        return format!("{:+.3}", sign * equity + 0.0)
            + &margin.map_or_else(String::new, |margin| format!(" +/- {margin:.3}"));
    }
    if let Some(expect) = line.expect {
        return format!("{:.1}%", 100.0 * expect[side])
            + &margin.map_or_else(String::new, |margin| format!(" +/- {:.1}", 100.0 * margin));
    }
    let (amount, unit) = (sign * f64::from(line.score.rank()) / 100.0 + 0.0, board.about().score_unit);
    if board.players() == 1 {
        return format!("{}{} left", if line.is_proven { "no solution, " } else { "" }, counted(amount.abs(), unit));
    }
    match line.is_proven {
        true if amount == 0.0 => "draw".to_owned(),
        true => format!("{} by {}", if amount > 0.0 { "wins" } else { "loses" }, counted(amount.abs(), unit)),
        false if unit.is_empty() => format!("{amount:+.2}"),
        false if amount == 0.0 => "even".to_owned(),
        false => format!("{amount:+.2} {unit}"),
    }
}

fn counted(amount: f64, unit: &str) -> String {
    let unit = if amount == 1.0 { unit.trim_end_matches('s') } else { unit };
    format!("{amount} {unit}").trim_end().to_owned()
}

/// The legal beginning of some moves from the engine's position.
pub fn moves(engine: &mut dyn Engine, tokens: &[String]) -> Moves {
    let written: Vec<String> = tokens.iter().map_while(|token| engine.play_and_describe(token).ok()).collect();
    for _ in &written {
        engine.undo();
    }
    let text = written.join(if written.iter().any(|ply| ply.contains(' ')) { ", " } else { " " });
    Moves { tokens: tokens[..written.len()].to_vec(), text }
}

/// Some moves from the engine's position, as people write them.
pub fn written_line(engine: &mut dyn Engine, tokens: &[String]) -> Result<String, Refusal> {
    let line = moves(engine, tokens);
    if line.tokens.is_empty() && !tokens.is_empty() {
        return Err("the line is not legal".into());
    }
    Ok(line.text)
}
