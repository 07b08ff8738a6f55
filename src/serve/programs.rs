//! The other engines that the command line names. The page knows them by name alone.

use std::sync::Arc;
use std::time::Duration;

use gamehouse::arena::Program;
use gamehouse::records::tournament::{Contestant, ContestantError, Protocol, make_names_distinct};
use gamehouse::session::RunningClock;
use gamehouse::{About, Answer, Entry, GAMES, Quoted, Refusal, Report, find_game};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::spot::Spot;

const MAX_RUNNING: usize = 16;
const USUAL_LIMIT: &str = "st=1";
/// No rating hangs on these games, so a move may be late.
const USUAL_MARGIN: &str = "timemargin=10000";

#[derive(Clone)]
pub struct Programs {
    /// Each engine, once for every game that it plays.
    named: Arc<[(&'static str, Contestant)]>,
    places: Arc<Semaphore>,
}

/// Dropping it ends the process.
pub struct Running {
    program: Program,
    _place: OwnedSemaphorePermit,
}

impl Programs {
    /// Reads each engine's `KEY=VALUE` words. An engine plays its `game=`, or else `game`, or else all that it can.
    pub fn new(engines: &[Vec<String>], game: Option<&'static Entry>) -> Result<Self, Refusal> {
        let (mut games, mut contestants) = (Vec::new(), Vec::new());
        for entry in GAMES {
            let mut playing = Vec::new();
            for words in engines {
                let (own, words): (Vec<String>, _) = words.iter().cloned().partition(|word| word.starts_with("game="));
                let own = own.last().map(|word| find_game(&word["game=".len()..])).transpose()?.or(game);
                let contestant = parse(&entry.about, &words)?;
                let speaks = match contestant.proto {
                    Protocol::Uci => entry.about.speaks_uci,
                    Protocol::Ugi => true,
                    Protocol::Hub => entry.about.hub.is_some(),
                };
                if own.map_or(speaks, |own| own.about.name == entry.about.name) {
                    playing.push(contestant);
                }
            }
            make_names_distinct(&mut playing);
            games.extend(playing.iter().map(|_| entry.about.name));
            contestants.extend(playing);
        }
        let named = games.into_iter().zip(contestants).collect();
        Ok(Self { named, places: Arc::new(Semaphore::new(MAX_RUNNING)) })
    }

    pub fn names(&self, game: &str) -> Vec<&str> {
        self.named.iter().filter(|(own, _)| *own == game).map(|(_, contestant)| contestant.name.as_str()).collect()
    }

    pub fn find(&self, game: &str, name: &str) -> Result<&Contestant, Refusal> {
        let game = find_game(game)?.about.name;
        let found = self.named.iter().find(|(own, contestant)| *own == game && contestant.name == name);
        let unknown = || format!("no engine called {} was named for {game} with --engine", Quoted::from(name));
        Ok(&found.ok_or_else(unknown)?.1)
    }

    /// Starts one for the game and the rules of a spot, and waits until it is ready.
    pub fn start(&self, name: &str, spot: &Spot) -> Result<Running, Refusal> {
        self.launch(self.find(&spot.game, name)?.clone(), spot)
    }

    /// Lets one search a spot for some time, whatever its limit for a move is. See [`Program::analyse`].
    pub fn analyse(
        &self,
        name: &str,
        spot: &Spot,
        (lines, time): (usize, Duration),
        listener: impl FnMut(Option<Report>) -> bool,
    ) -> Result<(), Refusal> {
        let mut contestant = self.find(&spot.game, name)?.clone();
        (contestant.st_ms, contestant.depth, contestant.nodes) = (Some(time.as_millis() as u64), None, None);
        let (running, board) = (self.launch(contestant, spot)?, spot.board()?);
        running.program.analyse(board.as_ref(), &spot.history(board.as_ref()), lines, listener)
    }

    fn launch(&self, contestant: Contestant, spot: &Spot) -> Result<Running, Refusal> {
        let crowded = |_| format!("{MAX_RUNNING} other engines are running already");
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(crowded)?;
        let program = Program::start(contestant, spot.board()?.as_ref())?;
        program.new_game(0)?;
        Ok(Running { program, _place: place })
    }
}

fn parse(game: &About, words: &[String]) -> Result<Contestant, Refusal> {
    let parse =
        |each: &[&str]| Contestant::parse(game, &each.iter().map(|&word| word.to_owned()).collect::<Vec<_>>(), words);
    let contestant = match parse(&[USUAL_MARGIN]) {
        Err(ContestantError::NoLimit(_)) => parse(&[USUAL_MARGIN, USUAL_LIMIT])?,
        parsed => parsed?,
    };
    if contestant.tc.is_some() {
        return Err("clocks are set on the page; give an engine st=, depth= or nodes= in place of tc=".into());
    }
    Ok(contestant)
}

impl Running {
    pub fn search(&self, spot: &Spot, clocks: &[Option<RunningClock>]) -> Result<Answer, Refusal> {
        let board = spot.board()?;
        self.program.search(board.as_ref(), &spot.history(board.as_ref()), clocks)
    }
}
