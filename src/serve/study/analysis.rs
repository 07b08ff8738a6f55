//! Live analysis: the best lines as they improve, and the solver's answer if it is quick.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use gamehouse::analysis::book_moves;
use gamehouse::train::Progress;
use gamehouse::{Engine, Limits, Refusal, Report, Signals, Solution, SolveRequest, Turn};
use gamehouse_core::options::{LEVEL, MULTI_PV, THREADS};
use gamehouse_core::platform::threads::{STACK_BYTES, cores};
use gamehouse_core::search::ROLLOUTS;
use serde_json::{Value, json};

use super::lines;
use crate::serve::outbox::{Outbox, Responder};
use crate::serve::plies;
use crate::serve::pool::{Job, Ticket, Worker, lock};
use crate::serve::request::{Study, within};
use crate::serve::services::Services;
use crate::serve::spot::Spot;

const LINES: [u64; 3] = [1, 3, 8];
const SECONDS: [u64; 3] = [1, 20, 300];
const ROLLOUT_GAMES: u32 = 1296;
const BETWEEN_PUSHES: Duration = Duration::from_millis(100);
const SOLVER_TIME: Duration = Duration::from_secs(2);
const SOLVER_MEGABYTES: usize = 32;

pub fn start(services: &Services, study: Study, responder: Responder) -> Option<Job> {
    let (count, seconds) = match (within("lines", study.lines, LINES), within("seconds", study.seconds, SECONDS)) {
        (Ok(count), Ok(seconds)) => (count, seconds),
        (Err(problem), _) | (_, Err(problem)) => {
            responder.reply(Err(problem));
            return None;
        }
    };
    let (id, outbox, programs) = (responder.id, responder.outbox.clone(), services.programs.clone());
    responder.done();
    let push = json!({
        "type": "lines", "id": id, "depth": 0, "nodes": 0, "games": 0, "lines": [], "book": [], "exact": null,
        "tables": null, "done": false, "error": null,
    });
    let mut reporter = Reporter { push, outbox, builds: study.build };
    let mut on_failure = reporter.clone();
    let work = move |worker: &mut Worker, ticket: &Ticket| {
        let time = Duration::from_secs(seconds);
        let mut board = study.spot.board()?;
        let limits = Limits::movetime(time).analysing();
        match study.engine {
            _ if let Some(moves) = &study.rollout => {
                let moves: Vec<&str> = moves.iter().map(String::as_str).collect();
                let mut engine = rollout_engine(worker, &study.spot, moves.len())?;
                reporter.follow(engine.as_mut(), &study.spot, &limits, &moves, ticket)?;
            }
            // Where the dice are to be rolled or the game is over, another engine has nothing to search.
            Some(_) if !matches!(board.turn(), Turn::Choice(_)) => {}
            Some(name) => programs.analyse(&name, &study.spot, (count as usize, time), |report| {
                if let Some(report) = report {
                    reporter.note(board.as_mut(), &report);
                    if !reporter.outbox.is_behind() {
                        reporter.outbox.send(&reporter.push);
                    }
                }
                !ticket.whole.is_stopped()
            })?,
            None => {
                let engine = worker.engine(&study.spot)?;
                engine.set_option(&MULTI_PV, &count.to_string())?;
                reporter.push["book"] = json!(book_moves(engine)?);
                reporter.follow(engine, &study.spot, &limits, &[], ticket)?;
            }
        }
        Ok(reporter)
    };
    Some(services.study.run(work, |ended| {
        let mut reporter = ended.unwrap_or_else(|cause| {
            on_failure.push["error"] = cause.to_string().into();
            on_failure
        });
        reporter.push["done"] = true.into();
        reporter.outbox.send(&reporter.push);
    }))
}

/// An engine that plays so many moves out, on all cores.
fn rollout_engine(worker: &Worker, spot: &Spot, moves: usize) -> Result<Box<dyn Engine>, Refusal> {
    within("a rollout's number of moves", Some(moves as u64), LINES).map_err(|problem| problem.text)?;
    let mut engine = worker.new_engine(spot)?;
    let about = engine.about();
    let rollouts = about.option(ROLLOUTS.name).ok_or_else(|| format!("{} has no rollouts", about.name))?;
    engine.set_option(rollouts, &ROLLOUT_GAMES.to_string())?;
    engine.set_option(&MULTI_PV, &moves.to_string())?;
    engine.set_option(&LEVEL, &LEVEL.default().to_string())?;
    engine.set_option(&THREADS, &cores().to_string())?;
    spot.set_up(engine.as_mut())?;
    engine.prepare()?;
    Ok(engine)
}

