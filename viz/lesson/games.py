"""The games of a lesson, each played before the first scene as far as its cues need."""

from collections.abc import Mapping
from typing import Any

from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_game
from playhall.engine.players.driver import Driver
from playhall.engine.support.errors import BadInput, IllegalMove, unknown
from playhall.engine.support.text import canonical, listed, quoted
from playhall.engine.support.toml_files import by_name
from playhall.engine.table.seating import DEFAULT_LEVEL, make_table
from playhall.viz.lesson.facts import events_at, layered, position_facts
from playhall.viz.lesson.formulas import Facts, value_of
from playhall.viz.lesson.script import DEAL_KEYS, Cue

MOST_STEPS = 20_000
SEED = Setting("seed", int, 1, least=0)


class LessonGame:
    def __init__(self, game: str, deal: Mapping[str, Any]) -> None:
        keys, options = by_name(deal), settings_of(load_game(game).options_type)
        for key in keys:
            if key not in (*DEAL_KEYS, *options):
                raise unknown("key of deal", key, [*DEAL_KEYS, *options])
        bots, level = keys.pop("bots", []), str(keys.pop("level", DEFAULT_LEVEL))
        seed, moves = SEED.accept(keys.pop("seed", SEED.default), "seed"), keys.pop("moves", [])
        if not isinstance(bots, str | list) or not isinstance(moves, list):
            raise BadInput('write bots = "a,b" and moves = ["first", "second"].')
        table = make_table(game, keys, bots, level)
        if table.people:
            raise BadInput("a deal seats only bots. To hand a seat to a person, use volunteer.")
        self.entries = table.entries
        self.match = table.start(seed).match
        for move in moves:
            try:
                self.match.submit(next(iter(self.match.waiting), 0), str(move))
            except IllegalMove as refusal:
                raise BadInput(f"moves has {quoted(str(move))}. {refusal}") from None
        self._driver = Driver(self.match, self.entries, notes=True)
        self._driver.warm_up()

    def close(self) -> None:
        self._driver.close()

    def _has(self, step: int) -> bool:
        """Plays one step further, for what the bots make of this one."""
        while len(self.match.steps) <= min(step, MOST_STEPS) and self._driver.step():
            pass
        return step <= min(len(self.match.steps), MOST_STEPS)

    def find(self, cue: Cue, first: int, known: Facts) -> int:
        """The first step from `first` on at which the cue holds."""
        self._has(first)
        if isinstance(cue, int):
            if cue < first or not self._has(cue):
                self._has(MOST_STEPS)
                last = min(len(self.match.steps), MOST_STEPS)
                raise BadInput(f"choose a step from {first} to {last}, not {cue}.")
            return cue
        if cue == "end" and not self._has(MOST_STEPS) and first <= len(self.match.steps):
            return len(self.match.steps)  # found without looking at every position on the way
        kinds: dict[str, None] = {}
        step, facts = first, position_facts(self.match, first)
        is_event = cue.strip().isidentifier() and canonical(cue) not in (*facts, *known)
        formula = f"event('{canonical(cue)}')" if is_event else cue
        while self._has(step):
            if value_of(formula, layered(known, position_facts(self.match, step))):
                return step
            kinds |= dict.fromkeys(event["type"] for event in events_at(self.match, step))
            step += 1
        raise BadInput(
            f"{quoted(cue)} never comes, from step {first} to {max(first, step - 1)}.\n"
            f"Try another seed or other bots, or one that does: {listed([*kinds, 'end'])}."
        )
