//! Ratings for many engines: a seat wins with its engine's strength over the table's total (Bradley and Terry).

mod fit;
mod matrix;

use fit::{Contest, Entrant, Fit};
use matrix::Matrix;

use super::results::{Results, Round, Seat};
use super::sample::{Z_95, normal_chance};

/// Elo for each unit of the logarithm of a strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// A variance below this, in Elo squared, is rounding.
const LEAST_VARIANCE: f64 = 1e-9;

/// Where the ratings lie, and what is fitted beside them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// Engines whose ratings are given. The errors of the others are relative to those.
    pub anchors: Vec<(usize, f64)>,
    /// The mean rating of a group that has no anchor.
    pub average: f64,
    /// Whether errors are relative to the group's mean even where it has an anchor.
    pub is_pool_relative: bool,
    /// What the first seat is worth in Elo. None has that fitted too.
    pub advantage: Option<f64>,
}

impl Default for Scale {
    fn default() -> Self {
        Self { anchors: Vec::new(), average: 0.0, is_pool_relative: false, advantage: Some(0.0) }
    }
}

/// An engine's place on its group's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Engines share a scale only if each took points from the others, directly or through third ones.
    pub group: usize,
    /// An engine that is alone in its group has none, unless it is an anchor.
    pub elo: Option<f64>,
    /// Half the 95% interval.
    pub error: Option<f64>,
}

pub struct Ratings {
    pub engines: Vec<Rating>,
    /// The first seat's advantage in Elo and its error, if it was fitted.
    pub advantage: Option<(f64, Option<f64>)>,
    /// Whether the games fix all that was to be fitted. If not, nobody has a rating.
    pub is_settled: bool,
    covariance: Option<Matrix>,
}

impl Ratings {
    pub fn new(results: &Results, scale: &Scale) -> Self {
        let count = results.names.len();
        let all_rounds = results.whole_rounds.iter().chain(results.open_rounds.values());
        let mut rounds: Vec<_> = all_rounds.map(|round| contests(results, round)).collect();
        let groups = groups(count, &rounds);
        // Only the winner's group counts in a game: the others could not have won it at any finite rating.
        for game in rounds.iter_mut().flatten() {
            let top = game.iter().find(|seat| seat.share > 0.0).map(|seat| groups[usize::from(seat.engine)]);
            game.retain(|seat| Some(groups[usize::from(seat.engine)]) == top);
        }
        let anchor_of = |engine: usize| scale.anchors.iter().find(|(anchor, _)| groups[*anchor] == groups[engine]);
        let given = |engine: usize| scale.anchors.iter().find(|(anchor, _)| *anchor == engine);
        let start = |engine: usize| given(engine).or(anchor_of(engine)).map_or(0.0, |(_, elo)| elo / ELO);
        // A group with no anchor is held by its first engine.
        let is_free =
            |engine: usize| given(engine).is_none() && (anchor_of(engine).is_some() || groups[engine] != engine);
        let mut fit = Fit {
            rounds: &rounds,
            unknowns: (0..count).map(start).chain([scale.advantage.unwrap_or(0.0) / ELO]).collect(),
            is_free: (0..count).map(is_free).chain([scale.advantage.is_none()]).collect(),
        };
        let inverse = fit.settle();
        let (is_settled, covariance) = (inverse.is_some(), inverse.and_then(|inverse| fit.covariance(&inverse)));

        let mut engines: Vec<Rating> = groups.iter().map(|&group| Rating { group, elo: None, error: None }).collect();
        for group in (0..count).filter(|&engine| is_settled && groups[engine] == engine) {
            let members: Vec<usize> = (0..count).filter(|&engine| groups[engine] == group).collect();
            let mean =
                |values: &[f64]| members.iter().map(|&member| values[member]).sum::<f64>() / members.len() as f64;
            let has_anchor = anchor_of(group).is_some();
            let shift = if has_anchor { 0.0 } else { scale.average - ELO * mean(&fit.unknowns) };
            let with_mean: Vec<f64> = covariance.iter().flatten().map(|row| mean(row)).collect();
            let of_mean = covariance.as_ref().map(|_| mean(&with_mean));
            for &engine in members.iter().filter(|_| has_anchor || members.len() > 1) {
                let own = covariance.as_ref().map(|covariance| covariance[engine][engine]);
                let error = match (has_anchor && !scale.is_pool_relative, given(engine)) {
                    (true, Some(_)) => Some(0.0),
                    (true, None) => own.and_then(margin),
                    (false, _) => own.zip(of_mean).and_then(|(own, mean)| margin(own - 2.0 * with_mean[engine] + mean)),
                };
                let elo = given(engine).map_or(ELO * fit.unknowns[engine] + shift, |(_, elo)| *elo);
                engines[engine] = Rating { group, elo: Some(elo), error };
            }
        }
        let advantage = (is_settled && scale.advantage.is_none())
            .then(|| (ELO * fit.unknowns[count], covariance.as_ref().and_then(|matrix| margin(matrix[count][count]))));
        Self { engines, advantage, is_settled, covariance }
    }

