//! Our own search as the labeller.

use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::train::{Teacher, Verdict};
use gamehouse_core::{Engine, Entry, Refusal};

use crate::Chess;

const NODES: u64 = 5000;

pub struct OwnTeacher {
    engine: Box<dyn Engine>,
    name: String,
}

impl OwnTeacher {
    pub fn start() -> Result<Box<dyn Teacher>, Refusal> {
        let name = format!("Gamehouse {}, go nodes {NODES}", env!("CARGO_PKG_VERSION"));
        Ok(Box::new(Self { engine: Entry::of::<Chess>().engine(), name }))
    }
}

impl Teacher for OwnTeacher {
    fn name(&self) -> &str {
        &self.name
    }

    fn judge(&mut self, positions: &[String]) -> Result<Vec<Verdict>, Refusal> {
        let judge = |position: &String| {
            self.engine.set_position(Some(position), &[])?;
            let answer = self.engine.search(&Limits::nodes(NODES), &[], &Signals::default(), &|_| ())?;
            Ok(Verdict {
                score: answer.report.map(|report| report.lines[0].score),
                best: answer.best.unwrap_or_default(),
            })
        };
        positions.iter().map(judge).collect()
    }
}
