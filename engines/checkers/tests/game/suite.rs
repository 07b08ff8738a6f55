gamehouse_core::game_suite!(gamehouse_checkers::Checkers, "ForcedCapture=false BlockedTieBreak=true");
