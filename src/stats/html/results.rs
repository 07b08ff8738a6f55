//! The page of a tournament's results.

use std::fmt::Write;

use super::drawing::{Axis, COLOURS, MARGIN, WIDTH, document, escaped, figure, table};
use crate::stats::report::Report;
use crate::stats::{Results, Sample};

const MAX_POINTS: usize = 300;

pub fn page(report: &Report<'_>) -> String {
    let games = report.results.games;
    let [preamble, remarks] = [report.preamble(), report.remarks()]
        .map(|lines| lines.iter().map(|line| format!("<p>{}</p>\n", escaped(line))).collect::<String>());
    let superiority =
        report.shows_superiority.then(|| format!("<h2>Superiority</h2>\n{}", table(&report.superiority())));
    let crosstable =
        report.crosstable().map_or_else(String::new, |cells| format!("<h2>Crosstable</h2>\n{}", table(&cells)));
    let body = format!(
        "{preamble}{}{remarks}{}<h2>Mean score as the rounds went on</h2>\n{}{crosstable}{}",
        table(&report.standings()),
        error_bars(report),
        progress(report.results),
        superiority.unwrap_or_default(),
    );
    document(&format!("Results of {games} games"), &body)
}

/// Elo where three or more engines share a scale, and otherwise the mean score.
fn error_bars(report: &Report<'_>) -> String {
    const ROW: f64 = 30.0;
    const NAMES: f64 = 200.0;
    const MAX_NAME_CHARS: usize = 24;
    let uses_elo = report.results.names.len() > 2 && report.has_one_scale();
    let bar = |engine: usize| {
        let (rating, totals) = (report.ratings.engines[engine], &report.results.totals[engine]);
        let (middle, error) =
            if uses_elo { (rating.elo, rating.error) } else { (totals.scores.mean(), totals.rounds.margin()) };
        Some((engine, middle?, error.unwrap_or(0.0)))
    };
    let bars: Vec<_> = report.ranking().into_iter().filter_map(bar).collect();
    let ends = bars.iter().flat_map(|(_, middle, error)| [middle - error, middle + error]);
    let axis = Axis::new(ends, if uses_elo { 10.0 } else { 0.05 }, (NAMES, WIDTH - MARGIN));
    let (mut svg, height) = (String::new(), ROW * bars.len() as f64);
    axis.draw_across(&mut svg, height);
    for (row, &(engine, middle, error)) in bars.iter().enumerate() {
        let (y, colour) = (ROW * (row as f64 + 0.5), COLOURS[engine % COLOURS.len()]);
        let name = escaped(&report.results.names[engine].chars().take(MAX_NAME_CHARS).collect::<String>());
        let [low, middle, high] = [middle - error, middle, middle + error].map(|value| axis.place(value));
        let _ = writeln!(svg, r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#, NAMES - 14.0, y + 4.0);
        let _ = writeln!(
            svg,
            r#"<path stroke="{colour}" stroke-width="2" d="M{low:.1} {y}H{high:.1}m0 -6v12M{low:.1} {y}m0 -6v12"/>"#
        );
        let _ = writeln!(svg, r#"<circle fill="{colour}" r="5" cx="{middle:.1}" cy="{y}"/>"#);
    }
    format!("<h2>{}, with 95% intervals</h2>\n{}", if uses_elo { "Elo" } else { "Mean score" }, figure(height, &svg))
}

fn progress(results: &Results) -> String {
    const HEIGHT: f64 = 300.0;
    let (mut means, mut curves) = (vec![Sample::default(); results.names.len()], vec![Vec::new(); results.names.len()]);
    let (rounds, mut games) = (results.whole_rounds.len(), 0);
    for (done, round) in (1..).zip(&results.whole_rounds) {
        round.iter().for_each(|seat| means[usize::from(seat.engine)].add(seat.score));
        games += round.len() / results.format.seats;
        if (rounds - done) % rounds.div_ceil(MAX_POINTS) == 0 {
            curves
                .iter_mut()
                .zip(&means)
                .for_each(|(curve, mean)| curve.extend(mean.mean().map(|mean| (games as f64, mean))));
        }
    }
    let across = Axis::new([0.0, games as f64].into_iter(), 8.0, (MARGIN + 10.0, WIDTH - MARGIN));
    let upward = Axis::new(curves.iter().flatten().map(|&(_, mean)| mean), 0.1, (HEIGHT, 10.0));
    let mut svg = String::new();
    across.draw_across(&mut svg, HEIGHT);
    let _ = writeln!(svg, r#"<text x="{}" y="{}" text-anchor="middle">games</text>"#, WIDTH / 2.0, HEIGHT + 36.0);
    upward.draw_upward(&mut svg, &across);
    let mut key = String::new();
    for (engine, curve) in curves.iter().enumerate() {
        let colour = COLOURS[engine % COLOURS.len()];
        Axis::draw_curve(&mut svg, [&across, &upward], colour, curve);
        let _ = write!(
            key,
            r#"<span class="key"><span style="color:{colour}">&#9632;</span> {}</span> "#,
            escaped(&results.names[engine])
        );
    }
    format!("{}<p>{key}</p>\n", figure(HEIGHT, &svg))
}
