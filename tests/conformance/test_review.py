"""What a review must do in every game: find blunders, spare sound play, and keep secrets."""

import json
import os
import subprocess
from contextlib import closing
from itertools import count, islice
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec import structs

from playhall.engine import play, start
from playhall.engine.analysis.judgement import MISTAKE
from playhall.engine.analysis.review import Review
from playhall.engine.contract.registry import load_roster
from playhall.engine.players.shipped import champion_entry
from playhall.engine.replay.recorder import Recorder
from playhall.viz.session.decisions import TurnJudge, judge_seat, seat_track
from playhall.viz.session.sequels import sequels_of
from tests.conformance.blunders import BLUNDERS, planted
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES, random_turns
from tests.support import PLAY, THOROUGH, thorough_only


def seats(games, options_of, every_seat=False):
    """Each role's first seat, and with `every_seat` the others too, in a thorough run."""
    found = []
    for game in games:
        match = start(game, **options_of(game)).match
        roles = match.game.roles(match.options)
        for seat, role in enumerate(roles):
            if roles.index(role) == seat:
                found.append(pytest.param(game, seat))
            elif every_seat:
                found.append(pytest.param(game, seat, marks=thorough_only))
    return found


def short(game):
    return KITS[game].stored | ({"max_moves": 12} if game == "cops" else {})


def blunder_table(game):
    return BLUNDERS[game].options


EVERY_ROLE = pytest.mark.parametrize(("game", "seat"), seats(GAMES, short))
EVERY_SEAT = pytest.mark.parametrize(("game", "seat"), seats(BLUNDERS, blunder_table, True))


def at_random(game, seed):
    match = start(game, "human", seed=seed, **short(game)).match
    for _ in random_turns(match, Random(seed)):
        pass
    return match


@pytest.fixture
def hasty(monkeypatch):
    """Fewer worlds, for a test that does not need fine prices."""
    monkeypatch.setattr("playhall.engine.analysis.imagined_prices.TURN_WORK", 2_000)
    monkeypatch.setattr("playhall.viz.session.sequels.WORK", 100)


def last_judgement(match, seat):
    step = len(match.steps) - 1
    return TurnJudge(match, seat, step).judge(match.played(step + 1)[seat])


def scene_at(match, seat, step):
    track = seat_track(match, seat, step)
    return track.presenter(track.last).scene()


@EVERY_SEAT
def test_most_planted_blunders_are_found(game, seat):
    """Not all, since an estimate's margin may hide one."""
    tries, needed = (5, 3) if THOROUGH else (3, 2)
    judgements = (last_judgement(match, seat) for match in islice(planted(game, seat), tries))
    found = (each for each in judgements if each.grade in ("mistake", "blunder"))
    assert len(list(islice(found, needed))) == needed


@pytest.mark.parametrize(("game", "seat"), seats(BLUNDERS, blunder_table))
def test_a_blunder_is_shown_with_a_better_move_and_what_follows_each(game, seat):
    judged = ((match, last_judgement(match, seat)) for match in planted(game, seat))
    match, found = next((match, each) for match, each in judged if each.is_mistake)
    step = found.advice.step
    assert TurnJudge(match, seat, step).judge(found.advice.move).agrees

    played, better = sequels_of(match, found)
    assert played.words != better.words
    assert played.match.overview(played.start) == better.match.overview(better.start)
    for sequel, move in ((played, found.played), (better, found.advice.move)):
        assert sequel.match.view(seat, sequel.start) == match.view(seat, step)
        assert sequel.match.played(sequel.start + 1)[seat] == move
        assert scene_at(sequel.match, seat, sequel.start) == scene_at(match, seat, step)


@EVERY_ROLE
def test_every_decision_has_a_price_a_margin_and_a_point_on_the_chart(game, seat, hasty):
    match = at_random(game, 1)
    review = Review(match, seat, judge_seat(match, seat))
    assert review.in_order
    if KITS[game].outside and all(each.cost is None for each in review.in_order):
        assert "no sampler" in " ".join(review.summary())
        return
    for each in review.in_order:
        assert match.played(each.advice.step + 1)[seat] == each.played
        assert all([each.advice.note.text, each.unit, each.kind])
        assert each.cost == (each.gap if each.gap > each.margin else 0)
        assert each.agrees == (each.cost == 0) == (each.grade is None)
        assert each.margin == 0 or each.kind != "exact"
        assert each.margin > 0 or each.kind != "estimated" or each.is_same
    charted = dict(review.chart.points)
    assert {each.advice.step for each in review.in_order} | {len(match.steps)} <= charted.keys()


