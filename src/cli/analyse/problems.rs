//! The report on the problems of a file.

use gamehouse::analysis::{Attempt, Problem};
use gamehouse::text::wrapped;
use serde_json::{Value, json};

use crate::terminal::console::say;
use crate::terminal::review;

#[derive(Default)]
pub struct Suite {
    keeps_json: bool,
    results: Vec<Value>,
    count: u64,
    solved: usize,
    seconds_to_solutions: f64,
    /// Their ids, or else their numbers.
    failed: Vec<String>,
}

impl Suite {
    pub fn new(keeps_json: bool) -> Self {
        Self { keeps_json, ..Self::default() }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn add(&mut self, number: u64, problem: &Problem, attempt: &Attempt) {
        let verdict = match (attempt.is_solved, attempt.seconds_to_solution) {
            (_, Some(seconds)) => format!("solved in {seconds:.3} s; "),
            (Some(false), _) => "failed; ".to_owned(),
            _ => String::new(),
        };
        let line = format!("{}: {verdict}{}  {}", title(number, problem), attempt.score, attempt.line.text);
        say(wrapped(&line));
        attempt.cube.iter().for_each(|cube| say(review::cube(cube)));
        self.count += 1;
        self.solved += usize::from(attempt.is_solved == Some(true));
        self.seconds_to_solutions += attempt.seconds_to_solution.unwrap_or(0.0);
        if attempt.is_solved == Some(false) {
            self.failed.push(problem.id.clone().unwrap_or_else(|| number.to_string()));
        }
        if self.keeps_json {
            let mut result = json!(attempt);
            result["move"] = json!(attempt.line.tokens.first());
            result["id"] = json!(problem.id);
            result["position"] = json!(problem.position);
            self.results.push(result);
        }
    }

    /// Counts a position that has no move.
    pub fn add_finished(&mut self, number: u64, problem: &Problem) {
        say(format_args!("{}: the game is over", title(number, problem)));
        self.count += 1;
        self.results
            .extend(self.keeps_json.then(|| json!({ "id": problem.id, "position": problem.position, "move": null })));
    }

    pub fn finish(self, result: &mut Value) {
        if self.count == 0 {
            return;
        }
        let scored = self.solved + self.failed.len();
        if scored > 0 {
            say(format_args!("\nSolved {} of {scored}, in {:.3} s.", self.solved, self.seconds_to_solutions));
        }
        if !self.failed.is_empty() {
            say(wrapped(&format!("Failed: {}", self.failed.join(", "))));
        }
        result["problems"] = self.results.into();
        result["scored"] = scored.into();
        result["solved"] = self.solved.into();
        result["failed"] = self.failed.into();
    }
}

fn title(number: u64, problem: &Problem) -> String {
    problem.id.as_ref().map_or_else(|| format!("Problem {number}"), |id| format!("Problem {number} ({id})"))
}
