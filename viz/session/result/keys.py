"""What can be done from a result card, and the way back to it."""

from functools import partial

from playhall.viz.model.ending import Ending
from playhall.viz.model.scene import Line
from playhall.viz.session.binding import Binding, bind
from playhall.viz.session.changing_games import play_again
from playhall.viz.session.controller import Controller
from playhall.viz.session.result.verdict_words import result_line
from playhall.viz.session.studying import open_review


def result_keys(controller: Controller) -> list[Binding]:
    scoreboard, game = controller.scoreboard, controller.scoreboard.shown
    keys = []
    if scoreboard.has_next_deal:
        keys.append(Binding(("enter", "a"), "Enter", "next deal", partial(play_again, controller)))
    elif scoreboard.shows_deal and not scoreboard.shows_final:
        keys.append(Binding(("enter", "a"), "Enter", "standings", scoreboard.turn_to_final))
    elif controller.deal_again:
        keys.append(bind("a", "again", partial(play_again, controller)))
    if not scoreboard.shows_final:
        if game.ending(game.seat).step is not None:
            keys.append(bind("m", "key moment", partial(go_to_key_moment, controller)))
        keys.append(bind("r", "replay", controller.watch_again))
        keys.append(bind("e", "review", partial(open_review, controller)))
    if controller.can_undo:
        # No button: a click meant for the last move could land on it, and spoil the result.
        keys.append(bind("u", "", controller.undo))
    return [*keys, Binding(("escape", "enter"), "Esc", "close", controller.close_card)]


def go_to_key_moment(controller: Controller) -> None:
    """Show the moment that decided the game, with everything visible."""
    game, playback = controller.scoreboard.shown, controller.playback
    step = game.ending(game.seat).step
    if step is None:
        return
    controller.close_card()
    if game.seat is not None:
        controller.focus = game.seat
    playback.look_through(None)
    playback.seek(playback.track.moment_at(step))


def can_return_to_result(controller: Controller) -> bool:
    playback = controller.playback
    return playback.at_end or (controller.scoreboard.result_seen and not playback.progress.waiting)


def return_to_result(controller: Controller) -> None:
    """Show the result card again, beside the board as the person last saw it in play."""
    if len(controller.playback.seats) == 1:
        controller.playback.look_through(controller.playback.seats[0])
    controller.show_result()


def ending_prompt(controller: Controller) -> Line | None:
    """The result under the last position, and what decided it under the key moment."""
    game, playback = controller.scoreboard.shown, controller.playback
    if playback.at_end and controller.tells_ending:
        is_anothers_view = playback.viewpoint not in (None, *game.seats)
        if is_anothers_view and game.seat is None:
            return Line(f"{game.match.headline}.", "blue")
        return result_line(game, controller.scoreboard.shows_deal)
    ending = ending_at_key_moment(controller)
    return Line(ending.turning_point, "blue") if ending else None


def ending_at_key_moment(controller: Controller) -> Ending | None:
    """The game's ending, if the moment that decided it is on show."""
    game, playback = controller.scoreboard.shown, controller.playback
    if not playback.at_end and can_return_to_result(controller) and not playback.playing:
        ending = game.ending(game.seat)
        if ending.step is not None and playback.track.moment_at(ending.step) == playback.moment:
            return ending
    return None
