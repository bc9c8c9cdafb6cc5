"""Plays the games that a lesson shows. They are played as the lesson loads, before any slide."""

from collections.abc import Mapping
from typing import Any

from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.players.driver import Driver
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput, IllegalMove, unknown
from playhall.engine.support.text import canonical, listed, quoted
from playhall.engine.support.toml_files import by_name
from playhall.engine.table.seating import make_table
from playhall.viz.lesson.facts import events_at, position_facts
from playhall.viz.lesson.formulas import Facts, layered, value_of
from playhall.viz.lesson.script import DEAL_KEYS, Cue

MAX_STEPS = 20_000
"""How far a game is played in search of a cue."""
SEED = Setting("seed", int, 1, least=0)


class LessonGame:
    """The game that a scene's `deal` describes. Its bots play only when `find_step` needs them."""

    def __init__(self, game: str, deal: Mapping[str, Any]) -> None:
        keys = by_name(deal)
        known_keys = [*DEAL_KEYS, *settings_of(load_game(game).options_type)]
        for key in keys:
            if key not in known_keys:
                raise unknown("key of deal", key, known_keys)
        bots = keys.pop("bots", [])
        level = str(keys.pop("level", DEFAULT_LEVEL))
        seed = SEED.accept(keys.pop("seed", SEED.default), "seed")
        moves = keys.pop("moves", [])
        if not isinstance(bots, str | list) or not isinstance(moves, list):
            raise BadInput('write bots = "a,b" and moves = ["first", "second"].')
        table = make_table(game, keys, bots, level)  # the keys that are left are options
        if table.people:
            raise BadInput("a deal seats only bots. To hand a seat to a person, use volunteer.")
        self.entries = table.entries
        self.match = table.start(seed).match
        for move in moves:
            first_mover = next(iter(self.match.waiting), 0)
            try:
                self.match.submit(first_mover, str(move))
            except IllegalMove as refusal:
                raise BadInput(f"moves has {quoted(str(move))}. {refusal}") from None
        self._driver = Driver(self.match, self.entries, notes=True)
        self._driver.warm_up()

    def close(self) -> None:
        self._driver.close()

    def _play_to(self, step: int) -> bool:
        """Play until the game has `step`, and return whether it does.

        One more step is played if possible, since a position's facts include the bots' next moves.
        """
        while len(self.match.steps) <= min(step, MAX_STEPS) and self._driver.step():
            pass
        return step <= min(len(self.match.steps), MAX_STEPS)

    def find_step(self, cue: Cue, first: int, known: Facts) -> int:
        """The first step from `first` on at which the cue holds. Raises BadInput if there is none.

        A condition may use the `known` facts, as well as those of the position.
        """
        self._play_to(first)
        if isinstance(cue, int):
            if cue < first or not self._play_to(cue):
                self._play_to(MAX_STEPS)
                last = min(len(self.match.steps), MAX_STEPS)
                raise BadInput(f"choose a step from {first} to {last}, not {cue}.")
            return cue
        if cue == "end" and not self._play_to(MAX_STEPS) and first <= len(self.match.steps):
            return len(self.match.steps)  # a short cut, with no need to test every position
        fact_names = (*position_facts(self.match, first), *known)
        is_event = cue.strip().isidentifier() and canonical(cue) not in fact_names
        formula = f"event('{canonical(cue)}')" if is_event else cue
        events_seen: dict[str, None] = {}
        step = first
        while self._play_to(step):
            if value_of(formula, layered(known, position_facts(self.match, step))):
                return step
            events_seen |= dict.fromkeys(event["type"] for event in events_at(self.match, step))
            step += 1
        raise BadInput(
            f"{quoted(cue)} never comes, from step {first} to {max(first, step - 1)}.\n"
            f"Try another seed or other bots, or one that does: {listed([*events_seen, 'end'])}."
        )
