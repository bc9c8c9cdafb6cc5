"""Works out 95% confidence intervals from exact sums, so the order of the games cannot matter."""

import math
from statistics import NormalDist

MIN_DEALS = 5
"""With fewer deals than this, no interval is given."""
_Z = NormalDist().inv_cdf(0.975)


def t_95(freedom: int) -> float:
    """Student's t for a two-sided 95% interval, with that many degrees of freedom.

    It uses Fisher's series, which is within 0.001 for 4 degrees of freedom or more.
    """
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def deviation(count: int, total: int, squares: int) -> float | None:
    """The sample deviation of `count` whole numbers, from their sum and sum of squares."""
    if count < 2:
        return None
    return math.sqrt(max(0, count * squares - total * total) / (count * (count - 1)))


def half_width(deals: int, total: int, squares: int, scale: int) -> float | None:
    """Half the width of the 95% interval of a mean over deals.

    Each deal gives one whole number, which stands for that number divided by `scale`. `total` and
    `squares` are their sum and sum of squares. Returns None if they are too few, or all equal.
    """
    spread = deviation(deals, total, squares)
    if deals < MIN_DEALS or not spread:
        return None
    return t_95(deals - 1) * spread / math.sqrt(deals) / scale
