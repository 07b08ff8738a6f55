//! Putting a game's parts together as a view.

use super::{Listable, Typed};
use crate::view::{self, Effects, Pick, Piece, Prompt, View};
use crate::{Board, ErrorKind, Player, Quoted, Refusal, Turn};

/// More of one piece than any game has, and few enough that sums of counts cannot overflow.
const MAX_STACK: u32 = 1000;

impl<G: Listable> Typed<G> {
    pub(super) fn view_after(&self, picks: &[&str]) -> Result<View, Refusal> {
        let (game, position, turn) = (&self.game, self.current(), self.turn());
        let mut view = View::new(game.layout(), game.sides(position), game.scene(position), turn);
        match (turn, picks.first()) {
            (Turn::Choice(_), _) => self.enter(picks, &mut view)?,
            (Turn::Chance(_), None) => {}
            (Turn::Over(_), None) => view.ending = Some(self.ending()),
            (Turn::Chance(_), Some(&pick)) => return Err(wrong_pick(pick, "the dice must be rolled first")),
            (Turn::Over(_), Some(&pick)) => {
                let cause = format!("the game is over, so {} cannot be picked", Quoted::from(pick));
                return Err(ErrorKind::GameOver.because(cause));
            }
        }
        Ok(view)
    }

    fn enter(&self, picks: &[&str], view: &mut View) -> Result<(), Refusal> {
        let (game, position) = (&self.game, self.current());
        let mut prompt = game.prompt(position, &[]);
        for (made, &pick) in picks.iter().enumerate() {
            if !prompt.next.iter().any(|allowed| allowed.id() == pick) {
                return Err(wrong_pick(pick, &self.why_not(view, &prompt, &picks[..made], pick)));
            }
            prompt = game.prompt(position, &picks[..=made]);
        }
        view::apply(&prompt.effects, &mut view.pieces);
        for pick in prompt.next {
            view.next.push(pick.id().to_owned());
            if let Pick::Button(button) = pick {
                view.buttons.push(button);
            }
        }
        if let Some(dice) = prompt.unused_dice {
            view.unused_dice = dice;
        }
        view.selected = prompt.selected;
        view.token = prompt.complete.map(|legal| game.spell_move(position, legal));
        Ok(())
    }

    fn why_not(&self, view: &View, prompt: &Prompt<G::Move>, earlier: &[&str], pick: &str) -> String {
        if prompt.next.is_empty() {
            return "the move is already whole".to_owned();
        }
        let choices = prompt.next.iter().map(Pick::id).collect::<Vec<_>>().join(", ");
        if view.place(pick).is_none() {
            return format!("it is no place, and no button on offer; the choices are {choices}");
        }
        self.game.why_not(self.current(), earlier, pick).unwrap_or_else(|| format!("the choices are {choices}"))
    }

    fn ending(&self) -> String {
        let position = self.current();
        if self.game.outcome(position).is_some() || self.game.is_drawn(position) {
            self.game.ending(position)
        } else {
            "The same position has come three times, so the game is a draw.".to_owned()
        }
    }

    pub(super) fn effects_of(&self, token: &str) -> Result<Effects, Refusal> {
        let (game, position) = (&self.game, self.current());
        let legal = self.read_move(&self.history, token)?;
        Ok(Effects {
            text: game.spell_written(position, legal),
            narration: game.narration(position, legal),
            dice: game.faces(legal),
            effects: game.effects(position, legal),
        })
    }

    pub(super) fn arranged(&self, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        let (game, like) = (&self.game, self.current());
        let (places, kinds) = (game.layout().places, game.piece_kinds(like));
        if mover >= game.players(like) {
            return Err(format!("there are {} players", game.players(like)).into());
        }
        for piece in pieces {
            if !places.iter().any(|place| place.id == piece.place) {
                return Err(format!("there is no place called {}", Quoted::from(piece.place.as_str())).into());
            }
            if !kinds.contains(&(piece.kind, piece.owner)) {
                return Err(format!("the game has no such {}", Quoted::from(piece.kind)).into());
            }
            if !(1..=MAX_STACK).contains(&piece.count) {
                return Err(format!("a stack has 1 to {MAX_STACK} pieces, not {}", piece.count).into());
            }
        }
        Ok(game.spell_position(&game.parse_position(&game.arrange(like, pieces, mover)?)?))
    }
}

fn wrong_pick(pick: &str, why: &str) -> Refusal {
    ErrorKind::Pick.because(format!("{} cannot be picked: {why}", Quoted::from(pick)))
}
