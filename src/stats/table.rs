//! Tables of figures, as text.

use std::fmt::Write;

/// A heading and its cells; the first row is the headings.
pub type Table = Vec<Vec<String>>;

/// A number, or `-` if there is none.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    // Adding zero after rounding turns a negative zero into a plain one.
    let rounded = |value: f64| (value * 10f64.powi(decimals as i32)).round() / 10f64.powi(decimals as i32) + 0.0;
    value.map_or_else(|| "-".to_owned(), |value| format!("{:.decimals$}", rounded(value)))
}

/// The second column is a name, and the others are figures.
pub fn aligned(table: &Table) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.first().map_or(0, Vec::len)).map(width).collect();
    let mut text = String::new();
    for row in table {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let _ = if column == 1 { write!(text, " {cell:<width$}") } else { write!(text, " {cell:>width$}") };
            text.push(if column + 1 == row.len() { '\n' } else { ' ' });
        }
    }
    text
}
