gamehouse_core::game_suite!(gamehouse_tictactoe::TicTacToe);
