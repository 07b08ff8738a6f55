//! Ratings for many engines: a seat wins with its engine's strength over the table's total (Bradley and Terry).

use std::collections::BTreeMap;

use gamehouse_core::Random;

use super::results::{Results, Round};
use super::sample::{Sample, Z_95};

const RESAMPLES: usize = 200;
const MAX_TURNS: usize = 2000;
const SETTLED: f64 = 1e-8;

/// An engine's place on its group's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Engines share a scale only if each took points from the others, directly or through third ones.
    pub group: usize,
    /// The group's mean is 0. An engine that is alone in its group has none.
    pub elo: Option<f64>,
    /// Half the 95% interval, from resampling whole rounds.
    pub error: Option<f64>,
}

/// Games reduced to what the ratings depend on.
struct Evidence {
    /// Each set of engines that sat at a table together, with repeats.
    tables: Vec<Vec<usize>>,
    /// For each round, each seat's table, engine and share of the win.
    rounds: Vec<Vec<(u32, u16, f32)>>,
    engines: usize,
}

pub fn rate(results: &Results) -> Vec<Rating> {
    let games: Vec<_> =
        results.whole_rounds.iter().chain(results.open_rounds.values()).map(|round| contests(results, round)).collect();
    let groups = groups(results.names.len(), &games);
    let evidence = Evidence::new(&groups, games);
    let mut strengths = vec![1.0; evidence.engines];
    let elos = evidence.fit(&groups, &vec![1; evidence.rounds.len()], &mut strengths);

    let mut random = Random::new(1);
    let mut spreads = vec![Sample::default(); evidence.engines];
    for _ in 0..RESAMPLES {
        let mut weights = vec![0; evidence.rounds.len()];
        (0..weights.len()).for_each(|_| weights[random.below(evidence.rounds.len())] += 1);
        let resampled = evidence.fit(&groups, &weights, &mut strengths.clone());
        spreads.iter_mut().zip(resampled).for_each(|(spread, elo)| spread.add(elo));
    }
    let rating = |engine: usize| {
        let has_company = groups.iter().filter(|&&group| group == groups[engine]).count() > 1;
        let error = spreads[engine].variance().map(|variance| Z_95 * variance.sqrt()).filter(|_| has_company);
        Rating { group: groups[engine], elo: has_company.then_some(elos[engine]), error }
    };
    (0..evidence.engines).map(rating).collect()
}

/// The engines and shares of one game.
type Contest = arrayvec::ArrayVec<(u16, f32), { gamehouse_core::MAX_PLAYERS }>;

/// A round's games. Solvers of one puzzle are compared two at a time.
fn contests(results: &Results, round: &Round) -> Vec<Contest> {
    let format = results.format;
    if format.seats > 1 {
        let contest =
            |game: &[_]| game.iter().map(|seat: &super::Seat| (seat.engine, format.share(game, seat) as f32)).collect();
        return round.chunks(format.seats).map(contest).collect();
    }
    let pairs =
        round.iter().enumerate().flat_map(|(index, first)| round[..index].iter().map(move |second| (first, second)));
    let lead = |a: &super::Seat, b: &super::Seat| (a.engine, (1.0 + a.score - b.score) as f32 / 2.0);
    pairs.map(|(first, second)| [lead(first, second), lead(second, first)].into_iter().collect()).collect()
}

