"""Helpers for tests of the game screen: seats at a hosted table, and a reader of their lines."""

from html.parser import HTMLParser
from itertools import count

from playhall.engine.table.connection import Rights
from playhall.engine.table.live import go_live
from playhall.engine.table.seating import make_table
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_page import GamePage
from playhall.viz.web.game_page import GameWebPage
from playhall.viz.web.site import Action, Site
from tests.support import PATIENCE

SHORT_GAMES = {
    "coins": {},
    "cops": {"max_moves": 6},
    "fruit": {"players": 3},
    "gunslinger": {},
    "together": {},
}
_seconds = count()


def hosted(game, people=1, seed=1, seat=0, **options):
    """A page for each person at one table."""
    options = SHORT_GAMES.get(game, {}) | options
    table = make_table(game, options, (), "easy", seat)
    if people > 1:
        bots = [entry.name for entry in table.entries[people:]]
        table = make_table(game, options, ["human"] * people + bots, "easy", None)
    live = go_live(table.start(seed, notes=True))
    pages = [seat_page(live, each) for each in live.people]
    rest(*pages)
    return pages


def seat_page(live, seat):
    preferences = Preferences(hosted=True, taught=set())
    controller = Controller(live, preferences, seats=[seat], rights=Rights(undo=False))
    return GameWebPage(GamePage(controller))


def controller_of(page):
    return page.page.controller


def rest(*pages):
    """Let time pass until every page sleeps."""
    live = controller_of(pages[0]).playback.live
    for _ in range(10_000):
        live.wait(PATIENCE)
        steps = len(live.match.steps)
        for page in pages:
            if task := controller_of(page).coaching.pending_hint:
                task.wait()
        waits = [page.tick(next(_seconds)) for page in pages]
        if not (any(waits) or live.progress().busy) and steps == len(live.match.steps):
            return
    raise AssertionError("the pages never went to sleep")


def do(page, name, value="", turn=None, **fields):
    """Acts as a browser would, with the turn that is on show."""
    page.act(Action(name, value, Screen(page).turn if turn is None else turn, fields))


class Screen(HTMLParser):
    """What a page shows now: its turn, its text, and its buttons' actions by their names."""

    def __init__(self, page):
        super().__init__()
        self.turn, self.text, self.buttons, self.ids = "", "", {}, []
        self._button = None
        self.feed("\n".join(page if isinstance(page, list) else page.html()))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.turn = attributes.get("data-turn", self.turn)
        self.ids += [attributes["id"]] if "id" in attributes else []
        if tag == "button" and "data-do" in attributes:
            self._button = attributes

    def handle_data(self, data):
        self.text += data
        if self._button:
            self._button.setdefault("aria-label", data)

    def handle_endtag(self, tag):
        if tag == "button" and (button := self._button):
            self.buttons[button["aria-label"]] = (button["data-do"], button["data-value"])
            self._button = None


class OnePage(Site):
    secret = "test"

    def __init__(self, page):
        self.page = page

    def page_at(self, address, visitor):
        return self.page
