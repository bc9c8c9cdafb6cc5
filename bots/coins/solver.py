"""Solves every position of some coins at once, with NumPy, working up from the empty board.

The coins are the lowest bits, and `runs` are all the moves among them. `doing` names the work on a
progress bar; without it there is none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from playhall.engine.support.progress import tracked

WORD_COINS = 6
"""One 64-bit word holds a bit for each arrangement of the first six coins."""

Words = NDArray[np.uint64]
Indexes = NDArray[np.int32]


def _by_coin_count(coins: int, doing: str) -> Iterator[Indexes]:
    """Every arrangement of so many coins, fewest first, since a move only leads to fewer."""
    counts = np.bitwise_count(np.arange(1 << coins, dtype=np.int32))
    for count in tracked(range(coins + 1), doing) if doing else range(coins + 1):
        yield np.flatnonzero(counts == count).astype(np.int32)


@cache
def _room_for(run: int) -> np.uint64:
    return np.uint64(sum(1 << bit for bit in range(64) if not bit & run))


def _adding(positions: Words, runs: list[int]) -> Words:
    """Within each word: the positions that are one of these plus one of the runs."""
    more = np.zeros_like(positions)
    for run in runs:
        more |= (positions & _room_for(run)) << np.uint64(run)
    return more


def lost_positions(runs: Sequence[int], last_wins: bool, doing: str = "") -> bytes:
    """A bit for each position, set if the player to move loses.

    A position is won if it is a lost one plus a run, and otherwise lost.
    """
    parts = defaultdict(list)  # each run's coins within a word, by its coins beyond
    for run in runs:
        parts[run >> WORD_COINS].append(run % (1 << WORD_COINS))
    inner_runs = parts.pop(0)
    coins = max(0, max(runs).bit_length() - WORD_COINS)
    lost = np.zeros(1 << coins, dtype=np.uint64)
    for words in _by_coin_count(coins, doing):
        won = np.zeros(len(words), dtype=np.uint64)
        if words[0] == 0 and not last_wins:
            won[0] = 1  # the other player has just taken the last coin
        for outer, inner in parts.items():
            able = np.flatnonzero(words & outer == outer)
            won[able] |= _adding(lost[words[able] ^ outer], inner)
        found = ~won
        for _ in range(WORD_COINS):  # each pass settles positions with one more inner coin
            found = ~(won | _adding(found, inner_runs))
        lost[words] = found
    return lost.astype("<u8").tobytes()


def best_margins(
    runs: Sequence[int], last_wins: bool, coin_points: int, win_points: int, doing: str = ""
) -> bytes:
    """For each position, the mover's points less the other's from here on, as 16-bit integers."""
    coins = max(runs).bit_length()
    margins = np.zeros(1 << coins, dtype=np.int16)
    for positions in _by_coin_count(coins, doing):
        best = np.full(len(positions), np.iinfo(np.int16).min, dtype=np.int16)
        if positions[0] == 0:
            best[0] = -win_points if last_wins else win_points
        for run in runs:
            able = np.flatnonzero(positions & run == run)
            margin = coin_points * run.bit_count() - margins[positions[able] ^ run]
            best[able] = np.maximum(best[able], margin)
        margins[positions] = best
    return margins.tobytes()
