//! Games for money between the nets themselves, and the labels that come of them.
//!
//! A position's label is the mean over all rolls of the best play's figures, which has no dice noise. To that is
//! added what the later positions of its game showed the net to be wrong by, which carries knowledge back faster.
//! The games are cubeless, but each label also has the equity under every place of the cube.

use gamehouse_core::Random;
use gamehouse_core::platform::cpu::Cpu;

use super::Lesson;
use crate::Backgammon;
use crate::board::{BAR, Board, Side, each, mirrored};
use crate::cube::{ChosenTable, Valuer};
use crate::eval::{Chances, Evaluator, MoneyEquities};
use crate::moves::Dice;
use crate::plays;
use crate::position::Cube;

/// The λ of TD(λ): how much of the next position's error a label takes on.
const TRACE: f32 = 0.7;
const QUICK_TRACE: f32 = 0.85;
/// The nets must also rank the plays that they never choose, so some turns take a runner-up, or any play at all.
const RUNNER_UP_CHANCE: f64 = 0.10;
const ANY_PLAY_CHANCE: f64 = 0.02;
/// Self-play is short of back games and long primes, so some games begin with checkers sent back or scattered.
const SETBACK_CHANCE: f64 = 0.12;
const SCATTER_CHANCE: f64 = 0.03;
/// Races are easy, so a game may end at any turn of one.
const RACE_END_CHANCE: f64 = 0.04;
const MAX_TURNS: usize = 300;

/// What a position is worth to the player about to roll, or the error in that.
#[derive(Clone, Copy, Default)]
struct Figures {
    chances: Chances,
    /// The equities with a centred, an owned and a given cube.
    cubeful: [f32; 3],
}

impl Figures {
    fn of(board: &Board, evaluator: &mut Evaluator<'_, impl Cpu>, valuer: &Valuer) -> Self {
        let outlook = evaluator.outlook(board);
        let cubeful = match outlook.money {
            MoneyEquities::Estimated(money) | MoneyEquities::Exact(money) => [money.centred, money.owned, money.given],
            MoneyEquities::Unknown => {
                [None, Some(0), Some(1)].map(|owner| valuer.cubeful(0, Cube { level: 0, owner }, &outlook))
            }
        };
        Self { chances: outlook.chances, cubeful }
    }

    fn plus(self, other: Self, times: f32) -> Self {
        let cubeful = std::array::from_fn(|cube| self.cubeful[cube] + times * other.cubeful[cube]);
        Self { chances: self.chances.plus(other.chances, times), cubeful }
    }

    /// To the player who has just moved, if the next doubles, and is answered, as `deciding` says is best.
    fn handed_back(self, deciding: &Self) -> Self {
        let taken = |figures: &Self| 2.0 * figures.cubeful[2];
        let doubled = if taken(deciding) < 1.0 { taken(&self) } else { 1.0 };
        let decided =
            |cube: usize| if taken(deciding).min(1.0) > deciding.cubeful[cube] { doubled } else { self.cubeful[cube] };
        Self { chances: self.chances.flipped(), cubeful: [-decided(0), -self.cubeful[2], -decided(1)] }
    }
}

/// One turn of a game.
struct Turn {
    board: Board,
    guess: Figures,
    mean: Figures,
    /// Whether the best play was made, so that the next turn's error bears on this one.
    is_greedy: bool,
}

/// A quick game looks only at the rolls that are made.
pub fn play<C: Cpu>(evaluator: &mut Evaluator<'_, C>, is_quick: bool, random: &mut Random) -> Vec<Lesson> {
    let valuer = Valuer::new(&Backgammon::STANDARD, Backgammon::STANDARD.terms, &ChosenTable::default());
    let (mut board, mut turns) = (start(random), Vec::new());
    while !board.is_finished() && !board.is_bear_off() && turns.len() < MAX_TURNS {
        let (scout, rolled) = (evaluator.scout(&board), Dice::roll(random));
        let (mut mean, mut best_next) = (Figures::default(), board);
        for dice in Dice::ALL.into_iter().filter(|&dice| !is_quick || dice == rolled) {
            let (next, figures) = best_of(&scout.shortlist(dice), evaluator, &valuer);
            mean = mean.plus(figures, if is_quick { 1.0 } else { dice.chance() });
            if dice == rolled {
                best_next = next;
            }
        }
        let next = match random.fraction() {
            _ if is_quick => best_next,
            draw if draw < ANY_PLAY_CHANCE => any_play(&board, rolled, random),
            draw if draw < ANY_PLAY_CHANCE + RUNNER_UP_CHANCE => random.pick(&scout.shortlist(rolled)),
            _ => best_next,
        };
        let guess = Figures::of(&board, evaluator, &valuer);
        turns.push(Turn { board, guess, mean, is_greedy: next == best_next });
        if !board.has_contact() && random.fraction() < RACE_END_CHANCE {
            break;
        }
        board = next;
    }
    label(&turns, if is_quick { QUICK_TRACE } else { TRACE })
}

/// The best of some plays with no cube, and the mover's figures if each cube gets the play that is best for it.
fn best_of(plays: &[Board], evaluator: &mut Evaluator<'_, impl Cpu>, valuer: &Valuer) -> (Board, Figures) {
    let mut judge = |next: &Board| {
        let figures = Figures::of(next, evaluator, valuer);
        figures.handed_back(&figures)
    };
    let (mut favourite, mut best) = (plays[0], judge(&plays[0]));
    for next in &plays[1..] {
        let figures = judge(next);
        if figures.chances.equity() > best.chances.equity() {
            (favourite, best.chances) = (*next, figures.chances);
        }
        best.cubeful = std::array::from_fn(|cube| best.cubeful[cube].max(figures.cubeful[cube]));
    }
    (favourite, best)
}

fn label(turns: &[Turn], trace: f32) -> Vec<Lesson> {
    // The following turn's error, as the player of this one sees it.
    let mut error = Figures::default();
    let mut lessons = Vec::new();
    for turn in turns.iter().rev() {
        let label = turn.mean.plus(error, if turn.is_greedy { trace } else { 0.0 });
        error = label.handed_back(&turn.mean).plus(turn.guess.handed_back(&turn.guess), -1.0);
        let cube_worths = label.cubeful.map(|equity| equity - label.chances.equity());
        lessons.push(Lesson::new(turn.board, label.chances.made_possible(&turn.board), cube_worths));
    }
    lessons
}

fn any_play(board: &Board, dice: Dice, random: &mut Random) -> Board {
    let mut all = Vec::new();
    plays::for_each(board, dice, |play| all.push(play));
    random.pick(&all).made_on(board).flipped()
}

fn start(random: &mut Random) -> Board {
    let (mut board, draw) = (Board::START, random.fraction());
    let mut shift = |board: Board, most: usize, lowest: u8| {
        let own = (0..=random.below(most)).fold(board.own, |own: Side, _| {
            let from = random.pick(&each(own.occupied()).collect::<Vec<_>>());
            let free = (lowest..=BAR).filter(|&to| to != from && mirrored(board.other.occupied()) >> to & 1 == 0);
            own.moved(from, random.pick(&free.collect::<Vec<_>>()))
        });
        Board { own, ..board }.flipped()
    };
    if draw < SETBACK_CHANCE {
        board = shift(board, 5, 20);
    } else if draw < SETBACK_CHANCE + SCATTER_CHANCE {
        board = (0..2).fold(board, |board, _| shift(board, 20, 0));
    }
    board
}
