//! Lists of moves as Python's strings. Making a string costs more than finding a move, so short ones are kept.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

const SLOT_BITS: u32 = 14;

/// A token of up to eight bytes. Such numbers sort as the tokens do.
type Packed = u64;

type Slot = Option<(Packed, Py<PyString>)>;

static KEPT: Mutex<[Slot; 1 << SLOT_BITS]> = Mutex::new([const { None }; _]);

fn pack(token: &str) -> Option<Packed> {
    let spare_bytes = size_of::<Packed>().checked_sub(token.len())?;
    let packed = token.bytes().fold(0, |packed: Packed, byte| packed << 8 | Packed::from(byte));
    packed.checked_shl(8 * spare_bytes as u32)
}

fn string_of(py: Python<'_>, kept: &mut [Slot], packed: Packed) -> Py<PyString> {
    const SPREADER: u64 = 0x9e37_79b9_7f4a_7c15;
    let slot = &mut kept[((packed ^ packed >> 32).wrapping_mul(SPREADER) >> (u64::BITS - SLOT_BITS)) as usize];
    match slot {
        Some((own, string)) if *own == packed => string.clone_ref(py),
        _ => {
            let string = PyString::new(py, String::from_utf8_lossy(&packed.to_be_bytes()).trim_end_matches('\0'));
            slot.insert((packed, string.unbind())).1.clone_ref(py)
        }
    }
}

/// The legal moves, sorted.
pub fn legal_moves<'py>(py: Python<'py>, board: &dyn gamehouse::Board) -> PyResult<Bound<'py, PyList>> {
    let (mut short, mut long) = (Vec::with_capacity(64), Vec::new());
    board.for_each_move(&mut |token| match pack(token) {
        Some(packed) => short.push(packed),
        None => long.push(PyString::new(py, token)),
    });
    short.sort_unstable();
    // No Python code can run while the lock is held, so no other thread waits for it.
    let strings: Vec<_> = {
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        short.iter().map(|&packed| string_of(py, &mut *kept, packed)).collect()
    };
    let list = PyList::new(py, strings)?;
    if !long.is_empty() {
        long.iter().try_for_each(|token| list.append(token))?;
        list.sort()?;
    }
    Ok(list)
}
