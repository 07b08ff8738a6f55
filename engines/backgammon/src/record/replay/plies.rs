//! From what a file says that a player did to the plies that it stands for.

use gamehouse_core::formats::transcript::{Ply, Variation};
use gamehouse_core::{Game, Refusal};

use crate::moves::Dice;
use crate::notation::Written;
use crate::plays::{self, Play};
use crate::position::Phase;
use crate::record::sheet::{Action, Branch, Entry, Fault, Remark, UNPLAYED, add_line};
use crate::{Backgammon, Error, Move, Position};

/// What follows an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    NotYet,
    /// Nothing does, so a roll may go unplayed.
    Open,
    /// Only a result does, so a play may also be left half made.
    Resigned,
}

/// A line of play so far.
pub struct Plies<'a> {
    game: &'a Backgammon,
    pub position: Position,
    pub comment: String,
    pub list: Vec<Ply>,
    /// Whether there is more in it than a roll.
    pub has_decision: bool,
}

impl<'a> Plies<'a> {
    pub fn new(game: &'a Backgammon, position: Position, comment: String) -> Self {
        Self { game, position, comment, list: Vec::new(), has_decision: false }
    }

    /// Adds a comment on whatever came last.
    pub fn say(&mut self, text: &str) {
        add_line(self.list.last_mut().map_or(&mut self.comment, |ply| &mut ply.comment), text);
    }

    pub fn enter(&mut self, entry: &Entry, ending: Ending) -> Result<(), Fault> {
        let (before, first) = (self.position, self.list.len());
        self.act(entry, ending).map_err(|cause| (entry.line, cause.to_string()))?;
        for branch in &entry.alternatives {
            let mut variation = self.variation(before, branch)?;
            let replaced = &mut self.list[first..];
            if replaced.is_empty() {
                return Err((entry.line, "a variation has no move to take the place of".to_owned()));
            }
            // Another play of the same roll is a variation of the play alone.
            let is_shared = |(own, other): &(&Ply, &Ply)| **other == Ply::new(&own.token, other.line);
            let most = replaced.len().min(variation.plies.len()).saturating_sub(1);
            let shared = replaced.iter().zip(&variation.plies).take(most).take_while(is_shared).count();
            variation.plies.drain(..shared);
            replaced[shared].variations.push(variation);
        }
        Ok(())
    }

    fn variation(&self, before: Position, branch: &Branch) -> Result<Variation, Fault> {
        let mut plies = Self::new(self.game, before, branch.comment.clone());
        for (index, entry) in branch.entries.iter().enumerate() {
            plies.enter(entry, if index + 1 == branch.entries.len() { Ending::Open } else { Ending::NotYet })?;
        }
        Ok(Variation { comment: plies.comment, plies: plies.list })
    }

    fn act(&mut self, entry: &Entry, ending: Ending) -> Result<(), Refusal> {
        if self.game.outcome(&self.position).is_some() {
            return Err("the game has moves after its end".into());
        }
        // Jellyfish writes no `Takes` after a beaver.
        if self.position.offers() > 1 && matches!(entry.action, Action::Roll(_) | Action::Play(..)) {
            self.push(Move::Take, entry.line);
        }
        let (mover, phase) = (self.game.mover(&self.position), self.position.phase);
        if entry.is_player_sure && entry.player != mover && phase != Phase::Opening {
            return Err(format!("player {} moves out of turn", entry.player + 1).into());
        }
        match &entry.action {
            Action::Edit(_) => return Err("a variation cannot set up a position".into()),
            Action::NoDouble => self.decide(Move::NoDouble, entry)?,
            Action::Double => self.decide(Move::Double, entry)?,
            Action::Take => self.decide(Move::Take, entry)?,
            Action::Drop => self.decide(Move::Drop, entry)?,
            Action::Roll(dice) => self.roll(*dice, entry)?,
            Action::Play(dice, steps) => {
                self.roll(*dice, entry)?;
                if let Some(play) = self.read_play(*dice, steps, ending)? {
                    self.push(Move::Play(play), entry.line);
                }
            }
        }
        self.remark(&entry.remark);
        Ok(())
    }

