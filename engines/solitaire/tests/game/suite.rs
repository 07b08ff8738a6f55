gamehouse_testkit::game_suite!(gamehouse_solitaire::Solitaire, gamehouse_solitaire::ENTRY, "Hole=c1", "Players=2");
