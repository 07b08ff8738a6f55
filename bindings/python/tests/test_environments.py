import copy
import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest
from games import WITH_CHOICES, each
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import gamehouse

TWINS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


@pytest.mark.filterwarnings("ignore:Observation")
@each(WITH_CHOICES)
def test_pettingzoo_accepts_it(game, rules):
    api_test(gamehouse.env(game, **rules), num_cycles=300)
    seed_test(lambda: gamehouse.env(game, **rules), num_cycles=100)


@pytest.mark.filterwarnings("error")
@each(WITH_CHOICES)
def test_gymnasium_accepts_it(game, rules):
    check_env(gymnasium.make(f"gamehouse.gym:gamehouse/{game}-v1", nodes=50, **rules).unwrapped)


def test_pettingzoo_makes_it_by_name():
    import gamehouse.aec

    env = pettingzoo.make("aec", "gamehouse/ludo-v1", Players=3)
    assert isinstance(env, gamehouse.aec.GameEnv)
    assert env.possible_agents == ["player_0", "player_1", "player_2"]


def finish(env, steps=10**6):
    """Takes the first legal action each time, and returns all that was seen."""
    seen = []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        seen.append((agent, observation["observation"].tobytes(), reward, terminated, truncated))
        env.step(None if terminated or truncated else observation["action_mask"].argmax())
    return seen


def test_the_end_pays_each_agent_once():
    env = gamehouse.env("tictactoe")
    assert [(agent, *rest) for agent, _, *rest in finish(env)[-2:]] == [
        ("player_1", -1, True, False),
        ("player_0", 1, True, False),
    ]
    with pytest.raises(gamehouse.GamehouseError, match="reset"):
        env.step(None)


def test_a_move_limit_is_a_truncation():
    assert [last[2:] for last in finish(gamehouse.env("chinese-checkers", MoveLimit=2))[-2:]] == [(0, False, True)] * 2


@pytest.mark.parametrize("twin", TWINS)
def test_a_copy_in_the_middle_of_a_move_goes_on_alike(twin):
    env = gamehouse.env("backgammon")
    finish(env, 1)
    assert len(env.board().history()) == 1
    assert finish(twin(env)) == finish(env)


@pytest.mark.parametrize(
    ("action", "error"), [(0, gamehouse.IllegalMoveError), (99, ValueError), (None, TypeError), (1.0, TypeError)]
)
def test_a_bad_action_changes_nothing(action, error):
    env = gamehouse.env("tictactoe")
    env.step(0)
    with pytest.raises(error):
        env.step(action)
    assert (env.agent_selection, env.board().history()) == ("player_1", ["a1"])
    assert not env.observe("player_0")["action_mask"].any()


def play_out(env):
    ended, reward = False, 0
    while not ended:
        _, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
        assert (info["action_mask"] == env.action_masks()).all()
        ended = terminated or truncated
    return reward, env.board().history()


@pytest.mark.parametrize("seat", [0, 1])
def test_the_engine_beats_a_careless_seat(seat):
    env = gamehouse.gym_env("mancala", Level=8, seat=seat)
    env.reset(seed=1)
    assert play_out(env)[0] == -1


@pytest.mark.parametrize("twin", TWINS)
def test_a_copy_meets_the_same_opponent(twin):
    env = gamehouse.gym_env("backgammon", level=1, Cube=False, nodes=50)
    env.step(env.action_masks().argmax())
    assert play_out(twin(env)) == play_out(env)


def test_solitaire_pays_for_its_solution():
    env = gamehouse.gym_env("solitaire")
    line = gamehouse.Engine("solitaire").solve(env.board())["line"]
    assert [env.step(*env.board().to_actions(move))[1] for move in line] == [0] * 30 + [1]
    env.reset()
    assert play_out(env)[0] == -1


def test_an_illegal_action_loses_or_raises():
    _, reward, terminated, _, info = gamehouse.gym_env("solitaire").step(np.int64(0))
    assert (reward, terminated, "action 0 is illegal" in info["illegal"]) == (-1, True, True)
    env = gamehouse.gym_env("solitaire", illegal="raise")
    with pytest.raises(gamehouse.IllegalMoveError, match="action 0"):
        env.step(0)
    assert env.board().history() == []
