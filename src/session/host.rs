//! The one match loop.

use gamehouse_core::Refusal;

use super::{Awaiting, Event, Session};

/// Whoever runs a session from start to end: a terminal or a referee.
pub trait Host {
    /// Does what the session awaits, or anything else that it allows, and returns the events. None leaves the
    /// session. The next game of a match begins by itself.
    fn act(&mut self, session: &mut Session, awaiting: Awaiting) -> Result<Option<Vec<Event>>, Refusal>;

    /// Hears each event in order, once the action that caused it is done.
    fn hear(&mut self, session: &Session, event: Event);
}

impl Session {
    /// Plays until the host leaves.
    pub fn run(&mut self, host: &mut impl Host) -> Result<(), Refusal> {
        let mut events = vec![Event::GameBegun];
        events.extend(self.outcome_events());
        loop {
            for event in events {
                host.hear(self, event);
            }
            events = match self.awaiting() {
                Awaiting::NextGame => self.next_game()?,
                awaiting => match host.act(self, awaiting)? {
                    Some(events) => events,
                    None => return Ok(()),
                },
            };
        }
    }
}
