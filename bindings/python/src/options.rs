//! Keyword arguments as a game's options.

use gamehouse::{About, ErrorKind, OptionKind, OptionSpec, OptionValue, Quoted, find_game};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::errors::raised;

/// The option that a keyword means. Case and underscores do not matter.
pub fn find(about: &About, keyword: &str) -> PyResult<&'static OptionSpec> {
    let letters = |name: &str| name.replace(['_', ' '], "").to_lowercase();
    about.options().find(|option| letters(option.name) == letters(keyword)).ok_or_else(|| {
        raised(ErrorKind::Option.because(format!("{} has no option called {}", about.name, Quoted::from(keyword))))
    })
}

/// A value as the protocol spells it.
pub fn spell(option: &OptionSpec, value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(flag) = value.cast::<PyBool>() {
        Ok(flag.is_true().to_string())
    } else if value.is_instance_of::<PyString>() || value.hasattr("__index__")? {
        Ok(value.str()?.to_string())
    } else if value.hasattr("__fspath__")? {
        value.call_method0("__fspath__")?.extract()
    } else {
        let given = value.get_type().name()?;
        Err(PyTypeError::new_err(format!("{} takes a bool, an int, a str or a path, not {given}", option.name)))
    }
}

/// Each keyword's option, with its value as text.
pub fn read(about: &About, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<(&'static OptionSpec, String)>> {
    let mut chosen = Vec::new();
    for (keyword, value) in keywords.into_iter().flatten() {
        let option = find(about, &keyword.extract::<String>()?)?;
        chosen.push((option, spell(option, &value)?));
    }
    Ok(chosen)
}

pub fn put(dict: &Bound<'_, PyDict>, name: &str, value: OptionValue) -> PyResult<()> {
    match value {
        OptionValue::Flag(flag) => dict.set_item(name, flag),
        OptionValue::Number(number) => dict.set_item(name, number),
        OptionValue::Text(text) => dict.set_item(name, text),
    }
}

/// A game's options by name, each with its default, its help, any range, and whether it is a rule.
#[pyfunction]
pub fn options<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyDict>> {
    let (about, all) = (find_game(game).map_err(raised)?.about, PyDict::new(py));
    for option in about.options() {
        let facts = PyDict::new(py);
        put(&facts, "default", option.default())?;
        facts.set_item("help", option.help)?;
        facts.set_item("is_rule", about.rules.contains(option))?;
        if let OptionKind::Number { min, max, .. } = option.kind {
            facts.set_item("range", (min, max))?;
        }
        all.set_item(option.name, facts)?;
    }
    Ok(all)
}
