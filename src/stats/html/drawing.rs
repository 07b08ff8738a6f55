//! What the pages are made of: a frame, tables and axes.

use std::fmt::Write;

use crate::stats::table::Table;
use crate::text::harmless;

const STYLE: &str = "\
:root{color-scheme:light dark}
body{font:15px/1.5 system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2rem;font-size:1.1rem}p{margin:.2rem 0}.wide{overflow-x:auto;margin-bottom:1rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.25rem .7rem;text-align:right;border-bottom:1px solid #8884;white-space:nowrap}
th:nth-child(2),td:nth-child(2){text-align:left}
svg{width:100%;height:auto}svg text{fill:currentColor;font-size:13px}.grid{stroke:#8884}.key{margin-right:1rem}
pre{white-space:pre-wrap}";
/// Okabe and Ito's colours, which people with colour blindness can tell apart.
pub const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888"];

pub const WIDTH: f64 = 900.0;
pub const MARGIN: f64 = 40.0;

pub fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(harmless(text), |text, (glyph, entity)| text.replace(*glyph, entity))
}

pub fn document(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}

pub fn table(cells: &Table) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>())
    };
    format!("<div class=\"wide\"><table>\n{}</table></div>\n", cells.iter().enumerate().map(row).collect::<String>())
}

/// Maps values onto a stretch of the picture, between round numbers that hold them all.
pub struct Axis {
    first_tick: f64,
    step: f64,
    steps: u32,
    pixels: (f64, f64),
}

impl Axis {
    pub fn new(values: impl Iterator<Item = f64>, least_span: f64, pixels: (f64, f64)) -> Self {
        let (low, high) =
            values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let rough = (high - low).max(least_span) / 8.0;
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        let first_tick = (low / step).floor() * step;
        Self { first_tick, step, steps: (((high - first_tick) / step).ceil() as u32).max(1), pixels }
    }

    pub fn place(&self, value: f64) -> f64 {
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
    pub fn draw_across(&self, svg: &mut String, bottom: f64) {
        for (x, label) in self.ticks() {
            let _ = writeln!(
                svg,
                r#"<path class="grid" d="M{x:.1} 0V{bottom}"/><text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"#,
                bottom + 18.0
            );
        }
    }

    /// Level grid lines as long as another axis, labelled on their left.
    pub fn draw_upward(&self, svg: &mut String, across: &Self) {
        let (left, right) = across.pixels;
        for (y, label) in self.ticks() {
            let _ = writeln!(svg, r#"<path class="grid" d="M{left} {y:.1}H{right}"/>"#);
            let _ = writeln!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, left - 10.0, y + 4.0);
        }
    }

    pub fn draw_curve(svg: &mut String, [across, upward]: [&Self; 2], colour: &str, curve: &[(f64, f64)]) {
        let points: String =
            curve.iter().map(|&(x, y)| format!("{:.1},{:.1} ", across.place(x), upward.place(y))).collect();
        let _ = writeln!(svg, r#"<polyline fill="none" stroke="{colour}" stroke-width="2" points="{points}"/>"#);
    }
}

pub fn figure(height: f64, contents: &str) -> String {
    format!("<svg role=\"img\" viewBox=\"0 0 {WIDTH} {}\">\n{contents}</svg>\n", height + MARGIN)
}
