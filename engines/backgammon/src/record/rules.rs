//! The rules of a match, as its tags and its scores tell them.

use gamehouse_core::options::OptionSpec;

use super::sheet::Tag;
use crate::position::Terms;
use crate::{BEAVERS, Backgammon, CUBE, GAMMONS, JACOBY, NACKGAMMON, RACCOONS};

/// A tag's name and value that stand for a rule. They are eXtreme Gammon's, where it has the rule.
pub type RuleTag = (&'static str, &'static str);

pub const JACOBY_ON: RuleTag = ("Jacoby", "On");
pub const NACKGAMMON_ON: RuleTag = ("Variation", "NackGammon");
pub const HYPERGAMMON_ON: RuleTag = ("Variation", "HyperGammon");
pub const CUBE_OFF: RuleTag = ("CubeLimit", "1");
pub const CRAWFORD_OFF: RuleTag = ("Crawford", "Off");
const BEAVERS_ON: RuleTag = ("Beaver", "On");
const RACCOONS_ON: RuleTag = ("Raccoon", "On");
const GAMMONS_OFF: RuleTag = ("Gammons", "Off");

pub fn is_tag((name, value): &Tag, rule: RuleTag) -> bool {
    name.eq_ignore_ascii_case(rule.0) && value.trim().eq_ignore_ascii_case(rule.1)
}

fn has(tags: &[Tag], rule: RuleTag) -> bool {
    tags.iter().any(|tag| is_tag(tag, rule))
}

/// Makes the tags say so, in place of anything else that they said about it.
pub fn set(tags: &mut Vec<Tag>, rule: RuleTag) {
    if !has(tags, rule) {
        tags.retain(|(name, _)| !name.eq_ignore_ascii_case(rule.0));
        tags.push((rule.0.to_owned(), rule.1.to_owned()));
    }
}

/// The rule options other than the length. Not every program tags beavers, so the longest run of doubles counts too.
pub fn options(tags: &[Tag], is_money: bool, most_offers: usize) -> Vec<(String, String)> {
    let rules: [(&OptionSpec, bool, bool); 6] = [
        (&JACOBY, true, has(tags, JACOBY_ON)),
        (&BEAVERS, true, is_money && (has(tags, BEAVERS_ON) || most_offers > 1)),
        (&RACCOONS, true, is_money && (has(tags, RACCOONS_ON) || most_offers > 2)),
        (&NACKGAMMON, true, has(tags, NACKGAMMON_ON)),
        (&CUBE, false, has(tags, CUBE_OFF) && most_offers == 0),
        (&GAMMONS, false, has(tags, GAMMONS_OFF)),
    ];
    rules.iter().filter(|rule| rule.2).map(|(option, value, _)| (option.name.to_owned(), value.to_string())).collect()
}

/// The tags, with those that tell a game's rules from the usual ones.
pub fn tagged(mut tags: Vec<Tag>, game: &Backgammon) -> Vec<Tag> {
    for (rule, applies) in [
        (NACKGAMMON_ON, game.is_nackgammon),
        (JACOBY_ON, game.terms.jacoby),
        (BEAVERS_ON, game.terms.beavers),
        (RACCOONS_ON, game.terms.beavers && game.most_offers > 2),
        (CUBE_OFF, !game.has_cube),
        (GAMMONS_OFF, !game.has_gammons),
    ] {
        if applies {
            set(&mut tags, rule);
        }
    }
    tags
}

/// The tags that stand for rules, each once.
pub fn only_rules(tags: &[Tag]) -> Vec<Tag> {
    let rules = [NACKGAMMON_ON, JACOBY_ON, BEAVERS_ON, RACCOONS_ON, CUBE_OFF, GAMMONS_OFF, CRAWFORD_OFF];
    rules.iter().filter(|&&rule| has(tags, rule)).map(|rule| (rule.0.to_owned(), rule.1.to_owned())).collect()
}

pub fn is_hypergammon(tags: &[Tag]) -> bool {
    let names_it = |value: &str| value.to_ascii_lowercase().starts_with("hyper");
    tags.iter().any(|(name, value)| name.eq_ignore_ascii_case(NACKGAMMON_ON.0) && names_it(value))
}

pub fn has_crawford_rule(tags: &[Tag]) -> bool {
    !has(tags, CRAWFORD_OFF)
}

/// Works out the terms of one game after another, since a file need not mark the Crawford game.
pub struct Series {
    first: Terms,
    has_crawford_rule: bool,
    /// The last game's number and terms.
    pub last: Option<(Option<u32>, Terms)>,
}

impl Series {
    pub fn new(game: &Backgammon, tags: &[Tag]) -> Self {
        Self { first: game.terms, has_crawford_rule: has_crawford_rule(tags), last: None }
    }

    pub fn terms(&self, number: Option<u32>, scores: [u16; 2], is_crawford: Option<bool>, has_double: bool) -> Terms {
        if self.first.length == 0 {
            return self.first;
        }
        let terms = Terms { scores, ..self.first };
        let is_close = |terms: &Terms| terms.away(0) == 1 || terms.away(1) == 1;
        let is_crawford = match (is_crawford, self.last) {
            (Some(said), _) => said && !has_double,
            (None, Some((_, last))) if is_close(&last) => last.is_crawford && last.scores == scores,
            (None, Some((Some(last), _))) if number == last.checked_add(1) => true,
            // With the games before it missing, only a double shows that the Crawford game is past.
            (None, _) => !has_double,
        };
        let could_be = self.has_crawford_rule && is_close(&terms) && scores[0] != scores[1];
        Terms { is_crawford: is_crawford && could_be, ..terms }
    }
}
