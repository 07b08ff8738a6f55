//! Building materials side by side, each as soon as all that it can turn into are there.
//!
//! The threads of one material wait for each other at every level and pass grids from cache to cache, and an ending
//! of kings alone has work for only one. Two materials have no such losses.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::thread;

use gamehouse_core::Refusal;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::solve::Request;

use super::crew::{Crew, Shares};
use super::index::Material;
use super::slice::Slice;
use super::{Tables, retrograde};

/// Memory sets this: with six pieces, two take 1.5 GB.
const MAX_AT_ONCE: usize = 2;

/// Losses, draws and wins, by the mover's pieces and the other side's.
pub type Counts = BTreeMap<(u32, u32), [u64; 3]>;

/// Builds those of `needed` that `tables` lacks, and counts their positions. `save` is given each, while the next are
/// under way.
pub fn missing(
    tables: &mut Tables,
    needed: &[Material],
    request: &Request<'_>,
    mut save: impl FnMut(&Slice) -> Result<(), FileError>,
) -> Result<Counts, Refusal> {
    let missing = Vec::from_iter(needed.iter().copied().filter(|&material| !tables.has(material)));
    request.progress.begin("positions", missing.iter().map(|material| material.size() as u64).sum());
    let (mut agenda, mut counts, mut unsaved) = (Agenda::new(&missing), Counts::new(), Vec::new());
    let (shares, (sender, results)) = (&Shares::new(request), mpsc::channel());
    thread::scope(|scope| {
        loop {
            while let Some(material) = agenda.begin_next(request.threads.clamp(1, MAX_AT_ONCE)) {
                let (known, crew, sender) = (tables.clone(), shares.crew(), sender.clone());
                thread::Builder::new().spawn_scoped(scope, move || {
                    // A panic is sent too, or its result would be awaited for ever.
                    let built = catch_unwind(AssertUnwindSafe(|| with_mirror(&known, material, &crew)));
                    drop((known, crew));
                    sender.send((material, built))
                })?;
            }
            for slice in unsaved.drain(..) {
                save(&slice)?;
            }
            if agenda.begun.is_empty() {
                return Ok(counts);
            }
            let (material, built) = results.recv()?;
            agenda.begun.retain(|&other| other != material);
            for (slice, more) in built.unwrap_or_else(|panic| resume_unwind(panic))? {
                let Material([men, kings, enemy_men, enemy_kings]) = slice.material;
                let total = counts.entry((men + kings, enemy_men + enemy_kings)).or_default();
                *total = std::array::from_fn(|sign| total[sign] + more[sign]);
                request.progress.advance(slice.material.size() as u64);
                unsaved.push(slice.still_packed());
                tables.add(slice);
            }
            tables.trim();
        }
    })
}

/// The slices of a material and of its mirror, if that differs, each with its losses, draws and wins.
fn with_mirror(known: &Tables, material: Material, crew: &Crew<'_>) -> Result<Vec<(Slice, [u64; 3])>, Refusal> {
    let mut built = Vec::new();
    for (material, solved) in [material, material.mirrored()].into_iter().zip(retrograde::solve(known, material, crew)?)
    {
        if !solved.verdicts.is_empty() {
            built.push((Slice::pack(material, &solved.verdicts, crew).ok_or("stopped")?, solved.counts));
        }
    }
    Ok(built)
}

/// The materials that are not finished. Each stands for its mirror too.
struct Agenda {
    waiting: Vec<Material>,
    begun: Vec<Material>,
}

impl Agenda {
    fn new(missing: &[Material]) -> Self {
        let mut waiting = Vec::new();
        for &material in missing {
            if !waiting.contains(&material.mirrored()) {
                waiting.push(material);
            }
        }
        Self { waiting, begun: Vec::new() }
    }

    /// The first that needs no unfinished one, unless enough are under way.
    fn begin_next(&mut self, at_once: usize) -> Option<Material> {
        if self.begun.len() >= at_once {
            return None;
        }
        let is_ready = |&material: &Material| {
            let mut others = self.waiting.iter().chain(&self.begun).filter(|&&other| other != material);
            !others.any(|&other| material.needs(other))
        };
        let place = self.waiting.iter().position(is_ready)?;
        self.begun.push(self.waiting.remove(place));
        self.begun.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_material_is_begun_once_and_only_after_all_that_it_needs() {
        let all = Material::up_to(6);
        let (mut agenda, mut finished, mut most_at_once) = (Agenda::new(&all), Vec::new(), 0);
        while finished.len() < all.len() {
            while let Some(material) = agenda.begin_next(3) {
                assert!(!finished.contains(&material));
                let mut earlier = all.iter().filter(|&&other| other != material && other != material.mirrored());
                assert!(earlier.all(|other| !material.leads_to(*other) || finished.contains(other)), "{material}");
            }
            most_at_once = most_at_once.max(agenda.begun.len());
            // The latest ends first, so that the earliest holds up all that it can.
            let material = agenda.begun.pop().unwrap();
            finished.extend([material, material.mirrored()]);
            finished.dedup();
        }
        assert_eq!(most_at_once, 3);
    }
}
