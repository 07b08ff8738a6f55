//! Results in fastchess's words or Cute Chess's, for the programs that read those.

use std::collections::HashMap;

use gamehouse::records::tournament::{Contestant, GameRecord, Settings};
use gamehouse::stats::{Decision, Duel, Results, Seat};

use super::reporter::Style;

const RULE: &str = "--------------------------------------------------";

/// One engine's whole samples.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Losses, draws and wins.
    games: [u64; 3],
    pairs: [u64; 5],
    /// The pairs that were two draws.
    drawn_pairs: u64,
}

pub struct Commentary<'a> {
    settings: &'a Settings,
    style: Style,
    book: Option<String>,
    engines: Vec<Tally>,
    /// The first engine's tally against the second, for each pair of engines.
    pairings: HashMap<(usize, usize), Tally>,
    /// How many of the results' samples are in those.
    tallied: usize,
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value
        .filter(|value| value.is_finite())
        .map_or_else(|| "n/a".to_owned(), |value| format!("{:.decimals$}", value + 0.0))
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn percent(share: Option<f64>, decimals: usize) -> String {
    figure(share.map(|share| 100.0 * share), decimals)
}

impl Tally {
    fn add(&mut self, half_points: &[usize]) {
        half_points.iter().for_each(|&game| self.games[game] += 1);
        if let [first, second] = half_points {
            self.pairs[first + second] += 1;
            self.drawn_pairs += u64::from(half_points == [1, 1]);
        }
    }

    fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    fn score(&self) -> Option<f64> {
        ratio(self.games[1] + 2 * self.games[2], 2 * self.count())
    }

    fn has_pairs(&self) -> bool {
        self.pairs != [0; 5]
    }

    fn duel(&self) -> Duel {
        Duel::from_counts(if self.has_pairs() { &self.pairs } else { &self.games })
    }

    fn draw_ratio(&self) -> Option<f64> {
        if self.has_pairs() {
            ratio(self.pairs[2], self.pairs.iter().sum())
        } else {
            ratio(self.games[1], self.count())
        }
    }
}

impl<'a> Commentary<'a> {
    /// `book` is the name of the file of openings.
    pub fn new(settings: &'a Settings, style: Style, book: Option<String>) -> Self {
        let engines = vec![Tally::default(); settings.engines.len()];
        Self { settings, style, book, engines, pairings: HashMap::new(), tallied: 0 }
    }

    pub fn catch_up(&mut self, results: &Results) {
        for round in &results.whole_rounds[self.tallied..] {
            for (own, other) in [(0, 1), (1, 0)].map(|(own, other)| (round[own].engine, round[other].engine)) {
                let half_points = |game: &[Seat]| {
                    Some((2.0 * results.format.share(game, game.iter().find(|seat| seat.engine == own)?)) as usize)
                };
                let games: Vec<usize> = round.chunks(2).filter_map(half_points).collect();
                self.engines[usize::from(own)].add(&games);
                self.pairings.entry((own.into(), other.into())).or_default().add(&games);
            }
        }
        self.tallied = results.whole_rounds.len();
    }

    fn players(&self, seats: &[usize]) -> String {
        format!("{} vs {}", self.settings.engines[seats[0]].name, self.settings.engines[seats[1]].name)
    }

    pub fn started(&self, game: u64, games: u64, seats: &[usize]) -> String {
        format!("Started game {} of {games} ({})", game + 1, self.players(seats))
    }

    pub fn finished(&self, game: &GameRecord, reason: &str) -> String {
        let result = match game.scores[0].total_cmp(&game.scores[1]) {
            std::cmp::Ordering::Greater => "1-0",
            std::cmp::Ordering::Less => "0-1",
            std::cmp::Ordering::Equal => "1/2-1/2",
        };
        format!("Finished game {} ({}): {result} {{{reason}}}", game.game + 1, self.players(&game.seats))
    }

    pub fn score(&self, seats: &[usize]) -> String {
        let pairing = (seats[0].min(seats[1]), seats[0].max(seats[1]));
        let tally = self.pairings.get(&pairing).copied().unwrap_or_default();
        let (players, [losses, draws, wins]) = (self.players(&[pairing.0, pairing.1]), tally.games);
        format!("Score of {players}: {wins} - {losses} - {draws}  [{}] {}", figure(tally.score(), 3), tally.count())
    }

    /// The Elo so far, and the test.
    pub fn interval(&self, results: &Results) -> String {
        let mut lines = match results.duel() {
            Some(duel) => self.duel_lines(duel),
            None => self.ranking(),
        };
        lines.extend(self.test_line(results));
        if self.style == Style::Fastchess { format!("{RULE}\n{}\n{RULE}", lines.join("\n")) } else { lines.join("\n") }
    }

