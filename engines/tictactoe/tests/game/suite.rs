gamehouse_testkit::game_suite!(gamehouse_tictactoe::TicTacToe, gamehouse_tictactoe::ENTRY);
gamehouse_testkit::playout_suite!(gamehouse_tictactoe::TicTacToe);
