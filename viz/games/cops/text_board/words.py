"""The words of the map: pieces, keys and prices, and the line that lists those out of view."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, structs
from rich.style import Style
from rich.text import Text

from playhall.engine.games.cops import CAR, ROBBER_SEAT
from playhall.viz.games.cops.compared import compared_steps
from playhall.viz.games.cops.picture import (
    CopsPicture,
    dangers,
    in_hand,
    place_of,
    planned_keys,
    proposals,
    risky_keys,
    routes,
    suspected,
)
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import SIGN_TONES
from playhall.viz.model.theme import Theme, Tone
from playhall.viz.terminal.ink import ink


class Word(Struct, frozen=True):
    """Clickable text for a corner."""

    corner: str
    text: str
    tone: Tone
    is_chip: bool = False
    is_needed: bool = True
    """Whether it is written elsewhere, if its corner is taken or out of view."""
    place: str = ""
    """What a click on it lands on, if not its corner."""

    def style(self, theme: Theme) -> Style:
        return ink(theme, self.tone, bold=True, chip=self.is_chip, place=self.place or self.corner)


def words_of(frame: Frame, in_view: Sequence[str]) -> Iterator[Word]:
    """The most urgent come first."""
    picture: CopsPicture = frame.picture
    crowds = {corner: _crowd(frame, corner, bodies) for corner, bodies in picture.crowds().items()}
    yield from (first for first, *_ in crowds.values())
    for sign, (_, end) in compared_steps(frame):
        yield Word(end, f"({sign})", SIGN_TONES[sign], is_chip=True)
    unsafe, advised = risky_keys(frame), planned_keys(frame)
    suspects, in_reach = suspected(frame), dangers(frame)
    likeliest = max(suspects, key=suspects.__getitem__, default=None)

    def landmark(word: Word) -> Word:
        """A landmark covers its corner's cross, so it wears one."""
        if word.corner in in_reach and word.corner not in crowds and word.corner not in unsafe:
            return structs.replace(word, text=f"×{word.text}", tone="red")
        return word

    for corner, key in frame.places.items():
        if key and corner in unsafe:
            yield Word(corner, f"×{key}×", "red")
        elif key and corner == likeliest:
            yield Word(corner, f"●{key}●", "red")
        elif key or corner not in crowds:
            yield Word(corner, f"({key or '+'})", "green" if corner in advised else "yellow")
    yield from (word for _, *others in crowds.values() for word in others)
    goals: dict[str, tuple[int, Tone]] = {
        way[-1]: (body, each.tone) for each in proposals(frame) for body, way in each.routes.items()
    }
    goals |= {way[-1]: (body, "yellow") for body, way in routes(frame).items()}
    for goal, (body, hue) in goals.items():
        if goal not in picture.city.banks:
            yield Word(goal, "(*)" if body in picture.mine else f"({body})", hue)
    for bank, balance in zip(picture.city.banks, picture.balances, strict=True):
        is_wanted = bank in goals or balance > 0
        tone: Tone = "orange" if balance else "dim"
        yield landmark(Word(bank, f"${balance}", tone, bank in goals, is_wanted or bank in in_view))
    yield landmark(Word(picture.city.hq, "HQ", "blue", is_needed=False))
    if likeliest and likeliest not in in_view:
        yield Word(likeliest, "●", "red")


def _crowd(frame: Frame, corner: str, bodies: Sequence[int]) -> list[Word]:
    """Cops on one corner share a word. The robber, or a piece in hand, has one of its own."""
    picture: CopsPicture = frame.picture
    special = (ROBBER_SEAT, *in_hand(frame))
    first, *others = sorted(bodies, key=lambda body: (body != ROBBER_SEAT, body not in special))

    def together(sign: str, cops: Sequence[int]) -> Word:
        numbers = "".join(f"{body}!" if body in picture.dirty else str(body) for body in cops)
        return Word(corner, sign + numbers, "blue", is_chip=True, place=place_of(frame, *cops))

    if not others:
        return [_piece(frame, corner, first)]
    if first in special:
        return [_piece(frame, corner, first), together("+", others)]
    return [together("", [first, *others])]


def _piece(frame: Frame, corner: str, body: int) -> Word:
    picture: CopsPicture = frame.picture
    tone: Tone = "orange" if body in picture.dirty else "blue"
    if body == ROBBER_SEAT:
        text, tone = " R ", "red"
    else:
        text = f"[{body}]" if picture.pieces[body].kind == CAR else f" {body} "
    if body in in_hand(frame):
        tone = "yellow"
    if body == picture.you and body in picture.mine:
        text = "YOU"
    elif body in picture.dirty:
        text = f"{text.rstrip()}!"
    return Word(corner, text, tone, is_chip=True, place=place_of(frame, body))


def signposts(beyond: Mapping[str, Sequence[Word]], theme: Theme, width: int) -> Text:
    """One line for the words that are out of view, given by the arrow that points to them."""

    def line(heading: str, with_prices: bool) -> Text:
        text = Text(heading, ink(theme, "dim"))
        for arrow, words in beyond.items():
            text.append(f" {arrow}" if text else arrow, ink(theme, "dim"))
            for word in words:
                short = "$" if "$" in word.text and not with_prices else word.text.strip()
                text.append(" ").append(short, word.style(theme))
        return text

    if not beyond:
        return Text()
    lines = [line("Off map:", True), line("", True), line("Off map:", False), line("", False)]
    return next((each for each in lines if each.cell_len <= width), lines[-1][:width])
