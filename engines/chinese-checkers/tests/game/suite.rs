gamehouse_testkit::game_suite!(
    gamehouse_chinese_checkers::ChineseCheckers,
    gamehouse_chinese_checkers::ENTRY,
    "Players=3 StayInTarget=false MoveLimit=60",
    "Players=4 Swap=false MoveLimit=40",
    "Players=6 MoveLimit=30",
);
gamehouse_testkit::playout_suite!(gamehouse_chinese_checkers::ChineseCheckers);
