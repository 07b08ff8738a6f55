"""A player of every game over UGI, which takes the move whose random playouts score best.

engine tournament --game mancala --engine name=agent cmd=python args=ugi_agent.py \
  --engine name=child option.Level=1 --each nodes=200 --rounds 10
"""

import random
import sys

from gamehouse import Board, GamehouseError, games, options


def playout(board: Board, player: int) -> float:
    """How far the player ends ahead of the best of the others."""
    while (scores := board.scores()) is None:
        board.push(board.roll() if board.chances() else random.choice(board.legal_moves()))
    return scores.pop(player) - max(scores, default=0)


def choose(board: Board, playouts: int) -> str:
    player, moves = board.turn, board.legal_moves()
    if player is None:
        return "0000"
    if board.chances():
        return board.roll()

    def worth(move: str) -> float:
        total = 0.0
        for _ in range(max(1, playouts // len(moves))):
            # A copy has the same dice, so each playout gets a board with its own.
            trial = Board(board.game, board.position(), **board.options)
            trial.push(move)
            total += playout(trial, player)
        return total

    return max(moves, key=worth)


def main() -> None:
    game, board = games()[0], Board(games()[0])
    chosen: dict[str, str] = {}
    for line in sys.stdin:
        try:
            match line.split():
                case ["ugi"]:
                    print(f"id name Playouts\noption name Game type string default {game}\nugiok")
                case ["isready"]:
                    print("readyok")
                case ["setoption", "name", "Game", "value", name]:
                    game = name
                case ["setoption", "name", name, "value", value]:
                    chosen[name] = value
                case ["position", kind, *words]:
                    start, _, moves = " ".join(words).partition("moves")
                    rules = {
                        name: value for name, value in chosen.items() if options(game).get(name, {}).get("is_rule")
                    }
                    board = Board(game, start if kind == "fen" else None, **rules)
                    for move in moves.split():
                        board.push(move)
                case ["go", *words]:
                    limits = dict(zip(words[::2], words[1::2], strict=False))
                    print("bestmove", choose(board, int(limits.get("nodes", 100))))
                case ["quit"]:
                    return
        except GamehouseError as cause:
            print("info string error:", cause)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
