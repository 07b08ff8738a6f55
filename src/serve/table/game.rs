//! What lasts of a table: its session, and the few settings that are saved beside it.

use gamehouse::records::{Record, TimeControl};
use gamehouse::session::{Event, FULL_STRENGTH, Seat, Session};
use gamehouse::{Engine, Player, Quoted, Refusal};
use gamehouse_core::options::SEED;

use crate::serve::access::Secret;
use crate::serve::request::{NewSeat, NewTable};
use crate::serve::services::Services;
use crate::serve::spot::Spot;

/// Present if people roll real dice.
const REAL_DICE_TAG: &str = "RealDice";
/// Present if the tutor is on.
const TUTOR_TAG: &str = "Tutor";
/// Each seat's score in the games that this is a rematch of, such as `1.5,0.5`.
const SERIES_TAG: &str = "Series";

pub struct Game {
    pub session: Session,
    pub real_dice: bool,
    pub tutor: bool,
    earlier_scores: Vec<f64>,
    /// For each seat, the secret of the guest who has taken it.
    pub guests: Vec<Option<Secret>>,
    /// What happened before any page had joined.
    pub unsent_events: Vec<Event>,
}

pub fn level(level: u8) -> Result<Seat, Refusal> {
    if level > FULL_STRENGTH {
        return Err(format!("a level is from 0 to {FULL_STRENGTH}, not {level}").into());
    }
    Ok(Seat::Engine(level))
}

/// The dice follow the command line's `Seed`.
fn seeded(mut board: Box<dyn Engine>, services: &Services) -> Result<Box<dyn Engine>, Refusal> {
    for (_, seed) in services.settings.for_game(board.as_ref()).filter(|(name, _)| SEED.is_named(name)) {
        board.set_option(&SEED, seed)?;
    }
    Ok(board)
}

impl Game {
    fn from_session(session: Session) -> Self {
        let seats = session.seats().len();
        let (earlier_scores, guests) = (vec![0.0; seats], vec![None; seats]);
        Self { session, real_dice: false, tutor: false, earlier_scores, guests, unsent_events: Vec::new() }
    }

    pub fn new(plan: NewTable, services: &Services) -> Result<Self, Refusal> {
        let seat = |seat: NewSeat| match seat {
            NewSeat::Person { name } => Ok(Seat::person(&name.unwrap_or_default())),
            NewSeat::Level { level: number } => level(number),
            NewSeat::Engine { name } => services.programs.find(&plan.spot.game, &name).map(|_| Seat::Program(name)),
        };
        let seats: Vec<Seat> = plan.seats.into_iter().map(seat).collect::<Result<_, _>>()?;
        let mut session = Session::new(seeded(plan.spot.board()?, services)?, seats)?;
        if let Some(text) = plan.clock.as_deref().map(str::trim).filter(|text| !text.is_empty()) {
            let unreadable =
                || format!("a clock is seconds with an increment, such as 300+2, not {}", Quoted::from(text));
            let control = TimeControl::parse(text).ok_or_else(unreadable)?;
            session.set_clocks(&vec![Some(control); session.seats().len()]);
        }
        let unsent_events = if plan.roll_for_start { session.roll_for_start()? } else { Vec::new() };
        Ok(Self { real_dice: plan.real_dice, tutor: plan.tutor, unsent_events, ..Self::from_session(session) })
    }

    pub fn resume(mut record: Record, services: &Services) -> Result<Self, Refusal> {
        let mut take = |wanted: &str| record.transcript.tags.extract_if(.., |(name, _)| name == wanted).last();
        let (real_dice, tutor, series) = (take(REAL_DICE_TAG).is_some(), take(TUTOR_TAG).is_some(), take(SERIES_TAG));
        let session = Session::resume(seeded(record.game.engine(), services)?, record, None)?;
        let mut game = Self { real_dice, tutor, ..Self::from_session(session) };
        if let Some((_, series)) = series {
            for (score, text) in game.earlier_scores.iter_mut().zip(series.split(',')) {
                let damaged = || format!("the tag {SERIES_TAG} cannot hold {}", Quoted::from(text));
                *score = text.trim().parse().ok().filter(|score: &f64| score.is_finite()).ok_or_else(damaged)?;
            }
        }
        Ok(game)
    }

    pub fn record(&self) -> Record {
        let mut record = self.session.record();
        let series: Vec<String> = self.earlier_scores.iter().map(f64::to_string).collect();
        for (is_wanted, name, value) in [
            (self.real_dice, REAL_DICE_TAG, "yes".to_owned()),
            (self.tutor, TUTOR_TAG, "yes".to_owned()),
            (self.earlier_scores.iter().any(|&score| score != 0.0), SERIES_TAG, series.join(",")),
        ] {
            record.transcript.tags.extend(is_wanted.then(|| (name.to_owned(), value)));
        }
        record
    }

    /// A seat's score over this game, once it is over, and those that it is a rematch of.
    pub fn series(&self, player: Player) -> f64 {
        self.earlier_scores[player] + self.session.result().map_or(0.0, |scores| scores[player])
    }

    /// The same game from the same start, with everybody a seat further on.
    pub fn rematch(&self, services: &Services) -> Result<Self, Refusal> {
        let session = &self.session;
        if session.result().is_none() {
            return Err("the game is not over".into());
        }
        let players = session.seats().len();
        let former = || (0..players).map(|player| (player + players - 1) % players);
        let seat = |player: Player| match &session.seats()[player] {
            Seat::Person(_) => Seat::Person(Some(session.names()[player].clone())),
            other => other.clone(),
        };
        let start = Spot { start: session.legs()[0].start.clone(), ..Spot::at_start(session.board()) };
        let mut next = Session::new(seeded(start.board()?, services)?, former().map(seat).collect())?;
        next.set_clocks(&former().map(|player| session.clocks()[player].map(|own| own.control)).collect::<Vec<_>>());
        Ok(Self {
            real_dice: self.real_dice,
            tutor: self.tutor,
            earlier_scores: former().map(|player| self.series(player)).collect(),
            guests: former().map(|player| self.guests[player].clone()).collect(),
            ..Self::from_session(next)
        })
    }
}
