//! What guides the Monte-Carlo search: the net, and a few turns of its play with the luck taken off.

use std::iter::zip;

use gamehouse_core::options::Options;
use gamehouse_core::search::Handicap;
use gamehouse_core::{Random, Refusal, Scores};
use gamehouse_nn::Chosen;
use gamehouse_search::montecarlo::Simulation;

use crate::eval::{LudoNet, Outlook};
use crate::{Ludo, Position};

const PLAYOUT_TURNS: usize = 3;

impl Ludo {
    /// The position at the next roll, which is this one unless a move is owed.
    fn outlook(&self, net: &LudoNet, position: &Position) -> Outlook {
        match position.die {
            Some(_) => net.favourite(self.rules, position),
            None => (*position, net.chances(self.rules, position)),
        }
    }
}

impl Simulation for Ludo {
    type Knowledge = Chosen<LudoNet>;

    const MOVES_AHEAD: u32 = 80;
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 4, 4, 24.0),
        Handicap::new(1, 4, 4, 12.0),
        Handicap::new(1, 4, 4, 7.0),
        Handicap::new(1, 4, 4, 4.5),
        Handicap::new(1, 8, 4, 3.0),
        Handicap::new(1, 16, 4, 2.0),
        Handicap::new(1, 32, 3, 1.3),
        Handicap::new(1, 64, 3, 0.8),
        Handicap::new(1, 256, 2, 0.4),
    ];
    const EXPLORATION: f64 = 0.005;
    const BIAS: f64 = 0.005;
    /// A simulation asks the net dozens of times, beside which a look costs nothing.
    const METER_INTERVAL: u64 = 1;

    fn configure(net: &mut Chosen<LudoNet>, options: &Options) -> Result<(), Refusal> {
        net.configure(options)?;
        Ok(())
    }

    fn guess(&self, net: &Chosen<LudoNet>, position: &Position) -> Scores {
        self.outlook(net.get(), position).1
    }

    /// The guess, corrected at each turn by what looking one roll ahead shows it to be wrong by.
    fn estimate(&self, net: &Chosen<LudoNet>, position: &Position, random: &mut Random) -> Scores {
        let (mut position, mut guess) = self.outlook(net.get(), position);
        let mut sample = guess;
        for _ in 0..PLAYOUT_TURNS {
            if position.winner().is_some() {
                break;
            }
            let (outlooks, mean) = net.get().look_ahead(self.rules, &position);
            zip(&mut *sample, zip(&*mean, &*guess)).for_each(|(sample, (mean, guess))| *sample += mean - guess);
            (position, guess) = random.pick(&outlooks);
        }
        sample
    }
}
