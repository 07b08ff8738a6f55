//! Playing below full strength, by level or by rating.

use gamehouse_core::search::Handicap;

pub const LEVELS: [Handicap; 9] = [
    Handicap::new(1, 2000, 40, 160.0),
    Handicap::new(1, 2000, 20, 80.0),
    Handicap::new(2, 3000, 12, 50.0),
    Handicap::new(3, 5000, 8, 32.0),
    Handicap::new(4, 8000, 6, 22.0),
    Handicap::new(5, 12_000, 4, 15.0),
    Handicap::new(7, 25_000, 4, 10.0),
    Handicap::new(9, 50_000, 3, 6.0),
    Handicap::new(12, 120_000, 2, 3.0),
];

/// The ratings that `UCI_Elo` gives the first and the last of the levels. The others lie evenly between.
pub const WEAKEST_ELO: u64 = 600;
pub const STRONGEST_ELO: u64 = 2800;

/// A handicap between those of the two levels nearest to a rating.
pub fn for_elo(elo: u64) -> Handicap {
    let place = (elo - WEAKEST_ELO) as f64 / (STRONGEST_ELO - WEAKEST_ELO) as f64 * (LEVELS.len() - 1) as f64;
    let (weaker, stronger) = (LEVELS[place.floor() as usize], LEVELS[place.ceil() as usize]);
    let between = |part: fn(&Handicap) -> f64| part(&weaker) * (part(&stronger) / part(&weaker)).powf(place.fract());
    Handicap {
        depth: between(|level| level.depth.into()).round() as u32,
        nodes: between(|level| level.nodes as f64).round() as u64,
        candidates: between(|level| level.candidates as f64).round() as usize,
        temperature: between(|level| level.temperature),
    }
}
