//! Results as tables and as JSON.

use serde_json::{Value, json};

use super::duel::elo_lead;
use super::ratings::{Rating, Ratings, Scale};
use super::results::{Results, Totals};
use super::summary::{duel_json, duel_lines};
use super::table::{Table, aligned, figure};
use super::{Sample, Sprt};
use crate::text::harmless;

/// A wider crosstable fits no screen.
const MAX_CROSSTABLE_ENGINES: usize = 24;

/// Results with their ratings worked out.
pub struct Report<'a> {
    pub results: &'a Results,
    pub sprt: Option<Sprt>,
    pub ratings: Ratings,
    /// How the games were played, a sentence for each tournament.
    pub conditions: Vec<String>,
    /// Whether it has each engine's likelihood of superiority over each other.
    pub shows_superiority: bool,
    /// More tables for the text.
    pub appendices: Vec<Table>,
    /// Two engines have their own, exact figures, and ratings only if a scale was asked for.
    shows_ratings: bool,
}

impl<'a> Report<'a> {
    pub fn new(results: &'a Results, sprt: Option<Sprt>) -> Self {
        Self::on_scale(results, sprt, &Scale::default())
    }

    pub fn on_scale(results: &'a Results, sprt: Option<Sprt>, scale: &Scale) -> Self {
        Self {
            results,
            sprt,
            ratings: Ratings::new(results, scale),
            conditions: Vec::new(),
            shows_superiority: false,
            appendices: Vec::new(),
            shows_ratings: results.names.len() > 2 || *scale != Scale::default(),
        }
    }

    pub fn forfeits(&self) -> u64 {
        self.results.totals.iter().map(|totals| totals.forfeits).sum()
    }

    /// The conditions and the forfeits.
    pub(crate) fn preamble(&self) -> Vec<String> {
        self.conditions.iter().map(|line| harmless(line)).chain([format!("Forfeits: {}", self.forfeits())]).collect()
    }

    /// Whether every rating can be compared with every other.
    pub fn has_one_scale(&self) -> bool {
        self.ratings.engines.iter().all(|rating| rating.group == 0)
    }

    /// The engines, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let has_one_scale = self.has_one_scale();
        let worth = |engine: usize| {
            let by_rating = self.ratings.engines[engine].elo.filter(|_| has_one_scale);
            by_rating.or(self.results.totals[engine].scores.mean()).unwrap_or(f64::MIN)
        };
        let mut engines: Vec<usize> = (0..self.results.names.len()).collect();
        engines.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        engines
    }

    pub fn standings(&self) -> Table {
        self.standings_with(self.shows_ratings)
    }

    /// The standings with the ratings, under headings that a program can tell apart.
    pub fn spreadsheet(&self) -> Table {
        let mut table = self.standings_with(true);
        let mut before = String::new();
        for heading in table.iter_mut().take(1).flatten() {
            *heading = match heading.as_str() {
                "#" => "rank".to_owned(),
                "+/-" => format!("{before}_error"),
                words => words.to_lowercase().replace(' ', "_"),
            };
            before.clone_from(heading);
        }
        table
    }

    fn standings_with(&self, shows_ratings: bool) -> Table {
        let format = self.results.format;
        let row = |rank: usize, engine: usize| {
            let (totals, rating) = (&self.results.totals[engine], self.ratings.engines[engine]);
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
            if format.takes_off_luck {
                let steady = if format.counts_points { totals.steady_points } else { totals.steady_shares };
                add("less luck", figure(steady.mean(), 4));
                add("+/-", figure(steady.margin(), 4));
            }
            if shows_ratings {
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
        let meetings = &self.results.meetings;
        let score = |engine: usize, other: usize| {
            figure(meetings.get(&(engine as u16, other as u16)).and_then(Sample::mean), 3)
        };
        (!meetings.is_empty() && self.results.names.len() <= MAX_CROSSTABLE_ENGINES)
            .then(|| self.matrix("against", score))
    }

    /// The likelihood in percent that each engine is stronger than each other one.
    pub fn superiority(&self) -> Table {
        self.matrix("% stronger than", |engine, other| {
            figure(self.ratings.superiority(engine, other).map(|chance| 100.0 * chance), 1)
        })
    }

    /// A row and a column for each engine, best first.
    fn matrix(&self, heading: &str, cell: impl Fn(usize, usize) -> String) -> Table {
        let ranking = self.ranking();
        let ranks = (1..=ranking.len()).map(|rank| rank.to_string());
        let mut table = vec![["#", heading].map(str::to_owned).into_iter().chain(ranks).collect::<Vec<_>>()];
        for (rank, &engine) in (1..).zip(&ranking) {
            let cells = ranking.iter().map(|&other| cell(engine, other));
            table.push([format!("{rank}"), harmless(&self.results.names[engine])].into_iter().chain(cells).collect());
        }
        table
    }

    /// Sentences that the tables need beside them.
    pub fn remarks(&self) -> Vec<String> {
        let luck = self.results.format.takes_off_luck.then(|| "Elo has the luck of the dice taken off".to_owned());
        let advantage = self.ratings.advantage.map(|(elo, error)| {
            format!("The first seat is worth {} +/- {} Elo (95%)", figure(Some(elo), 1), figure(error, 1))
        });
        let unsettled = (!self.ratings.is_settled).then(|| "These games do not fix the ratings".to_owned());
        [luck, advantage, unsettled].into_iter().flatten().chain(self.comparisons()).collect()
    }

    fn comparisons(&self) -> Vec<String> {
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
            let members: Vec<String> = (0..self.results.names.len())
                .filter(|&engine| self.ratings.engines[engine].group == group)
                .map(name)
                .collect();
            match members.as_slice() {
                [] => None,
                [alone] => Some(format!("{alone} has no rating: {}", self.why_unrated(group))),
                _ => Some(format!("These ratings compare only with each other: {}", members.join(", "))),
            }
        };
        (0..self.results.names.len()).filter_map(remark).collect()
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
        let tables = [Some(self.standings()), self.crosstable(), self.shows_superiority.then(|| self.superiority())];
        let tables = tables.iter().flatten().chain(&self.appendices).map(aligned);
        let heading = format!("{} games\n{}\n", self.results.games, self.preamble().join("\n"));
        let parts: Vec<String> = [heading].into_iter().chain(tables).chain([self.remarks().join("\n")]).collect();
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
            if format.takes_off_luck {
                let (shares, points) =
                    (totals.steady_shares, Some(totals.steady_points).filter(|_| format.counts_points));
                engine["less_luck"] = json!({
                    "share": shares.mean(), "share_error": shares.margin(),
                    "net_points": points.and_then(|points| points.mean()),
                    "net_points_error": points.and_then(|points| points.margin()),
                });
            }
            engine
        };
        let mut json = duel_json(self.results.duel(), self.sprt);
        json["games"] = self.results.games.into();
        json["engines"] =
            self.results.names.iter().zip(&self.results.totals).zip(&self.ratings.engines).map(engine).collect();
        json["forfeits"] = self.forfeits().into();
        if let Some((elo, error)) = self.ratings.advantage {
            json["advantage"] = json!({"elo": elo, "error": error});
        }
        if self.shows_superiority {
            let engines = || 0..self.results.names.len();
            let row = |own| engines().map(|other| self.ratings.superiority(own, other)).collect::<Value>();
            json["superiority"] = engines().map(row).collect();
        }
        json
    }
}
