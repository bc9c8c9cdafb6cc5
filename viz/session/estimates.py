"""A spectator's chart with no coach at hand: a seat's expected score, by the game's estimate."""

from playhall.engine.contract.registry import load_roster
from playhall.engine.support.snapshots import Snapshots
from playhall.viz.model.frame import Chart
from playhall.viz.session.outlook import SCORE, drawn_chart
from playhall.viz.session.playback import Playback

MOST_POINTS = 64


class Estimates:
    def __init__(self, playback: Playback) -> None:
        match = playback.match
        self._playback = playback
        self._states = Snapshots(
            match.opening(), lambda state, n: state.apply(match.steps[n].moves)
        )
        self._scores: dict[int, list[float]] = {}

    def chart(self, seat: int, whose: str) -> Chart | None:
        """An estimate reads the secrets, so it is only for a spectator."""
        playback = self._playback
        estimate = load_roster(playback.match.game.name).estimate
        if estimate is None or playback.viewpoint is not None:
            return None
        watched = playback.watched
        spacing = 1 << (watched // MOST_POINTS).bit_length()  # so that few points ever change
        points = []
        for moment in sorted({*range(0, watched, spacing), playback.moment, watched}):
            step = playback.track.steps[moment]
            if step not in self._scores:
                self._scores[step] = list(estimate(self._states.at(step)))
            points.append((moment, self._scores[step][seat]))
        return drawn_chart(SCORE, False, points, playback, watched, whose)
