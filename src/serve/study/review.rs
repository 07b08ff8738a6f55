//! Judging a whole game, one move, or the dice.

use std::cell::Cell;
use std::time::Duration;

use gamehouse::analysis::{Judge, Summary, Verdict};
use gamehouse::records::{Leg, Ply};
use gamehouse::{Engine, Limits, Refusal, Turn};
use serde_json::{Value, json};

use super::lines;
use crate::serve::outbox::Asker;
use crate::serve::plies;
use crate::serve::pool::{Bench, Job, Ticket};
use crate::serve::request::within;
use crate::serve::services::Services;
use crate::serve::spot::{Spot, past_draws};
use crate::serve::tree::Document;

/// For the tutor, while a person waits for their move to be played.
pub const QUICK_LOOK: Duration = Duration::from_millis(150);
pub const CLOSE_LOOK: Duration = Duration::from_millis(500);
const REVIEW_MS: [u64; 3] = [10, 150, 5000];

pub fn start(services: &Services, record: Document, leg: usize, ms: Option<u64>, asker: Asker) -> Option<Job> {
    let limits = match within("ms", ms, REVIEW_MS) {
        Ok(ms) => Limits::movetime(Duration::from_millis(ms)),
        Err(problem) => {
            asker.reply(Err(problem));
            return None;
        }
    };
    let (id, outbox) = (asker.id, asker.outbox.clone());
    let work = move |bench: &mut Bench, ticket: &Ticket| {
        let record = record.into_record()?;
        let leg = record.transcript.legs.get(leg).ok_or("the record has no such game")?;
        let (game, options) = (record.game.about.name.to_owned(), record.transcript.options.iter().cloned().collect());
        let engine = bench.engine(&Spot { game, options, ..Spot::default() })?;
        let done = Cell::new(0);
        let on_ply = || {
            done.set(done.get() + 1);
            if !outbox.is_behind() {
                outbox.send(&json!({"type": "progress", "id": id, "done": done.get(), "total": leg.plies.len()}));
            }
        };
        past_draws(engine, |engine| review(engine, leg, &record.transcript.names, &limits, ticket, on_ply))
    };
    Some(services.study.run(work, |found| asker.reply(found.map_err(Into::into))))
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
        standing = match &verdict.evaluation {
            Some(evaluation) => evaluation.standing,
            // Without choices the graph would be flat.
            None if !engine.about().has_choices => match engine.scores() {
                Some(scores) => scores[0],
                None => engine.evaluate()?.and_then(|line| line.expect).map_or(standing, |expect| expect[0]),
            },
            None => standing,
        };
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

/// None unless the ply was a choice. The board stands before it.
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
pub fn judging(spot: Spot, text: String, time: Duration) -> impl FnOnce(&mut Bench, &Ticket) -> Result<Value, Refusal> {
    move |bench, ticket| {
        let engine = bench.engine(&spot)?;
        let token = lines::read_move(engine, &text)?;
        let leg = Leg { start: Some(engine.position()), plies: vec![Ply::new(token, 0)], ..Leg::default() };
        let verdicts = Judge { engine, limits: &Limits::movetime(time), interrupt: &ticket.whole }.game(&leg, || ())?;
        engine.undo();
        judgement(engine, &verdicts[0]).ok_or_else(|| "there is no choice to judge here".into())
    }
}

/// The work of adding up what each player's own rolls gave them, over what an average roll would have.
pub fn luck(mut spot: Spot) -> impl FnOnce(&mut Bench, &Ticket) -> Result<Value, Refusal> {
    move |bench, ticket| {
        let tokens = std::mem::take(&mut spot.moves);
        let engine = bench.engine(&spot)?;
        let mut luck = vec![0.0; engine.players()];
        for token in tokens {
            ticket.whole.go_on()?;
            let rolls = if matches!(engine.turn(), Turn::Chance(_)) { engine.chances() } else { Vec::new() };
            let mut gains = vec![0.0; luck.len()];
            for (roll, chance) in &rolls {
                engine.play(roll)?;
                let expect = match engine.scores() {
                    Some(scores) => Some(scores),
                    None => lines::best(engine, &Limits::depth(1), ticket)?.expect,
                };
                engine.undo();
                for (gain, score) in gains.iter_mut().zip(expect.iter().flat_map(|expect| expect.iter())) {
                    *gain += score * (f64::from(*roll == token) - chance);
                }
            }
            let ply = plies::write(engine, &token)?;
            if ply.roll {
                let own = gains[ply.player - 1];
                luck[ply.player - 1] +=
                    if engine.about().counts_points { 2.0 * own - gains.iter().sum::<f64>() } else { own };
            }
        }
        Ok(json!({"luck": luck, "unit": if engine.about().counts_points { "points" } else { "wins" }}))
    }
}
