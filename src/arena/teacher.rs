//! A UCI engine that labels positions for training.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use gamehouse_core::Refusal;
use gamehouse_core::search::Line;
use gamehouse_core::train::{Question, Teacher};

use super::process::{NoReply, Process};
use super::replies::{Reply, ReplyParser, Retention};
use crate::text::harmless;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct UciTeacher {
    process: Process,
    name: String,
    limit: String,
    /// Whether it may be sent positions while it searches.
    queues: bool,
}

impl UciTeacher {
    pub fn start(program: &Path, limit: &str, queues: bool) -> Result<Self, Refusal> {
        let name = program.display().to_string();
        let process = Process::start(Command::new(program), ReplyParser::new(false, Retention::usual()), |_| None)
            .map_err(|cause| format!("cannot start {name}: {cause}"))?;
        let mut teacher = Self { process, name, limit: harmless(limit), queues };
        teacher.process.send("uci\n".to_owned());
        let identity = teacher.wait(Reply::handshake)?;
        teacher.name = format!("{}, go {}", identity.name.as_deref().unwrap_or("an unnamed engine"), teacher.limit);
        // Searches this short only lose time in a large table.
        teacher.process.send("setoption name Hash value 1\nucinewgame\nisready\n".to_owned());
        teacher.wait(Reply::ready)?;
        Ok(teacher)
    }

    fn wait<T>(&self, pick: impl Fn(Reply) -> Option<T>) -> Result<T, Refusal> {
        self.process.wait(Instant::now() + PATIENCE, pick).map(|(picked, _)| picked).map_err(|no_reply| {
            let what = if no_reply == NoReply::Late { "did not answer within a minute" } else { "stopped" };
            format!("the teacher ({}) {what}{}", self.name, self.process.stderr_note()).into()
        })
    }
}

impl Teacher for UciTeacher {
    fn name(&self) -> &str {
        &self.name
    }

    fn judge(&mut self, questions: &[Question], lines: usize) -> Result<Vec<Vec<Line>>, Refusal> {
        let ask = |Question { position, moves }: &Question| {
            let keyword = if moves.is_empty() { "" } else { " searchmoves " };
            format!("position fen {position}\ngo {}{keyword}{}\n", self.limit, moves.join(" "))
        };
        self.process.send(format!("setoption name MultiPV value {lines}\n"));
        let mut answers = Vec::with_capacity(questions.len());
        for batch in questions.chunks(if self.queues { questions.len().max(1) } else { 1 }) {
            self.process.send(batch.iter().map(ask).collect());
            for _ in batch {
                answers.push(self.wait(Reply::best)?.lines);
            }
        }
        Ok(answers)
    }
}
