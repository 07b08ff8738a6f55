import copy
import multiprocessing
import pickle
import resource
import subprocess
import sys
import zlib

import numpy as np
import pytest
from games import WITH_CHOICES, each

import gamehouse
from gamehouse import Batch


def digest(batch, steps=30):
    crc = 0
    for _ in range(steps):
        for array in batch.step(batch.random_actions()):
            crc = zlib.crc32(array, crc)
    return crc


@each(WITH_CHOICES)
def test_games_end_with_rewards_and_begin_again(game, rules):
    batch, ended = Batch(game, 8, seed=1, **rules), 0
    first = now = batch.reset()
    assert [array.dtype.name for array in now] == ["uint8", "int8", "int64", "float32", "bool"]
    assert (now.observations.shape, now.rewards.shape) == ((8, *batch.encoding.shape), (8, batch.players))
    while ended < 10:
        actions = batch.random_actions()
        assert now.masks[np.arange(8), actions].all()
        now = batch.step(actions)
        assert now.masks.any(axis=1).all()
        assert not now.rewards[~now.done].any()
        for index in now.done.nonzero()[0]:
            ended += 1
            assert len(batch.board(index).history()) <= 1
            assert (now.rewards[index] > 0).sum() <= 1
            assert batch.players != 2 or now.rewards[index].sum() == 0
    assert not first.done.any()


def test_a_win_is_paid_to_its_player():
    batch = Batch("tictactoe", 2)
    for actions in ([0, 0], [3, 3], [1, 1], [4, 4]):
        batch.step(actions)
    step = batch.step([2, 8])
    assert (step.rewards.tolist(), step.done.tolist(), step.players.tolist()) == ([[1, -1], [0, 0]], [1, 0], [0, 1])
    assert batch.step([0, 5]).rewards.tolist() == [[0, 0], [-1, 1]]


@pytest.mark.parametrize("game", ["chess", "backgammon"])
def test_threads_change_nothing_and_seeds_do(game):
    digests = [digest(Batch(game, 3001, seed=seed, threads=threads), 8) for seed, threads in ((1, 1), (1, 3), (2, 1))]
    assert digests[0] == digests[1] != digests[2]


def test_a_games_dice_do_not_depend_on_the_size():
    small, large = Batch("backgammon", 5, seed=3).reset(), Batch("backgammon", 50, seed=3).reset()
    assert (small.observations == large.observations[:5]).all()


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_alike(twin):
    batch = Batch("backgammon", 16, MatchLength=3)
    digest(batch, 150)
    assert digest(twin(batch), 200) == digest(batch, 200)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_it_works_in_a_child_process(method):
    batch = Batch("chess", 600, seed=1, threads=2)
    digest(batch, 2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(digest, (batch, 3)).get(60) == digest(batch, 3)


def test_earlier_arrays_are_overwritten_only_if_passed_in():
    batch = Batch("mancala", 4)
    first = batch.reset()
    second = batch.step([0] * 4)
    assert (first.observations[:, 0] == 4).all()
    assert batch.step(np.arange(8, dtype=np.uint8)[:4], out=first).observations is first.observations
    assert (first.observations != second.observations).any()
    first.masks.flags.writeable = False
    with pytest.raises(ValueError, match=r"out\.masks"):
        batch.step(batch.random_actions(), out=first)


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([1, 1, 0], gamehouse.IllegalMoveError, "game 2: action 0 is illegal"),
        ([1, 1, 9], gamehouse.IllegalMoveError, "action 9"),
        ([1, -1, 1], gamehouse.IllegalMoveError, "action -1"),
        ([1, 1], gamehouse.GamehouseError, r"shape \(3,\), not \(2,\)"),
        ([[1], [1], [1]], gamehouse.GamehouseError, "shape"),
        ([1.0, 1.0, 1.0], TypeError, "float64"),
        (None, TypeError, "object"),
    ],
)
def test_bad_actions_name_their_cause_and_change_nothing(actions, error, cause):
    batch = Batch("tictactoe", 3)
    batch.step([0, 0, 0])
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert [batch.board(index).history() for index in range(3)] == [["a1"]] * 3


@pytest.mark.parametrize(
    ("game", "size", "options", "cause"),
    [
        ("chess", 0, {}, "size"),
        ("chess", 10**9, {}, "1 to 1048576 games"),
        ("chess", 1, {"threads": 0}, "threads"),
        ("snakes", 1, {}, "no choices"),
        ("chess", 1, {"position": "7k/8/8/8/8/8/8/K7 w - - 0 1"}, "the game is over"),
    ],
)
def test_a_batch_that_cannot_be_is_refused(game, size, options, cause):
    with pytest.raises(gamehouse.GamehouseError, match=cause):
        Batch(game, size, **options)


def grow():
    batch, peaks = Batch("mancala", 1000, seed=1), []
    for steps in (1000, 10_000):
        for _ in range(steps):
            batch.step(batch.random_actions())
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(peaks[1] / peaks[0])


def test_memory_is_flat_over_ten_million_steps():
    """In a process of its own, since other tests have raised this one's peak."""
    assert float(subprocess.run([sys.executable, __file__], capture_output=True, check=True).stdout) < 1.05


if __name__ == "__main__":
    grow()
