//! The search for three players or more, and for a decided race: ever longer and wider plans for the best moves.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::search::value::Value;
use gamehouse_core::search::{Job, Line, Report, Score, on_threads};
use gamehouse_core::{Game, Scores, with_cpu};

use super::beam::{Beam, MAX_HORIZON, Plan, Scope};
use crate::ChineseCheckers;
use crate::eval::{self, TEMPO};
use crate::moves::Move;
use crate::position::Position;

const METER_INTERVAL: u64 = 256;
/// For each depth from 1, how many first moves stay in the running, and the width of each one's beam.
const STAGES: [(usize, usize); 14] = [
    (usize::MAX, 1),
    (48, 2),
    (32, 4),
    (20, 8),
    (14, 16),
    (12, 32),
    (10, 64),
    (10, 128),
    (10, 256),
    (10, 512),
    (10, 1024),
    (20, 1024),
    (40, 1024),
    (usize::MAX, 1024),
];
/// A stage takes about as long as all before it, so none is begun after this share of a move's time.
const LAST_START: f64 = 0.6;
/// A player who is this much nearer than another is e times likelier to win: a base, and a share of the way to go.
const DOUBT: f64 = 80.0;
const DOUBT_PER_DISTANCE: f64 = 0.08;

pub fn search(job: &Job<'_, ChineseCheckers>) -> Report<Move> {
    let mut beams: Vec<_> = (0..job.threads).map(|_| Beam::new(job.game, job.control.meter(METER_INTERVAL))).collect();
    let mut firsts = job.moves.to_vec();
    let mut report = None;
    for (depth, (contenders, width)) in (1..=job.control.depth().unwrap_or(u32::MAX)).zip(STAGES) {
        let scope = Scope { horizon: MAX_HORIZON.min(depth as usize), width };
        let running = contenders.max(job.lines).min(firsts.len());
        let Some(plans) = rank(job.position, &firsts[..running], scope, &mut beams) else { break };
        firsts.iter_mut().zip(&plans).for_each(|(first, plan)| *first = plan.moves[0]);
        let lines = plans[..job.lines].iter().map(|plan| line(job, plan)).collect();
        (job.listener)(report.insert(job.control.report(depth, lines)));
        if job.control.is_over() || job.control.has_spent(LAST_START) || wins_at_once(job.position, &plans[0]) {
            break;
        }
    }
    let report = report.expect("the first stage cannot be stopped");
    job.control.report(report.depth, report.lines)
}

pub fn evaluate(position: &Position) -> Line<Move> {
    let lead = eval::lead(position, position.mover());
    Line { expect: Some(chances(position, 0)), ..Line::new(Score::Centi(lead), Vec::new()) }
}

/// The best plan for each first move, best first, unless the search was stopped. The threads share out the moves.
fn rank(position: &Position, firsts: &[Move], scope: Scope, beams: &mut [Beam]) -> Option<Vec<Plan>> {
    let (root, taken) = (Plan::new(position), AtomicUsize::new(0));
    let threads = beams.len().min(firsts.len()).min(scope.width);
    let shares = on_threads(&mut beams[..threads], |_, beam| {
        let share = std::iter::from_fn(|| firsts.get(taken.fetch_add(1, Relaxed)));
        let plans: Vec<_> =
            share.map_while(|&first| with_cpu!(|cpu| beam.best_plan(cpu, &root, first, scope))).collect();
        beam.meter.flush();
        plans
    });
    let mut plans = shares.concat();
    plans.sort_unstable_by_key(|plan| Reverse((wins_at_once(position, plan), plan.promise, plan.moves[0])));
    (plans.len() == firsts.len()).then_some(plans)
}

/// The one win that does not rest on a guess at the replies.
fn wins_at_once(position: &Position, plan: &Plan) -> bool {
    plan.end.winner() == Some(position.mover()) && plan.end.played() == position.played() + 1
}

fn line(job: &Job<'_, ChineseCheckers>, plan: &Plan) -> Line<Move> {
    let pv = plan.line(job.game, *job.position);
    let next = job.game.after(job.position, plan.moves[0]);
    let drawn = || job.game.is_drawn(&next).then(|| Scores::draw(next.players()));
    let foreseen = plan.promise - eval::lead(job.position, job.position.mover());
    let expect = job.game.outcome(&next).or_else(drawn).unwrap_or_else(|| chances(job.position, foreseen));
    let score = if wins_at_once(job.position, plan) { Score::Mate(1) } else { Score::Centi(plan.promise) };
    Line { expect: (next.players() > 2).then_some(expect), ..Line::new(score, pv) }
}

/// A rough chance for each player, from the way that each has to go and from what the mover expects to gain on them.
fn chances(position: &Position, foreseen: Value) -> Scores {
    let players = position.players();
    let to_go = |player| {
        let wait = (player + players - position.mover()) % players;
        let handicap = if wait == 0 { -foreseen } else { 2 * TEMPO * wait as Value / players as Value };
        f64::from(eval::distance(position, player) + handicap)
    };
    let nearest = (0..players).map(to_go).fold(f64::INFINITY, f64::min);
    let doubt = DOUBT + DOUBT_PER_DISTANCE * nearest.max(0.0);
    let odds: Scores = (0..players).map(|player| ((nearest - to_go(player)) / doubt).exp()).collect();
    odds.iter().map(|own| own / odds.iter().sum::<f64>()).collect()
}
