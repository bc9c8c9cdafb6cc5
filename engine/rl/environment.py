"""The one environment. Learners move where people would, and the driver plays the other seats."""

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
    """Every agent stays to the end, as a seat that is out of play may still gain or lose points."""

    render_mode = None

    def __init__(self, table: Table, encoding: type[AnyEncoding]) -> None:
        super().__init__()
        game, roles = table.game, table.game.roles(table.options)
        self.metadata = {
            "name": f"playhall_{game.name}_v0",
            "render_modes": [],
            "is_parallelizable": False,
        }
        self._table = table
        self._encoding = encoding
        self._driver: Driver | None = None
        self._host: BotHost | None = None
        """Keeps the processes of users' bots from one episode to the next."""
        self._names = {seat: f"{roles[seat]}_{seat}" for seat in table.people}
        self._seats = {name: seat for seat, name in self._names.items()}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []

        with closing(table.start(0)) as driver:
            sample = driver.match  # any deal and any seat give the same sizes
        encoder = encoding(game, sample.briefings[0])
        self.actions = tuple(encoder.actions())
        """Each action's name."""
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        self.parts: dict[str, slice] = {}
        """Where each named part lies in an observation."""
        size = 0
        for name, part in encoder.observe(sample.view(0)).items():
            self.parts[name] = slice(size, size := size + np.size(part))
        self.action_spaces = {a: spaces.Discrete(len(self.actions)) for a in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def match(self) -> Match:
        """The episode's match, secrets included."""
        return self._playing().match

    def _playing(self) -> Driver:
        if self._driver is None:
            raise RuntimeError("No episode has begun. Call reset() first.")
        return self._driver

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With no seed, the next one follows from the last. `options` is ignored."""
        if isinstance(seed, np.integer):
            seed = int(seed)
        if seed is None and self._driver is not None:
            seed = derive(self.match.seed, "next episode")
        self._host = self._host or BotHost()
        driver = self._table.start(seed, host=self._host)
        if self._driver is not None:
            self._driver.close()
        self._driver = None
        if any(entry.program for entry in driver.entries):
            driver.warm_up()  # or a bot that cannot start would be trained against in silence
        self._driver = driver
        game, briefings = self.match.game, self.match.briefings
        self._encoders = {seat: self._encoding(game, briefings[seat]) for seat in self._names}
        self._seen_at: dict[int, int] = {}
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._play_on()

    def close(self) -> None:
        """End the processes of users' bots. `reset` starts them again."""
        if self._driver is not None:
            self._driver.close()
        if self._host is not None:
            self._host.close()
        self._driver = self._host = None

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seats[agent]
        view = self.match.view(seat)
        parts = self._encoders[seat].observe(view).values()
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.agent_selection:
            mask[self._legal] = 1
        return {
            "observation": np.concatenate([np.asarray(p, np.float32).ravel() for p in parts]),
            "action_mask": mask,
        }

    def step(self, action: SupportsIndex | None) -> None:
        """Raises IllegalMove for a masked action, and then nothing has changed."""
        match = self.match
        if not self.agents:
            raise IllegalMove("The episode is over. Call reset().")
        if match.over:
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
        move = self._encoders[seat].move(match.waiting[seat], self._checked(action))
        if move is not None:
            match.submit(seat, move)
        self._play_on()

    def _checked(self, action: Any) -> str:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.actions):
            raise IllegalMove(
                f"{quoted(str(action))} is no action. "
                f"Give a whole number from 0 to {len(self.actions) - 1}."
            )
        if number not in self._legal:
            raise IllegalMove(
                f"Action {number} ({self.actions[number]}) is masked for {self.agent_selection}. "
                "Choose one whose action_mask is 1."
            )
        return self.actions[number]

    def _play_on(self) -> None:
        """Until a learner has a choice to make, or the game ends."""
        while not (match := self._playing().run()).over:
            seat = next(seat for seat in match.waiting if seat in self._encoders)
            encoder, view = self._encoders[seat], match.waiting[seat]
            if self._seen_at.get(seat) != len(match.steps):
                self._seen_at[seat] = len(match.steps)
                encoder.see(view)
            if (move := encoder.routine(view)) is None:
                self.agent_selection = self._names[seat]
                self._legal = [self._numbers[name] for name in encoder.legal(view)]
                return
            match.submit(seat, move)
        self._finish(match)

    def _finish(self, match: Match) -> None:
        outcome = match.outcome
        assert outcome is not None
        sign = -1 if match.game.lower_is_better else 1
        for seat, agent in self._names.items():
            self._encoders[seat].see(match.view(seat))
            self.rewards[agent] = float(sign * outcome.scores[seat])
            self.terminations[agent] = True
            self.infos[agent] = {"won": seat in outcome.winners}
        self._accumulate_rewards()
        self.agent_selection, self._legal = self.agents[0], []
