//! An analysis in words.

use gamehouse::{Engine, Line, Refusal, Score};
use gamehouse_core::Player;
use serde::Serialize;

use super::{Choice, MARKS, Verdict, chart};

/// The error rate of backgammon players is this many times the points lost for each choice.
const RATE_PER_POINT: f64 = 500.0;
/// A 95% interval reaches this many standard errors each way.
const ERRORS_IN_INTERVAL: f64 = 1.96;

/// A line's worth to its mover.
pub fn score(line: &Line, mover: Player) -> String {
    let margin = |scale: f64| line.stderr.map(|error| scale * ERRORS_IN_INTERVAL * error);
    match (line.score, line.equity, line.expect) {
        (_, Some(equity), _) => {
            format!("{equity:+.3}") + &margin(1.0).map_or_else(String::new, |margin| format!(" +/- {margin:.3}"))
        }
        (Score::Mate(moves @ 1..), ..) => format!("wins in {moves}"),
        (Score::Mate(moves), ..) => format!("loses in {}", -moves),
        (_, _, Some(expect)) => {
            format!("{:.1}%", 100.0 * expect[mover])
                + &margin(100.0).map_or_else(String::new, |margin| format!(" +/- {margin:.1}"))
        }
        (Score::Centi(centi), ..) => format!("{:+.2}", f64::from(centi) / 100.0),
    }
}

/// Some moves from the engine's position, as people write them.
pub fn written_line(engine: &mut dyn Engine, tokens: &[String]) -> Result<String, Refusal> {
    let written: Vec<String> = tokens.iter().map_while(|token| engine.play_and_describe(token).ok()).collect();
    for _ in &written {
        engine.undo();
    }
    if written.is_empty() && !tokens.is_empty() {
        return Err("the line is not legal".into());
    }
    Ok(written.join(if written.iter().any(|ply| ply.contains(' ')) { ", " } else { " " }))
}

impl Choice {
    /// Its worth, and the better move if it is marked.
    pub fn comment(&self, mover: Player) -> String {
        match self.better.as_ref().filter(|_| !self.mark.is_empty()) {
            Some((written, line)) => {
                format!("{}; better was {written}, {}", score(&self.line, mover), score(line, mover))
            }
            None => score(&self.line, mover),
        }
    }
}

/// How one player did.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub name: String,
    pub choices: usize,
    pub best: usize,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    /// In points or in the share of a win.
    mean_loss: f64,
    /// In a game of points, how many the dice gave this player over the other.
    pub luck: Option<f64>,
}

impl Summary {
    pub fn new(name: &str, player: Player, verdicts: &[Verdict], counts_points: bool) -> Self {
        let own = verdicts.iter().filter(|verdict| verdict.player == player);
        let choices: Vec<&Choice> = own.filter_map(|verdict| verdict.choice.as_ref()).collect();
        let [inaccuracies, mistakes, blunders] =
            MARKS.map(|mark| choices.iter().filter(|choice| choice.mark == mark).count());
        let first_players_luck: f64 = verdicts.iter().map(|verdict| verdict.luck).sum();
        Self {
            name: name.to_owned(),
            choices: choices.len(),
            best: choices.iter().filter(|choice| choice.better.is_none()).count(),
            inaccuracies,
            mistakes,
            blunders,
            mean_loss: choices.iter().fold(0.0, |sum, choice| sum + choice.loss) / choices.len().max(1) as f64,
            luck: counts_points.then_some(if player == 0 { first_players_luck } else { -first_players_luck }),
        }
    }

    fn line(&self) -> String {
        let Self { name, choices, best, inaccuracies, mistakes, blunders, mean_loss, luck } = self;
        let cost = match luck {
            Some(luck) => format!("error rate {:.1}, luck {luck:+.2}", RATE_PER_POINT * mean_loss),
            None => format!("{:.1}% lost a choice", 100.0 * mean_loss),
        };
        format!("{name}: {best} of {choices} best, {inaccuracies} ?!, {mistakes} ?, {blunders} ??; {cost}")
    }
}

/// Every ply with its verdict, a graph, and the summaries.
pub fn game(verdicts: &[Verdict], summaries: &[Summary]) -> String {
    const MAX_NAME_CHARS: usize = 12;
    let names: Vec<String> =
        summaries.iter().map(|summary| summary.name.chars().take(MAX_NAME_CHARS).collect()).collect();
    let (mut rows, mut dice) = (Vec::new(), String::new());
    for (index, verdict) in verdicts.iter().enumerate() {
        let is_played_next = verdicts.get(index + 1).is_some_and(|next| !next.is_roll && next.player == verdict.player);
        if verdict.is_roll && is_played_next {
            dice = format!("{} ", verdict.written);
            continue;
        }
        let (mark, comment) =
            verdict.choice.as_ref().map_or(("", String::new()), |choice| (choice.mark, choice.comment(verdict.player)));
        rows.push((verdict, format!("{}{}{mark}", std::mem::take(&mut dice), verdict.written), comment));
    }
    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let move_width = rows.iter().map(|(_, played, _)| played.len()).max().unwrap_or(0);
    let mut lines: Vec<String> = rows
        .iter()
        .map(|(verdict, played, comment)| {
            let name = names.get(verdict.player).map_or("", String::as_str);
            format!("{:>4}. {name:<name_width$}  {played:<move_width$}  {comment}", verdict.number)
                .trim_end()
                .to_owned()
        })
        .collect();
    let standings: Vec<f64> = verdicts.iter().filter_map(|verdict| Some(verdict.choice.as_ref()?.standing)).collect();
    if !standings.is_empty() {
        lines.push(format!("\nHow {} stood:\n{}\n", names[0], chart::standings(&standings)));
        lines.extend(summaries.iter().map(Summary::line));
    }
    lines.join("\n")
}
