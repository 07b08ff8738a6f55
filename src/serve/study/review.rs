//! Judging a whole game, one move, or the dice.

use std::cell::Cell;
use std::time::Duration;

use gamehouse::analysis::{Judge, Summary, Verdict};
use gamehouse::records::{Leg, Ply, past_draws};
use gamehouse::{Engine, Limits, Refusal};
use serde_json::{Value, json};

use super::lines;
use crate::serve::outbox::Responder;
use crate::serve::plies;
use crate::serve::pool::{Job, Ticket, Worker};
use crate::serve::request::within;
use crate::serve::services::Services;
use crate::serve::spot::Spot;
use crate::serve::tree::Document;

/// The tutor's time is short, since a person is waiting for their move to be played.
pub const QUICK_LOOK: Duration = Duration::from_millis(150);
pub const CLOSE_LOOK: Duration = Duration::from_millis(500);
const REVIEW_MS: [u64; 3] = [10, 150, 5000];

pub fn start(services: &Services, record: Document, leg: usize, ms: Option<u64>, responder: Responder) -> Option<Job> {
    let limits = match within("ms", ms, REVIEW_MS) {
        Ok(ms) => Limits::movetime(Duration::from_millis(ms)),
        Err(problem) => {
            responder.reply(Err(problem));
            return None;
        }
    };
    let (id, outbox) = (responder.id, responder.outbox.clone());
    let work = move |worker: &mut Worker, ticket: &Ticket| {
        let record = record.into_record()?;
        let leg = record.transcript.legs.get(leg).ok_or("the record has no such game")?;
        let (game, options) = (record.game.about.name.to_owned(), record.transcript.options.iter().cloned().collect());
        let engine = worker.engine(&Spot { game, options, ..Spot::default() })?;
        let done = Cell::new(0);
        let on_ply = || {
            done.set(done.get() + 1);
            if !outbox.is_behind() {
                outbox.send(&json!({"type": "progress", "id": id, "done": done.get(), "total": leg.plies.len()}));
            }
        };
        past_draws(engine, |engine| review(engine, leg, &record.transcript.names, &limits, ticket, on_ply))
    };
    Some(services.study.answer(responder, work))
}

fn review(
    engine: &mut dyn Engine,
    leg: &Leg,
    names: &[String],
    limits: &Limits,
    ticket: &Ticket,
    on_ply: impl Fn(),
) -> Result<Value, Refusal> {
    let verdicts = Judge { engine, limits, interrupt: &ticket.whole }.game(leg, on_ply)?;
    engine.set_position(leg.start.as_deref(), &[])?;
    let (mut judged, mut standing) = (Vec::new(), 1.0 / engine.players().max(2) as f64);
    for (ply, verdict) in leg.plies.iter().zip(&verdicts) {
        let judgement = judgement(engine, verdict);
        let mut entry = json!(plies::write(engine, &ply.token)?);
        standing = verdict.evaluation.as_ref().map_or(standing, |evaluation| evaluation.standing);
        (entry["judgement"], entry["standing"], entry["luck"]) =
            (json!(judgement), json!(standing), json!(verdict.luck));
        judged.push(entry);
    }
    let (sides, counts_points) = (engine.view(&[])?.players, engine.about().counts_points);
    let summary = |player: usize| {
        let name = names.get(player).map_or(sides[player].name, String::as_str);
        json!(Summary::new(name, player, &verdicts, counts_points))
    };
    Ok(json!({"plies": judged, "players": (0..sides.len()).map(summary).collect::<Value>()}))
}

/// The page's form of a verdict, if the ply was a choice. The board stands before the ply.
fn judgement(board: &mut dyn Engine, verdict: &Verdict) -> Option<Value> {
    let (choice, evaluation) = verdict.choice.as_ref().zip(verdict.evaluation.as_ref())?;
    let better = choice.better.as_ref().map(|better| {
        let worth = lines::worth(board, &better.evaluation, choice.cube.as_ref());
        lines::moves(board, &better.moves.tokens, worth)
    });
    Some(json!({
        "text": verdict.written, "mark": choice.mark, "loss": choice.loss, "better": better,
        "worth": lines::worth(board, evaluation, choice.cube.as_ref()),
        "remark": choice.remark, "refutation": choice.refutation.text,
    }))
}

/// The work of judging one move.
pub fn judging(
    spot: Spot,
    text: String,
    time: Duration,
) -> impl FnOnce(&mut Worker, &Ticket) -> Result<Value, Refusal> {
    move |worker, ticket| {
        let engine = worker.engine(&spot)?;
        let token = lines::read_move(engine, &text)?;
        let leg = Leg { start: Some(engine.position()), plies: vec![Ply::new(token, 0)], ..Leg::default() };
        let verdicts = Judge { engine, limits: &Limits::movetime(time), interrupt: &ticket.whole }.game(&leg, || ())?;
        engine.undo();
        judgement(engine, &verdicts[0]).ok_or_else(|| "there is no choice to judge here".into())
    }
}

/// The work of adding up what the dice have given each player.
pub fn luck(mut spot: Spot) -> impl FnOnce(&mut Worker, &Ticket) -> Result<Value, Refusal> {
    move |worker, ticket| {
        let plies = spot.moves.drain(..).map(|token| Ply::new(token, 0)).collect();
        let (leg, engine) = (Leg { start: spot.start.clone(), plies, ..Leg::default() }, worker.engine(&spot)?);
        let (limits, interrupt) = (&Limits::depth(1), &ticket.whole);
        let verdicts = past_draws(engine, |engine| Judge { engine, limits, interrupt }.game(&leg, || ()))?;
        let counts_points = engine.about().counts_points;
        let luck = |player| Summary::new("", player, &verdicts, counts_points).luck.unwrap_or(0.0);
        let luck: Vec<f64> = (0..engine.players()).map(luck).collect();
        Ok(json!({"luck": luck, "unit": if counts_points { "points" } else { "wins" }}))
    }
}
