gamehouse_core::game_suite!(
    gamehouse_ludo::Ludo,
    "Players=3 Blockades=true",
    "Players=4 SafeSquares=true Blockades=true ThreeSixes=true",
);