/// All that has been found so far, and the page that wants it.
#[derive(Clone)]
struct Reporter {
    push: Value,
    outbox: Outbox,
    builds: bool,
}

/// The steps that the solver has done, and those that it has to do.
#[derive(Default)]
struct Work(Mutex<(u64, u64)>);

impl Progress for Work {
    fn begin(&self, _stage: &str, total: u64) {
        *lock(&self.0) = (0, total);
    }

    fn advance(&self, steps: u64) {
        lock(&self.0).0 += steps;
    }

    fn note(&self, _line: &str) {}
}

impl Reporter {
    /// Searches and solves side by side, and meanwhile tells the page.
    fn follow(
        &mut self,
        engine: &mut dyn Engine,
        spot: &Spot,
        limits: &Limits,
        only: &[&str],
        ticket: &Ticket,
    ) -> Result<(), Refusal> {
        let (mut board, puzzle) = (spot.board()?, spot.board()?);
        if board.scores().is_some() {
            return Ok(());
        }
        let (latest, solution) = (&Mutex::new(None::<Report>), &Mutex::new(None::<Solution>));
        let (began, solving) = (Instant::now(), &Signals::default());
        let (persists, progress) = (self.builds && board.missing_tables().is_some(), &Work::default());
        thread::scope(|scope| {
            let builder = || thread::Builder::new().stack_size(STACK_BYTES);
            let search = builder().spawn_scoped(scope, || {
                let answer =
                    engine.search(limits, only, &ticket.signals(), &|report| *lock(latest) = Some(report.clone()))?;
                *lock(latest) = answer.report;
                Ok::<(), Refusal>(())
            })?;
            let solver = builder().spawn_scoped(scope, move || {
                let (megabytes, threads) = (SOLVER_MEGABYTES, if persists { cores() } else { 1 });
                let plain = SolveRequest::plain(solving);
                let request = SolveRequest { all_best: true, megabytes, threads, persists, progress, ..plain };
                puzzle.solve(&request).map(|found| *lock(solution) = Some(found))
            })?;
            let mut missing = None;
            loop {
                thread::sleep(BETWEEN_PUSHES);
                if ticket.whole.is_stopped() || began.elapsed() >= SOLVER_TIME && !persists {
                    solving.stop();
                }
                let is_over = search.is_finished() && solver.is_finished();
                if self.outbox.is_behind() && !is_over {
                    continue;
                }
                let (report, solved) = (lock(latest).take(), lock(solution).take());
                report.iter().for_each(|report| self.note(board.as_mut(), report));
                solved.iter().for_each(|solved| self.push["exact"] = exact(board.as_mut(), solved));
                let tables = match *lock(&progress.0) {
                    _ if solver.is_finished() => missing.get_or_insert_with(|| offer(board.as_ref())).clone(),
                    (done, total) if persists => json!({"total": total, "done": done}),
                    _ => Value::Null,
                };
                let has_news = report.is_some() || solved.is_some() || tables != self.push["tables"];
                self.push["tables"] = tables;
                if is_over {
                    // A solver that nobody asked for gives up in silence.
                    if let Ok(Err(cause)) = solver.join()
                        && persists
                    {
                        return Err(cause);
                    }
                    return search.join().unwrap_or_else(|_| Err("the search failed".into()));
                }
                if has_news && !ticket.whole.is_stopped() {
                    self.outbox.send(&self.push);
                }
            }
        })
    }

    fn note(&mut self, board: &mut dyn Engine, report: &Report) {
        // Before a roll there is one worth, and no move to choose.
        let shown = if matches!(board.turn(), Turn::Choice(_)) { usize::MAX } else { 1 };
        (self.push["depth"], self.push["nodes"]) = (report.depth.into(), report.nodes.into());
        self.push["games"] = report.lines.first().and_then(|line| line.odds).map_or(0, |odds| odds.games).into();
        self.push["lines"] = report.lines.iter().take(shown).map(|line| lines::line(board, line)).collect();
    }
}

fn offer(board: &dyn Engine) -> Value {
    board.missing_tables().map_or(Value::Null, |total| json!({"total": total}))
}

fn exact(board: &mut dyn Engine, solution: &Solution) -> Value {
    let best: Vec<_> = solution.best.chunks(1).flat_map(|token| plies::line(board, token)).collect();
    let figures: Vec<_> = solution.figures.iter().map(|(name, figure)| (name, figure.to_string())).collect();
    json!({"values": solution.values.to_vec(), "best": best, "figures": figures})
}
