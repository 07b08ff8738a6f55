//! Tables on disk, a file for each material, and building those that are missing.

use std::path::{Path, PathBuf};

use gamehouse_core::Refusal;
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::formats::envelope::Format;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::solve::Request;

pub use super::build::Counts;
use super::index::{MAX_PIECES, Material};
use super::slice::Slice;
use super::{EMBEDDED_PIECES, Tables, build};
use crate::position::Position;

pub(super) const FORMAT: Format = Format { magic: *b"GHCKRTAB", version: 1, what: "a Gamehouse checkers table" };
const MAX_FILE_MEGABYTES: u64 = 256;

fn path(folder: &Path, material: Material) -> PathBuf {
    folder.join(format!("{material}.table"))
}

pub(super) fn has_file(folder: &Path, material: Material) -> bool {
    path(folder, material).exists()
}

/// A file that is damaged, or is another material's, counts as missing.
pub(super) fn load(tables: &mut Tables, folder: &Path, material: Material) {
    let bytes = files::read(&path(folder, material), MAX_FILE_MEGABYTES).ok();
    let slice = bytes.and_then(|bytes| Slice::read(FORMAT.open(&bytes).ok()?.to_vec().into()));
    if let Some(slice) = slice.filter(|slice| slice.material == material) {
        tables.add(slice);
    }
}

pub(super) fn save(folder: &Path, slice: &Slice) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
    files::replace(&path(folder, slice.material), &FORMAT.seal(&[&slice.bytes]))
}

/// The embedded tables, and every sound one in a folder.
pub fn all_in(folder: &Path) -> Tables {
    let mut tables = Tables::embedded();
    if folder.is_dir() {
        load_missing(&mut tables, folder);
    }
    tables
}

fn load_missing(tables: &mut Tables, folder: &Path) {
    for material in Material::up_to(MAX_PIECES) {
        if !tables.has(material) {
            load(tables, folder, material);
        }
    }
}

/// Reads the folder again if a position's table has been built since.
pub fn load_if_new(tables: &mut Tables, folder: &Path, position: &Position) {
    let material = Material::of(position);
    if material.pieces() <= MAX_PIECES && !tables.has(material) && has_file(folder, material) {
        load_missing(tables, folder);
    }
}

/// Gives `tables` each of `needed` in order, from `load` or else by building it. Counts what it builds.
pub(super) fn complete(
    tables: &mut Tables,
    needed: &[Material],
    request: &Request<'_>,
    load: impl Fn(&mut Tables, Material),
    save: impl FnMut(&Slice) -> Result<(), FileError>,
) -> Result<Counts, Refusal> {
    for &material in needed {
        request.signals.go_on()?;
        if !tables.has(material) {
            load(tables, material);
        }
    }
    build::missing(tables, needed, request, save)
}

/// All tables up to so many pieces. Those that are neither embedded nor in the folder are built and put there.
pub fn fill(folder: &Path, pieces: usize, request: &Request<'_>) -> Result<(Tables, Counts), Refusal> {
    let (mut tables, load) = (Tables::embedded(), |tables: &mut Tables, material| load(tables, folder, material));
    let counts = complete(&mut tables, &Material::up_to(pieces), request, load, |slice| save(folder, slice))?;
    Ok((tables, counts))
}

/// Makes the one file that is embedded.
pub fn make_embedded(path: &Path, mut checkpoint: Checkpoint, request: &Request<'_>) -> Result<Counts, Refusal> {
    let mut tables = Tables::from_slices(&checkpoint.load()?.unwrap_or_default(), |bytes| bytes.to_vec().into());
    let outcome = complete(&mut tables, &Material::up_to(EMBEDDED_PIECES), request, |_, _| (), |_| Ok(()));
    let slices: Vec<&[u8]> = tables.slices.iter().flatten().map(|slice| &slice.bytes[..]).collect();
    if outcome.is_ok() {
        files::replace(path, &FORMAT.seal(&slices))?;
        checkpoint.remove();
    } else {
        checkpoint.save(&slices)?;
    }
    outcome
}
