gamehouse_testkit::game_suite!(
    gamehouse_mancala::Mancala,
    gamehouse_mancala::ENTRY,
    "Stones=6 Sweep=false",
    "Stones=1",
    "EmptyCapture=true"
);
gamehouse_testkit::playout_suite!(gamehouse_mancala::Mancala);
