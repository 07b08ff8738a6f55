//! The board as a front end draws it.

mod entry;
mod places;
mod words;

use gamehouse_core::view::{Effect, Layout, Pick, Piece, Prompt, Scene, Side, Viewable, prompt_by_prefix};
use gamehouse_core::{Player, Refusal};

use self::places::{CHECKER, SIDES, id_of, point_of};
use crate::board::{BAR, CHECKERS, OFF};
use crate::plays::Play;
use crate::position::Phase;
use crate::{Backgammon, Move, Position, notation, steps};

impl Backgammon {
    fn facts(&self, position: &Position) -> Vec<(&'static str, String)> {
        let (Position { cube, terms, .. }, mut facts) = (position, Vec::new());
        if self.has_cube || cube.level > 0 {
            // Whoever beavers holds the cube from then on.
            let owner = if position.offers() > 1 { position.taken_cube().owner } else { cube.owner };
            let owner = owner.map_or("centre", |owner| SIDES[usize::from(owner)].name);
            facts.extend([("Cube", position.stake().to_string()), ("Cube owner", owner.to_owned())]);
        }
        if position.offers() > 0 {
            facts.push(("Double offered", (2 * position.stake()).to_string()));
        }
        facts.push(("White pips", position.side(0).pips().to_string()));
        facts.push(("Black pips", position.side(1).pips().to_string()));
        if terms.length > 0 {
            facts.push(("Match length", terms.length.to_string()));
            facts.push(("White score", terms.scores[0].to_string()));
            facts.push(("Black score", terms.scores[1].to_string()));
        }
        let is_race = !position.board.is_finished() && !position.board.has_contact();
        for (label, applies) in [("Crawford", terms.is_crawford), ("Jacoby", terms.jacoby), ("Race", is_race)] {
            if applies {
                facts.push((label, "yes".to_owned()));
            }
        }
        facts
    }
}

impl Viewable for Backgammon {
    fn layout(&self) -> Layout {
        places::layout()
    }

    fn sides(&self, _position: &Position) -> Vec<Side> {
        SIDES.to_vec()
    }

    fn scene(&self, position: &Position) -> Scene {
        let mut pieces = Vec::new();
        for player in 0..2 {
            let side = position.side(player);
            for point in OFF..=BAR {
                let count = if point == OFF { CHECKERS - side.remaining() } else { side.on(point) };
                if count > 0 {
                    pieces.push(Piece::stack(id_of(player, point), CHECKER, Some(player), count));
                }
            }
        }
        let dice = if let Phase::Play(dice) = position.phase { vec![dice.high(), dice.low()] } else { Vec::new() };
        Scene { pieces, dice, facts: self.facts(position) }
    }

    fn picks(&self, position: &Position, legal: Move) -> Vec<Vec<Pick>> {
        let button = match (legal, position.phase) {
            (Move::NoDouble, _) => Pick::button("nodouble", "Roll"),
            (Move::Double, Phase::Doubled) => Pick::button("beaver", "Beaver"),
            (Move::Double, Phase::Beavered) => Pick::button("raccoon", "Raccoon"),
            (Move::Double, _) => Pick::button("double", "Double"),
            (Move::Take, _) => Pick::button("take", "Take"),
            (Move::Drop, _) => Pick::button("drop", "Drop"),
            (Move::Play(Play::PASS), _) => Pick::PASS,
            (Move::Play(play), Phase::Play(dice)) => return entry::ways(position, dice, play),
            _ => return Vec::new(),
        };
        vec![vec![button]]
    }

    fn prompt(&self, position: &Position, picks: &[&str]) -> Prompt<Move> {
        match position.phase {
            Phase::Play(dice) => entry::prompt(position, dice, picks),
            _ => prompt_by_prefix(self, position, picks),
        }
    }

    fn why_not(&self, position: &Position, picks: &[&str], place: &str) -> Option<String> {
        let rule = match position.phase {
            Phase::Play(dice) => entry::why_not(position, dice, picks, place)?,
            Phase::Cube => "first roll the dice, or double",
            Phase::Doubled => "first take the double, or drop it",
            Phase::Beavered => "first take the beaver, or drop it",
            Phase::Raccooned => "first take the raccoon, or drop it",
            Phase::Opening | Phase::Roll | Phase::Dropped => return None,
        };
        Some(rule.to_owned())
    }

    fn effects(&self, position: &Position, legal: Move) -> Vec<Effect> {
        match legal {
            Move::Play(play) => entry::effects(position.turn(), &steps::steps_of(position.board, play)),
            _ => Vec::new(),
        }
    }

    fn narration(&self, position: &Position, legal: Move) -> String {
        words::narration(position, legal)
    }

    fn faces(&self, legal: Move) -> Vec<u8> {
        match legal {
            Move::Opening(first, second) => vec![first, second],
            Move::Roll(dice) => vec![dice.high(), dice.low()],
            _ => Vec::new(),
        }
    }

    fn ending(&self, position: &Position) -> String {
        self.result(position).map(|(winner, points)| words::ending(position, winner, points)).unwrap_or_default()
    }

    fn piece_kinds(&self, _position: &Position) -> Vec<(&'static str, Option<Player>)> {
        vec![(CHECKER, Some(0)), (CHECKER, Some(1))]
    }

    fn arrange(&self, like: &Position, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let mut counts = [[0u32; 26]; 2];
        for piece in pieces {
            let owner = piece.owner.ok_or("a checker is White's or Black's")?;
            let misplaced = || format!("{}'s checkers cannot be on {}", SIDES[owner].name, piece.place);
            let count = &mut counts[owner][usize::from(point_of(owner, &piece.place).ok_or_else(misplaced)?)];
            // One too many is enough to be refused, and no sum of such counts overflows.
            *count = count.saturating_add(piece.count).min(CHECKERS + 1);
        }
        let turn = mover as u8;
        let mut position = Position { board: notation::board_of(counts, turn)?, turn, ..*like };
        notation::check_board(&position)?;
        position.phase = self.first_phase(&position);
        Ok(notation::spell_position(self, &position))
    }
}
