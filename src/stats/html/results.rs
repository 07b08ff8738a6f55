//! Results as one web page that needs nothing else.

use std::fmt::Write;

use super::report::{Report, Table};
use super::results::Results;
use super::sample::Sample;
use crate::text::harmless;

const STYLE: &str = "\
:root{color-scheme:light dark}
body{font:15px/1.5 system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2rem;font-size:1.1rem}p{margin:.2rem 0}.wide{overflow-x:auto;margin-bottom:1rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.25rem .7rem;text-align:right;border-bottom:1px solid #8884;white-space:nowrap}
th:nth-child(2),td:nth-child(2){text-align:left}
svg{width:100%;height:auto}svg text{fill:currentColor;font-size:13px}.grid{stroke:#8884}.key{margin-right:1rem}";
/// Okabe and Ito's colours, which people with colour blindness can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888"];

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 40.0;
const MAX_POINTS: usize = 300;

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(harmless(text), |text, (glyph, entity)| text.replace(*glyph, entity))
}

pub fn page(report: &Report<'_>) -> String {
    let games = report.results.games;
    let remarks: String = report.remarks().iter().map(|line| format!("<p>{}</p>\n", escaped(line))).collect();
    let crosstable =
        report.crosstable().map_or_else(String::new, |cells| format!("<h2>Crosstable</h2>\n{}", table(&cells)));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>Results of {games} games</title>\n\
         <style>{STYLE}</style>\n</head>\n<body>\n<h1>Results of {games} games</h1>\n{}{remarks}{}\
         <h2>Mean score as the rounds went on</h2>\n{}{crosstable}</body>\n</html>\n",
        table(&report.standings()),
        error_bars(report),
        progress(report.results),
    )
}

fn table(cells: &Table) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>())
    };
    format!("<div class=\"wide\"><table>\n{}</table></div>\n", cells.iter().enumerate().map(row).collect::<String>())
}

/// Maps values onto a stretch of the picture, between round numbers that hold them all.
struct Axis {
    first_tick: f64,
    step: f64,
    steps: u32,
    pixels: (f64, f64),
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, least_span: f64, pixels: (f64, f64)) -> Self {
        let (low, high) =
            values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let rough = (high - low).max(least_span) / 8.0;
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        let first_tick = (low / step).floor() * step;
        Self { first_tick, step, steps: (((high - first_tick) / step).ceil() as u32).max(1), pixels }
    }

    fn place(&self, value: f64) -> f64 {
        self.pixels.0
            + (self.pixels.1 - self.pixels.0) * (value - self.first_tick) / (self.step * f64::from(self.steps))
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let values =
            (0..=self.steps).map(|index| ((self.first_tick / self.step).round() + f64::from(index)) * self.step + 0.0);
        values.map(move |value| (self.place(value), format!("{value:.decimals$}")))
    }

    /// Upright grid lines, labelled below `bottom`.
    fn draw_across(&self, svg: &mut String, bottom: f64) {
        for (x, label) in self.ticks() {
            let _ = writeln!(
                svg,
                r#"<path class="grid" d="M{x:.1} 0V{bottom}"/><text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"#,
                bottom + 18.0
            );
        }
    }
}

fn figure(height: f64, contents: &str) -> String {
    format!("<svg role=\"img\" viewBox=\"0 0 {WIDTH} {}\">\n{contents}</svg>\n", height + MARGIN)
}

/// Elo where three or more engines share a scale, and otherwise the mean score.
fn error_bars(report: &Report<'_>) -> String {
    const ROW: f64 = 30.0;
    const NAMES: f64 = 200.0;
    const MAX_NAME_CHARS: usize = 24;
    let uses_elo = report.ratings.len() > 2 && report.has_one_scale();
    let bar = |engine: usize| {
        let (rating, totals) = (report.ratings[engine], &report.results.totals[engine]);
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
    for (y, label) in upward.ticks() {
        let _ = writeln!(svg, r#"<path class="grid" d="M{} {y:.1}H{}"/>"#, across.pixels.0, across.pixels.1);
        let _ = writeln!(svg, r#"<text x="{MARGIN}" y="{:.1}" text-anchor="end">{label}</text>"#, y + 4.0);
    }
    let mut key = String::new();
    for (engine, curve) in curves.iter().enumerate() {
        let colour = COLOURS[engine % COLOURS.len()];
        let points: String = curve
            .iter()
            .map(|&(games, mean)| format!("{:.1},{:.1} ", across.place(games), upward.place(mean)))
            .collect();
        let _ = writeln!(svg, r#"<polyline fill="none" stroke="{colour}" stroke-width="2" points="{points}"/>"#);
        let _ = write!(
            key,
            r#"<span class="key"><span style="color:{colour}">&#9632;</span> {}</span> "#,
            escaped(&results.names[engine])
        );
    }
    format!("{}<p>{key}</p>\n", figure(HEIGHT, &svg))
}
