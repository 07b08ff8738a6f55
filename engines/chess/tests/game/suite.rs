gamehouse_testkit::game_suite!(
    gamehouse_chess::Chess,
    gamehouse_chess::ENTRY,
    "UCI_Chess960=true",
    "EnPassant=false QueenBounty=true"
);
