gamehouse_core::game_suite!(gamehouse_chess::Chess, "UCI_Chess960=true", "EnPassant=false QueenBounty=true");
