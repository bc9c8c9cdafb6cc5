"""What follows a result in plain mode: the next deal, the final standings, or another game."""

import sys

from playhall.viz.plain.narrator import Narrator
from playhall.viz.plain.review import PlainReview
from playhall.viz.session.changing_games import play_again
from playhall.viz.session.result.keys import go_to_key_moment


def go_on(narrator: Narrator) -> bool:
    """Start the next game, if there is to be one. Returns whether it did."""
    controller = narrator.controller
    scoreboard = controller.scoreboard
    if controller.finished or not scoreboard.result_seen:
        return False
    if scoreboard.shows_deal and not scoreboard.has_next_deal:
        scoreboard.turn_to_final()
        controller.card = "result"
        narrator.show_card()
    # A pipe is asked nothing, so that its lines are all moves.
    is_asked = bool(scoreboard.shown.seats and sys.stdin and sys.stdin.isatty())
    wants_more = _ask(narrator) if is_asked and controller.deal_again else scoreboard.has_next_deal
    if not wants_more:
        return False
    narrator.out.say()
    play_again(controller)
    narrator.say_refusal()
    if title := scoreboard.title_words():
        narrator.out.say(f"{title}.")
    return not scoreboard.result_seen


def _ask(narrator: Narrator) -> bool:
    controller = narrator.controller
    game, has_next_deal = controller.scoreboard.shown, controller.scoreboard.has_next_deal
    choices = ["Enter for the next deal", "quit"] if has_next_deal else ["again", "Enter to quit"]
    choices.insert(1, "review")
    has_moment = game.ending(game.seat).step is not None
    if has_moment:
        choices.insert(1, "moment")
    while (line := narrator.out.read(f"[{' | '.join(choices)}] > ")) is not None:
        word = line.lower()
        if word in ("again", "a", "quit", "q", ""):
            return word.startswith("a") or (has_next_deal and not word)
        if word in ("review", "e"):
            PlainReview(controller, controller.reviewed, narrator.out).run()
        if word in ("moment", "m") and has_moment:
            go_to_key_moment(controller)
            narrator.show_position()
            narrator.out.say(game.ending(game.seat).turning_point)
    return False
