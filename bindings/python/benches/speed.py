"""Times the package beside whichever of open-spiel, envpool, pgx and chess are installed.

    taskset -c 0 python speed.py

All play random games and fetch an observation and the legal actions at each step. Steps are choices: dice do not count.
A batch's time leaves out the choosing of its actions, and so does OpenSpiel's when it is set against one.
"""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

import gamehouse

SECONDS, ROUNDS, BATCH = 0.5, 3, 256
# Our name and options, then OpenSpiel's, EnvPool's and pgx's names.
GAMES: list[tuple[str, dict[str, Any], str, str | None, str | None]] = [
    ("chess", {}, "chess", "Chess-v1", "chess"),
    ("checkers", {}, "checkers", None, None),
    ("backgammon", {"Cube": False}, "backgammon", "Backgammon-v1", "backgammon"),
    ("mancala", {}, "mancala", None, None),
    ("tictactoe", {}, "tic_tac_toe", "TicTacToe-v1", "tic_tac_toe"),
    ("ludo", {}, "maedn", None, None),
    ("chinese-checkers", {}, "chinese_checkers", None, None),
]
clock = time.perf_counter
# It does some work, and returns the steps made and the seconds that they took.
Work = Callable[[], tuple[int, float]]


def best_rates(works: dict[str, Work]) -> dict[str, float]:
    """The works take turns, so that a slow spell of the machine hits them alike."""
    best = dict.fromkeys(works, 0.0)
    for _ in range(ROUNDS):
        for name, work in works.items():
            steps, seconds, end = 0, 0.0, clock() + SECONDS
            while clock() < end:
                made, took = work()
                steps, seconds = steps + made, seconds + took
            best[name] = max(best[name], steps / seconds)
    return best


def sample(masks: Any) -> Any:
    return (np.asarray(masks) * np.random.uniform(0.1, 1, masks.shape)).argmax(axis=1)


def our_batch(game: str, options: dict[str, Any]) -> Work:
    batch = gamehouse.Batch(game, BATCH, seed=1, threads=1, **options)

    def work() -> tuple[int, float]:
        actions, start = batch.random_actions(), clock()
        batch.step(actions)
        return BATCH, clock() - start

    return work


def our_board(game: str, options: dict[str, Any]) -> Work:
    first, has_dice = gamehouse.Board(game, **options), game in ("backgammon", "ludo")

    def work() -> tuple[int, float]:
        steps, start, board = 0, clock(), first.copy()
        while moves := board.legal_moves():
            if has_dice and len(moves) in (6, 21, 30) and board.chances():
                board.push(random.choice(moves))
                continue
            board.observation()
            board.action_mask()
            board.push(random.choice(moves))
            steps += 1
        return steps, clock() - start

    return work


def open_spiel(name: str, counts_choosing: bool) -> Work:
    import pyspiel

    game = pyspiel.load_game(name)

    def work() -> tuple[int, float]:
        steps, start, state, drawn = 0, clock(), game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            state.apply_action(random.choice(state.legal_actions()))
            drawn += 1
        took = clock() - start
        if not counts_choosing:
            start, some = clock(), [0] * 8
            for _ in range(drawn):
                random.choice(some)
            took -= clock() - start
        return steps, took

    return work


def env_pool(name: str) -> Work:
    import envpool

    pool = envpool.make(name, env_type="gymnasium", num_envs=BATCH, num_threads=1, seed=1)
    info = pool.reset()[1]

    def work() -> tuple[int, float]:
        nonlocal info
        actions, start = sample(info["legal_action_mask"]), clock()
        info = pool.step(actions)[-1]
        return BATCH, clock() - start

    return work


def jax_pgx(name: str) -> Work:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    step, keys = jax.jit(jax.vmap(auto_reset(env.step, env.init))), jax.random.split(jax.random.PRNGKey(1), BATCH)
    state = jax.jit(jax.vmap(env.init))(keys)

    def work() -> tuple[int, float]:
        nonlocal state, keys
        keys = jax.random.split(keys[0], BATCH).block_until_ready()
        actions, start = sample(state.legal_action_mask), clock()
        state = jax.block_until_ready(step(state, actions, keys))
        return BATCH, clock() - start

    work()
    return work


def tree_walk(board: Any, legal_moves: Callable[[], Any]) -> Work:
    """Every move to depth 3 is pushed and popped."""

    def walk(depth: int) -> int:
        moves = legal_moves()
        made = len(moves)
        for move in moves:
            board.push(move)
            if depth > 1:
                made += walk(depth - 1)
            board.pop()
        return made

    def work() -> tuple[int, float]:
        start = clock()
        return walk(3), clock() - start

    return work


def listing(board: Any, legal_moves: Callable[[], Any]) -> Work:
    """The moves are listed before each push and pop."""

    def work() -> tuple[int, float]:
        start = clock()
        for index in range(1000):
            moves = legal_moves()
            board.push(moves[index % len(moves)])
            board.pop()
        return 1000, clock() - start

    return work


def show(title: str, rates: dict[str, float], pairs: list[tuple[str, str]]) -> None:
    figures = [f"{name} {rate:,.0f}" for name, rate in rates.items()]
    ratios = [f"{ours} is {rates[ours] / rates[peer]:.1f} times {peer}" for ours, peer in pairs if peer in rates]
    print(f"{title}: {'; '.join(figures + ratios)}", flush=True)


def main() -> None:
    for game, options, spiel_name, pool_name, pgx_name in GAMES:
        works = {"Batch": our_batch(game, options), "Board": our_board(game, options)}
        if find_spec("pyspiel"):
            works |= {"OpenSpiel": open_spiel(spiel_name, False), "OpenSpiel, choosing": open_spiel(spiel_name, True)}
        if pool_name and find_spec("envpool"):
            works["EnvPool"] = env_pool(pool_name)
        if pgx_name and find_spec("pgx"):
            works["pgx"] = jax_pgx(pgx_name)
        show(game, best_rates(works), [("Batch", "OpenSpiel"), ("Board", "OpenSpiel, choosing")])
    if find_spec("chess"):
        import chess

        kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
        for place, fen in (("the start", chess.STARTING_FEN), ("Kiwipete", kiwipete)):
            ours, theirs = gamehouse.Board("chess", fen), chess.Board(fen)
            for kind in (tree_walk, listing):
                peer = kind(theirs, lambda board=theirs: list(board.generate_legal_moves()))  # type: ignore[misc]
                works = {"Board": kind(ours, ours.legal_moves), "python-chess": peer}
                show(f"{kind.__name__} from {place}", best_rates(works), [("Board", "python-chess")])


if __name__ == "__main__":
    main()
