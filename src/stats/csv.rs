//! Tables for a spreadsheet.

use super::table::Table;
use crate::text::harmless;

/// A table whose headings and second column are text, and whose other cells are figures or `-`.
pub fn csv(table: &Table) -> String {
    let mut text = String::new();
    for (row, cells) in table.iter().enumerate() {
        let cell = |(column, cell): (usize, &String)| match cell.as_str() {
            _ if row == 0 || column == 1 => quoted(cell),
            "-" => String::new(),
            figure => figure.to_owned(),
        };
        text += &(cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(",") + "\n");
    }
    text
}

/// A spreadsheet would run a name that begins like a formula, but not after an apostrophe.
fn quoted(text: &str) -> String {
    let text = harmless(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let is_plain = !text.contains([',', ';', '"']) && text.trim() == text;
    if is_plain { format!("{guard}{text}") } else { format!("\"{guard}{}\"", text.replace('"', "\"\"")) }
}
