"""The site in chromium, opened from its files."""

import pytest

from playhall.viz.course.site import write_site
from tests.browser import LAPTOP, PHONE, WALL, assert_accessible
from tests.engine.course.leagues import assignment_in, league_of
from tests.support import thorough_only
from tests.viz.course.sites import graded_with, league_with


def site_of(folder, *leagues):
    return write_site(graded_with(folder, assignment_in(folder, "fruit"), leagues)).parent


def aliases_on_show(tab):
    return [f"Bot {index:03}" for index in range(5) if f"Bot {index:03}" in tab.inner_text("body")]


def test_the_podium_is_revealed_a_place_at_a_time_and_nothing_spoils_it(tmp_path, tabs):
    site = site_of(tmp_path, league_with([5, 4, 3, 2, 1]))
    tab = tabs.open((site / "index.html").as_uri())
    assert aliases_on_show(tab) == []
    tab.tap("text=Reveal the podium")
    tab.wait_for_selector("text=Reveal 3rd place")
    assert aliases_on_show(tab) == []
    tab.tap("#next button")
    assert aliases_on_show(tab) == ["Bot 002"]
    tab.keyboard.press("Space")
    assert aliases_on_show(tab) == ["Bot 001", "Bot 002"]
    tab.keyboard.press("ArrowLeft")
    assert aliases_on_show(tab) == ["Bot 002"]
    tab.tap("h1")
    tab.keyboard.press("PageDown")
    tab.wait_for_selector("text=Bot 000 wins")
    tab.tap("text=See all the standings")
    tab.wait_for_selector(".standings")
    assert len(aliases_on_show(tab)) == 5


@thorough_only
def test_one_bot_can_be_found_and_followed_among_300(tmp_path, tabs):
    site = site_of(tmp_path, *[league_with(range(300, 0, -1))] * 2)
    tab = tabs.open((site / "index.html").as_uri() + "#standings", LAPTOP)
    rows = tab.locator(".standings tbody tr:visible")
    assert rows.count() == 40
    tab.fill("#find", "bot 207")
    assert rows.count() == 1
    assert "208th → 208th" in tab.inner_text(".legend")
    tab.hover(".cross .followed td >> nth=0")
    assert "Bot 207 did better than Bot 180 46% of the time." in tab.inner_text("main")
    tab.fill("#find", "")
    tab.click("text=Show all 300 bots")
    assert rows.count() == 300


@thorough_only
def test_a_replay_plays_and_the_way_back_keeps_the_results_open(tmp_path, tabs):
    assignment = assignment_in(tmp_path, "fruit", "players = 3")
    site = site_of(tmp_path, league_of(tmp_path, assignment, ["dumb", "g1-v0"]))
    tab = tabs.open((site / "index.html").as_uri(), LAPTOP)
    tab.click("text=The full results")
    tab.click("text=A meeting at the top")
    tab.wait_for_selector("#board")
    assert aliases_on_show(tab) == ["Bot 000", "Bot 001"]
    tab.go_back()
    tab.wait_for_selector(".standings")


@thorough_only
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (WALL, "dark")])
def test_the_pages_fit_and_can_be_read(tmp_path, tabs, size, scheme):
    tied = league_with([9] * 2 + [5] * 6 + [1] * 4, [(1, 12)] * 12)
    site = site_of(tmp_path, league_with(range(12, 0, -1)), tied)
    tab = tabs.open(None, size, color_scheme=scheme, reduced_motion="reduce")
    for page in ("round-1.html", "index.html#standings", "podium.html"):
        tab.goto(f"{site.as_uri()}/{page}")
        assert tab.evaluate("document.documentElement.scrollWidth") <= size[0]
        assert_accessible(tab)
    assert tab.evaluate("document.documentElement.scrollHeight") <= size[1]
