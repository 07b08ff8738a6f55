//! Records as PGN and PDN.

use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::{Board, Draws, Entry, Quoted, Refusal, Scores};

use super::{Record, play_ply};
use crate::records::pgn::{TaggedGame, Writer};

/// Holds the house rules, which no standard tag can.
const RULES_TAG: &str = "Rules";
/// The first tags, in their standard order, with what stands for one that is not known.
const ROSTER: [(&str, &str); 4] = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
/// Tags that are written from the record's other parts.
const DERIVED: [&str; 8] = ["White", "Black", "Result", "SetUp", "FEN", "Variant", "GameType", RULES_TAG];
const PLAIN_VARIANTS: [&str; 6] = ["", "standard", "normal", "from position", "chess", "english"];

pub fn record(game: &'static Entry, mut text: TaggedGame) -> Result<Record, Refusal> {
    let about = &game.about;
    // In PDN that is no castling, but a game that both players forfeit.
    text.moves.pop_if(|(token, _)| about.game_type.is_some() && token == "0-0");
    let rules = text.tag(RULES_TAG).unwrap_or_default().split_whitespace().filter_map(|rule| rule.split_once('='));
    let mut options: Vec<_> = rules.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    if let Some(variant) =
        text.tag("Variant").map(str::to_lowercase).filter(|name| !PLAIN_VARIANTS.contains(&name.as_str()))
    {
        let known = about.variants.iter().find(|(name, _)| *name == variant.replace([' ', '-'], ""));
        let (_, option) =
            known.ok_or_else(|| format!("the variant {} is not played", Quoted::from(variant.as_str())))?;
        options.push((option.name.to_owned(), true.to_string()));
    }
    let kind = text.tag("GameType").map(|kind| kind.split(',').next().unwrap_or_default().trim());
    if let Some((given, wanted)) = kind.zip(about.game_type).filter(|(given, wanted)| given != wanted) {
        return Err(format!("{} is GameType {wanted}, not {}", about.name, Quoted::from(given)).into());
    }
    let names = about.sides.iter().map(|side| text.tag(side).unwrap_or(side).to_owned()).collect();
    let leg = Leg {
        start: text.tag("FEN").map(str::to_owned),
        scores: text.first_players_score().map(|score| Scores::from_iter([score, 1.0 - score])),
        fault: text.fault.map(|(fault, line)| (line, fault.to_string())),
        plies: text.moves.into_iter().map(|(token, line)| Ply::new(token, line)).collect(),
        ..Leg::default()
    };
    let mut tags = text.tags;
    tags.retain(|(name, _)| !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)));
    Ok(Record { game, transcript: Transcript { names, tags, options, legs: vec![leg] } })
}

pub fn spell(record: &Record) -> Result<String, Refusal> {
    record.transcript.legs.iter().map(|leg| spell_leg(record, leg)).collect()
}

fn spell_leg(record: &Record, leg: &Leg) -> Result<String, Refusal> {
    let (Transcript { names, tags, options, .. }, about) = (&record.transcript, &record.game.about);
    let (mut board, mut writer) = (record.game.engine(), Writer::default());
    record.set_rules(board.as_mut())?;
    board.judge_draws(Draws::ByGui);
    board.set_position(leg.start.as_deref(), &[])?;

    let known = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
    ROSTER.iter().for_each(|(name, unknown)| writer.tag(name, known(name).unwrap_or(unknown)));
    let name =
        |player: usize| names.get(player).map(String::as_str).filter(|name| about.sides.get(player) != Some(name));
    writer.players(about, [0, 1].map(|player| name(player).unwrap_or("?")));
    let result = Writer::result(leg.scores.as_deref().unwrap_or_default());
    writer.tag("Result", result);
    writer.setup(board.as_ref(), leg.start.is_some());
    let is_variant = |name: &str| about.variants.iter().any(|(_, option)| option.is_named(name));
    let rules: Vec<String> =
        options.iter().filter(|(name, _)| !is_variant(name)).map(|(name, value)| format!("{name}={value}")).collect();
    if !rules.is_empty() {
        writer.tag(RULES_TAG, &rules.join(" "));
    }
    let is_extra = |name: &str| {
        let is_written = ROSTER.iter().any(|(own, _)| *own == name) || DERIVED.contains(&name);
        !is_written && !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    tags.iter().filter(|(name, _)| is_extra(name)).for_each(|(name, value)| writer.tag(name, value));

    write_plies(&mut writer, board.as_mut(), &leg.plies, false)?;
    Ok(writer.finish(result))
}

/// Plays some plies on the board and writes them, as people do or else as the protocol does.
pub fn write_plies(
    writer: &mut Writer,
    board: &mut dyn Board,
    plies: &[Ply],
    uses_tokens: bool,
) -> Result<(), Refusal> {
    let is_pdn = board.about().game_type.is_some();
    for ply in plies {
        let (number, is_first_players) = (board.move_number(), board.turn().player() == 0);
        let written = play_ply(board, &ply.token)?;
        // Readers of PDN take a mark for part of the move, so it goes in the comment there.
        let glyph = ply.glyphs.first().filter(|_| !is_pdn);
        let suffix = glyph.map_or_else(String::new, |glyph| format!(" ${glyph}"));
        let remark = if is_pdn { ply.mark() } else { "" };
        writer.ply(number, is_first_players, &format!("{}{suffix}", if uses_tokens { &ply.token } else { &written }));
        if !ply.comment.is_empty() {
            writer.comment(format!("{remark} {}", ply.comment).trim_start());
        }
    }
    Ok(())
}
