import csv
import io
from html.parser import HTMLParser

import pytest

from playhall.engine.tournament.standings import (
    BotFaults,
    Difference,
    Overall,
    Standing,
    Standings,
    TableStandings,
)
from playhall.viz.report.chart import ticks
from playhall.viz.report.spreadsheet import as_csv
from playhall.viz.report.text import as_text
from playhall.viz.report.web_page import as_html

MARKUP = '<img src="x">&'


def standings(name, complete=True):
    rows = [
        Standing("plain", "player", 40, -1.5, 3.0, 0.52, 0, 0.0125, 3, 4, "plain", (1, 2), 0.25),
        Standing(name, "player", 40, 1200.25, 2.0, 0.75, 2, 1.5, 1, 2, name, (1, 2), 0.999),
    ]
    gap = Difference(name, "plain", 1.0, 1.25, "not established", name, "plain")
    table = TableStandings(name, {"mix": name}, 40, 20, 20, rows, [gap])
    overall = [Overall(name, "player", 1, 2.0, None, 2, name)]
    faults = [BotFaults(name, {"crash": 2}, 7, 1, name, name)]
    return Standings("g", name, 5, False, complete, 40, 80, [table], overall, [gap], faults)


def test_the_text_ranks_and_says_what_is_not_established():
    lines = as_text(standings("mine")).splitlines()
    assert lines[3:7] == [
        "  rank  bot        mean    95%  wins    sd  games  faults  ms a move",
        "   1-2  mine   1,200.25  ±0.75  >99%  2.00     40       2      1.500",
        "   1-2  plain     -1.50  ±0.52   25%  3.00     40       0      0.013",
        "  mine against plain: 1.0 ± 1.2 apart. The difference is not established.",
    ]


@pytest.mark.parametrize("render", [as_text, as_html])
def test_partial_standings_say_so(render):
    assert "partial: 40 of 80 games" in render(standings("mine", complete=False))
    assert "partial:" not in render(standings("mine"))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), (" @x", "' @x"), ("-a;+b", "'-a;'+b"), ('é,"b"', 'é,"b"')],
)
def test_a_name_is_text_in_the_csv_and_a_number_is_a_number(name, cell):
    plain, named = csv.DictReader(io.StringIO(as_csv(standings(name)).decode("utf-8-sig")))
    assert (named["bot"], named["mix"], plain["mean"]) == (cell, cell, "-1.5")


def test_a_name_is_text_in_the_page_which_fetches_nothing():
    tags, attributes, texts = set(), set(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.add(tag)
            attributes.update(name for name, _ in attrs)

        def handle_data(self, data):
            texts.append(data)

    Reader().feed(as_html(standings(MARKUP)))
    assert {"svg", "circle", "table"} <= tags
    assert not tags & {"img", "script", "link"}
    assert not attributes & {"src", "href"}
    assert MARKUP in texts


def test_ticks_are_round_and_span_the_values():
    assert ticks(153, 184) == ([150, 160, 170, 180, 190], 0)
    assert ticks(0, 0) == ([-1, -0.5, 0, 0.5, 1], 1)


def test_the_csv_has_its_new_columns_after_the_old():
    head, plain, _ = csv.reader(io.StringIO(as_csv(standings("mine")).decode("utf-8-sig")))
    old = "bot,role,games,mean,sd,ci95,faults,ms_per_move,best_game,worst_game"
    assert ",".join(head[4:14]) == old
    assert list(zip(head, plain, strict=True))[14:18] == [
        ("name", "plain"),
        ("rank_best", "1"),
        ("rank_worst", "2"),
        ("wins", "0.25"),
    ]
