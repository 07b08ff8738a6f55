"""Learns tic-tac-toe by Q-learning against itself, and is then scored against the engine's levels.

python learn_tictactoe.py [STEPS]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import gamehouse

GAMES, RATE, EXPLORATION = 512, 0.2, 0.5
POWERS = 3 ** np.arange(9)


def states(observations: NDArray[np.uint8]) -> NDArray[np.int64]:
    """A number for each grid, as the player to move sees it."""
    planes = observations.reshape(-1, 3, 9)
    return (planes[:, 0] + 2 * planes[:, 1]) @ POWERS


def learn(steps: int) -> NDArray[np.float64]:
    """The worth of each action in each state, to the player who takes it."""
    worth, random = np.zeros((3**9, 9)), np.random.default_rng(1)
    batch = gamehouse.Batch("tictactoe", GAMES, seed=1)
    now = batch.reset()
    for _ in range(steps):
        state = states(now.observations)
        best = np.where(now.masks, worth[state], -np.inf).argmax(axis=1)
        actions = np.where(random.random(GAMES) < EXPLORATION, batch.random_actions(), best)
        then = batch.step(actions)
        # The other player moves next, so their best is our worst.
        reply = np.where(then.masks, worth[states(then.observations)], -np.inf).max(axis=1)
        target = np.where(then.done, then.rewards[np.arange(GAMES), now.players], -reply)
        worth[state, actions] += RATE * (target - worth[state, actions])
        now = then
    return worth


def play(worth: NDArray[np.float64], level: int, games: int = 100) -> list[float]:
    """The agent's score in each game, in both seats by turns."""
    engine, scores = gamehouse.Engine("tictactoe", Level=level), []
    for game in range(games):
        board, seat = gamehouse.Board("tictactoe"), game % 2
        engine.configure(Seed=game + 1)
        while (result := board.scores()) is None:
            if board.turn == seat:
                worths = np.where(board.action_mask(), worth[states(board.observation())[0]], -np.inf)
                board.push(board.to_move(worths.argmax()))
            else:
                board.push(engine.play(board, depth=9))
        scores.append(result[seat])
    return scores


if __name__ == "__main__":
    learnt = learn(int(sys.argv[1]) if len(sys.argv) > 1 else 30_000)
    for level in (0, 1, 3, 6, 10):
        scores = play(learnt, level)
        print(f"Level {level:2}: {scores.count(1):3} won, {scores.count(0.5):3} drawn, {scores.count(0):3} lost")
