use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_chess::Chess,
    gamehouse_chess::ENTRY,
    "UCI_Chess960=true",
    "EnPassant=false QueenBounty=true"
);
gamehouse_testkit::view_suite!(gamehouse_chess::ENTRY, census);

fn census(fen: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (rank, row) in (1..=8).rev().zip(fen.split([' ', '/'])) {
        let mut file = b'a';
        for letter in row.chars() {
            if let Some(index) = "PNBRQKpnbrqk".find(letter) {
                let kind = ["pawn", "knight", "bishop", "rook", "queen", "king"][index % 6];
                pieces.push(Piece::one(format!("{}{rank}", char::from(file)), kind, Some(index / 6)));
            }
            file += letter.to_digit(10).unwrap_or(1) as u8;
        }
    }
    pieces
}
