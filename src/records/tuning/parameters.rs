//! The file of parameters to tune, in OpenBench's form.

use std::path::Path;

use gamehouse_core::Quoted;
use gamehouse_core::platform::files::FileError;

use crate::stats::{Parameter, Spsa};
use crate::text::TextReader;

const COLUMNS: [&str; 7] = ["NAME", "int|float", "START", "MIN", "MAX", "C_END", "R_END"];

/// Reads lines of `NAME, int|float, START, MIN, MAX, C_END, R_END`, as typed or as a spreadsheet saves them.
pub fn read_parameters(path: &Path) -> Result<Vec<Parameter>, FileError> {
    let mut file = TextReader::open(path)?;
    let mut parameters: Vec<Parameter> = Vec::new();
    while file.advance()? {
        let fields = fields(file.line());
        let is_heading = parameters.is_empty() && fields.get(2..).is_some_and(is_all_words);
        if fields.is_empty() || fields[0].starts_with("sep=") || is_heading {
            continue;
        }
        let parameter =
            parse(&fields).map_err(|cause| file.error(format!("{}: {cause}", Quoted::from(&*fields[0]))))?;
        if parameters.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&parameter.name)) {
            return Err(file.error(format!("{} is there twice", Quoted::from(parameter.name.as_str()))));
        }
        if parameters.len() == Spsa::MAX_PARAMETERS {
            return Err(file.error(format!("there are more than {} parameters", Spsa::MAX_PARAMETERS)));
        }
        parameters.push(parameter);
    }
    if parameters.is_empty() { Err(FileError::new(path, "there is no parameter in it")) } else { Ok(parameters) }
}

fn is_all_words(fields: &[String]) -> bool {
    fields.len() == COLUMNS.len() - 2
        && fields.iter().all(|field| field.starts_with(char::is_alphabetic) && field.parse::<f64>().is_err())
}

/// Where semicolons or tabs part the fields, a comma in a number is a decimal point.
fn fields(line: &str) -> Vec<String> {
    let line = line.split('#').next().unwrap_or_default().split("//").next().unwrap_or_default();
    let is_separator = |glyph: &char| line.matches(*glyph).count() >= COLUMNS.len() - 1;
    let has_commas_between = line.contains(",\t") || line.contains("\t,");
    let separator = [';', '\t'].into_iter().find(is_separator).filter(|_| !has_commas_between).unwrap_or(',');
    let mut fields: Vec<String> =
        line.split(separator).map(|field| field.trim().trim_matches(['"', '“', '”']).trim().to_owned()).collect();
    while fields.last().is_some_and(String::is_empty) {
        fields.pop();
    }
    fields
}

fn parse(fields: &[String]) -> Result<Parameter, String> {
    if fields.len() != COLUMNS.len() {
        return Err(format!("a line has the 7 fields {}, and this has {}", COLUMNS.join(", "), fields.len()));
    }
    let is_whole = match fields[1].to_ascii_lowercase().as_str() {
        "int" => true,
        "float" => false,
        _ => return Err(format!("the kind is int or float, not {}", Quoted::from(fields[1].as_str()))),
    };
    let number = |column: usize| {
        let parsed = fields[column].replace(',', ".").replace('−', "-").parse::<f64>().ok();
        let wrong = || format!("{} must be a number, not {}", COLUMNS[column], Quoted::from(fields[column].as_str()));
        parsed.filter(|number| number.is_finite()).ok_or_else(wrong)
    };
    let parameter = Parameter {
        name: fields[0].replace('\u{a0}', " "),
        is_whole,
        start: number(2)?,
        min: number(3)?,
        max: number(4)?,
        c_end: number(5)?,
        r_end: number(6)?,
    };
    parameter.check()?;
    Ok(parameter)
}
