//! One game's observation and mask as numpy arrays.

use gamehouse_core::learning::Encoding;
use numpy::ndarray::ArrayViewD;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;

use crate::errors::raised;

pub type Observation<'py> = Bound<'py, PyArrayDyn<u8>>;
pub type Mask<'py> = Bound<'py, PyArray1<i8>>;

pub fn observation<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    fill: impl FnOnce(&mut [u8]),
) -> PyResult<Observation<'py>> {
    let mut values = vec![0; encoding.size()];
    fill(&mut values);
    let shaped = ArrayViewD::from_shape(&encoding.shape[..], &values).map_err(|cause| raised(cause.to_string()))?;
    Ok(PyArrayDyn::from_array(py, &shaped))
}

pub fn mask<'py>(py: Python<'py>, encoding: &Encoding, fill: impl FnOnce(&mut [i8])) -> Mask<'py> {
    let mut values = vec![0; encoding.actions];
    fill(&mut values);
    PyArray1::from_slice(py, &values)
}
