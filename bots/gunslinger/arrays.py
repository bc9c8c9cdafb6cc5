"""Operations on the forecaster's arrays of chances.

A *table* is indexed [shooter, target]. Any array may have more axes in front, so that fitting the
forecaster's prices can work on thousands of games at once.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def transposed(table: Array) -> Array:
    """The table indexed [target, shooter]."""
    return table.swapaxes(-1, -2)


def total(table: Array) -> Array:
    """Each row's sum, as a column."""
    return np.asarray(np.einsum("...i->...", table)[..., None])


def weighted_sums(table: Array, values: Array) -> Array:
    """For each row, the sum of its entries, each multiplied by the value of its column's seat."""
    return (table @ values[..., None])[..., 0]


def scale_odds(chance: Array, ratio: Array) -> Array:
    """Bayes' rule: the chance after its odds are multiplied by `ratio`. Certainties stay."""
    raised = chance * ratio
    return raised / (raised + (1 - chance))


def odds_correction(chances: Array, room: Array | int, wanted: int) -> Array:
    """The ratio for `scale_odds` that moves each row's sum towards `wanted`, out of `room`."""
    found = total(chances)
    spare = np.abs(room - wanted) + 0.01
    return np.asarray((wanted + 0.01) / (found + 0.01) * (room - found + 0.01) / spare)
