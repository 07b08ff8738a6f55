use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_chinese_checkers::ChineseCheckers,
    gamehouse_chinese_checkers::ENTRY,
    "Players=3 StayInTarget=false MoveLimit=60",
    "Players=4 Swap=false MoveLimit=40",
    "Players=6 MoveLimit=30",
);
gamehouse_testkit::playout_suite!(gamehouse_chinese_checkers::ChineseCheckers);
gamehouse_testkit::view_suite!(gamehouse_chinese_checkers::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (row, cells) in ('a'..).zip(text.split(' ').next().unwrap().split('/')) {
        let (mut hole, mut run) = (0, 0);
        for cell in cells.chars() {
            if let Some(digit) = cell.to_digit(10) {
                run = 10 * run + digit;
            } else {
                (hole, run) = (hole + run + 1, 0);
                pieces.push(Piece::one(format!("{row}{hole}"), "pawn", "ABCDEF".find(cell)));
            }
        }
    }
    pieces
}
