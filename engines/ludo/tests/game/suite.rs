gamehouse_testkit::game_suite!(
    gamehouse_ludo::Ludo,
    gamehouse_ludo::ENTRY,
    "Players=3 Blockades=true",
    "Players=4 SafeSquares=true Blockades=true ThreeSixes=true",
);
gamehouse_testkit::playout_suite!(gamehouse_ludo::Ludo);
