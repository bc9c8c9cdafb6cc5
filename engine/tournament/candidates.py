"""Reads a tournament's lists of bots, in which an entry may sweep a parameter's values."""

import itertools
import math
import os
import re
from collections.abc import Collection, Iterable

from msgspec import structs

from playhall.engine.contract.bot import Roster
from playhall.engine.players.entries import Entry, check_length, read_entries
from playhall.engine.players.names import is_command
from playhall.engine.players.prefixes import without_prefixes
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean, quoted

MAX_CANDIDATES = 300
"""The most candidates, which are the bots that `--compare` lists."""
_PARAMETER_NAME = re.compile(r"(:\s*[\w-]+\s*=)")
_WORD_OR_NUMBER = r"[\w-]+|[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?"


def expand_entries(
    texts: Iterable[str], roster: Roster, sweeps: bool, roles: Collection[str] = ()
) -> tuple[Entry, ...]:
    """One entry for each seat or candidate that `texts` ask for. `sweeps` allows sweeps."""
    entries = []
    for text in texts:
        for single, varied in _expand_sweep(text) if sweeps else [(text, "")]:
            # The name x on the sweep bot:depth=1/2 gives x:depth=1 and x:depth=2.
            entries += [
                structs.replace(entry, label=entry.label + varied) if entry.label else entry
                for entry in read_entries([single], roster, roles)
            ]
            check_length(entries)
    if any(entry.is_person for entry in entries):
        raise BadInput("A tournament has no seat for a person. Name bots only.")
    return tuple(entries)


def _expand_sweep(text: str) -> list[tuple[str, str]]:
    """Expand `bot:depth=1/2` into `bot:depth=1` and `bot:depth=2`, in every combination.

    Each comes with the part of it that varies, such as `:depth=1`.
    """
    if is_command(without_prefixes(text)):
        return [(text, "")]  # a command's slashes do not separate values
    bot, *rest = _PARAMETER_NAME.split(text)  # `rest` has each `:name=`, and then its value
    choices = [
        [name + value for value in _split_values(values)]
        for name, values in zip(rest[::2], rest[1::2], strict=True)
    ]
    if math.prod(map(len, choices)) > MAX_CANDIDATES:
        raise BadInput(f"{quoted(text)} is over {MAX_CANDIDATES} candidates. Try fewer values.")
    singles = []
    for chosen in itertools.product(*choices):
        varied = [one for one, among in zip(chosen, choices, strict=True) if len(among) > 1]
        singles.append((bot + "".join(chosen), clean("".join(varied))))
    return singles


def _split_values(text: str) -> list[str]:
    """Split at slashes, unless it is a path: `0.4/0.8` is two values, `tables/mine.bin` one."""
    values = [value.strip() for value in text.split("/")]
    all_simple = all(re.fullmatch(_WORD_OR_NUMBER, value) for value in values)
    return values if all_simple and not os.path.lexists(text) else [text]
