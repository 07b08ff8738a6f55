use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_snakes::Snakes,
    gamehouse_snakes::ENTRY,
    "Players=4 BumpSquare=0",
    "Players=3 Bumping=false SixAgain=false",
    "Board=3-22,27-1,99-2",
    "Board=none",
);
gamehouse_testkit::playout_suite!(gamehouse_snakes::Snakes);
gamehouse_testkit::view_suite!(gamehouse_snakes::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let squares = text.split(' ').next().unwrap().split('/');
    let piece = |(player, square)| Piece::one(if square == "0" { "start" } else { square }, "pawn", Some(player));
    squares.enumerate().map(piece).collect()
}
