gamehouse_core::game_suite!(
    gamehouse_backgammon::Backgammon,
    "Cube=false",
    "Jacoby=true",
    "MatchLength=3 Gammons=false"
);
