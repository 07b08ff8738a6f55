gamehouse_core::game_suite!(gamehouse_solitaire::Solitaire, "Hole=c1", "Players=2");
