"""A game in a package of its own, with a presenter and both boards, for release 5bc595b."""

from typing import Annotated

from pygame import FRect
from rich.text import Text

from playhall.engine import Bot, Roster, Struct
from playhall.engine.contract import Event, Game, Outcome, Overview, State, View, top_seats
from playhall.engine.settings import Setting, option
from playhall.engine.testing import Trial, Trials
from playhall.engine.text import counted
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Command, Parser
from playhall.viz.frame import Frame
from playhall.viz.pointer import Target
from playhall.viz.presenter import Presentation, Presenter, seat_name
from playhall.viz.scene import Ask, Choice, Draft, Gauge, Holding, Line, Panel, Scene, Tally
from playhall.viz.terminal import board as terminal
from playhall.viz.terminal.ink import Sheet, ink
from playhall.viz.theme import hue
from playhall.viz.window.board import Board, Motion
from playhall.viz.window.pen import Pen

# The rules


class Options(Struct, frozen=True):
    heap: Annotated[int, option("Pebbles at the start", 1, 30)] = 9


class Deal(Struct, frozen=True):
    lucky: tuple[int, int]


class Briefing(Struct, frozen=True):
    seat: int
    lucky: int


class Taken(Event, frozen=True):
    seat: int
    count: int


class PebblesView(View, frozen=True):
    news: tuple[Taken, ...]
    left: int


class PebblesOverview(Overview, frozen=True):
    news: tuple[Taken, ...]
    left: int
    lucky: tuple[int, int]


class Heap(State[Briefing, PebblesView, str]):
    def __init__(self, options, deal):
        self.left, self.lucky, self.taken = options.heap, deal.lucky, ()

    def movers(self):
        return [len(self.taken) % 2] if self.left else []

    def briefing(self, seat):
        return Briefing(seat, self.lucky[seat])

    def view(self, seat):
        own = [at for at, event in enumerate(self.taken) if event.seat == seat]
        last_move = f"take {self.taken[own[-1]].count}" if own else None
        return PebblesView(last_move, self.taken[own[-1] if own else 0 :], self.left)

    def overview(self):
        return PebblesOverview(self.taken[-1:], self.left, self.lucky)

    def apply(self, moves):
        ((seat, move),) = moves.items()
        self.taken += (Taken(seat, int(move[-1])),)
        self.left -= int(move[-1])

    def outcome(self):
        scores = tuple(self.taken.count(Taken(seat, self.lucky[seat])) for seat in (0, 1))
        return Outcome(scores, top_seats(scores), "empty")


class Pebbles(Game[Options, Deal, Briefing, PebblesView, str]):
    name = "pebbles"
    title = "Pebbles"
    summary = "Take pebbles by turns. Your secret lucky number scores."
    options_type = Options
    deal_type = Deal

    def deal(self, options, rng):
        return Deal((rng.randint(1, 3), rng.randint(1, 3)))

    def fits(self, options, deal):
        return all(1 <= number <= 3 for number in deal.lucky)

    def start(self, options, deal):
        return Heap(options, deal)

    def moves(self, briefing, view):
        return [f"take {count}" for count in (1, 2, 3) if count <= view.left]


class Lucky(Bot):
    """Takes its lucky number while it can."""

    def act(self, view):
        self.note("My lucky number.", heat={self.briefing.lucky: 1})
        return f"take {min(self.briefing.lucky, view.left)}"


ROSTER = Roster({"lucky": Lucky})
TRIALS = Trials([Trial({"heap": 4}, "")], {"player": ("lucky", "lucky")}, lambda b, v, _: (b, v))

# The words


class PebblesPresenter(Presenter):
    def __init__(self, told, names):
        self.names, self.me, self.left = names, getattr(told, "seat", None), 0

    def see(self, view, news):
        self.left = view.left
        return [
            Line(f"{seat_name(self.names, e.seat, self.me)} took {counted(e.count, 'pebble')}.")
            for e in news
        ]

    def scene(self):
        items = [
            Gauge("In the heap", self.left, 30),
            Holding(0, "first", [1], 3),
            Tally([0, 1], {(0, 1): 2}, frozenset(), {}),
        ]
        return Scene(
            status=f"{self.left} left", clock="", picture=self.left, panels=[Panel("Heap", items)]
        )

    def ask(self, aim):
        counts = [str(count) for count in (1, 2, 3) if count <= self.left]
        choices = [Choice(f"Take {count}", count, f"take {count}") for count in counts]
        return Ask("How many pebbles?", choices, places=counts)

    def pick(self, aim, place):
        return Draft(f"take {place}", final=True)


PRESENTATION = Presentation(
    rules="Take one to three pebbles.\n\n- Your lucky number scores a point.",
    seat=PebblesPresenter,
    table=PebblesPresenter,
    reveal=lambda overview, seat: f"lucky number {overview.lucky[seat]}",
)

# The boards


class TextBoard(terminal.Board):
    def draw(self, frame: Frame, width, height):
        sheet = Sheet(width, 1)
        sheet.put(0, 0, "o" * frame.picture, ink(frame.theme, "orange", place="1"))
        return terminal.Box("The heap", [*sheet.lines(), Text(f"[{frame.eyes}]")])


class DrawnBoard(Board):
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion):
        with pen.within(area):
            pen.box(area.inflate(-40, -40), pen.faded("pink", 1), 8)
        for number in range(frame.picture):
            centre = (area.left + 60 + 28 * number, area.centery - 10 * motion.eased)
            face = FRect(centre[0] - 12, centre[1] - 12, 24, 24)
            hovered = pen.clickable(face, Target(place=str(number + 1)))
            pen.disc(centre, 12 + hovered, hue(number))
        pen.line([area.midleft, area.midtop], "dim", 2)
        pen.arrow(area.midbottom, area.center, "yellow")
        pen.sprite("coin", area.move(-60, 60).topright, 40)
        pen.tag(frame.eyes, area.move(0, 60).midtop, "blue")
        for line in pen.wrap(f"{frame.picture} pebbles", pen.width("99 pebbles") + 1):
            pen.text(line, area.move(0, -60).midbottom, bold=True, align=0.5)


class Gravel(Pebbles):
    name = "gravel"


class SurfaceBoard(Board):
    """Paints the pygame surface itself, as two of that release's own boards did."""

    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion):
        pen.surface.fill(pen.colour("pink"), pen.pixels(area).clip(pen.surface.get_clip()))


# A command


def count(arguments):
    parser = Parser("count pebbles", "Count the moves.", ["--heap 2"])
    parser.add_setting(Setting("heap", int, 9, "Pebbles"))
    parser.add_setting(JSON)
    print_json({"moves": min(3, parser.read(arguments).heap or 9)})
    return 0


COUNT = Command("Count the moves", count)
