//! The ways to enter a play, against an enumeration that shares no code with the game.

use std::collections::{BTreeMap, BTreeSet};

use gamehouse_backgammon::Backgammon;
use gamehouse_core::view::{Pick, Viewable};
use gamehouse_core::{Game, Random};
use gamehouse_testkit::game_with;

/// By the mover's points: the mover's checkers count up, and the other player's down.
type Counts = [i8; 26];
/// From, to, from, to.
type Path = Vec<usize>;

/// Every sequence of steps with the dice in one order, and the dice that it uses.
fn sequences(counts: Counts, dice: &[usize], path: Path, found: &mut Vec<(Vec<usize>, Path)>) {
    let played = path.len() / 2;
    found.push((dice[..played].to_vec(), path.clone()));
    let (Some(&die), Some(rearmost)) = (dice.get(played), (1..26).rfind(|&point| counts[point] > 0)) else { return };
    for from in (1..26).filter(|&from| counts[from] > 0 && (rearmost < 25 || from == 25)) {
        let to = from.saturating_sub(die);
        if if to == 0 { rearmost <= 6 && (from == die || from == rearmost) } else { counts[to] > -2 } {
            let mut next = counts;
            next[from] -= 1;
            next[to] = next[to].max(0) + 1;
            sequences(next, dice, [&path[..], &[from, to]].concat(), found);
        }
    }
}

fn legal_paths(counts: Counts, [a, b]: [usize; 2]) -> BTreeSet<Path> {
    let mut found = Vec::new();
    for dice in if a == b { vec![vec![a; 4]] } else { vec![vec![a, b], vec![b, a]] } {
        sequences(counts, &dice, Vec::new(), &mut found);
    }
    let rank = |used: &[usize]| (used.len(), used.iter().max().copied());
    let best = found.iter().map(|(used, _)| rank(used)).max().unwrap();
    found.into_iter().filter(|(used, _)| rank(used) == best).map(|(_, path)| path).collect()
}

/// A few of the mover's checkers among many of the other player's, so that dice are often blocked.
fn random_counts(random: &mut Random) -> Counts {
    let (mut counts, reach) = ([0; 26], random.pick(&[4, 6, 8, 12, 25]));
    for _ in 0..=random.below(6) {
        counts[1 + random.below(reach)] += 1;
    }
    counts[random.pick(&[6, 25])] += i8::from(random.below(4) == 0);
    for _ in 0..6 {
        let point = 1 + random.below(reach.min(24));
        if counts[point] == 0 {
            counts[point] = random.pick(&[-1, -2, -2]);
        }
    }
    if counts[22] == 0 {
        counts[22] = random.pick(&[-1, -2]);
    }
    counts
}

fn xgid(counts: Counts, mover: usize, [a, b]: [usize; 2]) -> String {
    let letter = |index: usize| match [counts[index], -counts[25 - index]][mover] {
        0 => '-',
        count @ 1.. => char::from(b'A' + count.unsigned_abs() - 1),
        count => char::from(b'a' + count.unsigned_abs() - 1),
    };
    format!("{}:0:0:{}:{a}{b}:0:0:0:0:10", (0..26).map(letter).collect::<String>(), ["1", "-1"][mover])
}

/// The picks of a path, and the path as a written play.
fn spell(path: &[usize], mover: usize) -> (Vec<String>, String) {
    if path.is_empty() {
        return (vec!["pass".to_owned()], "pass".to_owned());
    }
    let id = |&point: &usize| match point {
        0 => format!("off{}", mover + 1),
        25 => format!("bar{}", mover + 1),
        _ => [point, 25 - point][mover].to_string(),
    };
    let steps: Vec<String> = path.chunks(2).map(|step| format!("{}/{}", step[0], step[1])).collect();
    (path.iter().map(id).collect(), steps.join(","))
}

#[test]
fn picks_are_exactly_the_legal_orders_of_steps() {
    let (game, mut random) = (game_with::<Backgammon>(""), Random::new(1));
    for _ in 0..3000 {
        let (counts, mover) = (random_counts(&mut random), random.below(2));
        let dice = [1 + random.below(6), 1 + random.below(6)];
        let text = xgid(counts, mover, dice);
        let position = game.parse_position(&text).unwrap();
        let mut expected = BTreeMap::new();
        for path in legal_paths(counts, dice) {
            let (picks, written) = spell(&path, mover);
            expected.insert(picks, game.parse_move(&position, &written).expect(&text));
        }

        let (mut prompted, mut begun) = (BTreeMap::new(), vec![Vec::<String>::new()]);
        while let Some(picks) = begun.pop() {
            let prompt = game.prompt(&position, &Vec::from_iter(picks.iter().map(String::as_str)));
            assert_eq!(prompt.next.is_empty(), prompt.complete.is_some(), "{picks:?} in {text}");
            begun.extend(prompt.next.iter().map(|pick| [&picks[..], &[pick.id().to_owned()]].concat()));
            prompted.extend(prompt.complete.map(|play| (picks, play)));
        }
        assert_eq!(prompted, expected, "{text}");

        let mut listed = BTreeMap::new();
        for &play in game.moves(&position).iter() {
            for way in game.picks(&position, play) {
                listed.insert(Vec::from_iter(way.iter().map(Pick::id).map(str::to_owned)), play);
            }
        }
        assert_eq!(listed, expected, "{text}");
    }
}
