//! Offering a draw, and resigning.

use gamehouse_core::{Player, Quoted, Refusal, Scores, Turn};

use super::{Ending, Event, Offer, Reason, Session, not_allowed};

/// An offer that is still open.
pub(super) struct Pending {
    pub from: Player,
    pub offer: Offer,
    /// Those who have yet to accept it; never empty.
    pub unanswered: Vec<Player>,
}

impl Session {
    /// Offers a draw, which every other player must accept.
    pub fn offer_draw(&mut self, player: Player) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        self.check_seated(player)?;
        if self.seats.len() == 1 || self.engine.about().counts_points {
            return Err(not_allowed("this game cannot be drawn"));
        }
        match &self.offer {
            // Two players who both offer a draw agree.
            Some(pending) if pending.offer == Offer::Draw && pending.unanswered.contains(&player) => {
                self.accept(player)
            }
            _ => self.put(player, Offer::Draw),
        }
    }

    /// Gives the game up, for the stake of that name among [`Board::stakes`](crate::Board::stakes), or else the
    /// least. Anything less than the most that could be lost is an offer, which the opponent may decline. In a game
    /// for three or more, the others play on.
    pub fn resign(&mut self, player: Player, stake: Option<&str>) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        self.check_seated(player)?;
        let stakes = self.engine.stakes(player);
        let wanted = stake.unwrap_or(stakes[0].name);
        let Some(grade) = stakes.iter().position(|stake| stake.name.eq_ignore_ascii_case(wanted)) else {
            let names = stakes.iter().map(|stake| stake.name).collect::<Vec<_>>().join(", ");
            return Err(not_allowed(format!("{} is not at stake; the choices are {names}", Quoted::from(wanted))));
        };
        if grade + 1 < stakes.len() {
            return self.put(player, Offer::Resignation(stakes[grade]));
        }
        self.mark_undo_point();
        Ok(self.depart(player, Reason::Resigned, stakes[grade].points))
    }

    fn put(&mut self, player: Player, offer: Offer) -> Result<Vec<Event>, Refusal> {
        if self.offer.as_ref().is_some_and(|pending| pending.from != player) {
            return Err(not_allowed("another offer awaits its answer"));
        }
        let mut unanswered = self.remaining_players();
        unanswered.retain(|&other| other != player);
        self.offer = Some(Pending { from: player, offer, unanswered });
        Ok(vec![Event::Offered { player, offer }])
    }

    /// The open offer and who made it.
    pub fn open_offer(&self) -> Option<(Player, Offer)> {
        self.offer.as_ref().map(|pending| (pending.from, pending.offer))
    }

    fn offer_to(&mut self, player: Player) -> Result<&mut Pending, Refusal> {
        let open = self.offer.as_mut().filter(|pending| pending.unanswered.contains(&player));
        open.ok_or_else(|| not_allowed("there is no offer to answer"))
    }

    /// Accepts the open offer.
    pub fn accept(&mut self, player: Player) -> Result<Vec<Event>, Refusal> {
        let pending = self.offer_to(player)?;
        pending.unanswered.retain(|&other| other != player);
        if !pending.unanswered.is_empty() {
            return Ok(Vec::new());
        }
        let (from, offer) = (pending.from, pending.offer);
        self.mark_undo_point();
        self.history.forget_redo();
        Ok(match offer {
            Offer::Draw => self.finish(self.without_leavers(Scores::draw(self.seats.len())), Ending::Agreement),
            Offer::Resignation(stake) => self.depart(from, Reason::Resigned, stake.points),
        })
    }

    /// Declines the open offer.
    pub fn decline(&mut self, player: Player) -> Result<Vec<Event>, Refusal> {
        let offer = self.offer_to(player)?.offer;
        self.offer = None;
        Ok(vec![Event::Declined { player, offer }])
    }

    /// To play on is to decline. An offer of a draw outlasts its maker's own move, but what may be resigned changes
    /// with every ply.
    pub(super) fn lapse_offer(&mut self, played: Turn) -> Option<Event> {
        let (pending, player) = (self.offer.as_ref()?, played.player());
        let (offer, is_asked) = (pending.offer, pending.unanswered.contains(&player));
        if is_asked || offer != Offer::Draw {
            self.offer = None;
        }
        is_asked.then_some(Event::Declined { player, offer })
    }
}
