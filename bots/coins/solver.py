"""Solves every position of a set of coins at once, with NumPy, working up from the empty board.

The coins must be the lowest bits of a mask, and `runs` lists every move among them. `doing` is the
label of a progress bar. With no label, no bar is shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from playhall.engine.support.progress import tracked

WORD_COINS = 6
"""One 64-bit word holds a bit for each arrangement of the first six coins."""

Words = NDArray[np.uint64]
Indexes = NDArray[np.int32]


def _by_coin_count(coins: int, doing: str) -> Iterator[Indexes]:
    """All positions of these coins, in batches by size. A move leads to an earlier batch."""
    counts = np.bitwise_count(np.arange(1 << coins, dtype=np.int32))
    sizes: Iterable[int] = range(coins + 1)
    if doing:
        sizes = tracked(range(coins + 1), doing)
    for count in sizes:
        yield np.flatnonzero(counts == count).astype(np.int32)


@cache
def _clear_of(run: int) -> np.uint64:
    """A word with a bit set for each arrangement that has none of the run's coins."""
    return np.uint64(sum(1 << bit for bit in range(64) if not bit & run))


def _plus_a_run(positions: Words, runs: list[int]) -> Words:
    """Within each word, the positions made by adding one of `runs` to one of `positions`."""
    more = np.zeros_like(positions)
    for run in runs:
        more |= (positions & _clear_of(run)) << np.uint64(run)
    return more


def lost_positions(runs: Sequence[int], last_wins: bool, doing: str = "") -> bytes:
    """A bit for each position, set if the player to move loses.

    A position is won if it is a lost one plus a run, and otherwise lost.
    """
    # A run's inner coins select a bit within a word, and its outer coins select the word.
    inner_by_outer = defaultdict(list)
    for run in runs:
        inner_by_outer[run >> WORD_COINS].append(run % (1 << WORD_COINS))
    inner_runs = inner_by_outer.pop(0)
    coins = max(0, max(runs).bit_length() - WORD_COINS)
    lost = np.zeros(1 << coins, dtype=np.uint64)
    for words in _by_coin_count(coins, doing):
        won = np.zeros(len(words), dtype=np.uint64)
        if words[0] == 0 and not last_wins:
            won[0] = 1  # the other player has just taken the last coin
        for outer, inner in inner_by_outer.items():
            containing = np.flatnonzero(words & outer == outer)
            won[containing] |= _plus_a_run(lost[words[containing] ^ outer], inner)
        found = ~won
        for _ in range(WORD_COINS):  # each pass settles positions with one more inner coin
            found = ~(won | _plus_a_run(found, inner_runs))
        lost[words] = found
    return lost.astype("<u8").tobytes()


def best_margins(
    runs: Sequence[int], last_wins: bool, coin_points: int, win_points: int, doing: str = ""
) -> bytes:
    """Each position's margin, as a 16-bit integer.

    The margin is how many more points the player to move gains than the other, with best play.
    """
    coins = max(runs).bit_length()
    margins = np.zeros(1 << coins, dtype=np.int16)
    for positions in _by_coin_count(coins, doing):
        best = np.full(len(positions), np.iinfo(np.int16).min, dtype=np.int16)
        if positions[0] == 0:
            best[0] = -win_points if last_wins else win_points
        for run in runs:
            containing = np.flatnonzero(positions & run == run)
            margin = coin_points * run.bit_count() - margins[positions[containing] ^ run]
            best[containing] = np.maximum(best[containing], margin)
        margins[positions] = best
    return margins.tobytes()