/// For each engine, the first engine that it both took points from and lost points to, by any chain.
fn groups(engines: usize, rounds: &[Vec<Contest>]) -> Vec<usize> {
    let mut reaches: Vec<Vec<bool>> = (0..engines).map(|from| (0..engines).map(|to| from == to).collect()).collect();
    for game in rounds.iter().flatten() {
        for &(scorer, _) in game.iter().filter(|(_, share)| *share > 0.0) {
            game.iter().for_each(|&(other, _)| reaches[usize::from(scorer)][usize::from(other)] = true);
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

impl Evidence {
    /// Only the winner's group counts in a game: the others could not have won it at any finite rating.
    fn new(groups: &[usize], rounds: Vec<Vec<Contest>>) -> Self {
        let mut tables: BTreeMap<Vec<usize>, u32> = BTreeMap::new();
        let mut reduce = |mut game: Contest| {
            let top = game.iter().find(|(_, share)| *share > 0.0).map(|&(engine, _)| groups[usize::from(engine)]);
            game.retain(|(engine, _)| Some(groups[usize::from(*engine)]) == top);
            let mut engines: Vec<usize> = game.iter().map(|&(engine, _)| engine.into()).collect();
            engines.sort_unstable();
            let next = tables.len() as u32;
            let table = *tables.entry(engines).or_insert(next);
            game.into_iter().map(move |(engine, share)| (table, engine, share))
        };
        let rounds = rounds.into_iter().map(|games| games.into_iter().flat_map(&mut reduce).collect()).collect();
        let mut numbered: Vec<_> = tables.into_iter().collect();
        numbered.sort_by_key(|(_, number)| *number);
        Self { tables: numbered.into_iter().map(|(engines, _)| engines).collect(), rounds, engines: groups.len() }
    }

    /// The ratings when each round counts as often as its weight says.
    fn fit(&self, groups: &[usize], weights: &[u32], strengths: &mut [f64]) -> Vec<f64> {
        /// A resample may leave an engine with no points; this many keep its rating finite.
        const LEAST_POINTS: f64 = 0.25;
        let (mut points, mut games) = (vec![0.0; self.engines], vec![0.0; self.tables.len()]);
        for (round, &weight) in self.rounds.iter().zip(weights) {
            for &(table, engine, share) in round {
                points[usize::from(engine)] += f64::from(share) * f64::from(weight);
                games[table as usize] += f64::from(share) * f64::from(weight);
            }
        }
        for _ in 0..MAX_TURNS {
            let mut exposure = vec![0.0; self.engines];
            for (table, games) in self.tables.iter().zip(&games) {
                let total: f64 = table.iter().map(|&engine| strengths[engine]).sum();
                table.iter().for_each(|&engine| exposure[engine] += games / total);
            }
            let update = |engine: usize| match (points[engine], exposure[engine]) {
                (_, 0.0) => strengths[engine],
                (0.0, exposure) => LEAST_POINTS / exposure,
                (points, exposure) => points / exposure,
            };
            let next = centred(groups, (0..self.engines).map(update).collect());
            let has_settled = next.iter().zip(&*strengths).all(|(new, old)| (new / old - 1.0).abs() < SETTLED);
            strengths.copy_from_slice(&next);
            if has_settled {
                break;
            }
        }
        strengths.iter().map(|strength| 400.0 * strength.log10()).collect()
    }
}

/// Scales each group's strengths so that their geometric mean is 1.
fn centred(groups: &[usize], mut strengths: Vec<f64>) -> Vec<f64> {
    let mut logs = vec![Sample::default(); groups.len()];
    groups.iter().zip(&strengths).for_each(|(&group, strength)| logs[group].add(strength.ln()));
    groups
        .iter()
        .zip(&mut strengths)
        .for_each(|(&group, strength)| *strength /= logs[group].mean().unwrap_or_default().exp());
    strengths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Format, Seat};

    fn rate_games(engines: usize, games: impl Iterator<Item = (Vec<u16>, usize)>) -> Vec<Rating> {
        let mut games = games.peekable();
        let format = Format { seats: games.peek().unwrap().0.len(), games_per_round: 1, counts_points: false };
        let mut results = Results::new(format, vec![String::new(); engines]);
        for (round, (table, winner)) in (0..).zip(games) {
            let seat = |(index, &engine)| Seat { engine, has_forfeited: false, score: f64::from(index == winner) };
            results.add(round, &table.iter().enumerate().map(seat).collect::<Vec<_>>());
        }
        rate(&results)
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
    fn a_clean_sweep_and_strangers_get_no_common_scale() {
        let games = [([0, 1], 0), ([1, 2], 0), ([1, 2], 1), ([1, 2], 0), ([3, 4], 0), ([3, 4], 1)];
        let ratings = rate_games(5, games.into_iter().map(|(table, winner)| (table.to_vec(), winner)));
        assert_eq!(ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 1, 3, 3]);
        assert_eq!(ratings[0].elo, None);
        assert!((ratings[1].elo.unwrap() - 200.0 * 2f64.log10()).abs() < 1e-4);
    }
}
