"""Student's 95% interval for a mean."""

import math
from statistics import NormalDist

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
