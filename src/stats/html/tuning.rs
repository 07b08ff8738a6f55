//! The page of a tuning, with each parameter's path.

use super::drawing::{Axis, COLOURS, MARGIN, WIDTH, document, escaped, figure, table};
use crate::stats::Tuning;

/// `conditions` is a sentence on how the games were played.
pub fn tuning_page(tuning: &Tuning, conditions: &str) -> String {
    let mut body = format!("<p>{}</p>\n{}", escaped(conditions), table(&tuning.table()));
    body += &format!("<pre>{}</pre>\n", escaped(&tuning.as_options()));
    for (index, parameter) in tuning.spsa.parameters.iter().enumerate() {
        body += &format!("<h2>{}, by round</h2>\n{}", escaped(&parameter.name), path(tuning, index));
    }
    document(&format!("Tuning, after {} rounds", tuning.done), &body)
}

fn path(tuning: &Tuning, parameter: usize) -> String {
    const HEIGHT: f64 = 180.0;
    let curve: Vec<(f64, f64)> = tuning.path(parameter).iter().map(|&(round, value)| (round as f64, value)).collect();
    let across = Axis::new([0.0, tuning.rounds as f64].into_iter(), 8.0, (2.0 * MARGIN, WIDTH - MARGIN));
    // A path that has moved less than its perturbation is drawn as the small thing that it is.
    let (start, shift) = (curve[0].1, tuning.spsa.parameters[parameter].c_end);
    let values = curve.iter().map(|&(_, value)| value).chain([start - shift, start + shift]);
    let upward = Axis::new(values, shift, (HEIGHT, 10.0));
    let mut svg = String::new();
    across.draw_across(&mut svg, HEIGHT);
    upward.draw_upward(&mut svg, &across);
    Axis::draw_curve(&mut svg, [&across, &upward], COLOURS[0], &curve);
    figure(HEIGHT, &svg)
}
