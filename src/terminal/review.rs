//! The review of a game, as a table.

use gamehouse::analysis::{BookMove, Choice, Cube, Errors, Flaw, Outlook, Summary, Verdict};
use gamehouse::text::wrapped;

use super::chart;

const INDENT: &str = "        ";

/// One player's chances, each followed by its gammons and backgammons.
pub fn outlook(Outlook { chances, cubeless, match_chance, .. }: &Outlook) -> String {
    let [win, win_gammon, win_backgammon, lose, lose_gammon, lose_backgammon] = [
        chances.win,
        chances.win_gammon,
        chances.win_backgammon,
        1.0 - chances.win,
        chances.lose_gammon,
        chances.lose_backgammon,
    ]
    .map(|chance| 100.0 * chance);
    format!(
        "win {win:.1}% (gammon {win_gammon:.1}, backgammon {win_backgammon:.1}), \
         lose {lose:.1}% ({lose_gammon:.1}, {lose_backgammon:.1}); cubeless {cubeless:+.3}{}",
        match_chance.map_or_else(String::new, |chance| format!("; wins the match {:.2}%", 100.0 * chance))
    )
}

pub fn cube(Cube { no_double, double_take, double_pass, verdict, .. }: &Cube) -> String {
    format!(
        "No double {no_double:+.3}; double, take {double_take:+.3}; double, pass {double_pass:+.3}. Verdict: {verdict}."
    )
}

pub fn book(moves: &[BookMove]) -> String {
    let total: f64 = moves.iter().filter_map(|known| known.weight).map(f64::from).sum();
    let word = |known: &BookMove| match known.weight {
        Some(weight) => {
            format!("{} (weight {weight}, {:.0}%)", known.written, 100.0 * f64::from(weight) / total.max(1.0))
        }
        None => known.written.clone(),
    };
    wrapped(&format!("Book moves: {}", moves.iter().map(word).collect::<Vec<_>>().join(", ")))
}

fn summary(summary: &Summary) -> String {
    let Summary { name, games, choices, best, inaccuracies, mistakes, blunders, .. } = summary;
    let games = if *games > 1 { format!(", in {games} games") } else { String::new() };
    let luck = summary.luck.filter(|_| summary.error_rate.is_none()).map(|luck| format!("luck {:+.0}%", 100.0 * luck));
    if let (0, Some(luck)) = (choices, &luck) {
        return format!("{name}{games}: {luck}");
    }
    let mut text = format!("{name}{games}: {best} of {choices} best, {inaccuracies} ?!, {mistakes} ?, {blunders} ??; ");
    match (summary.error_rate, summary.luck) {
        (Some(rate), Some(luck)) => text += &format!("error rate {rate:.1}, luck {luck:+.2}"),
        _ => text += &format!("{:.1}% lost a choice", 100.0 * summary.mean_loss),
    }
    let errors = |kind: &str, Errors { decisions, loss, error_rate, .. }| {
        format!("{kind} {error_rate:.1} ({loss:.3} in {decisions})")
    };
    let count = |count: usize, what: &str| (count > 0).then(|| format!("{what}: {count}"));
    let figures = [
        summary.play.map(|play| errors("play", play)),
        summary.cube.map(|cube| errors("cube", cube)),
        summary.match_loss.map(|loss| format!("{:.2}% of the match lost", 100.0 * loss)),
        summary.own_luck.map(|luck| format!("own rolls {luck:+.3}")),
        summary.accuracy.map(|accuracy| format!("accuracy {accuracy:.0}%")),
        summary.mean_centi_loss.map(|loss| format!("mean loss {:.2}", loss / 100.0)),
        luck,
        count(summary.missed_mates, "missed wins"),
        count(summary.allowed_mates, "forced losses allowed"),
    ];
    let figures: Vec<String> = figures.into_iter().flatten().collect();
    if figures.is_empty() { text } else { format!("{text}\n    {}", figures.join(", ")) }
}

