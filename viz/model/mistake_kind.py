"""Names a kind of mistake by its moves alone, for a game that has no words of its own for them."""

from playhall.engine.support.text import clean


def kind_by_moves(presenter: object, played: str, better: str) -> str:
    """A move's first word is taken to be its sort, as in `shoot 3`."""
    did, should = _sort_of(played), _sort_of(better)
    if did == should:
        return f"chose the wrong “{did}”"
    return f"chose “{did}” where “{should}” was better"


def _sort_of(move: str) -> str:
    return clean(move.partition(" ")[0], 20)
