"""Any game as a PettingZoo environment. docs/reinforcement-learning.md describes it."""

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
    """An AEC environment whose agents are the `agent` or `human` seats; with no list, seat 0.

    Raises BadInput, or ImportError without the `rl` extra.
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
    entrants = [
        _AGENT.sub(rf"\1{HUMAN.name}", entrant) if isinstance(entrant, str) else entrant
        for entrant in (split_list(bots) if isinstance(bots, str) else bots)
    ]
    table = make_table(game, options, entrants, level, person=None if entrants else 0)
    if not table.people:
        raise BadInput("No seat is left for a learner. Put agent in the list of bots.")
    return Environment(table, load("encodings", game))