    /// The likelihood that one engine is stronger than another on its scale.
    pub fn superiority(&self, first: usize, second: usize) -> Option<f64> {
        let (own, other) = (self.engines[first], self.engines[second]);
        let matrix = self.covariance.as_ref().filter(|_| own.group == other.group)?;
        let error = margin(matrix[first][first] + matrix[second][second] - 2.0 * matrix[first][second])?;
        Some(normal_chance(Z_95 * (own.elo? - other.elo?) / error))
    }
}

/// Half the 95% interval in Elo, from the variance of an unknown.
fn margin(variance: f64) -> Option<f64> {
    Some(variance * ELO * ELO).filter(|&variance| variance > LEAST_VARIANCE).map(|variance| Z_95 * variance.sqrt())
}

/// A round's games. Solvers of one puzzle are compared two at a time.
fn contests(results: &Results, round: &Round) -> Vec<Contest> {
    let format = results.format;
    if format.seats > 1 {
        let contest = |game: &[Seat]| {
            let entrant = |(index, seat): (usize, &Seat)| Entrant {
                engine: seat.engine,
                is_first: index == 0,
                share: format.share(game, seat) as f32,
                points: format.steady_share(game, seat) as f32,
            };
            game.iter().enumerate().map(entrant).collect()
        };
        return round.chunks(format.seats).map(contest).collect();
    }
    let pairs =
        round.iter().enumerate().flat_map(|(index, first)| round[..index].iter().map(move |second| (first, second)));
    let lead = |own: &Seat, other: &Seat| {
        let share = (1.0 + own.score - other.score) as f32 / 2.0;
        Entrant { engine: own.engine, is_first: false, share, points: share }
    };
    pairs.map(|(first, second)| [lead(first, second), lead(second, first)].into_iter().collect()).collect()
}

