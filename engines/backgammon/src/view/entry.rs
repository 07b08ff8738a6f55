//! Entering a play by picks: from, to, from, to.

use gamehouse_core::Player;
use gamehouse_core::view::{Effect, Pick, Prompt};

use super::places::{CHECKER, id_of, point_of};
use crate::board::{BAR, OFF};
use crate::moves::Dice;
use crate::plays::{self, Play};
use crate::steps::{Draft, NO_CHECKER, Step};
use crate::{Move, Position};

pub fn effects(mover: Player, steps: &[Step]) -> Vec<Effect> {
    let mut effects = Vec::new();
    for &Step { from, to, hits } in steps {
        if hits {
            effects.push(Effect::new("hit", CHECKER, Some(1 - mover)).from(id_of(mover, to)).to(id_of(1 - mover, BAR)));
        }
        let kind = match (from, to) {
            (BAR, _) => "enter",
            (_, OFF) => "bear-off",
            _ => "slide",
        };
        effects.push(Effect::new(kind, CHECKER, Some(mover)).from(id_of(mover, from)).to(id_of(mover, to)));
    }
    effects
}

/// The play that some picks have begun, and the point of the checker in hand. None if they are no legal steps.
fn follow(position: &Position, dice: Dice, picks: &[&str]) -> Option<(Draft, Option<u8>)> {
    let (mut draft, mut in_hand) = (Draft::new(position.board, dice), None);
    for pick in picks {
        let point = point_of(position.turn(), pick)?;
        match in_hand.take() {
            Some(from) => draft = draft.after_step(from, point)?,
            None => in_hand = Some(point),
        }
    }
    Some((draft, in_hand))
}

pub fn prompt(position: &Position, dice: Dice, picks: &[&str]) -> Prompt<Move> {
    let mover = position.turn();
    let mut prompt =
        Prompt { next: Vec::new(), complete: None, effects: Vec::new(), selected: None, unused_dice: Some(Vec::new()) };
    let passes = picks == [Pick::PASS.id()];
    let Some((draft, in_hand)) = follow(position, dice, if passes { &[] } else { picks }) else { return prompt };
    prompt.effects = effects(mover, &draft.steps);
    prompt.selected = in_hand.map(|from| id_of(mover, from));

    let legal = draft.legal_steps();
    if legal.is_empty() && !picks.is_empty() {
        plays::for_each(&position.board, dice, |play| {
            if play.made_on(&position.board) == draft.board {
                prompt.complete = Some(Move::Play(play));
            }
        });
        return prompt;
    }
    prompt.unused_dice = Some(draft.unused.to_vec());
    if legal.is_empty() {
        prompt.next.push(Pick::PASS);
    }
    for (from, die) in legal {
        let pick = match in_hand {
            None => Pick::Place(id_of(mover, from)),
            Some(held) if held == from => Pick::Place(id_of(mover, from.saturating_sub(die))),
            Some(_) => continue,
        };
        if !prompt.next.contains(&pick) {
            prompt.next.push(pick);
        }
    }
    prompt
}

pub fn why_not(position: &Position, dice: Dice, picks: &[&str], place: &str) -> Option<&'static str> {
    let (draft, in_hand) = follow(position, dice, picks)?;
    if draft.legal_steps().is_empty() {
        return Some("no die can be played, so the only move is to pass");
    }
    Some(match (in_hand, point_of(position.turn(), place)) {
        (None, None) => NO_CHECKER,
        (None, Some(from)) => draft.why_not_from(from),
        (Some(_), None) => "that place is for the other player's checkers",
        (Some(from), Some(to)) => draft.why_not_to(from, to),
    })
}

/// The picks of every legal sequence of steps that has the result of a play.
pub fn ways(position: &Position, dice: Dice, play: Play) -> Vec<Vec<Pick>> {
    let (wanted, mut ways) = (play.made_on(&position.board), Vec::new());
    let mut drafts = vec![Draft::new(position.board, dice)];
    while let Some(draft) = drafts.pop() {
        let legal = draft.legal_steps();
        if legal.is_empty() && draft.board == wanted {
            let points = draft.steps.iter().flat_map(|step| [step.from, step.to]);
            ways.push(points.map(|point| Pick::Place(id_of(position.turn(), point))).collect());
        }
        for (from, die) in legal {
            // Only the order of a double's steps can vary, which spares trying thousands of others.
            if dice.high() != dice.low() || play.steps().any(|(start, _)| start == from) {
                drafts.push(draft.after(from, die));
            }
        }
    }
    ways
}
