"""Offers any game as a PettingZoo environment. docs/reinforcement-learning.md describes it."""

import re
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from playhall.engine.contract.registry import load
from playhall.engine.players.entries import HUMAN, EntrySpec, split_list
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import install_command
from playhall.engine.table.seating import Table, make_table

if TYPE_CHECKING:
    from playhall.engine.rl.environment import Environment
    from playhall.engine.rl.parallel_environment import ParallelEnvironment

__all__ = ["env", "parallel_env"]

_AGENT = re.compile(r"^\s*([0-9]+\s*[x×*]\s*)?agent\s*$", re.IGNORECASE)


def env(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    level: str = DEFAULT_LEVEL,
    render_mode: str | None = None,
    **options: object,
) -> "Environment":
    """Make a PettingZoo AEC environment, in which agents take turns.

    The agents are the seats that `bots` marks `agent` or `human`. With no list, seat 0 is the one
    agent. Raises BadInput, or ImportError without the `rl` extra.
    """
    _require_pettingzoo()
    from playhall.engine.rl.environment import Environment

    return Environment(_table(game, bots, level, options), load("encodings", game), render_mode)


def parallel_env(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    level: str = DEFAULT_LEVEL,
    render_mode: str | None = None,
    **options: object,
) -> "ParallelEnvironment":
    """Make a PettingZoo parallel environment, from the arguments that `env` takes."""
    _require_pettingzoo()
    from playhall.engine.rl.parallel_environment import ParallelEnvironment

    table = _table(game, bots, level, options)
    return ParallelEnvironment(table, load("encodings", game), render_mode)


def _require_pettingzoo() -> None:
    if not (find_spec("pettingzoo") and find_spec("gymnasium")):
        raise ImportError(
            f"The environments need PettingZoo. Install the rl extra: {install_command('rl')}"
        )


def _table(
    game: str, bots: str | Sequence[EntrySpec], level: str, options: Mapping[str, object]
) -> Table:
    # The driver leaves a person's seat alone, so an agent is seated as a person.
    specs = [
        _AGENT.sub(rf"\1{HUMAN.name}", spec) if isinstance(spec, str) else spec
        for spec in (split_list(bots) if isinstance(bots, str) else bots)
    ]
    table = make_table(game, options, specs, level, person=None if specs else 0)
    if not table.people:
        raise BadInput("No seat is left for a learner. Put agent in the list of bots.")
    return table
