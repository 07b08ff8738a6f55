//! Our own search as the labeller.

use gamehouse_core::options::MULTI_PV;
use gamehouse_core::search::{Limits, Line, Signals};
use gamehouse_core::train::{Question, Teacher};
use gamehouse_core::{Engine, Refusal};

use crate::ENTRY;

const NODES: u64 = 5000;

pub struct OwnTeacher<'a> {
    signals: &'a Signals,
    engine: Box<dyn Engine>,
    name: String,
}

impl<'a> OwnTeacher<'a> {
    pub fn new(signals: &'a Signals) -> Self {
        let name = format!("Gamehouse {}, go nodes {NODES}", env!("CARGO_PKG_VERSION"));
        Self { signals, engine: ENTRY.engine(), name }
    }
}

impl Teacher for OwnTeacher<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn judge(&mut self, questions: &[Question], lines: usize) -> Result<Vec<Vec<Line>>, Refusal> {
        self.engine.set_option(&MULTI_PV, &lines.to_string())?;
        let judge = |question: &Question| {
            self.engine.set_position(Some(&question.position), &[])?;
            let moves: Vec<&str> = question.moves.iter().map(String::as_str).collect();
            let answer = self.engine.search(&Limits::nodes(NODES), &moves, self.signals, &|_| ())?;
            self.signals.go_on()?;
            Ok(answer.report.map(|report| report.lines).unwrap_or_default())
        };
        questions.iter().map(judge).collect()
    }
}
