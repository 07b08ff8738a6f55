gamehouse_testkit::game_suite!(
    gamehouse_snakes::Snakes,
    gamehouse_snakes::ENTRY,
    "Players=4 BumpSquare=0",
    "Players=3 Bumping=false SixAgain=false",
    "Board=3-22,27-1,99-2",
);
gamehouse_testkit::playout_suite!(gamehouse_snakes::Snakes);
