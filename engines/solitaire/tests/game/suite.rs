use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(gamehouse_solitaire::Solitaire, gamehouse_solitaire::ENTRY, "Hole=c1", "Players=2");
gamehouse_testkit::view_suite!(gamehouse_solitaire::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (row, marks) in (1..=7).rev().zip(text.split([' ', '/'])) {
        let columns = if marks.len() == 3 { "cde" } else { "abcdefg" };
        for (column, _) in columns.chars().zip(marks.chars()).filter(|&(_, mark)| mark == 'o') {
            pieces.push(Piece::one(format!("{column}{row}"), "peg", None));
        }
    }
    pieces
}
