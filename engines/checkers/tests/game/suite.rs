use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_checkers::Checkers,
    gamehouse_checkers::ENTRY,
    "ForcedCapture=false BlockedTieBreak=true"
);
gamehouse_testkit::playout_suite!(gamehouse_checkers::Checkers);
gamehouse_testkit::view_suite!(gamehouse_checkers::ENTRY, census);

fn census(fen: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for list in fen.split(':').skip(1) {
        let owner = Some(usize::from(list.starts_with('W')));
        for item in list[1..].split_terminator(',') {
            let kind = if item.starts_with('K') { "king" } else { "man" };
            pieces.push(Piece::one(item.trim_start_matches('K'), kind, owner));
        }
    }
    pieces
}
