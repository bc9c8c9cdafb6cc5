"""Asks a game what was wrong with a move, and how the better one differs."""

from msgspec import structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.match.match import Match
from playhall.engine.support.text import capitalised
from playhall.viz.model.contrast import Contrast
from playhall.viz.model.mistake_kind import kind_by_moves
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.decisions import seat_track
from playhall.viz.session.track import Track


def contrast_of(match: Match, mistake: Judgement, track: Track | None = None) -> Contrast:
    """`track` is the seat's. With no other words for the flaw, it is the kind of mistake."""
    advice, presentation = mistake.advice, load_presentation(match.game.name)
    presenter = (track or seat_track(match, advice.seat, advice.step)).presenter_at(advice.step)
    contrast = presentation.contrast(presenter, mistake.played, advice.move)
    if contrast.flaw or presentation.mistake_kind is kind_by_moves:  # which only repeats the moves
        return contrast
    kind = presentation.mistake_kind(presenter, mistake.played, advice.move)
    return structs.replace(contrast, flaw=f"{capitalised(kind)}.")
