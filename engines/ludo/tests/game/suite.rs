use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_ludo::Ludo,
    gamehouse_ludo::ENTRY,
    "Players=3 Blockades=true",
    "Players=4 SafeSquares=true Blockades=true ThreeSixes=true",
);
gamehouse_testkit::playout_suite!(gamehouse_ludo::Ludo);
gamehouse_testkit::view_suite!(gamehouse_ludo::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let groups: Vec<&str> = text.split(' ').next().unwrap().split('/').collect();
    let seats: &[(&str, u32)] = match groups.len() {
        2 => &[("red", 0), ("yellow", 26)],
        _ => &[("red", 0), ("green", 13), ("yellow", 26), ("blue", 39)],
    };
    let mut pieces = Vec::new();
    for (player, (group, (colour, offset))) in groups.iter().zip(seats).enumerate() {
        let squares: Vec<u32> = group.split(',').map(|square| square.parse().unwrap()).collect();
        for stack in squares.chunk_by(u32::eq) {
            let place = match stack[0] {
                0 => format!("{colour}-yard"),
                57 => format!("{colour}-finish"),
                home @ 52.. => format!("{colour}-{}", home - 51),
                square => format!("t{}", (square - 1 + offset) % 52 + 1),
            };
            pieces.push(Piece::stack(place, "pawn", Some(player), stack.len() as u32));
        }
    }
    pieces
}
