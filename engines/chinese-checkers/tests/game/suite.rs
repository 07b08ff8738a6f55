gamehouse_core::game_suite!(
    gamehouse_chinese_checkers::ChineseCheckers,
    "Players=3 StayInTarget=false MoveLimit=60",
    "Players=4 Swap=false MoveLimit=40",
    "Players=6 MoveLimit=30",
);
