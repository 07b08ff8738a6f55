gamehouse_core::game_suite!(gamehouse_mancala::Mancala, "Stones=6 Sweep=false", "Stones=1", "EmptyCapture=true");
