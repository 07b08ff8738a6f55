"""PettingZoo's AEC environments. Importing this registers each as `gamehouse/GAME-vN`."""

from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from gamehouse._errors import GamehouseError
from gamehouse._native import Board, Episode
from gamehouse._spaces import RENDER_MODES, checked_render_mode, encoding_of, identifiers, observation_box
from gamehouse._types import OptionValue, seeds, take

Observation = dict[str, NDArray[Any]]


class GameEnv(pettingzoo.AECEnv[str, Any, Any]):
    """One game, or one match, with an agent in every seat. Dice are rolled inside `step`."""

    def __init__(
        self, game: str, position: str | None = None, render_mode: str | None = None, **options: OptionValue
    ) -> None:
        self._seeds = seeds(take(options, "seed"))
        board = Board(game, position, **options)
        encoding = encoding_of(board)
        self._episode = Episode(board)
        self.render_mode = checked_render_mode(render_mode)
        name = f"{board.game.replace('-', '_')}_v{encoding.version}"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{player}" for player in range(board.players)]
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(encoding), action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = seeds(seed)
        self._episode.reset(self._seeds.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._episode.player()]

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise GamehouseError(f"the agents are {self.possible_agents}, not {agent!r}")
        player = self.possible_agents.index(agent)
        return {"observation": self._episode.observation(player), "action_mask": self._episode.action_mask(player)}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise GamehouseError("every agent has left the game; call reset")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action is a number, not None")
        self._episode.step(action)
        self.agent_selection = self.possible_agents[self._episode.player()]
        if end := self._episode.end():
            rewards, is_truncated = end
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, not is_truncated)
            self.truncations = dict.fromkeys(self.agents, is_truncated)

    def board(self) -> Board:
        """A copy of the game, at its last whole move."""
        return self._episode.board()

    def render(self) -> str | None:
        return str(self.board()) if self.render_mode else None

    def close(self) -> None:
        pass

    def _repr_svg_(self) -> str:
        return self.board().svg()


for _game, _identifier in identifiers().items():
    pettingzoo.register("aec", _identifier, entry_point=GameEnv, kwargs={"game": _game})
