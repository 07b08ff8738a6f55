//! Remaking the net.

mod data;
mod net;
mod own_teacher;
mod sample;
mod wdl;

use gamehouse_core::train::Training;

pub const TRAININGS: &[Training] = &[
    Training {
        name: "data",
        help: "a folder of labelled positions, from games of the teacher or of our own search",
        options: &[data::FILES, data::POSITIONS],
        run: data::run,
    },
    Training { name: "net", help: "a net for EvalFile, from folders of data", options: &[net::PASSES], run: net::run },
    Training {
        name: "wdl",
        help: "the model behind UCI_ShowWDL, from our own games",
        options: &[wdl::GAMES, wdl::NODES],
        run: wdl::run,
    },
];
