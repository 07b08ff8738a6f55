gamehouse_testkit::game_suite!(gamehouse_dicerace::DiceRace, gamehouse_dicerace::ENTRY);
gamehouse_testkit::playout_suite!(gamehouse_dicerace::DiceRace);
