//! Results as tables and as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::duel::elo_lead;
use super::ratings::{self, Rating};
use super::results::{Results, Totals};
use super::{Decision, Duel, Model, Sprt};
use crate::text::harmless;

/// A wider crosstable fits no screen.
const MAX_CROSSTABLE_ENGINES: usize = 24;

/// Results with their ratings worked out.
pub struct Report<'a> {
    pub results: &'a Results,
    pub sprt: Option<Sprt>,
    pub ratings: Vec<Rating>,
}

/// A heading and its cells; the first row is the headings.
pub type Table = Vec<Vec<String>>;

fn figure(value: Option<f64>, decimals: usize) -> String {
    // Adding zero after rounding turns a negative zero into a plain one.
    let rounded = |value: f64| (value * 10f64.powi(decimals as i32)).round() / 10f64.powi(decimals as i32) + 0.0;
    value.map_or_else(|| "-".to_owned(), |value| format!("{:.decimals$}", rounded(value)))
}

impl<'a> Report<'a> {
    pub fn new(results: &'a Results, sprt: Option<Sprt>) -> Self {
        Self { results, sprt, ratings: ratings::rate(results) }
    }

    /// Shifts the ratings that share a scale with one engine's, so that it has 0.
    pub fn anchor(&mut self, engine: usize) {
        let Rating { group, elo, .. } = self.ratings[engine];
        for rating in self.ratings.iter_mut().filter(|rating| rating.group == group) {
            rating.elo = rating.elo.zip(elo).map(|(own, anchor)| own - anchor);
        }
    }

    /// Whether every rating can be compared with every other.
    pub fn has_one_scale(&self) -> bool {
        self.ratings.iter().all(|rating| rating.group == 0)
    }

