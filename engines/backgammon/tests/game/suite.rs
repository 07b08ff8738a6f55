use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_backgammon::Backgammon,
    gamehouse_backgammon::ENTRY,
    "Cube=false",
    "Jacoby=true",
    "Raccoons=true Nackgammon=true",
    "MatchLength=3 Gammons=false"
);
gamehouse_testkit::view_suite!(gamehouse_backgammon::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let (mut pieces, mut off) = (Vec::new(), [15, 15]);
    for (index, letter) in text["XGID=".len()..][..26].bytes().enumerate().filter(|&(_, letter)| letter != b'-') {
        let place = match index {
            0 => "bar2".to_owned(),
            25 => "bar1".to_owned(),
            _ => index.to_string(),
        };
        let owner = usize::from(letter.is_ascii_lowercase());
        let count = u32::from(letter.to_ascii_lowercase() - b'a') + 1;
        pieces.push(Piece::stack(place, "checker", Some(owner), count));
        off[owner] -= count;
    }
    pieces.extend([0, 1].map(|owner| Piece::stack(["off1", "off2"][owner], "checker", Some(owner), off[owner])));
    pieces.retain(|piece| piece.count > 0);
    pieces
}
