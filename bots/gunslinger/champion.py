"""The `champion` bot."""

from playhall.bots.gunslinger.vulture import Vulture


class Champion(Vulture):
    """Never fires first, and adds the second shot where it gains most."""

    def __init__(self, bold: float = 0.0) -> None:
        self.bold = bold