    /// The engines, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let has_one_scale = self.has_one_scale();
        let worth = |engine: usize| {
            let by_rating = self.ratings[engine].elo.filter(|_| has_one_scale);
            by_rating.or(self.results.totals[engine].scores.mean()).unwrap_or(f64::MIN)
        };
        let mut engines: Vec<usize> = (0..self.ratings.len()).collect();
        engines.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        engines
    }

    pub fn standings(&self) -> Table {
        let format = self.results.format;
        let row = |rank: usize, engine: usize| {
            let (totals, rating) = (&self.results.totals[engine], self.ratings[engine]);
            let mut cells =
                vec![("#".to_owned(), rank.to_string()), ("engine".to_owned(), harmless(&self.results.names[engine]))];
            let mut add = |heading: &str, cell: String| cells.push((heading.to_owned(), cell));
            add("games", totals.scores.count().to_string());
            add("score", figure(totals.scores.mean(), 4));
            add("+/-", figure(totals.rounds.margin(), 4));
            if format.counts_points {
                add("net points", figure(totals.net_points.mean(), 4));
                add("+/-", figure(totals.net_points.margin(), 4));
            }
            // Two engines have their own, exact figures.
            if self.results.names.len() > 2 {
                add("Elo", figure(rating.elo, 1));
                add("+/-", figure(rating.error, 1));
            }
            let counts = [
                ("wins", totals.wins),
                ("draws", totals.draws),
                ("losses", totals.losses),
                ("forfeits", totals.forfeits),
            ];
            counts.into_iter().for_each(|(heading, count)| add(heading, count.to_string()));
            for seat in (0..format.seats).filter(|_| format.seats > 1) {
                add(&format!("seat {}", seat + 1), figure(totals.by_seat[seat].mean(), 3));
            }
            cells
        };
        let rows: Vec<_> = (1..).zip(self.ranking()).map(|(rank, engine)| row(rank, engine)).collect();
        let headings = rows.first().map(|row| row.iter().map(|(heading, _)| heading.clone()).collect());
        headings
            .into_iter()
            .chain(rows.into_iter().map(|row| row.into_iter().map(|(_, cell)| cell).collect()))
            .collect()
    }

    /// Each engine's mean share of the win in the games that it played with each other one.
    pub fn crosstable(&self) -> Option<Table> {
        let ranking = self.ranking();
        let ranks = (1..=ranking.len()).map(|rank| rank.to_string());
        let mut table = vec![["#", "against"].map(str::to_owned).into_iter().chain(ranks).collect::<Vec<_>>()];
        for (rank, &engine) in (1..).zip(&ranking) {
            let meeting = |&other: &usize| self.results.meetings.get(&(engine as u16, other as u16));
            let cells = ranking.iter().map(|other| figure(meeting(other).and_then(|games| games.mean()), 3));
            table.push([format!("{rank}"), harmless(&self.results.names[engine])].into_iter().chain(cells).collect());
        }
        (!self.results.meetings.is_empty() && ranking.len() <= MAX_CROSSTABLE_ENGINES).then_some(table)
    }

    /// Sentences that the tables need beside them.
    pub fn remarks(&self) -> Vec<String> {
        let name = |engine: usize| harmless(&self.results.names[engine]);
        if let Some(duel) = self.results.duel() {
            let mut lines = duel_lines(duel, self.sprt);
            lines[0] = format!("{} against {}: {}", name(0), name(1), lines[0]);
            return lines;
        }
        if self.has_one_scale() {
            return Vec::new();
        }
        let remark = |group: usize| {
            let members: Vec<String> =
                (0..self.ratings.len()).filter(|&engine| self.ratings[engine].group == group).map(name).collect();
            match members.as_slice() {
                [] => None,
                [alone] => Some(format!("{alone} has no rating: {}", self.why_unrated(group))),
                _ => Some(format!("These ratings compare only with each other: {}", members.join(", "))),
            }
        };
        (0..self.ratings.len()).filter_map(remark).collect()
    }

    fn why_unrated(&self, engine: usize) -> String {
        let Totals { wins, draws, losses, .. } = self.results.totals[engine];
        // The lead at which so long a run would happen one time in twenty.
        let bound = |games: u64| elo_lead(0.05f64.powf(1.0 / games as f64), self.results.format.seats.max(2));
        match (wins, draws, losses) {
            (0, 0, 0) => "it played no game".to_owned(),
            (_, 0, 0) => {
                format!("it won every game, so it leads its opponents by {:.0} Elo or more (95%)", bound(wins))
            }
            (0, 0, _) if self.results.format.seats <= 2 => {
                format!("it lost every game, so it trails its opponents by {:.0} Elo or more (95%)", bound(losses))
            }
            _ => "no engine both took points from it and lost points to it".to_owned(),
        }
    }

    pub fn text(&self) -> String {
        let tables = [Some(self.standings()), self.crosstable()].into_iter().flatten().map(|table| aligned(&table));
        let remarks = self.remarks().into_iter().map(|line| line + "\n").collect::<String>();
        let parts: Vec<String> =
            [format!("{} games\n", self.results.games)].into_iter().chain(tables).chain([remarks]).collect();
        parts.join("\n").trim_end().to_owned()
    }

    pub fn json(&self) -> Value {
        let format = self.results.format;
        let engine = |((name, totals), rating): ((&String, &Totals), &Rating)| {
            let mut engine = json!({
                "name": name, "games": totals.scores.count() as u64,
                "score": totals.scores.mean(), "score_error": totals.rounds.margin(),
                "wins": totals.wins, "draws": totals.draws, "losses": totals.losses, "forfeits": totals.forfeits,
                "elo": rating.elo, "error": rating.error, "scale": rating.group,
                "seats": totals.by_seat[..format.seats].iter().map(|seat| seat.mean()).collect::<Vec<_>>(),
            });
            if format.counts_points {
                engine["net_points"] = totals.net_points.mean().into();
                engine["net_points_error"] = totals.net_points.margin().into();
            }
            engine
        };
        let mut json = duel_json(self.results.duel(), self.sprt);
        json["games"] = self.results.games.into();
        json["engines"] = self.results.names.iter().zip(&self.results.totals).zip(&self.ratings).map(engine).collect();
        json
    }
}

/// The second column is a name, and the others are figures.
pub fn aligned(table: &Table) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.first().map_or(0, Vec::len)).map(width).collect();
    let mut text = String::new();
    for row in table {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let _ = if column == 1 { write!(text, " {cell:<width$}") } else { write!(text, " {cell:>width$}") };
            text.push(if column + 1 == row.len() { '\n' } else { ' ' });
        }
    }
    text
}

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
        let model = if sprt.model == Model::Normalized { "normalised" } else { "logistic" };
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
