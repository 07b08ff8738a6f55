gamehouse_testkit::game_suite!(
    gamehouse_checkers::Checkers,
    gamehouse_checkers::ENTRY,
    "ForcedCapture=false BlockedTieBreak=true"
);
gamehouse_testkit::playout_suite!(gamehouse_checkers::Checkers);
