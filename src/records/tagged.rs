//! Records as PGN and PDN.

use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::{Board, Draws, Entry, Quoted, Refusal, Scores};

use super::Record;
use super::pgn::{TaggedGame, Writer};
use super::ply::play_ply;
use crate::games::GAMES;

/// Holds the house rules, which no standard tag can.
const RULES_TAG: &str = "Rules";
/// The first tags, in their standard order, with what stands for one that is not known.
const ROSTER: [(&str, &str); 4] = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
/// Tags that are written from the record's other parts.
const DERIVED: [&str; 4] = ["Result", "SetUp", "FEN", RULES_TAG];
/// The values of the `Variant` tag that mean the standard game, in lower case and with no spaces or hyphens.
const PLAIN_VARIANTS: [&str; 9] =
    ["", "?", "standard", "normal", "fromposition", "chess", "classical", "english", "american"];

/// The game that a text is of, if its moves or its tags tell.
pub fn game_of(text: &TaggedGame) -> Option<&'static Entry> {
    let is_pdn = text.is_pdn()?;
    GAMES.iter().find(|game| game.about.record_extension.is_some() && game.about.game_type.is_some() == is_pdn)
}

pub fn record(game: &'static Entry, text: TaggedGame) -> Result<Record, Refusal> {
    let about = &game.about;
    let rules = text.tag(RULES_TAG).unwrap_or_default().split_whitespace().filter_map(|rule| rule.split_once('='));
    let mut options: Vec<_> = rules.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let variant = text.tag("Variant").unwrap_or_default();
    let name = variant.to_lowercase().replace([' ', '-'], "");
    let is_plain = PLAIN_VARIANTS.contains(&name.as_str());
    let mut rule = text.start().and_then(about.variant_of_position);
    if !is_plain {
        let known = about.variants.iter().find(|(own, _)| *own == name);
        rule = Some(known.ok_or_else(|| format!("the variant {} is not played", Quoted::from(variant)))?.1);
    }
    options.extend(rule.map(|rule| (rule.name.to_owned(), true.to_string())));
    let kind = text.tag("GameType").map(|kind| kind.split(',').next().unwrap_or_default().trim());
    if let Some((given, wanted)) = kind.zip(about.game_type).filter(|(given, wanted)| given != wanted) {
        return Err(format!("{} is GameType {wanted}, not {}", about.name, Quoted::from(given)).into());
    }
    let names = about.sides.iter().map(|side| text.tag(side).unwrap_or(side).to_owned()).collect();
    let leg = Leg {
        start: text.start().map(str::to_owned),
        scores: text.scores().map(Scores::from_iter),
        fault: text.fault.map(|(fault, line)| (line, fault.to_string())),
        comment: text.comment,
        plies: text.plies,
    };
    let is_derived = |name: &str, value: &str| {
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        // A player who is called White would be taken for one with no name.
        DERIVED.into_iter().any(is)
            || about.sides.iter().any(|side| is(side) && value != *side)
            || is("Variant") && rule.is_some()
            || is("GameType") && about.game_type.is_some()
    };
    let mut tags = text.tags;
    tags.retain(|(name, value)| !is_derived(name, value));
    Ok(Record { game, transcript: Transcript { names, tags, options, legs: vec![leg] } })
}

pub fn spell(record: &Record) -> Result<String, Refusal> {
    record.transcript.legs.iter().map(|leg| spell_leg(record, leg)).collect()
}

fn spell_leg(record: &Record, leg: &Leg) -> Result<String, Refusal> {
    let (Transcript { names, tags, options, .. }, about) = (&record.transcript, &record.game.about);
    let (mut board, mut writer) = (record.board()?, Writer::default());
    board.judge_draws(Draws::ByGui);
    board.set_position(leg.start.as_deref(), &[])?;

    let known = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
    ROSTER.iter().for_each(|(name, unknown)| writer.tag(name, known(name).unwrap_or(unknown)));
    let name = |player: usize| {
        let side = about.sides.get(player).copied().unwrap_or_default();
        names.get(player).map(String::as_str).filter(|name| *name != side).or(known(side)).unwrap_or("?")
    };
    writer.players(about, [0, 1].map(name));
    // A forfeit's result goes in the tag alone, since other readers would take `0-0` for castling.
    let scores = leg.scores.as_deref().unwrap_or_default();
    let forfeit = match scores {
        [0.0, 0.0] => Some("0-0"),
        [0.5, 0.0] => Some("1/2-0"),
        [0.0, 0.5] => Some("0-1/2"),
        _ => None,
    };
    writer.tag("Result", forfeit.unwrap_or(Writer::result(scores)));
    writer.setup(board.as_ref(), leg.start.is_some());
    let is_variant = |name: &str| about.variants.iter().any(|(_, option)| option.is_named(name));
    let rules: Vec<String> =
        options.iter().filter(|(name, _)| !is_variant(name)).map(|(name, value)| format!("{name}={value}")).collect();
    if !rules.is_empty() {
        writer.tag(RULES_TAG, &rules.join(" "));
    }
    let is_written = |name: &str| {
        ROSTER.iter().any(|(own, _)| *own == name) || DERIVED.contains(&name) || about.sides.contains(&name)
    };
    for (name, value) in tags.iter().filter(|(name, _)| !name.is_empty() && !is_written(name)) {
        writer.tag(&name.replace(|sign: char| !sign.is_ascii_alphanumeric() && !"+#=:-".contains(sign), "_"), value);
    }

    writer.comment(&leg.comment);
    write_plies(&mut writer, board.as_mut(), &leg.plies, false)?;
    Ok(writer.finish(if forfeit.is_some() { "*" } else { Writer::result(scores) }))
}

/// Plays some plies on the board and writes them with their notes, as people do or else as the protocol does.
pub fn write_plies(
    writer: &mut Writer,
    board: &mut dyn Board,
    plies: &[Ply],
    uses_tokens: bool,
) -> Result<(), Refusal> {
    for ply in plies {
        write_ply(writer, board, ply, uses_tokens)?;
        if ply.variations.is_empty() {
            continue;
        }
        board.undo();
        for variation in ply.variations.iter().filter(|variation| !variation.plies.is_empty()) {
            writer.open_variation();
            writer.comment(&variation.comment);
            write_plies(writer, board, &variation.plies, uses_tokens)?;
            writer.close_variation();
            for _ in &variation.plies {
                board.undo();
            }
        }
        play_ply(board, &ply.token)?;
    }
    Ok(())
}

fn write_ply(writer: &mut Writer, board: &mut dyn Board, ply: &Ply, uses_tokens: bool) -> Result<(), Refusal> {
    let (number, short) = (board.move_number(), short_jump(board, &ply.token));
    let played = play_ply(board, &ply.token)?;
    let written = short.as_ref().unwrap_or(&played.written);
    writer.ply(number, played.player == 0, if uses_tokens { &ply.token } else { written }, &ply.glyphs);
    writer.comment(&ply.comment);
    Ok(())
}

/// PDN gives a jump by its two ends, unless another jump has the same. One round a ring could go either way.
fn short_jump(board: &mut dyn Board, token: &str) -> Option<String> {
    fn ends(token: &str) -> Option<(&str, &str)> {
        Some((token.split_once('x')?.0, token.rsplit_once('x')?.1))
    }
    let (from, to) = ends(token).filter(|(from, to)| from != to && board.about().game_type.is_some())?;
    let rivals = board.moves().iter().filter(|legal| ends(legal) == Some((from, to))).count();
    (rivals == 1).then(|| format!("{from}x{to}"))
}
