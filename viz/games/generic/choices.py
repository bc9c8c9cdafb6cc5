"""A key for each legal move, and the moves that a board offers."""

from collections import Counter
from collections.abc import Sequence
from string import digits

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame

LETTERS = "adfjklmnoprstwxy"
"""Those that no shared key uses."""


class Offer(Struct, frozen=True):
    move: str
    key: str
    aimed: bool

    @property
    def words(self) -> str:
        return clean(self.move, 60)


def keys_of(moves: Sequence[str]) -> dict[str, str]:
    """By move. `bid 3` gets 3 and `pass` gets p. Others get spare letters, if all can."""
    keys: dict[str, str] = {}
    for wish in (_whole, _last_word, _initial):
        wishes = {move: wish(move) for move in moves if move not in keys}
        free, rivals = {*digits, *LETTERS} - {*keys.values()}, Counter(wishes.values())
        keys |= {move: key for move, key in wishes.items() if key in free and rivals[key] == 1}
    rest = [move for move in moves if move not in keys]
    spare = [letter for letter in LETTERS if letter not in keys.values()]
    return keys | dict(zip(rest, spare, strict=False)) if len(rest) <= len(spare) else keys


def _whole(move: str) -> str:
    return move


def _last_word(move: str) -> str:
    return move.rpartition(" ")[2]


def _initial(move: str) -> str:
    return move[:1] if move[:1].isalpha() else ""


def offers_of(frame: Frame) -> list[Offer]:
    """The legal moves. A typed or hinted one is there too, even if the game lists only a sample."""
    moves = list(frame.places)
    keys = keys_of(moves)
    aim = None if frame.aim is None else load_game(frame.game).text(frame.aim)
    if aim is not None and aim not in moves:
        moves.insert(0, aim)
    return [Offer(move, keys.get(move, ""), move == aim) for move in moves]