/// For each engine, the first engine that it both took points from and lost points to, by any chain.
fn groups(engines: usize, rounds: &[Vec<Contest>]) -> Vec<usize> {
    let mut reaches: Vec<Vec<bool>> = (0..engines).map(|from| (0..engines).map(|to| from == to).collect()).collect();
    for game in rounds.iter().flatten() {
        for scorer in game.iter().filter(|seat| seat.share > 0.0) {
            game.iter().for_each(|other| reaches[usize::from(scorer.engine)][usize::from(other.engine)] = true);
        }
    }
    for through in 0..engines {
        let onward = reaches[through].clone();
        for row in reaches.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(reached, more)| *reached |= more);
        }
    }
    (0..engines)
        .map(|engine| (0..engine).find(|&other| reaches[engine][other] && reaches[other][engine]).unwrap_or(engine))
        .collect()
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;

    use super::*;
    use crate::stats::Format;

    fn rate_games(engines: usize, games: impl Iterator<Item = (Vec<u16>, usize)>) -> Vec<Rating> {
        Ratings::new(&results_of(engines, games), &Scale::default()).engines
    }

    /// Each game is its table and the winner's seat.
    fn results_of(engines: usize, games: impl Iterator<Item = (Vec<u16>, usize)>) -> Results {
        let mut games = games.peekable();
        let format = Format {
            seats: games.peek().unwrap().0.len(),
            games_per_round: 1,
            counts_points: false,
            takes_off_luck: false,
        };
        let mut results = Results::new(format, vec![String::new(); engines]);
        for (round, (table, winner)) in (0..).zip(games) {
            let seat = |(index, &engine)| Seat::new(engine, f64::from(index == winner));
            results.add(round, &table.iter().enumerate().map(seat).collect::<Vec<_>>());
        }
        results
    }

    #[test]
    fn known_strengths_are_found_within_the_error_at_tables_of_two_and_of_three() {
        const ELOS: [f64; 4] = [150.0, 50.0, -20.0, -180.0];
        let mut random = Random::new(1);
        for seats in [2, 3] {
            let games = (0..6000).map(|_| {
                let mut table = vec![0, 1, 2, 3];
                random.shuffle(&mut table);
                table.truncate(seats);
                let strengths: Vec<f64> =
                    table.iter().map(|&engine| 10f64.powf(ELOS[usize::from(engine)] / 400.0)).collect();
                let mut ticket = random.fraction() * strengths.iter().sum::<f64>();
                let winner = strengths.iter().position(|strength| {
                    ticket -= strength;
                    ticket < 0.0
                });
                (table, winner.unwrap())
            });
            for (rating, truth) in rate_games(4, games).into_iter().zip(ELOS) {
                let (elo, error) = (rating.elo.unwrap(), rating.error.unwrap());
                assert!((5.0..20.0).contains(&error) && (elo - truth).abs() < 1.5 * error, "{rating:?} for {truth}");
            }
        }
    }

    #[test]
    fn a_long_ladder_has_its_exact_ratings_and_errors_from_its_anchor() {
        let step = |lower: u16| (0..100).map(move |game| (vec![lower + 1, lower], usize::from(game >= 52)));
        let scale = Scale { anchors: vec![(0, 1000.0)], ..Scale::default() };
        let ratings = Ratings::new(&results_of(100, (0..99).flat_map(step)), &scale);
        let [foot, top] = [ratings.engines[0], ratings.engines[99]];
        assert_eq!((foot.elo, foot.error), (Some(1000.0), Some(0.0)));
        assert!((top.elo.unwrap() - 1000.0 - 99.0 * 400.0 * (52f64 / 48.0).log10()).abs() < 1e-3, "{top:?}");
        // The steps are independent, and each has 99 degrees of freedom.
        assert!((top.error.unwrap() - Z_95 * ELO / (0.52f64 * 0.48).sqrt()).abs() < 1e-3, "{top:?}");
        assert!((ratings.superiority(51, 50).unwrap() - 0.6546).abs() < 1e-3);
    }

    #[test]
    fn the_first_seats_advantage_is_told_from_strength_only_where_seats_change() {
        let games =
            |table: [u16; 2], wins: usize| (0..100).map(move |game| (table.to_vec(), usize::from(game >= wins)));
        let scale = Scale { anchors: vec![(1, 0.0)], advantage: None, ..Scale::default() };
        let ratings = Ratings::new(&results_of(2, games([0, 1], 80).chain(games([1, 0], 50))), &scale);
        let half = 200.0 * 4f64.log10();
        assert!(
            (ratings.advantage.unwrap().0 - half).abs() < 1e-3 && (ratings.engines[0].elo.unwrap() - half).abs() < 1e-3
        );
        assert!(!Ratings::new(&results_of(2, games([0, 1], 80)), &scale).is_settled);
    }

    #[test]
    fn a_clean_sweep_and_strangers_get_no_common_scale() {
        let games = [([0, 1], 0), ([1, 2], 0), ([1, 2], 1), ([1, 2], 0), ([3, 4], 0), ([3, 4], 1)];
        let ratings = rate_games(5, games.into_iter().map(|(table, winner)| (table.to_vec(), winner)));
        assert_eq!(ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 1, 3, 3]);
        assert_eq!(ratings[0].elo, None);
        assert!((ratings[1].elo.unwrap() - 200.0 * 2f64.log10()).abs() < 1e-4);
    }
}
