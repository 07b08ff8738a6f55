import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import ALL, each, played

import gamehouse
from gamehouse import Board, Engine

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@each(ALL)
def test_it_plays_every_game_under_the_boards_rules(game, rules):
    engine, board = Engine(game), played(game, rules, 2)
    for _ in range(3):
        move = engine.play(board, nodes=50)
        assert move in board.legal_moves()
        board.push(move)


def test_it_finds_and_reports_a_mate():
    engine, board = Engine("chess", hash=4), Board("chess", MATE_IN_ONE)
    assert engine.play(board, depth=3) == "a1a8"
    lines = engine.analyse(board, depth=4, lines=2)["lines"]
    assert [(line["mate"], line["is_proven"]) for line in lines] == [(1, True), (None, False)]
    assert len(engine.analyse(board, time=0.01)["lines"]) == 1
    board.push("a1a8")
    assert engine.analyse(board) == {"position": board.position(), "scores": [1, 0], "lines": []}
    with pytest.raises(gamehouse.IllegalMoveError, match="over"):
        engine.play(board)


def test_backgammon_has_chances():
    board = Board("backgammon")
    board.push("r31")
    best = Engine("backgammon").analyse(board, depth=1)["lines"][0]
    assert best["move"] == "8/5,6/5"
    assert 0.52 < best["chances"]["win"] < 0.58


def test_it_solves():
    solution = Engine("tictactoe").solve(Board("tictactoe"), all_best=True)
    assert (solution["values"], len(solution["best"])) == ([0.5, 0.5], 9)
    assert Engine("mancala").solve(Board("mancala", Stones=2))["margin"] == 6
    with pytest.raises(gamehouse.OutOfReachError, match="no solver"):
        Engine("chess").solve(Board("chess"))


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"nodes": 0}, "nodes"), ({"depth": -1}, "depth"), ({"time": -1}, "time"), ({"time": float("nan")}, "time")],
)
def test_a_bad_limit_is_named(limits, cause):
    with pytest.raises(gamehouse.GamehouseError, match=cause):
        Engine("tictactoe").play(Board("tictactoe"), **limits)


def test_a_refused_option_changes_nothing_and_a_pickle_keeps_the_rest(tmp_path):
    engine = Engine("chess", Level=2)
    with pytest.raises((OSError, ValueError), match=r"missing\.net"):
        engine.configure(Level=5, EvalFile=tmp_path / "missing.net")
    assert pickle.loads(pickle.dumps(engine)).__reduce__()[2] == (1, [("Level", "2")])
    with pytest.raises(gamehouse.GamehouseError, match="the board is of mancala"):
        engine.play(Board("mancala"))


@pytest.mark.parametrize(
    "work",
    [
        lambda engine: engine.play(Board("mancala", Stones=6), time=600),
        lambda engine: engine.analyse(Board("mancala", Stones=6), time=600),
        lambda engine: engine.solve(Board("mancala", Stones=6), persist=True),
        lambda _: Board("mancala").perft(40),
    ],
)
def test_other_threads_run_and_ctrl_c_ends_the_work(work):
    engine = Engine("mancala")
    # A shell starts a background job with Ctrl-C ignored, and Python then leaves it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is a Python thread, so it fires only if the work lets go of the GIL.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work(engine)
    assert engine.play(Board("mancala"), depth=2) in "123456"


def test_threads_may_share_an_engine():
    engine, board = Engine("chess"), Board("chess", MATE_IN_ONE)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: engine.play(board, depth=4), range(8))) == ["a1a8"] * 8
