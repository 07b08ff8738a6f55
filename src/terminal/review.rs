//! The review of a game, as a table.

use gamehouse::analysis::{Summary, Verdict};

use super::chart;

/// The error rate of backgammon players is this many times the points lost for each choice.
const RATE_PER_POINT: f64 = 500.0;

fn summary_line(summary: &Summary) -> String {
    let Summary { name, choices, best, inaccuracies, mistakes, blunders, mean_loss, luck } = summary;
    let cost = match luck {
        Some(luck) => format!("error rate {:.1}, luck {luck:+.2}", RATE_PER_POINT * mean_loss),
        None => format!("{:.1}% lost a choice", 100.0 * mean_loss),
    };
    format!("{name}: {best} of {choices} best, {inaccuracies} ?!, {mistakes} ?, {blunders} ??; {cost}")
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
        lines.extend(summaries.iter().map(summary_line));
    }
    lines.join("\n")
}
