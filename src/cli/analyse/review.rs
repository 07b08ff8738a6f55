//! The report on the games of a file.

use gamehouse::analysis::{Summary, Totals, Verdict};
use gamehouse::records::{Leg, Record};
use gamehouse::text::harmless;
use serde_json::{Value, json};

use crate::terminal::console::say;
use crate::terminal::review;

/// What PGN has for a player whose name is not known. Such games add up to nobody's totals.
const UNKNOWN_NAME: &str = "?";

#[derive(Default)]
pub struct Review {
    keeps_json: bool,
    results: Vec<Value>,
    matches: Vec<Value>,
    /// Each seat's summary of the current record.
    in_record: Vec<Summary>,
    totals: Totals,
    records: u64,
}

impl Review {
    pub fn new(keeps_json: bool) -> Self {
        Self { keeps_json, ..Self::default() }
    }

    pub fn add_game(&mut self, title: &str, record: &Record, leg: &Leg, players: usize, verdicts: &[Verdict]) {
        let (about, names) = (&record.game.about, &record.transcript.names);
        let summary = |player: usize| {
            let name = names.get(player).map_or_else(|| format!("Player {}", player + 1), |name| harmless(name));
            Summary::new(&name, player, verdicts, about.counts_points)
        };
        let summaries: Vec<Summary> = (0..players).map(summary).collect();
        let players = summaries.iter().map(|summary| summary.name.as_str()).collect::<Vec<_>>().join(" - ");
        let result =
            leg.scores.map_or_else(|| "unfinished".to_owned(), |scores| scores.to_string().replace(' ', " - "));
        say(format_args!("{title}: {players}, {result}\n{}\n", review::game(verdicts, &summaries)));
        if self.keeps_json {
            let scores = leg.scores.map(|scores| scores.to_vec());
            let marks: Vec<Value> = (1..).zip(verdicts).filter_map(|(ply, verdict)| mark(ply, verdict)).collect();
            self.results.push(json!({ "scores": scores, "players": summaries, "marks": marks, "moves": verdicts }));
        }
        for (seat, summary) in summaries.into_iter().enumerate() {
            if summary.name != UNKNOWN_NAME {
                self.totals.add(about.name, &summary);
            }
            match self.in_record.get_mut(seat) {
                Some(total) => total.add(&summary),
                None => self.in_record.push(summary),
            }
        }
    }

    /// Sums up the record's games, if it was a match.
    pub fn end_record(&mut self, number: u64) {
        let players = std::mem::take(&mut self.in_record);
        let Some(games) = players.first().map(|first| first.games) else { return };
        self.records += 1;
        if games > 1 {
            say(format_args!("Match {number}, the total of {games} games:\n{}\n", review::summaries(&players)));
            self.matches.extend(self.keeps_json.then(|| json!({ "games": games, "players": players })));
        }
    }

    pub fn finish(self, result: &mut Value) {
        let players = self.totals.players();
        let regulars: Vec<Summary> = players.iter().filter(|player| player.games > 1).cloned().collect();
        if self.records > 1 && !regulars.is_empty() {
            say(format_args!("Totals:\n{}\n", review::summaries(&regulars)));
        }
        result["results"] = self.results.into();
        result["matches"] = self.matches.into();
        result["totals"] = json!(players);
    }
}

fn mark(ply: usize, verdict: &Verdict) -> Option<Value> {
    let choice = verdict.choice.as_ref().filter(|choice| !choice.mark.is_empty())?;
    let better = choice.better.as_ref()?;
    Some(json!({
        "ply": ply, "move": verdict.token, "mark": choice.mark, "loss": choice.loss, "better": better.token,
        "line": better.moves.tokens, "refutation": choice.refutation.tokens, "flaw": choice.flaw,
        "position": choice.position,
    }))
}
