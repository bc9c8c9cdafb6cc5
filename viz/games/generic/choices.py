"""Gives each legal move a key, and lists the moves for a generic board to show."""

from collections import Counter
from collections.abc import Sequence
from string import digits

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import clean
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import BETTER

LETTERS = "adfjklmnoprstwxy"
"""The letters that are free for moves, as no command of the screens uses them."""


class Offer(Struct, frozen=True):
    """A move that the board offers to a person."""

    move: str
    key: str
    """The key that plays it. It is empty if the move has none."""
    aimed: bool
    """Whether it is the person's draft, or the coach's hint."""
    sign: str = ""
    """In a review, whether it is the worse move or the better."""

    @property
    def words(self) -> str:
        return clean(self.move, 60)


def keys_of(moves: Sequence[str]) -> dict[str, str]:
    """Choose keys for the moves, and return them by move.

    A move gets the key that its text suggests, unless another move suggests the same: `bid 3`
    gets 3, and `pass` gets p. The rest get spare letters, but only if there are enough for all.
    """
    keys: dict[str, str] = {}
    for suggest in (_whole, _last_word, _initial):
        suggested = {move: suggest(move) for move in moves if move not in keys}
        free = {*digits, *LETTERS} - set(keys.values())
        demand = Counter(suggested.values())
        keys |= {move: key for move, key in suggested.items() if key in free and demand[key] == 1}
    rest = [move for move in moves if move not in keys]
    spare = [letter for letter in LETTERS if letter not in keys.values()]
    if len(rest) <= len(spare):
        keys.update(zip(rest, spare, strict=False))
    return keys


def _whole(move: str) -> str:
    return move


def _last_word(move: str) -> str:
    return move.rpartition(" ")[2]


def _initial(move: str) -> str:
    return move[:1] if move[:1].isalpha() else ""


def offers_of(frame: Frame) -> list[Offer]:
    """The legal moves, with the draft or hint added if the game lists only a sample without it."""
    moves = list(frame.places)
    keys = keys_of(moves)
    text = load_game(frame.game).text
    if frame.compared:
        return [Offer(text(move), "", sign == BETTER, sign) for sign, move in frame.compared]
    aim = None if frame.aim is None else text(frame.aim)
    if aim is not None and aim not in moves:
        moves.insert(0, aim)
    return [Offer(move, keys.get(move, ""), move == aim) for move in moves]
