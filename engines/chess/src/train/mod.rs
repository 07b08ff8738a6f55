//! Remaking the net.

mod data;
mod net;
mod sample;
mod wdl;

use std::sync::OnceLock;

use gamehouse_core::Refusal;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::train::Training;

pub const TRAININGS: &[Training] = &[
    Training {
        name: "data",
        help: "a folder of labelled positions, scored by the teacher, by a Stockfish net that is named, or by our own search",
        options: &[data::FILES, data::POSITIONS],
        run: data::run,
    },
    Training {
        name: "net",
        help: "a net for EvalFile, from folders of data and, if one is named, a net to go on from",
        options: &[net::PASSES, net::RATE, net::WIDTH, net::KING_BUCKETS, net::PLAIN],
        run: net::run,
    },
    Training {
        name: "wdl",
        help: "the model behind UCI_ShowWDL, from our own games",
        options: &[wdl::GAMES, wdl::NODES],
        run: wdl::run,
    },
];

/// [`share_out`] for jobs that can fail. After the first failure no more are begun.
fn try_share_out<S: Send, R: Send>(
    states: &mut [S],
    jobs: usize,
    work: impl Fn(&mut S, usize) -> Result<R, Refusal> + Sync,
) -> Result<Vec<R>, Refusal> {
    let failure = OnceLock::new();
    let results = share_out(states, jobs, |state, job| work(state, job).map_err(|cause| failure.set(cause)).ok());
    results.ok_or_else(|| failure.into_inner().unwrap_or_else(|| "there is no thread to work on".into()))
}
