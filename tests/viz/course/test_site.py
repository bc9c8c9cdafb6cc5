"""The site names nobody, keeps every round, and says no more than the games show."""

import gzip
import re
import zlib
from base64 import b64decode
from importlib.metadata import EntryPoint

import pytest
from msgspec import structs

from playhall.engine import Bot
from playhall.engine.contract.registry import load_game, registered
from playhall.engine.course.league_replays import public_matches
from playhall.engine.games.cops.views import CopsView
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.saved_run import SavedRun
from playhall.viz.course.site import write_site
from playhall.viz.course.site_podium import podium_of
from playhall.viz.course.site_progress import progress_of
from playhall.viz.course.site_standings import standings_of
from tests.engine.course.leagues import SECRET, assignment_in, league_of
from tests.support import ROOT
from tests.viz.course.sites import graded_with, league_with

SIGNS_ITS_WORK = """
from playhall.engine import Bot
games = 0
class ZzyzxBot(Bot):
    is_new = True
    def act(self, view):
        global games
        self.note("Zzyzx wrote this")
        if self.is_new:
            self.is_new = False
            games += 1
            if games == 1:
                raise ValueError("Zzyzx was here")
        return "take"
"""


class SignsItsTalk(Bot):
    def act(self, view: CopsView):
        seat, corner = self.briefing.seat, self.briefing.city.hq
        if view.phase == "register":
            return f"register Zzyzx{seat} cop-foot"
        lines = [f"Zzyzx{seat} {corner}", f"ZzyzxFriend {corner}", f"Zzyzx{seat} ZzyzxStreet"]
        if view.phase == "inform":
            return "inform " + "; ".join(f"{line} cop-foot 1 100" for line in lines)
        if view.phase == "plan":
            return "plan " + "; ".join(f"{line} cop-foot {view.world + 1}" for line in lines)
        return load_game("cops").fallback(self.briefing, view)


def everything_in(site):
    """The names and the text of all files, with the films in replays unpacked."""
    parts = []
    for path in site.rglob("*"):
        data = path.read_bytes() if path.is_file() else b""
        films = [gzip.decompress(b64decode(film)) for film in re.findall(rb'gzip">(.*?)<', data)]
        parts += [path.relative_to(site).as_posix().encode(), data, *films]
    return b"\n".join(parts).decode()


def words_in(path):
    html = re.sub(r"(?s)<(style|script|svg).*?</\1>", "", path.read_text("utf-8"))
    return " ".join(re.sub("<.*?>", " ", html).split())


def site_of(folder, leagues, assignment=None):
    assignment = assignment or assignment_in(folder, "fruit")
    return write_site(graded_with(folder, assignment, leagues)).parent


def saved_run(folder, league):
    saved = Folder(folder / league.folder)
    return SavedRun(saved, saved.stored())


def test_nothing_of_a_students_or_the_teachers_own_gets_in(tmp_path):
    folder = tmp_path / "zzyzx-course"
    folder.mkdir()
    (folder / "zzyzx_bot.py").write_text(SIGNS_ITS_WORK)
    (folder / "zzyzx_house.py").write_text(SIGNS_ITS_WORK)
    rules = 'heats = 2\ngames = 3\nbots = "./zzyzx_house.py"'
    assignment = assignment_in(folder, "fruit", "players = 3", rules)
    league = league_of(folder, assignment, [str(folder / "zzyzx_bot.py"), "dumb"])
    run = saved_run(folder, league)
    assert "Zzyzx was here" in str([played.faults for _, played in run.games()])

    public = everything_in(site_of(folder, [league], assignment))
    assert "games/round-1-top-pair.html" in public
    assert "House bot" in public
    replay = folder / "site" / "games" / "round-1-top-pair.html"
    assert '<a href="../index.html">← Round 1</a>' in replay.read_text("utf-8")
    digests = [member.digest for member in run.schedule.members if member.digest]
    secrets = ["zzyzx", tmp_path.name, SECRET, run.schedule.seed, run.folder.path.name, *digests]
    assert [secret for secret in secrets if str(secret).lower() in public.lower()] == []
    # A game with a fault is never chosen, but would be just as clean.
    matches = dict(public_matches(run.folder.path, range(1, 7)))
    assert len(matches) == 6
    assert not any(match.faults for match in matches.values())


def test_the_names_and_talk_of_cops_are_replaced(tmp_path):
    top = 'role = "cop"\nmap = "town"\ncops = 2\nmax-moves = 2\nlevel = "easy"'
    assignment = assignment_in(tmp_path, "cops", top, "heats = 2\ngames = 1")
    league = league_of(tmp_path, assignment, [SignsItsTalk] * 2)
    run = saved_run(tmp_path, league)
    assert all(b"ZzyzxStreet" in zlib.decompress(played.moves) for _, played in run.games())

    ((_, match),) = public_matches(run.folder.path, [1])
    moves = [move for step in range(len(match.steps)) for move in match.played(step + 1).values()]
    assert f"inform Cop1 {match.options.city.hq} cop-foot 1 100" in moves
    assert "Zzyzx" not in str(moves)
    public = everything_in(site_of(tmp_path, [league], assignment))
    assert "games/round-1-top-pair.html" in public
    assert "zzyzx" not in public.lower()


