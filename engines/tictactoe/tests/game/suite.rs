use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(gamehouse_tictactoe::TicTacToe, gamehouse_tictactoe::ENTRY);
gamehouse_testkit::playout_suite!(gamehouse_tictactoe::TicTacToe);
gamehouse_testkit::view_suite!(gamehouse_tictactoe::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let squares = "a3 b3 c3 / a2 b2 c2 / a1 b1 c1".split(' ');
    let piece = |(square, mark)| match mark {
        'x' => Some(Piece::one(square, "cross", Some(0))),
        'o' => Some(Piece::one(square, "nought", Some(1))),
        _ => None,
    };
    squares.zip(text.chars()).filter_map(piece).collect()
}
