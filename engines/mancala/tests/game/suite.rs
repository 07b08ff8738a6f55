use gamehouse_core::view::Piece;

gamehouse_testkit::game_suite!(
    gamehouse_mancala::Mancala,
    gamehouse_mancala::ENTRY,
    "Stones=6 Sweep=false",
    "Stones=1",
    "EmptyCapture=true"
);
gamehouse_testkit::playout_suite!(gamehouse_mancala::Mancala);
gamehouse_testkit::view_suite!(gamehouse_mancala::ENTRY, census);

fn census(text: &str) -> Vec<Piece> {
    let holes = "s1 s2 s3 s4 s5 s6 store1 n1 n2 n3 n4 n5 n6 store2".split(' ');
    let counts = text.split([',', '/', ' ']).map(|count| count.parse().unwrap());
    let stacks = holes.zip(counts).map(|(hole, count)| Piece::stack(hole, "stone", None, count));
    stacks.filter(|stack| stack.count > 0).collect()
}
