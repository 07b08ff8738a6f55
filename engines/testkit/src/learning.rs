//! The tests of a game's actions and observations.

use std::collections::BTreeSet;

use gamehouse_core::learning::Encoding;
use gamehouse_core::{Engine, Entry, Random, Turn};

use super::engine_with;

fn legal_actions(encoding: &Encoding, fill: impl FnOnce(&mut [i8])) -> Vec<i64> {
    let mut mask = vec![0; encoding.actions];
    fill(&mut mask);
    (0..).zip(mask).filter(|&(_, is_legal)| is_legal == 1).map(|(action, _)| action).collect()
}

fn observation(encoding: &Encoding, fill: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut out = vec![0; encoding.size()];
    fill(&mut out);
    assert!(out.iter().all(|&value| value <= encoding.highest));
    out
}

/// Every legal move has actions of its own, which lead back to it.
fn check_moves(board: &dyn Engine) {
    const MOST_TRIED: usize = 60;
    let mut ways = BTreeSet::new();
    for token in board.moves().into_iter().take(MOST_TRIED) {
        let actions = board.encoder().actions_of(&token).unwrap_or_else(|_| panic!("{token} in {}", board.position()));
        let actions: Vec<i64> = actions.into_iter().map(|action| action as i64).collect();
        assert_eq!(board.encoder().move_of(&actions).unwrap(), token, "in {}", board.position());
        assert!(ways.insert(actions));
    }
}

/// Random actions play a legal game, which a board that follows it sees alike and ends alike.
pub fn actions_play_the_game(entry: &Entry, variant: &str) {
    let mut board = engine_with(entry, variant);
    assert_eq!(board.encoder().encoding().is_some(), entry.about.has_choices);
    let Some(encoding) = board.encoder().encoding() else { return };
    let mut episode = board.encoder().episode(0).unwrap();
    for seed in 0..4 {
        let mut random = Random::new(seed);
        episode.reset(seed);
        let mut followed = (String::new(), Vec::new());
        loop {
            let (start, tokens) = episode.record();
            let actions = legal_actions(&encoding, |mask| episode.mask(mask));
            let seen = |player| observation(&encoding, |out| episode.observe(player, out));
            let seen: Vec<_> = (0..board.players()).map(seen).collect();
            // The record stands still while a move is in the making.
            if (&start, &tokens) != (&followed.0, &followed.1) {
                let known = if start == followed.0 && tokens.starts_with(&followed.1) { followed.1.len() } else { 0 };
                if known == 0 {
                    board.set_position(Some(&start), &[]).unwrap();
                }
                for token in &tokens[known..] {
                    board.play(token).unwrap();
                }
                assert_eq!(actions, legal_actions(&encoding, |mask| board.encoder().mask(mask)));
                for (player, seen) in seen.iter().enumerate() {
                    assert_eq!(*seen, observation(&encoding, |out| board.encoder().observe(player, out)));
                }
                if random.below(4) == 0 {
                    check_moves(board.as_ref());
                }
                followed = (start, tokens);
            }
            if let Some(end) = episode.end() {
                assert_eq!(end.rewards.winner(), board.scores().expect("it is over").winner());
                assert!(actions.is_empty());
                break;
            }
            assert_eq!(board.turn(), Turn::Choice(episode.player()));
            let illegal = (0..).find(|action| !actions.contains(action)).unwrap();
            assert!(episode.step(illegal).is_err());
            episode.step(random.pick(&actions)).unwrap();
        }
    }
}
