//! The tests of a game's view.

use std::collections::{BTreeSet, HashSet};

use gamehouse_core::view::{Effect, Piece, Place, View};
use gamehouse_core::{Engine, Entry, ErrorKind, Random, Turn};

use crate::engine_with;

const GAMES: u64 = 4;
/// A long game is looked at in about this many positions, and at its end.
const POSITIONS_PER_GAME: usize = 60;

/// Calls `check` in positions all through some seeded random games.
fn in_positions(entry: &Entry, variant: &str, mut check: impl FnMut(&mut dyn Engine)) {
    for seed in 0..GAMES {
        let (mut engine, mut random) = (engine_with(entry, variant), Random::new(seed));
        let mut plies = 0;
        while let Some(token) = engine.random_move(&mut random) {
            engine.play(&token).unwrap();
            plies += 1;
        }
        check(engine.as_mut());
        while engine.undo() {
            if random.below(plies) < POSITIONS_PER_GAME {
                check(engine.as_mut());
            }
        }
    }
}

fn sorted(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort();
    pieces
}

/// The places fit the board, do not hide each other's centres, and never change.
pub fn the_board_is_sound(entry: &Entry, variant: &str) {
    let first = engine_with(entry, variant).view(&[]).unwrap();
    let [width, height] = first.size;
    let mut ids = HashSet::new();
    for (index, place) in first.places.iter().enumerate() {
        let Place { id, x, y, w, h, .. } = place;
        assert!(ids.insert(id) && id.split_whitespace().eq([id]) && !place.name.is_empty(), "{place:?}");
        assert!(*w > 0.0 && *h > 0.0, "{place:?}");
        assert!(x - w / 2.0 > -0.01 && x + w / 2.0 < width + 0.01, "{place:?} is off the board");
        assert!(y - h / 2.0 > -0.01 && y + h / 2.0 < height + 0.01, "{place:?} is off the board");
        for later in &first.places[index + 1..] {
            let is_hidden = (later.x - x).abs() < later.w / 2.0 && (later.y - y).abs() < later.h / 2.0;
            assert!(!is_hidden, "{later:?} hides {place:?}");
        }
    }
    assert!(first.links.iter().all(|link| ids.contains(&link.from) && ids.contains(&link.to)));

    in_positions(entry, variant, |engine| {
        let (view, text) = (engine.view(&[]).unwrap(), engine.position());
        assert!(view.size == first.size && view.places == first.places && view.links == first.links, "{text}");
        assert_eq!(view.players.len(), engine.players(), "{text}");
        assert_eq!(view.ending.is_some(), engine.scores().is_some(), "{text}");
        assert_eq!(view.next.is_empty(), !matches!(engine.turn(), Turn::Choice(_)), "{text}");
        assert_eq!(view.token, None, "{text}");
    });
}

/// The pieces are those that `census` reads from the position's text without the game's own code, and an editor that
/// sets them up gets them back.
pub fn the_pieces_are_the_positions(entry: &Entry, census: &impl Fn(&str) -> Vec<Piece>, variant: &str) {
    let mut editor = engine_with(entry, variant);
    in_positions(entry, variant, |engine| {
        let (pieces, text) = (sorted(engine.view(&[]).unwrap().pieces), engine.position());
        assert_eq!(pieces, sorted(census(&text)), "{text}");
        if let Turn::Choice(mover) | Turn::Chance(mover) = engine.turn() {
            editor.set_position(None, &[]).unwrap();
            let arranged = editor.arrange(&pieces, mover).expect(&text);
            editor.set_position(Some(&arranged), &[]).unwrap();
            assert_eq!(sorted(editor.view(&[]).unwrap().pieces), pieces, "{text} became {arranged}");
            assert_eq!(editor.turn().player(), mover, "{text} became {arranged}");
        }
    });
}

/// An editor's mistakes are refused, and whatever is accepted holds exactly the pieces that were put down.
pub fn any_arrangement_is_kept_or_refused(entry: &Entry, variant: &str) {
    let (mut editor, mut random) = (engine_with(entry, variant), Random::new(1));
    in_positions(entry, variant, |engine| {
        let View { mut pieces, places, .. } = engine.view(&[]).unwrap();
        let (kind, owner) = random.pick(&engine.piece_kinds());
        let added = Piece::stack(&places[random.below(places.len())].id, kind, owner, random.pick(&[1, 1, 2, 1000]));
        if !pieces.is_empty() && random.below(2) == 0 {
            pieces.swap_remove(random.below(pieces.len()));
        }
        pieces.retain(|piece| (&piece.place, piece.kind, piece.owner) != (&added.place, kind, owner));
        pieces.push(added.clone());
        match engine.arrange(&pieces, random.below(engine.players())) {
            Ok(text) => {
                editor.set_position(Some(&text), &[]).unwrap();
                // Pieces that were left out may turn up in a tray or a yard.
                let kept = editor.view(&[]).unwrap().pieces;
                for piece in &pieces {
                    let is_there =
                        |own: &Piece| own.count >= piece.count && *own == Piece { count: own.count, ..piece.clone() };
                    assert!(kept.iter().any(is_there), "{piece:?} is not in {text}");
                }
            }
            Err(cause) => assert_eq!(ErrorKind::of(&cause), ErrorKind::Position, "{cause}"),
        }
    });
}

