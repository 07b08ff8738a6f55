//! The search for three players or more, and for a decided race: ever longer and wider plans for the best moves.

use std::cmp::Reverse;

use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::value::Value;
use gamehouse_core::search::{Line, Report, Score};
use gamehouse_core::{Game, Job, Scores, with_cpu};

use super::beam::{Beam, Scope};
use super::judge::Judge;
use super::race::{Plan, Race, Rivals};
use crate::ChineseCheckers;
use crate::eval::{MOVE, StarNet, ToGo, Views};
use crate::moves::Move;
use crate::position::Position;

const METER_INTERVAL: u64 = 256;
/// For each depth from 1: how many first moves stay in the running, the width of each one's beam, and its samples.
const STAGES: [(usize, usize, usize); 14] = [
    (usize::MAX, 1, 1),
    (29, 2, 1),
    (19, 2, 2),
    (12, 3, 3),
    (8, 5, 3),
    (7, 8, 4),
    (6, 12, 5),
    (6, 18, 7),
    (6, 28, 9),
    (6, 42, 12),
    (6, 64, 16),
    (12, 64, 16),
    (24, 64, 16),
    (usize::MAX, 64, 16),
];
/// A stage takes about as long as all before it, so none is begun after this share of a move's time.
const LAST_START: f64 = 0.6;
/// A player who is this much nearer than another is e times likelier to win: a base, and a share of the way to go.
const DOUBT: f64 = 15.0;
const DOUBT_PER_DISTANCE: f64 = 0.04;

pub fn search(job: &Job<'_, ChineseCheckers>, judge: Judge<'_>, rivals: Rivals<'_>) -> Report<Move> {
    let race = &Race::new(job.game, judge, job.position, rivals);
    let mut beams: Vec<_> = (0..job.threads).map(|_| Beam::new(race, job.control.meter(METER_INTERVAL))).collect();
    let mut firsts = job.moves.to_vec();
    let mut report = None;
    for (depth, (contenders, width, samples)) in (1..=job.control.depth().unwrap_or(u32::MAX)).zip(STAGES) {
        let horizon = race.horizon(depth as usize);
        // In a sprint all samples would be alike, and the net tells less of a first move.
        let (scope, contenders) = match race.is_sprint() {
            true => (Scope { horizon, width: width * samples, samples: 1 }, contenders.saturating_mul(5) / 3),
            false => (Scope { horizon, width, samples }, contenders),
        };
        let running = contenders.max(job.lines).min(firsts.len());
        let Some(plans) = rank(job.position, &firsts[..running], scope, &mut beams) else { break };
        firsts.iter_mut().zip(&plans).for_each(|(first, plan)| *first = plan.moves[0]);
        let lines = plans[..job.lines].iter().map(|plan| line(job, race, plan)).collect();
        (job.listener)(report.insert(job.control.report(depth, lines)));
        if job.control.is_over() || job.control.has_spent(LAST_START) || wins_at_once(job.position, &plans[0]) {
            break;
        }
    }
    let report = report.expect("the first stage cannot be stopped");
    job.control.report(report.depth, report.lines)
}

pub fn evaluate(game: &ChineseCheckers, net: &StarNet, position: &Position) -> Line<Move> {
    judged(position, &net.to_go(&mut Views::default(), game, position), Vec::new())
}

/// The best plan for each first move, best first, unless the search was stopped. The threads share out the moves.
fn rank(position: &Position, firsts: &[Move], scope: Scope, beams: &mut [Beam]) -> Option<Vec<Plan>> {
    let threads = beams.len().min(scope.width * scope.samples);
    let mut plans = share_out(&mut beams[..threads], firsts.len(), |beam, index| {
        let plan = with_cpu!(|cpu| beam.best_plan(cpu, firsts[index], scope));
        beam.meter.flush();
        plan
    })?;
    plans.sort_by_key(|plan| Reverse((wins_at_once(position, plan), plan.promise)));
    Some(plans)
}

/// The one win that does not rest on a guess at the replies.
fn wins_at_once(position: &Position, plan: &Plan) -> bool {
    plan.end.winner() == Some(position.mover()) && plan.moves.len() == 1
}

fn line(job: &Job<'_, ChineseCheckers>, race: &Race<'_>, plan: &Plan) -> Line<Move> {
    let (position, mut to_go) = (job.position, race.to_go);
    to_go[position.mover()] -= plan.promise;
    let mut line = judged(position, &to_go, race.line(plan));
    let next = job.game.after(position, plan.moves[0]);
    let drawn = || job.game.is_drawn(&next).then(|| Scores::draw(next.players()));
    line.expect = line.expect.map(|guess| job.game.outcome(&next).or_else(drawn).unwrap_or(guess));
    if wins_at_once(position, plan) { Line { score: Score::Mate(1), ..line } } else { line }
}

/// The mover's lead over the average rival, and with three or more a rough chance for each.
fn judged(position: &Position, to_go: &ToGo, pv: Vec<Move>) -> Line<Move> {
    let (players, mover) = (position.players(), position.mover());
    let arrival = |player| to_go[player] + MOVE * ((player + players - mover) % players) as Value / players as Value;
    let rivals: Value = (0..players).filter(|&player| player != mover).map(arrival).sum();
    let nearest = (0..players).map(arrival).min().unwrap_or(0);
    let doubt = DOUBT + DOUBT_PER_DISTANCE * f64::from(nearest.max(0));
    let odds: Scores = (0..players).map(|player| (f64::from(nearest - arrival(player)) / doubt).exp()).collect();
    let expect = (players > 2).then(|| odds.iter().map(|own| own / odds.iter().sum::<f64>()).collect());
    Line { expect, ..Line::new(Score::Centi(rivals / (players as Value - 1) - arrival(mover)), pv) }
}