@EVERY_ROLE
def test_a_decision_is_judged_alike_alone_and_in_a_whole_review(game, seat, hasty):
    match = at_random(game, 3)
    *_, last = islice(judge_seat(match, seat), 6)
    assert TurnJudge(match, seat, last.advice.step).judge(last.played) == last


@thorough_only
@pytest.mark.parametrize(("game", "seat"), seats(BLUNDERS, short))
def test_a_review_is_the_same_on_each_run(game, seat, tmp_path):
    match, file = at_random(game, 4), tmp_path / "game.jsonl"
    turns = [each for each in range(len(match.steps)) if seat in match.steps[each].moves]
    match.rewind(turns[:8][-1] + 1)  # unfinished, so that it is short and needs no par
    with closing(Recorder(match, file)) as recorder:
        recorder.catch_up()
    command = [*PLAY, "review", file, "--seat", str(seat), "--json"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert json.loads(first)["decisions"]
    assert first == second


@pytest.mark.parametrize(("game", "seat"), seats(BLUNDERS, short))  # a plug-in's bot may be weak
def test_a_sound_player_is_charged_little(game, seat, hasty):
    """The champion draws other luck than the coach, so they do not always choose alike."""
    table, severities = start(game, **short(game)).match, []
    role, entries = table.game.roles(table.options)[seat], list(table.seats)
    entries[seat] = champion_entry(load_roster(game), role).name
    for seed in range(3 if THOROUGH else 1):
        match = play(game, entries, seed=seed, **short(game))
        severities += [each.severity for each in judge_seat(match, seat)]
    assert fmean(severities) < 0.05


@thorough_only
@pytest.mark.parametrize(
    ("game", "seat", "bot"),
    [
        ("gunslinger", 0, "sheriff"),
        ("together", 0, "herd"),
        ("cops", 0, "diary-robber"),
        ("cops", 1, "bayes-cop"),
    ],
)
def test_a_sound_player_of_another_style_is_charged_little(game, seat, bot):
    entries, judgements, seeds = list(start(game).match.seats), [], count()
    entries[seat] = bot
    while len(judgements) < 40:
        judgements += judge_seat(play(game, entries, seed=next(seeds)), seat)
    assert not all(each.is_same for each in judgements)
    assert fmean(each.severity for each in judgements) < MISTAKE / 2


@thorough_only
def test_a_player_is_charged_what_it_really_loses_to_the_champion():
    """Fruit Salad's games are short enough to play hundreds."""
    charged, lost = [], []
    for seed in range(300):
        match = play("fruit", "g1-v1,11xg1-v0", seed=seed)
        charged.append(sum(each.cost for each in judge_seat(match, 0)))
        lost.append(play("fruit", "champion,11xg1-v0", seed=seed).scores[0] - match.scores[0])
    error = stdev(lost) / len(lost) ** 0.5
    assert fmean(charged) == pytest.approx(fmean(lost), abs=3 * error)
    assert fmean(lost) > 3 * error  # or charging nothing would pass


@pytest.mark.parametrize(("game", "seat"), seats([g for g in GAMES if KITS[g].twin], short))
def test_a_review_is_the_same_whatever_the_secrets(game, seat, hasty):
    def told(match):
        judgements = list(islice(judge_seat(match, seat), 8 if THOROUGH else 4))
        worst = max(judgements, key=lambda each: each.severity)
        sequels = [(s.words, s.match.steps) for s in sequels_of(match, worst) or ()]
        advised = [structs.replace(each.advice, step=0) for each in judgements]  # steps are secret
        return [structs.replace(each, advice=None) for each in judgements], advised, sequels

    match = at_random(game, 2)
    twin = KITS[game].twin(match, seat, Random(2))
    assert told(twin) == told(match)
