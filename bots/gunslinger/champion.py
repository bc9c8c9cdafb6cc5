"""The `champion` bot. Strangers punish whoever opens fire, so it waits for a fight.

Then it counts who has done what to whom (`facts.py`), predicts from those counts what a shot at
each seat would gain over holding (`predictor.py`), and takes the best shot, if any gains.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from playhall.bots.gunslinger.careful_bot import CarefulBot, Rule
from playhall.engine.games.gunslinger import HOLD, GunslingerView, Volley, shoot
from playhall.engine.games.gunslinger.rules import FATAL_HITS

if TYPE_CHECKING:
    from playhall.bots.gunslinger.facts import Past
    from playhall.bots.gunslinger.predictor import Shot

MIN_GAIN = 0.01
"""The bot holds unless a shot is predicted to gain more points than this."""
LARGEST_RING = 16
"""The predictor is fitted on up to this many seats. With more, the bot follows `rules`."""
SHOTS_SHOWN = 4
WAYS_TO_GAIN = ("by keeping me alive", "by keeping friends alive", "in dead enemies")


class Champion(CarefulBot):
    """Never breaks a silence, and in a fight takes the shot that is predicted to gain most."""

    def __init__(self, bold: float = 0.0) -> None:
        """The bot fires in round 1 if at most the share `bold` of its non-friends are enemies."""
        self.bold = bold

    def start(self) -> None:
        super().start()
        self.past: Past | None = None
        self.unread: list[Volley] = []
        """The rounds that `past` has yet to take in. Many games end before it is needed."""

    def see(self, view: GunslingerView) -> None:
        super().see(view)
        if self.briefing.players <= LARGEST_RING:
            self.unread += view.news

    def act(self, view: GunslingerView) -> str:
        outsiders = self.living - self.friends - self.me
        if not outsiders or len(self.living) <= FATAL_HITS:
            self.note("Only friends are left, or too few guns to kill anybody, so I hold.")
            return HOLD
        if view.round == 1 and 0 < len(self.enemies) <= self.bold * len(outsiders):
            enemy = self.rng.choice(self.briefing.enemies)
            self.note(f"Seat {enemy} is an enemy, and I am bold enough to fire first.")
            return shoot(enemy)
        if not self.last_shots:
            self.note("Nobody is firing. A lone shot cannot kill and draws fire, so I hold.")
            return HOLD
        if self.briefing.players > LARGEST_RING:
            return super().act(view)
        predicted = self.predict(view)
        shots = {seat: predicted[seat] for seat in sorted(outsiders)}
        best = max(shots, key=lambda seat: shots[seat].gain)
        target = best if shots[best].gain > MIN_GAIN else None
        if self.noting:
            self.explain(shots, target)
        return shoot(target)

    def rules(self) -> Iterator[Rule]:
        yield self.enemies & self.just_shot(self.me), "is an enemy who has just shot at me"
        yield self.enemies & self.targets_of(self.living), "is an enemy under fire"
        yield self.enemies & self.just_shot(self.living), "is an enemy who will be shot back at"
        yield self.just_shot(self.me), "has just shot at me"
        yield self.just_shot(self.friends), "has just shot at my friend"

    def predict(self, view: GunslingerView) -> "list[Shot]":
        """What a shot at each seat would bring."""
        # NumPy is slow to load, so it waits until it is needed.
        from playhall.bots.gunslinger.facts import Facts, Past
        from playhall.bots.gunslinger.predictor import Prediction, fitted_weights

        self.past = self.past or Past.opening(self.briefing.players)
        self.past.catch_up(self.unread, view)
        self.unread = []
        return Prediction(Facts.of_seat(self.past, self.briefing), fitted_weights()).shots()

    def explain(self, shots: "dict[int, Shot]", target: int | None) -> None:
        text = "No shot is likely to gain more than it would cost, so I hold."
        if target is not None:
            shot = shots[target]
            way = WAYS_TO_GAIN[shot.points.index(max(shot.points))]
            text = (
                f"Seat {target} is {self.describe(target)}. A shot {_kills(shot)}, "
                f"and should pay mostly {way}."
            )
        best = sorted(shots.items(), key=lambda item: -item[1].gain)[:SHOTS_SHOWN]
        reasons = {
            seat: f"{self.describe(seat)}; a shot {_kills(shot)}: {shot.gain:+z.2f} points"
            for seat, shot in best
        }
        heat = {seat: round(shot.gain, 2) for seat, shot in best if shot.gain > MIN_GAIN}
        self.note(text, heat=heat, reasons=reasons, heat_scale=1)

    def describe(self, seat: int) -> str:
        """A seat's part in the fight, as in "an enemy under fire"."""
        who = "an enemy" if seat in self.enemies else "a neutral"
        parts = [
            (self.just_shot(self.me), "who has just shot at me"),
            (self.just_shot(self.friends), "who has just shot at my friend"),
            (self.targets_of(self.friends), "that my friend is after"),
            (self.targets_of(self.living - self.me), "under fire"),
            (self.just_shot(self.living), "who may be shot back at"),
            (set(self.victims), "who has fired"),
        ]
        return next((f"{who} {part}" for seats, part in parts if seat in seats), who)


def _kills(shot: "Shot") -> str:
    """The chance of a kill, no more exactly than the predictor knows it."""
    tenths = min(9, round(10 * shot.kill_chance))
    if tenths < 1:
        return "seldom kills at once"
    return "kills 1 time in 10" if tenths == 1 else f"kills {tenths} times in 10"
