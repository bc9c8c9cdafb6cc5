"""What fuzz.py and tests/test_parsers.py try: each parser, its samples, and ways to change them."""

import re
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from msgspec import structs
from pygame import Surface

from playhall.engine import BadInput, IllegalMove, load_replay
from playhall.engine.contract.registry import load_roster
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.games.cops.icfp import IcfpProtocol
from playhall.engine.games.fruit import FRUITS
from playhall.engine.games.fruit.platter_file import read_platter
from playhall.engine.match.match import Match
from playhall.engine.match.records import Parent
from playhall.engine.players.entries import split_list
from playhall.engine.players.player import BotFailure, SeatSetup
from playhall.engine.players.remote.json_lines import JsonLines
from playhall.engine.players.remote.wire_protocol import BotError
from playhall.engine.replay.recorder import Recorder
from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.support.text import clean
from playhall.engine.table.seating import make_table
from playhall.engine.tournament.candidates import expand_entries
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import find_plan
from playhall.maps.city import Area, City, Corner, Street
from playhall.maps.graphml import write_graphml
from playhall.maps.wsk import read_wsk, write_wsk
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.home.saved_games_menu import SavedGamesMenu
from playhall.viz.lesson.facts import position_facts
from playhall.viz.lesson.formulas import filled
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.terminal.board import load_text_board
from playhall.viz.terminal.side import side_boxes
from playhall.viz.window.surface_pen import pen_for

