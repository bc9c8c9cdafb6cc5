"""Chooses the one line under the board: the most urgent thing that there is to say."""

from playhall.engine.replay.reader import Replay
from playhall.viz.model.scene import Ask, Line
from playhall.viz.session.controller import Controller
from playhall.viz.session.result.keys import ending_prompt

WAITING = "Waiting for the other players…"
"""It names nobody, since who is to move may be a secret."""


def prompt_of(controller: Controller, ask: Ask | None, narration: str) -> Line:
    return (
        _error(controller, ask)
        or _order(controller)
        or _question(controller, ask)
        or ending_prompt(controller)
        or _state_of_game(controller)
        or Line(narration)
    )


def _error(controller: Controller, ask: Ask | None) -> Line | None:
    live = controller.playback.live
    if controller.turns.refusal:
        return Line(controller.turns.refusal, "red")
    if live and live.recorder.failure and not controller.draft.text:
        question = ask.question if ask else ""
        return Line(f"No longer saving: the file cannot be written. {question}", "red")
    return None


def _order(controller: Controller) -> Line | None:
    doing = controller.orders.doing
    how_to_stop = " Any key stops." if controller.has_keyboard else ""
    return Line(f"{doing}…{how_to_stop}", "blue") if doing else None


def _question(controller: Controller, ask: Ask | None) -> Line | None:
    """What the person is being asked, or the coach's answer to them."""
    playback, coaching, draft = controller.playback, controller.coaching, controller.draft
    if controller.go_to.typed is not None:
        where = f"This is step {playback.shown_step} of {playback.last_step}."
        return Line(f"{where} Go to:", "yellow")
    if coaching.pending_hint:
        return Line("The coach is thinking…", "blue")
    if coaching.advice and (not ask or draft.text == coaching.advice.move):
        return Line(f"The coach's move: {coaching.move_words}.", "blue")
    if ask is None:
        return None
    if draft.typing and draft.aim is None:
        return Line("Your move:", "yellow")
    why_asked = "" if draft.text else controller.orders.why_stopped
    question = f"{why_asked} {ask.question}" if why_asked else ask.question
    return Line(_undo_news(controller) + question, "yellow")


def _state_of_game(controller: Controller) -> Line | None:
    playback, match = controller.playback, controller.match
    if not playback.at_latest:
        if playback.moment in playback.track.faults:
            return playback.track.faults[playback.moment]
        if playback.in_play and not playback.playing:
            way_back = "Press End" if controller.has_keyboard else "Skip ahead"
            return Line(f"You are looking back. {way_back} to return to the game.", "blue")
        return None
    if playback.live and playback.live.halted and match.faults:
        return Line(f"--strict stops here: {match.faults[0].message}", "red")
    if playback.progress.closed:
        return Line("This game has been closed. It is saved up to here.", "orange")
    if chosen := controller.turns.chosen:
        return Line(f"You chose: {chosen.words}. {WAITING}", "blue")
    if controller.turns.waiting:
        return Line(_undo_news(controller) + WAITING, "blue")
    if isinstance(match, Replay) and controller.tells_ending:
        return _end_of_file(match)
    return None


def _undo_news(controller: Controller) -> str:
    """An undo on another screen needs explaining. At one keyboard, the hand-over card does it."""
    seat = controller.turns.undone_by
    if seat is None or seat in controller.playback.seats:
        return ""
    return f"Seat {seat} took a move back. "


def _end_of_file(replay: Replay) -> Line:
    if replay.damage:
        where = replay.damage.removeprefix(str(replay.path)).lstrip(",: ")
        return Line(f"The file is damaged after this step: {where}", "red")
    return Line("The game was left unfinished here.", "orange")
