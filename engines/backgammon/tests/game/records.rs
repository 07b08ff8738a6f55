//! What both formats of match file must do, and the means to test each.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript, Variation};
use gamehouse_core::{Engine, Match, Random, Scores};
use gamehouse_testkit::engine_with;
use gamehouse_testkit::fuzz::damage;

fn format(extension: &str) -> MatchFile {
    ENTRY.about.match_files().find(|format| format.extension == extension).unwrap()
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

/// Reads in whichever format the text is in.
pub fn read(text: &str) -> Vec<Transcript> {
    let lines = lines(text);
    let format = ENTRY.about.match_files().find(|format| (format.recognises)(&lines)).expect(text);
    (format.read)(&lines).unwrap()
}

pub fn write(extension: &str, transcript: &Transcript) -> String {
    (format(extension).write)(transcript).unwrap()
}

pub fn tokens(plies: &[Ply]) -> String {
    plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" ")
}

/// A game's scores, or else its fault.
pub fn outcome(leg: &Leg) -> String {
    match &leg.fault {
        Some((line, cause)) => format!("{line}: {cause}"),
        None => leg.scores.map(|scores| scores.to_string()).unwrap_or_default(),
    }
}

const TEXTS: [&str; 5] =
    ["Hmm", "a ] b \\ c [d]", "Game 2: Wins (31: 8/5)\n; Takes", "Šimek's \"best\"", "[%eval 0.2]"];

/// Random play with random remarks. It is undone again, unless it is the main line.
fn random_plies(engine: &mut dyn Engine, random: &mut Random, most: usize, nesting: usize) -> Vec<Ply> {
    let mut plies: Vec<Ply> = Vec::new();
    while let Some(token) = engine.random_move(random) {
        // A `.mat` file cannot end on a decision not to double.
        if plies.len() >= most && plies.last().is_none_or(|ply| ply.token != "nodouble") {
            break;
        }
        if ["double", "drop"].contains(&token.as_str()) && random.below(4) > 0 {
            continue;
        }
        let mut ply = Ply::new(&token, 0);
        if random.below(8) == 0 {
            ply.comment = random.pick(&TEXTS).to_owned();
        }
        if random.below(8) == 0 && engine.chances().is_empty() {
            ply.glyphs.push(if token == "nodouble" { random.pick(&[2, 4, 6]) } else { 1 + random.below(6) as u8 });
        }
        while nesting > 0 && random.below(8) == 0 {
            let most = 1 + random.below(6);
            let plies = random_plies(engine, random, most, nesting - 1);
            plies.iter().for_each(|_| assert!(engine.undo()));
            if plies[0].token != token {
                ply.variations.push(Variation { comment: random.pick(&["", "Or"]).to_owned(), plies });
            }
        }
        engine.play(&token).unwrap();
        plies.push(ply);
    }
    plies
}

fn random_match(random: &mut Random, nesting: usize) -> Transcript {
    let options = random.pick(&[
        "MatchLength=3",
        "MatchLength=7 Nackgammon=true",
        "MatchLength=2 Cube=false Gammons=false",
        "MatchLength=0 Jacoby=true Beavers=true",
        "MatchLength=0 Beavers=true Raccoons=true",
    ]);
    let (mut engine, mut legs) = (engine_with(&ENTRY, options), Vec::new());
    let mut next = engine.position();
    while legs.len() < 4 {
        engine.set_position(Some(&next), &[]).unwrap();
        let skipped = random.pick(&[0, 0, 0, 1, 5, 6, 7, 20]);
        random_plies(engine.as_mut(), random, skipped, 0);
        let (start, most) = (engine.position(), random.pick(&[0, 3, 30, 2000]));
        let plies = random_plies(engine.as_mut(), random, most, nesting);
        let scores = engine.scores().unwrap_or_else(|| Scores::points(random.below(2), engine.stake(), 2));
        let comment = random.pick(&["", TEXTS[2]]).to_owned();
        legs.push(Leg { start: Some(start), comment, plies, scores: Some(scores), fault: None });
        match engine.match_after(scores) {
            Some(Match::Won(_)) => break,
            Some(Match::Next(start)) => next = start,
            None => {}
        }
    }
    let pair = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
    Transcript {
        names: [random.pick(&["Ann", "A name: far too long for [its] column"]), "Bob ] Jr"].map(str::to_owned).into(),
        tags: [("Site", TEXTS[1]), ("EventDate", "2026.01.31"), ("Match ID", TEXTS[3]), ("Comment", "One\nTwo")]
            .map(pair)
            .into(),
        options: options.split(' ').map(|option| pair(option.split_once('=').unwrap())).collect(),
        legs,
    }
}

fn forget_lines(plies: &mut [Ply]) {
    for ply in plies {
        ply.line = 0;
        ply.variations.iter_mut().for_each(|variation| forget_lines(&mut variation.plies));
    }
}

#[test]
fn random_matches_come_back_whole_and_two_in_a_file_stay_two() {
    for (extension, nesting) in [("mat", 0), ("sgf", 2)] {
        for seed in 0..60 {
            let mut random = Random::new(seed);
            let matches = [(); 2].map(|()| random_match(&mut random, nesting));
            let text: String = matches.iter().map(|played| write(extension, played)).collect();
            let found = read(&text);
            assert_eq!(found.len(), 2, "{text}");
            for (mut found, played) in found.into_iter().zip(matches) {
                found.legs.iter_mut().for_each(|leg| forget_lines(&mut leg.plies));
                assert_eq!((&found.names, &found.options), (&played.names, &played.options), "{text}");
                assert!(played.tags.iter().all(|tag| found.tags.contains(tag)), "{:?} in {text}", found.tags);
                assert_eq!(found.legs.len(), played.legs.len(), "{text}");
                for (found, played) in found.legs.iter().zip(&played.legs) {
                    assert_eq!(
                        (outcome(found), tokens(&found.plies)),
                        (outcome(played), tokens(&played.plies)),
                        "{text}"
                    );
                    assert_eq!(found, played, "{text}");
                }
            }
        }
    }
}

#[test]
fn damaged_text_never_panics_and_what_is_read_of_it_can_be_written() {
    let samples = [include_str!("../records/illegal-play.mat"), include_str!("../records/set-position.mat")];
    for extension in ["mat", "sgf"] {
        for seed in 0..40 {
            let mut random = Random::new(seed);
            let own = write(extension, &random_match(&mut random, 1));
            let sound =
                lines(if extension == "mat" { random.pick(&[&own, &own, samples[0], samples[1]]) } else { &own });
            for _ in 0..40 {
                let mut lines = sound.clone();
                let (line, other) = (random.below(lines.len().min(30)), random.below(lines.len()));
                match random.below(4) {
                    0 => lines.swap(line, other),
                    _ => {
                        lines[line] = String::from_utf8_lossy(&damage(lines[line].as_bytes(), &mut random)).into_owned()
                    }
                }
                for transcript in (format(extension).read)(&lines).unwrap_or_default() {
                    ["mat", "sgf"].iter().for_each(|extension| drop(write(extension, &transcript)));
                }
            }
        }
    }
}
