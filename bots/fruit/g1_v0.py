"""The `g1-v0` bot. All but its rule for a fruit's share is in `g1.py`."""

from playhall.bots.fruit.g1 import G1


class G1V0(G1):
    """The 2013 report's bot: raises a fruit's share by its excess over an even share."""

    def adjust(self, base: float, seen: int, total: int, penalty: float) -> float:
        if 12 * seen > total:  # more than an even share of the 12 fruits
            return base + seen / total - 1 / 12
        if 12 * seen == total:
            return base
        return max(0.0, base - penalty)