/// Picks reach exactly the legal moves, with no dead end, and every other pick is refused.
pub fn picks_reach_the_legal_moves(entry: &Entry, variant: &str) {
    in_positions(entry, variant, |engine| {
        let text = engine.position();
        if matches!(engine.turn(), Turn::Choice(_)) {
            let mut reached = BTreeSet::new();
            explore(engine, &mut Vec::new(), &mut HashSet::new(), &mut reached);
            assert_eq!(Vec::from_iter(reached), engine.moves(), "{text}");
        }
        let view = engine.view(&[]).unwrap();
        let ids = view.places.iter().map(|place| place.id.as_str()).chain(["no-such-place"]);
        for id in ids.filter(|&id| !view.next.iter().any(|allowed| allowed == id)).step_by(3) {
            let kind = ErrorKind::of(&engine.view(&[id]).expect_err(id));
            assert_eq!(kind, if view.ending.is_some() { ErrorKind::GameOver } else { ErrorKind::Pick }, "{text}");
        }
        assert_eq!(engine.position(), text);
    });
}

/// All that a person can see of a move in the making. Two orders of picks that give the same need only one visit.
type Stage = (Vec<Piece>, Vec<String>, Option<String>, Vec<u8>, Option<String>, usize);

fn explore(engine: &mut dyn Engine, picks: &mut Vec<String>, seen: &mut HashSet<String>, moves: &mut BTreeSet<String>) {
    let ids: Vec<&str> = picks.iter().map(String::as_str).collect();
    let (view, text) = (engine.view(&ids).unwrap(), format!("{picks:?} in {}", engine.position()));
    assert!(view.token.is_some() || !view.next.is_empty(), "a dead end after {text}");
    for id in &view.next {
        let is_button = view.buttons.iter().any(|button| button.id == id);
        assert!(is_button != view.place(id).is_some(), "{id} must be a place or a button, after {text}");
        assert_eq!(view.next.iter().filter(|other| *other == id).count(), 1, "{id} after {text}");
    }
    let wrong = &view.places[seen.len() % view.places.len()].id;
    if !view.next.contains(wrong) {
        assert!(engine.view(&[&ids[..], &[wrong]].concat()).is_err(), "{wrong} after {text}");
    }
    let pieces = sorted(view.pieces);
    if let Some(token) = &view.token {
        engine.play(token).expect(&text);
        assert_eq!(pieces, sorted(engine.view(&[]).unwrap().pieces), "after {text}");
        engine.undo();
        moves.insert(token.clone());
    }
    let stage: Stage = (pieces, view.next.clone(), view.selected, view.unused_dice, view.token, picks.len());
    if seen.insert(format!("{stage:?}")) {
        for id in view.next {
            picks.push(id);
            explore(engine, picks, seen, moves);
            picks.pop();
        }
    }
}

/// A move's effects turn the pieces before it into the pieces after it.
pub fn effects_lead_to_the_next_view(entry: &Entry, variant: &str) {
    in_positions(entry, variant, |engine| {
        let (before, is_roll) = (engine.view(&[]).unwrap(), matches!(engine.turn(), Turn::Chance(_)));
        for token in engine.moves() {
            let text = format!("{token} in {}", engine.position());
            let told = engine.effects(&token).unwrap();
            assert_eq!(engine.read_written(&told.text).expect(&text), token, "{text}");
            assert!(told.narration.ends_with(['.', '!']), "{text}: {}", told.narration);
            assert_eq!(!told.dice.is_empty(), is_roll, "{text}");
            let mut pieces = one_by_one(&before.pieces);
            for effect in &told.effects {
                assert!(
                    [&effect.from, &effect.to].into_iter().flatten().all(|id| before.place(id).is_some()),
                    "{text}"
                );
                carry_out(effect, &mut pieces, &text);
            }
            engine.play(&token).unwrap();
            assert_eq!(sorted(pieces), sorted(one_by_one(&engine.view(&[]).unwrap().pieces)), "{text}");
            engine.undo();
        }
    });
}

fn one_by_one(pieces: &[Piece]) -> Vec<Piece> {
    pieces.iter().flat_map(|stack| (0..stack.count).map(|_| Piece { count: 1, ..stack.clone() })).collect()
}

/// Unlike the library's own, this fails if a piece is not there.
fn carry_out(effect: &Effect, pieces: &mut Vec<Piece>, text: &str) {
    assert!(effect.count > 0 && (effect.from.is_some() || effect.to.is_some()), "{effect:?} of {text}");
    for _ in 0..effect.count {
        if let Some(from) = &effect.from {
            let index = pieces.iter().position(|piece| *piece == Piece::one(from, effect.piece, effect.owner));
            pieces.swap_remove(index.unwrap_or_else(|| panic!("no piece for {effect:?} of {text}")));
        }
        if let Some(to) = &effect.to {
            pieces.push(Piece::one(to, effect.becomes.unwrap_or(effect.piece), effect.owner));
        }
    }
}