    fn duel_lines(&self, duel: &Duel) -> Vec<String> {
        let tally = &self.engines[0];
        let [elo, error, nelo, nelo_error] = elo_figures(duel);
        let chances = format!("LOS: {} %, DrawRatio: {} %", percent(duel.los(), 2), percent(tally.draw_ratio(), 2));
        if self.style == Style::Cutechess {
            return vec![format!("Elo difference: {elo} +/- {error}, {chances}")];
        }
        let ([losses, draws, wins], pairs) = (tally.games, tally.pairs);
        let (points, score) = (wins as f64 + draws as f64 / 2.0, percent(tally.score(), 2));
        let mut lines = vec![
            format!("Results of {} ({}):", self.players(&[0, 1]), self.conditions()),
            format!("Elo: {elo} +/- {error}, nElo: {nelo} +/- {nelo_error}"),
            chances,
            format!(
                "Games: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {points:.1} ({score} %)",
                tally.count()
            ),
        ];
        if tally.has_pairs() {
            lines[2] += &format!(", PairsRatio: {}", figure(ratio(pairs[3] + pairs[4], pairs[0] + pairs[1]), 2));
            let decisive = figure(ratio(pairs[2] - tally.drawn_pairs, tally.drawn_pairs), 2);
            lines.push(format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {decisive}"));
        }
        lines
    }

    /// The limits, threads and hash of the two engines, and the book.
    fn conditions(&self) -> String {
        let limit = |engine: &Contestant| match (engine.tc, engine.st_ms, engine.depth) {
            (Some(control), ..) => control.spell(),
            (_, Some(ms), _) => format!("{}/move", ms as f64 / 1000.0),
            (_, _, Some(depth)) => format!("{depth} plies"),
            _ => format!("{} nodes", engine.nodes.unwrap_or(0)),
        };
        // fastchess has this word for an option that it knows no value of.
        let option = |engine: &Contestant, name: &str, unit: &str| {
            let value = engine.option(name).or(self.settings.options.get(name).map(String::as_str));
            value.map_or_else(|| "NULL".to_owned(), |value| format!("{value}{unit}"))
        };
        let [first, second] = [0, 1]
            .map(|index| &self.settings.engines[index])
            .map(|engine| [limit(engine), option(engine, "Threads", "t"), option(engine, "Hash", "MB")]);
        let both =
            |(first, second): (String, String)| if first == second { first } else { format!("{first} - {second}") };
        first.into_iter().zip(second).map(both).chain(self.book.clone()).collect::<Vec<_>>().join(", ")
    }

    /// Each engine against all its opponents together.
    fn ranking(&self) -> Vec<String> {
        const NAME_COLUMNS: usize = 25;
        let mut ranked: Vec<(&Contestant, &Tally)> = self.settings.engines.iter().zip(&self.engines).collect();
        ranked.sort_by(|(_, a), (_, b)| b.score().unwrap_or(-1.0).total_cmp(&a.score().unwrap_or(-1.0)));
        let width = ranked.iter().map(|(engine, _)| engine.name.chars().count()).fold(NAME_COLUMNS, usize::max);
        let line = |rank: &str, name: &str, figures: &[String], pairs: &str| {
            let figures: String = figures.iter().map(|figure| format!(" {figure:>10}")).collect();
            let pairs = if self.style == Style::Fastchess { format!(" {pairs:>20}") } else { String::new() };
            format!("{rank:>4} {name:<width$}{figures}{pairs}")
        };
        let headings = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(str::to_owned);
        let mut lines = vec![line("Rank", "Name", &headings, "Ptnml(0-2)")];
        for (rank, (engine, tally)) in (1..).zip(ranked) {
            let counts =
                [tally.count().to_string(), percent(tally.score(), 1) + "%", percent(tally.draw_ratio(), 1) + "%"];
            let pairs = if tally.has_pairs() { format!("{:?}", tally.pairs) } else { String::new() };
            lines.push(line(
                &format!("{rank}"),
                &engine.name,
                &[&elo_figures(&tally.duel())[..], &counts].concat(),
                &pairs,
            ));
        }
        lines
    }

    fn test_line(&self, results: &Results) -> Option<String> {
        let (sprt, duel) = self.settings.sprt.zip(results.duel())?;
        let (llr, (lower, upper)) = (sprt.llr(duel).unwrap_or(0.0), sprt.thresholds());
        let way = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        if self.style == Style::Fastchess {
            return Some(format!(
                "LLR: {llr:.2} ({way:.1}%) ({lower:.2}, {upper:.2}) [{:.2}, {:.2}]",
                sprt.elo0, sprt.elo1
            ));
        }
        let verdict = sprt.decision(duel).map_or_else(String::new, |decision| format!(" - {}", accepted(decision)));
        Some(format!("SPRT: llr {llr:.2} ({:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}", way.abs()))
    }

    /// The line that ends a run that a test has decided.
    pub fn verdict(&self, results: &Results) -> Option<String> {
        let (sprt, duel) = self.settings.sprt.zip(results.duel())?;
        let verdict =
            format!("SPRT ([{:.2}, {:.2}]) completed - {}", sprt.elo0, sprt.elo1, accepted(sprt.decision(duel)?));
        Some(if self.style == Style::Fastchess { verdict } else { "Tournament finished".to_owned() })
    }
}

fn elo_figures(duel: &Duel) -> [String; 4] {
    [duel.elo(), duel.error(), duel.nelo(), duel.nelo_error()].map(|value| figure(value, 2))
}

fn accepted(decision: Decision) -> &'static str {
    if decision == Decision::Elo0 { "H0 was accepted" } else { "H1 was accepted" }
}
