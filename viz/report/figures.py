"""Writes the numbers of a report."""

import math

NOTHING = "-"


def decimals_for(*widths: float | None) -> int:
    """Enough decimals to show two significant figures of the narrowest interval."""
    narrowest = min(filter(None, widths), default=1.0)
    return min(6, max(1, 1 - math.floor(math.log10(narrowest))))


def figure(value: float | None, decimals: int, before: str = "") -> str:
    return NOTHING if value is None else f"{before}{value:,.{decimals}f}"


def percent(share: float | None) -> str:
    """A share in whole percents. Only none is 0%, and only all is 100%."""
    if share is None:
        return NOTHING
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
