"""Tells what could follow a move, in words."""

from playhall.viz.plain.narrator import Narrator
from playhall.viz.plain.printer import Printer
from playhall.viz.session.review.sequel_page import SequelPage


def tell_sequel(page: SequelPage, out: Printer) -> None:
    """Tells each side that the page offers, and closes it."""
    page.task.wait()
    for side in page.sides:
        page.show(side)
        narrator, playback = Narrator(page.board, out), page.board.playback
        out.say(f"\n{page.frame().imagined}.")
        if page.sequel is None:
            out.say(page.frame().prompt.text)
            break
        narrator.told[playback.viewpoint] = playback.moment + 1
        narrator.tell_to(playback.track.last)
        if not page.board.match.over and playback.presenter.tell_standing(is_over=False):
            narrator.show_position(frame=page.frame())
        out.say(f"In short: {page.sequel.words}")
    out.say("Back in the real game.")
    page.close()
