gamehouse_testkit::game_suite!(
    gamehouse_backgammon::Backgammon,
    gamehouse_backgammon::ENTRY,
    "Cube=false",
    "Jacoby=true",
    "MatchLength=3 Gammons=false"
);
