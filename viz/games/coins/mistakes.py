"""Names the kinds of mistake in Coin Triangle."""

from playhall.bots.coins.verdict import mover_wins
from playhall.engine.games.coins import Briefing, Options
from playhall.engine.games.coins.triangle import mask_of

ENDGAME = 8
"""With no more coins than this, a search to the end is within any bot's reach."""


def kind_of(rules: Briefing | Options, position: int, played: str, better: str) -> str:
    """`position` is the mask of the coins that were left."""

    def loses(run: int) -> bool | None:
        """Whether the opponent then has a win. None if that would take long to work out."""
        return mover_wins(rules.rows, position & ~run, rules.last == "wins")

    taken, best = (mask_of(map(int, move.split())) for move in (played, better))
    if taken.bit_count() == best.bit_count():
        how = "the wrong coins"
    else:
        how = "too many coins" if taken.bit_count() > best.bit_count() else "too few coins"
    if loses(best):
        return f"took {how} in a lost game"
    if loses(taken) is None:
        return f"took {how} on a crowded board"
    if not loses(taken):
        return f"kept the win, but took {how}"
    return f"threw away a win {'in' if position.bit_count() <= ENDGAME else 'before'} the endgame"