RING = City(
    "ring",
    tuple(
        Corner(name, tag, at % 4 * 10, at // 4 * 10)
        for at, (name, tag) in enumerate(
            zip("hbcdrefg", ["hq", *["bank"] * 3, "robber-start", *["bank"] * 3], strict=True)
        )
    ),
    tuple(Street(a, b, "foot") for a, b in zip("hbcdrefg", "bcdrefgh", strict=True)),
    (Area("park", "Green", ((1, 1), (9, 1), (9, 9))),),
)
SMALL = {
    "coins": {"rows": 3},
    "cops": {"map": RING, "twist": True},
    "fruit": {"players": 2, "bowl": 3},
    "gunslinger": {"players": 4},
    "together": {"players": 2, "board": "3x4", "max_rounds": 6},
}


@cache
def played(game):
    return make_table(game, SMALL[game]).start(1, notes=True).run()


def afresh(game, step=0, **options):
    past = played(game)
    match = Match(past.game, structs.replace(past.options, **options), past.deal, past.seats, 1)
    for number in range(1, step + 1):
        for seat, move in past.played(number).items():
            match.submit(seat, move)
    return match


def as_text(data):
    return data.decode(errors="surrogateescape")  # as the command line gives it


def check_harmless(text):
    assert clean(text, len(text)) == text


def as_file(name, data):
    Path(name).write_bytes(data)
    return name


# Each target takes bytes, and is run in a scratch folder. Each has samples to start from.


def moves(game, data):
    """The first byte picks the position."""
    steps = min(len(played(game).steps), 12)
    match, text = afresh(game, sum(data[:1]) % steps), as_text(data[1:])
    try:
        move = match.game.parse(text)
        assert match.game.parse(match.game.text(move)) == move
        match.submit(next(iter(match.waiting)), text)
    except IllegalMove as refusal:
        check_harmless(str(refusal))
        return False
    for seat in list(match.waiting):
        match.submit(seat, match.game.fallback(match.briefings[seat], match.waiting[seat]))
    return True


def move_samples(game):
    match = played(game)
    steps = range(min(len(match.steps), 12))
    said = [chr(step) + min(match.played(step + 1).items())[1] for step in steps]
    twists = ["\1bribe", "\5move b car 1; offer; accuse 2 3", "\1stay; pick 1; push 2 b"]
    return said + twists * (game == "cops")


def bot_list(data):
    """Programs are only named here. None is started."""
    text = as_text(data)
    for game in SMALL:
        with suppress(BadInput):
            expand_entries(split_list(text), load_roster(game), sweeps=True)
    for game in SMALL:
        with suppress(BadInput):
            return bool(make_table(game, {"map": RING} if game == "cops" else {}, text))
    return False


def bot_list_samples():
    return [
        "g1-v0:gamma=1.2:samples=0,11xdumb",
        "g1-v1:gamma=0.4/0.8, 2 x human",
        "learner:n=10,learner:memory=dog.json",
        "robber=cmd:./bot 'a b',5xcop=icfp:~/entry",
        "2xcop=./my.py:Mine:depth=2,diary-robber:sticky=yes",
    ]


def platter(data):
    with suppress(BadInput):
        make_table("fruit", {"platter": read_platter(as_file("mix.csv", data))}, "2xdumb").start(1)
        return True
    return False


def platter_samples():
    return [
        "Autumn # mix\n" + "\n".join(f"{fruit},{n}%" for n, fruit in enumerate(FRUITS)),
        f"{';'.join(FRUITS)};notes\n{'0,5;' * 12}ripe\nTotal;6",
        "1/4 .5 2e-1 " * 4,
    ]


def city(name, data):
    with suppress(BadInput):
        found = read_city(as_file(name, data))
        assert list(read_wsk(write_wsk(found), name).corner) == list(found.corner)
        return True
    return False


def xml_samples():
    spots = [f'id="{n}" lat="50.00{n // 3}" lon="8.00{n % 3}"' for n in range(9)]
    ways = [
        ("01258763", 'k="highway" v="residential"/><tag k="name" v="Elm Street"'),
        ("147", 'k="highway" v="motorway"/><tag k="oneway" v="-1"'),
        ("3450", 'k="highway" v="path"/><tag k="amenity" v="bank"'),
        ("01430", 'k="leisure" v="park"'),
    ]
    lines = [f"<node {spot}/>" for spot in spots]
    for ids, tags in ways:
        stops = "".join(f'<nd ref="{stop}"/>' for stop in ids)
        lines += [f'<way id="{ids}">{stops}<tag {tags}/></way>']
    tagged = write_graphml(RING)
    untagged = tagged.replace('"tag"', '"amenity"')
    return [
        "\n".join(["<osm>", *lines, "</osm>"]),
        tagged,
        untagged,
        untagged.replace('"x"', '"z"'),
    ]


class Recital:
    """Stands in for a bot's process, which says these lines and then falls silent."""

    def __init__(self, data):
        self._lines = iter(data.split(b"\n"))

    def send(self, data):
        pass

    def line(self, deadline):
        for line in self._lines:
            return line
        raise TimeoutError


def converse(protocol, match, mine, data):
    """Whether the bot made a legal move after its first."""
    speaker = protocol(Recital(data), SeatSetup(match.game, match.briefings[mine], 1, True, ()))
    legal = 0
    with suppress(BotFailure, TimeoutError, BotError):
        speaker.start(0)
        while not match.over:
            seat, view = next(iter(match.waiting.items()))
            if seat == mine:
                speaker.ask(view)
                with suppress(IllegalMove):
                    match.submit(seat, *speaker.answer(view, 0))
                    legal += 1
                    continue
            match.submit(seat, match.game.fallback(match.briefings[seat], view))
        speaker.finish(match.view(mine))
    return legal > 1


def json_lines(data):
    return converse(JsonLines, afresh("together"), 0, data)


def json_samples():
    note = '{"text":"a","gauges":{"b":1.5},"heat":{"0,1":null},"reasons":{"0,1":"c"},"path":[1]}'
    return [
        '{"id":1,"moves":false}\n{"id":2,"at":"line 3"}\n{"id":2,"move":"n"}\n'
        f'{{"id":3,"move":"se","note":{note}}}\n{{"id":4,"error":"oops"}}'
    ]


def icfp(data):
    """The first byte picks the side, and whether there is a twist."""
    twist, seat = divmod(sum(data[:1]) % 4, 2)
    return converse(IcfpProtocol, afresh("cops", twist=bool(twist)), seat, data[1:])


def icfp_samples():
    talk = (
        "inf\\|inf: A h cop-foot 1 100|inf/|plan\\|plan: A b cop-foot 2|plan/|vote\\|vote: A|vote/|"
    )
    cmov = "cmov\\|turncoat:|mov\\|mov: h cop-foot A|mov/|acc\\|acc: A|acc/|cmov/|"
    rmov = "nobribe:|rmov\\|mov: e robber A|nobribe:|rmov/|"
    bribe = "bribe:|rmov\\|mov: e robber A|chc\\|chc: A|chc/|psh: A b|rmov/|"
    said = [
        "\0reg: A robber|mov: e robber|mov: f robber",
        "\1reg: A cop-foot|" + f"{talk}mov: b cop-foot|" * 2,
        f"\2reg: A robber|{talk}{rmov}{talk}{bribe}",
        "\3reg: A cop-foot|" + (talk + cmov) * 2,
    ]
    return [lines.replace("|", "\n") for lines in said]


def replay(data):
    replay_folder().mkdir(parents=True, exist_ok=True)
    path = as_file(replay_folder() / "game.jsonl", data)
    (item,) = SavedGamesMenu(print).items()
    check_harmless(" ".join(item.cells))
    with suppress(BadInput):
        opened = load_replay(path)
        opened.result()
        return opened
    return None


def viewer(data):
    """A replay that opens can be drawn on both screens, through any eyes."""
    if (opened := replay(data)) is None:
        return False
    controller = Controller(opened, Preferences(thoughts=True))
    playback, board, rng = controller.playback, load_text_board(opened.game.name), Random(data)
    playback.look_through(rng.choice([None, None, *range(len(opened.seats))]))
    controller.tick(0)
    for moment in range(playback.track.last + 1):
        playback.seek(moment)
        frame = frame_of(controller)
        board.banner(frame, 76, 16)
        board.draw(frame, 46, 14)
        side_boxes(frame, 26, 16)
    playback.seek(rng.randint(0, playback.track.last))
    surface, layout = window()
    frame = frame_of(controller)
    layout.draw(pen_for(surface, frame), frame)
    return True


@cache
def window():
    return Surface((320, 200)), FrameLayout()


def replay_samples():
    for game in SMALL:
        match = afresh(game, min(len(played(game).steps), 6 if game != "fruit" else 9))
        match.steps = played(game).steps[: len(match.steps)]  # for their notes
        match.descend_from(Parent("old.jsonl", 0, match.seats, 1, 1))
        path = Path(tempfile.mkdtemp(dir="."), "game.jsonl")
        recorder = Recorder(match, path)
        recorder.hint(next(iter(match.steps[0].moves)), "a move")
        recorder.undo(0)
        recorder.catch_up()
        recorder.close()
        fault = '"faults":[{"seat":0,"step":1,"kind":"crash","message":"oops"}],"moves"'
        yield path.read_text("utf-8").replace('"moves"', fault, 1)


def formula(data):
    with suppress(BadInput):
        filled(data.decode(errors="replace"), position_facts(played("coins"), 1))
        return True
    return False


def formula_samples():
    return [
        "There are {len(position.coins)} coins, `{seats[0]}` {step / 3:.0%} {2 ** 10 * 1.5:+,d}",
        "{[c * 2 for c in view(0).coins if c > 1]} {move(1)} {note(1).text} {round(1.25, 1):.1f}",
        "{events('taking')[-1].coins} {highest(note(1).heat)} {average([1, len(notes(0))])}",
        "{coach(1).move.upper()} {'%s' % briefing(0).rows} {sum(sorted([1, 2]))} {str(end)[:2]}",
    ]


def plan(data):
    with suppress(BadInput):
        return bool(make_schedule(find_plan(as_file("plan.toml", data)), 1))
    return False


def plan_samples():
    return [
        'title = "A"\ngame = "fruit"\nseed = 7\ngames = 10\ncompare = ["g1-v0:gamma=1/2", "dumb"]\n'
        'bowl = [1, 12]\n[[tables]]\nbots = "3xdumb"\nplatter = "power2"\n',
        'game = "together"\ncompare = "hv,herd"\nround-robin = true\nboard = ["3x4"]\nplayers = 2',
    ]


TARGETS = {
    **{f"moves-{game}": (partial(moves, game), partial(move_samples, game)) for game in SMALL},
    "bot-lists": (bot_list, bot_list_samples),
    "platters": (platter, platter_samples),
    "wsk": (partial(city, "city.wsk"), lambda: [write_wsk(RING)]),
    "xml-maps": (partial(city, "city.xml"), xml_samples),
    "json-lines": (json_lines, json_samples),
    "icfp": (icfp, icfp_samples),
    "replays": (replay, replay_samples),
    "viewer": (viewer, replay_samples),
    "formulas": (formula, formula_samples),
    "plans": (plan, plan_samples),
}

ODD = [
    *b"0 1 -1 2 9 1000 0.0 -0.5 1e-320 1e308 -1e308 1e999 nan inf null true None".split(),
    *rb"""[] {} "" () \u0000 \u001b \ud800 ~x ** * % = : , ; / . - x""".split(),
    *[b"", b"\0", b"\x1b", b"\xff", b"\n", "²".encode(), "٣".encode(), b"[" * 2000, b"a=" * 2000],
    *[b"9" * digits for digits in (10, 20, 400, 5000)],
    *[run * 5000 for run in (b" ", b"\r", b"a", b",")],
    b"0x" + b"f" * 5000,
]
_PARTS = re.compile(rb"(\[[^][]*\]|[\w.-]+|\W)"), re.compile(rb"([\w.-]+)"), re.compile(rb"(\n)")


def mutated(data, rng):
    """With one word, list or line changed, which gets further than changing bytes does."""
    parts = [part for part in rng.choice([*_PARTS, _PARTS[1]]).split(data) if part] or [b""]
    at = rng.randrange(len(parts))
    parts[at] = rng.choice([rng.choice(ODD), rng.choice(ODD), rng.choice(parts), parts[at] * 2])
    return b"".join(parts)
