"""The prompt, the card, the saved games and the stats tell one story of a game."""

from itertools import count

import pytest

from playhall.engine.replay.pars import Par
from playhall.engine.replay.saved_games import saved_games
from playhall.engine.stats.stats import read_stats
from playhall.engine.table.live import go_live
from playhall.engine.table.seating import make_table
from playhall.engine.table.series import Series
from playhall.viz.cli.dealer import Dealer
from playhall.viz.home.saved_games_menu import short_result
from playhall.viz.model.stats_words import badge, result_lines, summary_line
from playhall.viz.session.build_card import card_of
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.changing_games import play_again
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.result.verdict_words import lost_well
from tests.past_games import save_game
from tests.support import after_keys
from tests.viz.session.endings import finish, with_par


def fruit_match(seed, players=3):
    series = Series(make_table("fruit", {"players": players}, level="easy", person=0), 2)
    dealer, numbers = Dealer(series.table.start, series, seed, None), count()

    def deal():
        return go_live(dealer.start(next(numbers)))

    return Controller(deal(), Preferences(speed=256, stats=True), deal, series=series)


def words_of(card):
    return " ".join(line.text for line in [*card.lines, *card.footnotes])


def test_a_match_has_one_verdict_on_the_prompt_the_cards_and_in_the_stats():
    verdicts = []
    for seed in range(6):
        controller = finish(fruit_match(seed))
        card = frame_of(controller).card
        assert "Easy" not in words_of(card)
        controller.close_card()
        assert frame_of(controller).prompt.text.startswith(f"{card.headline.text}: ")
        assert read_stats().of("fruit").matches.total() == seed
        play_again(controller)
        press(finish(controller), "enter")
        verdicts.append(frame_of(controller).card.headline.text)
        controller.close()
    assert set(verdicts) == {"You win the match", "You lost the match"}
    stats = read_stats().of("fruit")
    assert stats.matches["won"] == verdicts.count("You win the match")
    assert "of 6 matches" in summary_line(stats)
    assert {short_result(game).text[:11] for game in saved_games()} == {
        "Deal 1 of 2",
        "Deal 2 of 2",
    }


@pytest.mark.parametrize(
    ("place", "places", "words"),
    [
        (2, [1, 2, 2, 4], "You lost, but came joint 2nd"),
        (3, [1, 2, 3, 4], None),
        (2, [1, 2, 2, 2], None),
    ],
)
def test_a_loss_in_the_top_half_is_given_its_due_and_is_still_a_loss(place, places, words):
    line = lost_well(place, places)
    assert (line and (line.text, line.tone)) == (words and (words, "orange"))


def test_a_win_with_a_hint_is_called_practice_on_the_card_and_at_home():
    path = save_game("coins", seat=1, options={"rows": 1}, hints=1)
    stats = read_stats()
    assert "makes this a practice game" in result_lines(stats, [path.name])[0].text
    assert badge(stats.of("coins")).text == "1 practice win"
    assert summary_line(stats.of("coins")) == "Counted apart: 1 with hints or undo"


def test_the_card_says_when_par_was_out_of_reach_and_only_plain_mode_names_the_file():
    controller = finish(with_par("fruit", "dumb", 0, players=3))
    game = controller.scoreboard.shown
    best = game.ending(0).best_possible
    for par, is_said in ((best, False), (best + 1, True)):
        game.par_task.par = Par(par, 20, 0)
        assert ("out of reach" in words_of(card_of(controller))) == is_said
    assert ".jsonl" not in words_of(card_of(controller))
    assert str(game.path) in words_of(card_of(controller, with_files=True))


def test_the_only_person_is_never_called_human_in_their_own_replay():
    controller = finish(with_par("fruit", "dumb", 0, players=3))
    press(controller, "m")
    press(controller, "end")
    controller.close_card()
    frame = frame_of(controller)
    assert controller.playback.viewpoint is None
    said = " ".join(line.text for line in [frame.prompt, *frame.log])
    assert ("YOU" in said, "human" in said) == (True, False)
    assert after_keys(GamePage(controller), "e").viewpoint == "Your review"
    controller.close()
