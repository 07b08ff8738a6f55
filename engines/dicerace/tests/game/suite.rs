gamehouse_core::game_suite!(gamehouse_dicerace::DiceRace);
