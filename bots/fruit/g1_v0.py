from playhall.bots.fruit.g1 import G1


class G1V0(G1):
    """The 2013 report's bot: raises a fruit's share by its excess over an even share."""

    def adjust(self, base: float, seen: int, total: int, penalty: float) -> float:
        if 12 * seen > total:
            return base + seen / total - 1 / 12
        if 12 * seen == total:
            return base
        return max(0.0, base - penalty)
