//! Games gathered into rounds and totals.

use std::collections::{BTreeMap, HashMap};

use arrayvec::ArrayVec;
use gamehouse_core::MAX_PLAYERS;

use super::Duel;
use super::sample::Sample;

/// The kind of games that were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub seats: usize,
    /// The games that share an opening and dice, and so make one sample.
    pub games_per_round: usize,
    /// Whether scores are points rather than shares of a win.
    pub counts_points: bool,
    /// Whether Elo and tests go by the scores less the luck of the dice.
    pub takes_off_luck: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub engine: u16,
    pub has_forfeited: bool,
    pub score: f64,
    /// What the dice gave it, in its share of the win and in net points, where that was measured.
    pub share_luck: f32,
    pub points_luck: f32,
}

impl Seat {
    pub fn new(engine: u16, score: f64) -> Self {
        Self { engine, has_forfeited: false, score, share_luck: 0.0, points_luck: 0.0 }
    }
}

/// One game's seats, in order.
pub type Outcome = ArrayVec<Seat, MAX_PLAYERS>;

/// An engine's games. One that fills several seats of a game counts each.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub scores: Sample,
    /// Its mean score in each whole round.
    pub rounds: Sample,
    /// Its mean of points won less points lost in each whole round.
    pub net_points: Sample,
    /// Its mean share of the win in each whole round, and its net points, with the luck taken off.
    pub steady_shares: Sample,
    pub steady_points: Sample,
    pub by_seat: [Sample; MAX_PLAYERS],
}

/// The seats of a round's games, one game after another.
pub type Round = Vec<Seat>;

pub struct Results {
    pub format: Format,
    pub names: Vec<String>,
    pub games: u64,
    pub totals: Vec<Totals>,
    /// The first engine's rounds, which mean something when there are two engines.
    duel: Duel,
    /// The first of each pair's scores in the games that they shared.
    pub meetings: HashMap<(u16, u16), Sample>,
    pub whole_rounds: Vec<Round>,
    pub open_rounds: BTreeMap<u64, Round>,
}

impl Format {
    /// A seat's share of the win, which is its score unless points are counted.
    pub fn share(&self, game: &[Seat], seat: &Seat) -> f64 {
        let best = game.iter().map(|other| other.score).fold(0.0, f64::max);
        let winners = game.iter().filter(|other| other.score == best).count();
        if self.counts_points { f64::from(seat.score == best) / winners as f64 } else { seat.score }
    }

    /// A seat's share of the win less its luck, if luck is taken off.
    pub(crate) fn steady_share(&self, game: &[Seat], seat: &Seat) -> f64 {
        self.share(game, seat) - if self.takes_off_luck { seat.share_luck.into() } else { 0.0 }
    }
}

impl Results {
    pub fn new(format: Format, names: Vec<String>) -> Self {
        // Two solvers' tries at one puzzle make one game between them.
        let duel = if format.seats == 1 {
            Duel::new(2, format.games_per_round.div_ceil(2))
        } else {
            Duel::new(format.seats, format.games_per_round)
        };
        let duel = if format.takes_off_luck { duel.continuous() } else { duel };
        let totals = vec![Totals::default(); names.len()];
        Self {
            format,
            names,
            games: 0,
            totals,
            duel,
            meetings: HashMap::new(),
            whole_rounds: Vec::new(),
            open_rounds: BTreeMap::new(),
        }
    }

    /// The contest, if there are just two engines.
    pub fn duel(&self) -> Option<&Duel> {
        (self.names.len() == 2).then_some(&self.duel)
    }

    /// Adds a game of the round that `round` stands for, and says whether that made the round whole.
    pub fn add(&mut self, round: u64, game: &[Seat]) -> bool {
        self.games += 1;
        for (index, seat) in game.iter().enumerate() {
            let totals = &mut self.totals[usize::from(seat.engine)];
            let share = self.format.share(game, seat);
            *match share {
                1.0.. => &mut totals.wins,
                0.0 => &mut totals.losses,
                _ => &mut totals.draws,
            } += 1;
            totals.forfeits += u64::from(seat.has_forfeited);
            totals.scores.add(seat.score);
            totals.by_seat[index].add(seat.score);
            for other in game.iter().filter(|other| other.engine != seat.engine) {
                self.meetings.entry((seat.engine, other.engine)).or_default().add(share);
            }
        }
        let size = self.format.games_per_round * self.format.seats;
        let mut seats = self.open_rounds.remove(&round).unwrap_or_else(|| Vec::with_capacity(size));
        seats.extend_from_slice(game);
        let is_whole = seats.len() >= size;
        if is_whole {
            self.close(seats);
        } else {
            self.open_rounds.insert(round, seats);
        }
        is_whole
    }

    fn close(&mut self, round: Round) {
        let mut means: BTreeMap<u16, [Sample; 4]> = BTreeMap::new();
        for game in round.chunks(self.format.seats) {
            let total: f64 = game.iter().map(|seat| seat.score).sum();
            for seat in game {
                let [score, net, steady_net, share] = means.entry(seat.engine).or_default();
                score.add(seat.score);
                net.add(2.0 * seat.score - total);
                steady_net.add(2.0 * seat.score - total - f64::from(seat.points_luck));
                share.add(self.format.steady_share(game, seat));
            }
        }
        let mean = |sample: &Sample| sample.mean().unwrap_or_default();
        for (&engine, [score, net, steady_net, share]) in &means {
            let totals = &mut self.totals[usize::from(engine)];
            totals.rounds.add(mean(score));
            totals.net_points.add(mean(net));
            totals.steady_points.add(mean(steady_net));
            totals.steady_shares.add(mean(share));
        }
        if let (Some([.., first]), Some([.., second])) = (means.get(&0), means.get(&1)) {
            self.duel.add(if self.format.seats == 1 { (1.0 + mean(first) - mean(second)) / 2.0 } else { mean(first) });
        }
        self.whole_rounds.push(round);
    }
}
