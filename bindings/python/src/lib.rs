//! The native half of the Python package. It turns values and errors into Python's, and knows no rules.

mod arrays;
mod batch;
mod board;
mod engine;
mod episode;
mod errors;
mod options;
mod reader;
mod record;
mod tokens;
mod waiting;

use pyo3::prelude::*;

/// The names of all the games.
#[pyfunction]
fn games() -> Vec<&'static str> {
    gamehouse::GAMES.iter().map(|game| game.about.name).collect()
}

/// JSON as Python's dictionaries and lists.
fn from_json(py: Python<'_>, json: serde_json::Result<String>) -> PyResult<Bound<'_, PyAny>> {
    py.import("json")?.call_method1("loads", (json.map_err(errors::raised)?,))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<batch::Episodes>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<episode::Episode>()?;
    module.add_class::<reader::Reader>()?;
    module.add_class::<record::Record>()?;
    module.add_function(wrap_pyfunction!(games, module)?)?;
    module.add_function(wrap_pyfunction!(options::options, module)?)?;
    module.add_function(wrap_pyfunction!(record::write_records, module)?)?;
    Ok(())
}
