use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(gamehouse_dicerace::DiceRace, gamehouse_dicerace::ENTRY);
gamehouse_testkit::playout_suite!(gamehouse_dicerace::DiceRace);
gamehouse_testkit::view_suite!(gamehouse_dicerace::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let spaces = "11 / 21 22 / 31 32 33 / 41 42 43 44 / 51 52 53 54 55 / 61 62 63 64 65 66".split(' ');
    let piece = |(space, mark): (&str, char)| "xo".find(mark).map(|owner| Piece::one(space, "marker", Some(owner)));
    spaces.zip(text.chars()).filter_map(piece).collect()
}
