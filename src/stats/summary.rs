//! A duel's figures in words and as JSON.

use serde_json::{Value, json};

use super::results::{Results, Totals};
use super::table::figure;
use super::{Decision, Duel, Model, Sprt};
use crate::text::harmless;

/// The state of a tournament in one short line, which takes no longer to make as games pile up.
pub fn running_line(results: &Results, sprt: Option<Sprt>) -> String {
    let score = |engine: usize| results.totals[engine].scores.mean();
    let Some(duel) = results.duel() else {
        let leader =
            (0..results.names.len()).max_by(|&a, &b| score(a).unwrap_or(0.0).total_cmp(&score(b).unwrap_or(0.0)));
        return leader.map_or_else(String::new, |leader| {
            format!("{} leads with {}", harmless(&results.names[leader]), figure(score(leader), 3))
        });
    };
    let Totals { wins, draws, losses, .. } = results.totals[0];
    let llr = sprt.map_or_else(String::new, |sprt| format!(", LLR {}", figure(sprt.llr(duel), 2)));
    let (name, elo, error) = (harmless(&results.names[0]), figure(duel.elo(), 0), figure(duel.error(), 0));
    format!("{name} +{wins} ={draws} -{losses}, Elo {elo} +/- {error}{llr}")
}

pub fn duel_lines(duel: &Duel, sprt: Option<Sprt>) -> Vec<String> {
    let mut lines = vec![match (duel.rounds.mean(), duel.elo(), duel.error()) {
        (None, ..) => "no round is complete, so there is no Elo".to_owned(),
        (Some(score), None, _) => {
            format!("every game was {}, so the Elo has no finite value", if score > 0.5 { "won" } else { "lost" })
        }
        (_, elo, None) if duel.los().is_none() => {
            format!("Elo {}, with no error bar since every round scored alike", figure(elo, 2))
        }
        (_, elo, None) => {
            format!("Elo {}, with no error bar since the score's interval reaches 0 or 1", figure(elo, 2))
        }
        (_, elo, error) => format!("Elo {} +/- {} (95%)", figure(elo, 2), figure(error, 2)),
    }];
    if let Some(los) = duel.los() {
        lines.push(format!("Normalised Elo {}, likelihood of superiority {:.1}%", figure(duel.nelo(), 2), 100.0 * los));
    }
    if let Some(counts) = duel.counts().filter(|counts| counts.len() == 5) {
        lines.push(format!("Pairs that scored 0, 0.5, 1, 1.5 and 2: {counts:?}"));
    }
    if let Some(sprt) = sprt {
        let Sprt { elo0, elo1, .. } = sprt;
        let model = match sprt.model {
            Model::Normalized => "normalised",
            Model::Logistic => "logistic",
            Model::Bayesian => "Bayesian",
        };
        let verdict = match sprt.decision(duel) {
            Some(Decision::Elo0) => "H0 was accepted",
            Some(Decision::Elo1) => "H1 was accepted",
            None => "undecided",
        };
        let ((lower, upper), llr) = (sprt.thresholds(), figure(sprt.llr(duel), 2));
        lines.push(format!("SPRT [{elo0}, {elo1}] in {model} Elo: LLR {llr} ({lower:.2}, {upper:.2}), {verdict}"));
    }
    lines
}

pub fn duel_json(duel: Option<&Duel>, sprt: Option<Sprt>) -> Value {
    let test = sprt.zip(duel);
    let accepted = test
        .and_then(|(sprt, duel)| sprt.decision(duel))
        .map(|decision| if decision == Decision::Elo0 { "H0" } else { "H1" });
    json!({
        "elo": duel.and_then(Duel::elo), "error": duel.and_then(Duel::error),
        "los": duel.and_then(Duel::los), "nelo": duel.and_then(Duel::nelo),
        "penta": duel.and_then(Duel::counts).filter(|counts| counts.len() == 5),
        "llr": test.and_then(|(sprt, duel)| sprt.llr(duel)), "sprt": sprt, "accepted": accepted,
    })
}