    fn decide(&mut self, decision: Move, entry: &Entry) -> Result<(), Refusal> {
        let Position { phase, terms, .. } = self.position;
        let is_legal = match phase {
            Phase::Cube => matches!(decision, Move::Double | Move::NoDouble),
            _ => self.position.offers() > 0 && self.game.answers(&self.position).contains(&decision),
        };
        match decision {
            _ if is_legal => self.push(decision, entry.line),
            Move::Take | Move::Drop => return Err("there is no double to answer".into()),
            Move::Double if self.position.offers() > 2 => return Err("a raccoon cannot be redoubled".into()),
            Move::Double if self.position.offers() > 0 => return Err(Error::Beaver.into()),
            _ if terms.is_crawford => return Err("nobody may double in the Crawford game".into()),
            _ if phase == Phase::Roll => {
                return Err("that player may not double: the cube is dead, or the other's".into());
            }
            _ => return Err("it is not the time to double".into()),
        }
        self.remark(&entry.cube_remark);
        Ok(())
    }

    fn roll(&mut self, dice: Dice, entry: &Entry) -> Result<(), Refusal> {
        if self.position.phase == Phase::Cube {
            self.push(Move::NoDouble, entry.line);
            self.remark(&entry.cube_remark);
        } else {
            self.say(&entry.cube_remark.comment);
        }
        let (high, low) = (dice.high(), dice.low());
        match self.position.phase {
            Phase::Opening if high == low => return Err("the opening roll cannot be a double".into()),
            // Whoever has the higher die of the opening roll plays it.
            Phase::Opening => self.push([Move::Opening(high, low), Move::Opening(low, high)][entry.player], entry.line),
            Phase::Roll => self.push(Move::Roll(dice), entry.line),
            Phase::Play(known) if known == dice => {}
            Phase::Play(_) => return Err("the roll before this one was never played".into()),
            _ => return Err("the double before this roll was never answered".into()),
        }
        self.remark(&entry.roll_remark);
        Ok(())
    }

    /// None if the game stops before the play is made.
    fn read_play(&mut self, dice: Dice, steps: &str, ending: Ending) -> Result<Option<Play>, Refusal> {
        let board = self.position.board;
        if steps.is_empty() || steps == UNPLAYED {
            let mut forced = None;
            if plays::count(&board, dice) == 1 {
                plays::for_each(&board, dice, |play| forced = Some(play));
            }
            return match forced {
                Some(Play::PASS) if steps.is_empty() => Ok(forced),
                _ if ending != Ending::NotYet => Ok(None),
                Some(_) => Ok(forced),
                None => Err(format!("the play of {}-{} is missing", dice.high(), dice.low()).into()),
            };
        }
        let written = Written::parse(steps)?;
        match written.identify(&board, dice, steps) {
            Ok(play) => Ok(Some(play)),
            Err(_) if let Some(play) = written.with_unwritten_hits(&board, dice) => Ok(Some(play)),
            Err(_) if ending == Ending::Resigned && written.is_unfinished(&board, dice) => {
                self.say(&format!("unfinished: {steps}"));
                Ok(None)
            }
            Err(cause) => Err(cause.into()),
        }
    }

    fn push(&mut self, legal: Move, line: usize) {
        self.has_decision |= !matches!(legal, Move::NoDouble | Move::Roll(_) | Move::Opening(..));
        self.list.push(Ply::new(self.game.spell_move(&self.position, legal), line));
        self.position = self.game.after(&self.position, legal);
    }

    fn remark(&mut self, remark: &Remark) {
        self.say(&remark.comment);
        if let Some(ply) = self.list.last_mut() {
            ply.glyphs.extend(&remark.glyphs);
        }
    }
}
