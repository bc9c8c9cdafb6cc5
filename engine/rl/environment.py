"""The environment for every game. Agents take people's seats, and the driver plays the rest."""

import operator
from contextlib import closing
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.remote.host import BotHost
from playhall.engine.rl.encoding import AnyEncoding
from playhall.engine.support.errors import IllegalMove
from playhall.engine.support.seeds import derive
from playhall.engine.support.text import quoted
from playhall.engine.table.seating import Table


class Environment(AECEnv):  # type: ignore[misc]
    """Plays one match in each episode. An agent's only reward is its score at the end.

    Every agent stays to the end, as a seat that is out of play may still gain or lose points.
    """

    render_mode = None

    def __init__(self, table: Table, encoding_class: type[AnyEncoding]) -> None:
        super().__init__()
        game = table.game
        roles = game.roles(table.options)
        self.metadata = {
            "name": f"playhall_{game.name}_v0",
            "render_modes": [],
            "is_parallelizable": False,
        }
        self._table = table
        self._encoding_class = encoding_class
        self._driver: Driver | None = None
        self._host: BotHost | None = None
        """Keeps the processes of users' bots from one episode to the next."""
        self._agent_of_seat = {seat: f"{roles[seat]}_{seat}" for seat in table.people}
        self._seat_of_agent = {name: seat for seat, name in self._agent_of_seat.items()}
        self.possible_agents = list(self._seat_of_agent)
        self.agents: list[str] = []

        with closing(table.start(0)) as driver:
            sample = driver.match  # any deal and any seat give the same sizes
        encoding = encoding_class(game, sample.briefings[0])
        self.actions = tuple(encoding.actions())
        """Each action's name."""
        self._action_numbers = {name: number for number, name in enumerate(self.actions)}
        self.parts: dict[str, slice] = {}
        """Where each named part lies in an observation."""
        size = 0
        for name, part in encoding.observe(sample.view(0)).items():
            end = size + np.size(part)
            self.parts[name] = slice(size, end)
            size = end
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self._seat_of_agent
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seat_of_agent
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def match(self) -> Match:
        """The episode's match, secrets included."""
        return self._require_driver().match

    def _require_driver(self) -> Driver:
        if self._driver is None:
            raise RuntimeError("No episode has begun. Call reset() first.")
        return self._driver

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Begin an episode. With no seed, one is derived from the last. `options` is ignored."""
        if seed is None and self._driver is not None:
            seed = derive(self.match.seed, "next episode")
        self._host = self._host or BotHost()
        driver = self._table.start(seed, host=self._host)
        if self._driver is not None:
            self._driver.close()
        self._driver = None
        if any(entry.program for entry in driver.entries):
            driver.warm_up()  # report a broken bot, or the agent would train on fallback moves
        self._driver = driver
        game = self.match.game
        briefings = self.match.briefings
        self._encodings = {
            seat: self._encoding_class(game, briefings[seat]) for seat in self._agent_of_seat
        }
        self._last_seen_step: dict[int, int] = {}
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._play_until_choice()

    def close(self) -> None:
        """End the processes of users' bots. `reset` starts them again."""
        if self._driver is not None:
            self._driver.close()
        if self._host is not None:
            self._host.close()
        self._driver = None
        self._host = None

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seat_of_agent[agent]
        view = self.match.view(seat)
        parts = self._encodings[seat].observe(view).values()
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.agent_selection:
            mask[self._legal_actions] = 1
        arrays = [np.asarray(part, np.float32).ravel() for part in parts]
        return {"observation": np.concatenate(arrays), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take the agent's action. A masked action raises IllegalMove and changes nothing."""
        match = self.match
        if not self.agents:
            raise IllegalMove("The episode is over. Call reset().")
        if match.over:
            self._was_dead_step(action)
            return
        seat = self._seat_of_agent[self.agent_selection]
        name = self._legal_action_name(action)
        move = self._encodings[seat].move(match.waiting[seat], name)
        if move is not None:
            match.submit(seat, move)
        self._play_until_choice()

    def _legal_action_name(self, action: Any) -> str:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.actions):
            raise IllegalMove(
                f"{quoted(str(action))} is no action. "
                f"Give a whole number from 0 to {len(self.actions) - 1}."
            )
        if number not in self._legal_actions:
            raise IllegalMove(
                f"Action {number} ({self.actions[number]}) is masked for {self.agent_selection}. "
                "Choose one whose action_mask is 1."
            )
        return self.actions[number]

    def _play_until_choice(self) -> None:
        """Play bots' moves and routine moves, until an agent has a choice or the game ends."""
        driver = self._require_driver()
        match = driver.run()
        while not match.over:
            seat = next(seat for seat in match.waiting if seat in self._encodings)
            encoding = self._encodings[seat]
            view = match.waiting[seat]
            # One move may take several actions, but the encoding sees each turn only once.
            if self._last_seen_step.get(seat) != len(match.steps):
                self._last_seen_step[seat] = len(match.steps)
                encoding.see(view)
            if (move := encoding.routine(view)) is None:
                self.agent_selection = self._agent_of_seat[seat]
                self._legal_actions = [self._action_numbers[name] for name in encoding.legal(view)]
                return
            match.submit(seat, move)
            driver.run()
        self._end_episode(match)

    def _end_episode(self, match: Match) -> None:
        outcome = match.outcome
        assert outcome is not None
        sign = -1 if match.game.lower_is_better else 1
        for seat, agent in self._agent_of_seat.items():
            self._encodings[seat].see(match.view(seat))
            self.rewards[agent] = float(sign * outcome.scores[seat])
            self.terminations[agent] = True
            self.infos[agent] = {"won": seat in outcome.winners}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]
        self._legal_actions = []