@pytest.fixture
def plugin(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "goofspiel")
    for layer, name in (("games", "Goofspiel"), ("bots", "ROSTER")):
        point = EntryPoint("goofspiel", f"goofspiel:{name}", f"playhall.{layer}")
        monkeypatch.setitem(registered(layer), "goofspiel", point)
    return load_game("goofspiel")


def test_a_plugins_game_gets_a_league_and_replays(tmp_path, plugin):
    assignment = assignment_in(tmp_path, "goofspiel", "cards = 4")
    league = league_of(tmp_path, assignment, ["matcher", "matcher:spread=0", "matcher:spread=2"])
    site = site_of(tmp_path, [league], assignment)
    assert "Goofspiel" in words_in(site / "index.html")
    assert "Bot 00" in everything_in(site / "games")


def test_a_game_that_cannot_vouch_for_its_moves_has_no_replays(tmp_path, plugin, monkeypatch):
    class Signs(Bot):
        def act(self, view):
            return f"bid {view.hands[self.briefing.seat][0]} zzyzx"

    rules, state = type(plugin), __import__("goofspiel").Auction
    apply = state.apply
    monkeypatch.setattr(rules, "check", lambda *_: None)
    monkeypatch.setattr(
        state,
        "apply",
        lambda self, moves: apply(self, {at: m.removesuffix(" zzyzx") for at, m in moves.items()}),
    )
    assignment = assignment_in(tmp_path, "goofspiel", "cards = 4\nplayers = 2")
    league = league_of(tmp_path, assignment, [Signs] * 2)
    assert league.chosen_games
    site = site_of(tmp_path, [league], assignment)
    assert not (site / "games").exists()
    assert "Games to watch" not in words_in(site / "index.html")


def test_earlier_rounds_stay_and_progress_is_told_honestly(tmp_path):
    first = league_with([9, 8, 7, 1], [(1, 3), (1, 3), (1, 3), (4, 4)], list("ABCD"))
    second = league_with([20, 9, 8, 7], [(1, 1), (2, 4), (2, 4), (2, 4)], list("DACB"))
    third = league_with([20, 9, 8, 7], [(1, 1), (2, 4), (2, 4), (2, 4)], list("DBAC"))
    site = site_of(tmp_path, [first, second, None, third])
    assert "round to round" not in words_in(site / "round-1.html")
    assert "D 4th → 1st, more than luck" in words_in(site / "round-2.html")
    assert "No league this round" in words_in(site / "round-3.html")
    assert "The biggest climbs B 4th → 2nd Head to head" in words_in(site / "index.html")
    for page in site.glob("*.html"):
        for link in re.findall(r'<a [^>]*href="([^"#]+)', page.read_text("utf-8")):
            assert (site / link).is_file()


def test_without_a_league_it_counts_who_reached_each_rung_and_drops_only_its_own_files(tmp_path):
    site = site_of(tmp_path, [league_with([2, 1])])
    (site / "CNAME").write_text("league.example")
    site_of(tmp_path, [None])
    assert sorted(path.name for path in site.iterdir()) == ["CNAME", "index.html"]
    words = words_in(site / "index.html")
    assert "of the 2 who handed in. Play by the rules The idea behind rung 1. 1 Be" in words
    assert "Bot 00" not in words


def test_a_large_class_costs_no_more_for_each_bot(tmp_path):
    sites = [site_of(tmp_path / str(n), [league_with(range(n, 0, -1))] * 2) for n in (30, 300)]
    small, large = ((site / "index.html").read_text("utf-8").count("<") for site in sites)
    assert large < 10 * small
    lines = (sites[1] / "round-2.csv").read_text("utf-8-sig").splitlines()
    assert (len(lines), lines[1].split(",")[-1]) == (301, "100")


@pytest.mark.parametrize(
    ("means", "ranks", "places", "verdict"),
    [
        ([3, 2, 1], None, [3, 2, 1], "Bot 000 wins, by more than luck can explain."),
        ([2, 1], [(1, 2)] * 2, [2, 1], "Bot 001 could be just as good."),
        ([5, 5, 3, 2], [(1, 2), (1, 2), (3, 3), (4, 4)], [3, 1], "2 bots share first place."),
        ([5, 4, 4, 4, 1], [(1, 5)] * 5, [2, 1], "4 other bots could be just as good."),
        ([5] * 300, [(1, 300)] * 300, [1], "300 bots share first place."),
    ],
)
def test_the_podium_admits_ties_and_luck(tmp_path, means, ranks, places, verdict):
    graded = graded_with(tmp_path, None, [league_with(means, ranks)])
    podium = podium_of(standings_of(graded.rounds, lower_is_better=False))
    assert [step.placings[0].place for step in podium.steps] == places
    assert podium.verdict.endswith(verdict)
    assert len(podium.aliases) <= 4


def test_a_bot_whose_files_did_not_change_is_not_praised_for_a_climb(tmp_path):
    leagues = [league_with([4, 3, 2, 1], aliases=list(order)) for order in ("ABCD", "DCAB")]
    first, second = graded_with(tmp_path, None, leagues).rounds
    marks = [each for each in first.students if each.alias != "C"] + [second.students[1]]
    rounds = [first, structs.replace(second, students=tuple(marks))]
    climbers = progress_of(rounds, standings_of(rounds, False)).climbers
    assert [each.placing.alias for each in climbers] == ["C"]


def test_backticks_in_an_idea_mark_code(tmp_path):
    page = (site_of(tmp_path, [None]) / "index.html").read_text("utf-8")
    assert "The idea behind <code>rung 1.</code>" in page
