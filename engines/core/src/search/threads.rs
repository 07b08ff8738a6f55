//! Running one search on several threads.

use std::thread;

const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on each state with its index, the first on this thread, and returns the results in order.
///
/// A helper that the system will not start is left out, since a search is only weaker without it.
pub fn on_threads<S: Send, R: Send>(states: &mut [S], work: impl Fn(usize, &mut S) -> R + Sync) -> Vec<R> {
    let Some((first, helpers)) = states.split_first_mut() else {
        return Vec::new();
    };
    let work = &work;
    thread::scope(|scope| {
        let start = |(index, state)| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(index, state)).ok()
        };
        let running: Vec<_> = (1..).zip(helpers).map_while(start).collect();
        let mut results = vec![work(0, first)];
        for helper in running {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