pub fn summaries(summaries: &[Summary]) -> String {
    summaries.iter().map(summary).collect::<Vec<_>>().join("\n")
}

/// What stands beside a move.
fn comment(verdict: &Verdict) -> String {
    let Some(evaluation) = &verdict.evaluation else { return String::new() };
    let mut text = evaluation.text.clone();
    if let Some(outlook) = &evaluation.outlook {
        let in_match = outlook.match_chance.map(|chance| format!(", match {:.1}%", 100.0 * chance));
        text += &format!(" (game {:.1}%{})", 100.0 * outlook.chances.win, in_match.unwrap_or_default());
    }
    let marked = verdict.choice.as_ref().filter(|choice| !choice.mark.is_empty());
    if let Some(better) = marked.and_then(|choice| choice.better.as_ref()) {
        text += &format!("; better was {}, {}", better.written, better.evaluation.text);
    }
    text
}

/// The lines under a move that is marked, or that is a cube decision.
fn details(verdict: &Verdict, choice: &Choice) -> Vec<String> {
    let mut lines = Vec::from_iter(choice.cube.as_ref().filter(|_| choice.is_decision).map(cube));
    let Some(better) = choice.better.as_ref().filter(|_| !choice.mark.is_empty()) else { return lines };
    if matches!(choice.flaw, Some(Flaw::MissedMate | Flaw::AllowedMate)) {
        lines.push(choice.remark.clone());
    }
    if better.moves.tokens.len() > 1 {
        lines.push(format!("Better line: {}", better.moves.text));
    }
    if !choice.refutation.tokens.is_empty() {
        lines.push(format!("Refutation: {}", choice.refutation.text));
    }
    let played = verdict.evaluation.as_ref().filter(|evaluation| evaluation.equity.is_some());
    if let Some(played) = played {
        lines.extend(played.outlook.map(|own| format!("Played: {}", outlook(&own))));
        lines.extend(better.evaluation.outlook.map(|own| format!("Better: {}", outlook(&own))));
        lines.extend(choice.position.clone());
    }
    lines
}

/// Every ply with its verdict, a graph, and the summaries.
pub fn game(verdicts: &[Verdict], players: &[Summary]) -> String {
    const MAX_NAME_CHARS: usize = 12;
    let names: Vec<String> =
        players.iter().map(|summary| summary.name.chars().take(MAX_NAME_CHARS).collect()).collect();
    let (mut rows, mut dice) = (Vec::new(), String::new());
    for (index, verdict) in verdicts.iter().enumerate() {
        let is_played_next = verdicts.get(index + 1).is_some_and(|next| !next.is_roll && next.player == verdict.player);
        if verdict.is_roll && is_played_next {
            dice = format!("{} ", verdict.written);
            continue;
        }
        let mark = verdict.choice.as_ref().map_or("", |choice| choice.mark);
        rows.push((verdict, format!("{}{}{mark}", std::mem::take(&mut dice), verdict.written)));
    }
    let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let move_width = rows.iter().map(|(_, played)| played.len()).max().unwrap_or(0);
    let standings: Vec<f64> =
        verdicts.iter().filter_map(|verdict| Some(verdict.evaluation.as_ref()?.standing)).collect();
    let mut lines = Vec::from_iter((!standings.is_empty()).then(|| format!("Scores are from {}'s side.", names[0])));
    for (verdict, played) in rows {
        let name = names.get(verdict.player).map_or("", String::as_str);
        let row = format!("{:>4}. {name:<name_width$}  {played:<move_width$}  {}", verdict.number, comment(verdict));
        lines.push(row.trim_end().to_owned());
        if let Some(choice) = &verdict.choice {
            lines.extend(details(verdict, choice).iter().map(|line| format!("{INDENT}{line}")));
        }
    }
    if !standings.is_empty() {
        lines.push(format!("\nHow {} stood:\n{}\n", names[0], chart::standings(&standings)));
        lines.push(summaries(players));
    }
    lines.join("\n")
}
