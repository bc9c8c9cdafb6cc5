"""Offers any game as a PettingZoo environment. docs/reinforcement-learning.md describes it."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from playhall.engine.contract.registry import load
from playhall.engine.players.entries import HUMAN, EntrySpec, split_list
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import DEFAULT_LEVEL, make_table

if TYPE_CHECKING:
    from playhall.engine.rl.environment import Environment

__all__ = ["env"]

_AGENT = re.compile(r"^\s*([0-9]+\s*[x×*]\s*)?agent\s*$", re.IGNORECASE)


def env(
    game: str,
    bots: str | Sequence[EntrySpec] = (),
    *,
    level: str = DEFAULT_LEVEL,
    **options: object,
) -> "Environment":
    """Make a PettingZoo AEC environment, in which agents take turns.

    The agents are the seats that `bots` marks `agent` or `human`. With no list, seat 0 is the one
    agent. Raises BadInput, or ImportError without the `rl` extra.
    """
    try:
        from playhall.engine.rl.environment import Environment
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("pettingzoo", "gymnasium"):
            raise
        raise ImportError(
            "The environments need PettingZoo. Install the rl extra: pip install 'playhall[rl]', "
            "or in a clone, pip install -e '.[rl]'"
        ) from error
    # The driver leaves a person's seat alone, so an agent is seated as a person.
    specs = [
        _AGENT.sub(rf"\1{HUMAN.name}", spec) if isinstance(spec, str) else spec
        for spec in (split_list(bots) if isinstance(bots, str) else bots)
    ]
    table = make_table(game, options, specs, level, person=None if specs else 0)
    if not table.people:
        raise BadInput("No seat is left for a learner. Put agent in the list of bots.")
    return Environment(table, load("encodings", game))
