"""The `g1-v1` bot. All but its rule for a fruit's share is in `g1.py`."""

from playhall.bots.fruit.g1 import G1


class G1V1(G1):
    """The report's bolder version: raises a common fruit's share by all that it saw."""

    def adjust(self, base: float, seen: int, total: int, penalty: float) -> float:
        if 40 * seen > 3 * total:  # over 90% of an even share
            return base + seen / total
        return max(0.0, base - penalty)
