//! The flags that limit each search of a command.

use std::time::Duration;

use gamehouse::Limits;

#[derive(clap::Args)]
pub struct Effort {
    /// Search each position for so many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Search each position to this depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=128))]
    depth: Option<u32>,
    /// Search so many nodes of each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl Effort {
    /// The limits that were given, or else `usual`.
    pub fn limits_or(&self, usual: Limits) -> Limits {
        let movetime = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        let given = Limits { movetime, depth: self.depth, nodes: self.nodes, ..Limits::default() };
        if given == Limits::default() { usual } else { given }
    }
}
