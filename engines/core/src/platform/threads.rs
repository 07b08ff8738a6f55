//! Running one search on several threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::SharedWords;

/// The stack of a thread that searches. Searches recurse deeply, and some systems give a thread only a megabyte.
pub const STACK_BYTES: usize = 16 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Whether a helper could begin and still leave the others room for their allocations, which must not fail.
pub fn has_room_for_helper() -> bool {
    const SPARE_MEGABYTES: usize = 256;
    SharedWords::new(SPARE_MEGABYTES).is_ok()
}

/// Runs `work` on each state with its index, the first on this thread, and returns the results in order.
///
/// A helper that the system will not start, or has little memory for, is left out, since a search is only weaker without it.
pub fn on_threads<S: Send, R: Send>(states: &mut [S], work: impl Fn(usize, &mut S) -> R + Sync) -> Vec<R> {
    let Some((first, helpers)) = states.split_first_mut() else {
        return Vec::new();
    };
    let work = &work;
    thread::scope(|scope| {
        let start = |(index, state)| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(index, state)).ok()
        };
        let running: Vec<_> = (1..).zip(helpers).take_while(|_| has_room_for_helper()).map_while(start).collect();
        let mut results = vec![work(0, first)];
        for helper in running {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Does jobs 0 to `jobs - 1` on a thread for each state, and returns the results in order. Once one gives no result,
/// no more are begun and there is none at all.
pub fn share_out<S: Send, R: Send>(
    states: &mut [S],
    jobs: usize,
    work: impl Fn(&mut S, usize) -> Option<R> + Sync,
) -> Option<Vec<R>> {
    let (next, threads) = (AtomicUsize::new(0), states.len().min(jobs));
    let shares = on_threads(&mut states[..threads], |_, state| {
        let mut done = Vec::new();
        while let Some(job) = Some(next.fetch_add(1, Relaxed)).filter(|&job| job < jobs) {
            match work(state, job) {
                Some(result) => done.push((job, result)),
                None => next.store(jobs, Relaxed),
            }
        }
        done
    });
    let mut done: Vec<(usize, R)> = shares.into_iter().flatten().collect();
    done.sort_unstable_by_key(|&(job, _)| job);
    (done.len() == jobs).then(|| done.into_iter().map(|(_, result)| result).collect())
}
