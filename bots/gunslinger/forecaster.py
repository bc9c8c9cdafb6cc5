"""The `forecaster` bot, which expects the others to play as g5 and the dumb bots do.

It infers how each seat plays (`habits.py`), forecasts the effects of a shot at each seat
(`outlook.py`), and multiplies each effect by its price in points. The *town* is all the seats.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from playhall.engine import Bot
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.gunslinger import HOLD, Briefing, GunslingerView, score_of, shoot

if TYPE_CHECKING:
    from playhall.bots.gunslinger.outlook import Outlook

Prices = dict[str, dict[str, float]]

PRICES: Prices = {
    "kill": {"always": 0.29, "war": -0.71, "few": 1.1, "hostile": 0.06, "restless": 0.24},
    "kill a survivor": {"always": -0.79, "war": 1.39, "few": -0.28},
    "kill that could wait": {"always": 0.26},
    "partner falls": {"always": 0.31},
    "one gun fewer": {
        "always": -0.01,
        "war": 0.44,
        "few": -0.09,
        "hostile": -0.46,
        "restless": 0.28,
    },
    "guard us": {"always": -0.12, "war": 0.33},
    "guard friends": {"always": 0.08},
    "lose an ally": {"always": -0.25, "war": -0.3},
    "free its hunters": {"always": 0.03},
    "we fall": {"always": -0.82, "war": 0.35, "few": -0.06, "hostile": -0.81, "restless": -0.01},
    "draw fire": {"always": 0.23, "war": 0.06, "few": -0.49, "hostile": -0.16},
    "gang up": {"always": 1.12, "war": -1.09, "few": -0.16},
    "gang up on anybody": {"hostile": -0.08},
    "set up a kill": {"always": 0.46, "war": -0.14, "few": 0.07},
    "wake the town": {"always": 0.18, "war": -1.06, "hostile": -0.18, "restless": 0.61},
    "show our hand": {"always": 0.05},
    "a shot to answer": {"always": 0.0, "war": 0.14, "few": 0.01},
}
"""The price in points of each effect of a shot, as a weighted sum of the game's moods.

`Outlook.effects` and `Outlook.moods` explain the keys. The numbers are fitted by
`python benchmarks/champions/gunslinger_forecaster.py`.
"""

CROWD = 18
CROWD_PRICES: Prices = {
    "kill": {"always": 0.2},
    "kill a survivor": {"always": 0.6},
    "guard us": {"always": 0.3},
    "guard friends": {"always": 0.3},
    "lose an ally": {"always": -0.3},
    "we fall": {"always": -0.7},
    "draw fire": {"always": -0.05},
    "gang up": {"always": 0.3},
    "set up a kill": {"always": 0.2},
}
"""The prices for more than CROWD seats, where one shot's effect is too noisy to fit."""

LARGEST_TOWN = 100
"""Inference takes time as the cube of the seats. With more seats, a rule of thumb is used."""
WORTH_A_SHOT = 0.003
"""The bot holds its fire unless a shot gains more points than this."""
UNLIKELY_KILL = 0.05
"""A note does not offer a smaller chance of a kill as the reason for a shot."""


class Forecaster(Bot[Briefing, GunslingerView]):
    """Learns each seat's habit and relations from its shots, and looks ahead to price each shot."""

    def __init__(self, bold: float = 0.3) -> None:
        """The bot fires in round 1 if at most the share `bold` of its non-friends are enemies."""
        self.bold = bold

    def start(self) -> None:
        # numpy is slow to load, and the other bots do without it.
        import numpy as np

        from playhall.bots.gunslinger.habits import Town

        briefing = self.briefing
        self.ours = {briefing.seat, *briefing.friends}
        self.town: Town | None = None
        if briefing.players <= LARGEST_TOWN:
            seat_flags = np.zeros((3, briefing.players))
            for row, seats in enumerate([(briefing.seat,), briefing.friends, briefing.enemies]):
                seat_flags[row, list(seats)] = 1
            self.town = Town(*seat_flags)

    def see(self, view: GunslingerView) -> None:
        if self.town is None or not self._can_matter(view):
            return
        for volley in view.news:
            fired = 0 * self.town.others  # a table of zeros
            alive = self.town.alive.copy()
            for shot in volley.shots:
                fired[shot] = 1
            alive[list(volley.died)] = 0
            if volley is view.news[-1]:
                alive[:] = view.alive
            self.town.learn(fired, alive)

    def act(self, view: GunslingerView) -> str:
        if not self._can_matter(view):
            self.note("Hold: only friends are left, or too few guns to kill anybody.")
            return HOLD
        if view.round == 1:
            return self._first_move()
        outlook = self._forecast(view)
        if outlook is None:
            return self._join_a_fight(view)
        gains = self._gains(outlook, view)
        best = max(gains.values())
        target = None
        if best > 0:
            # Equal gains may differ in their last bits from one machine to the next.
            target = self.rng.choice([seat for seat, gain in gains.items() if gain > best - 1e-9])
        if self.noting:
            self._explain(outlook, gains, target)
        return shoot(target)

    def appraise(self, view: GunslingerView, moves: Sequence[str]) -> Appraisal | None:
        if view.round == 1 or not self._can_matter(view):
            return None
        outlook = self._forecast(view)
        if outlook is None:
            return None
        gains = {shoot(seat): round(gain, 6) for seat, gain in self._gains(outlook, view).items()}
        best_score = 1 + len(self.briefing.friends) + len(self.briefing.enemies)
        holding = score_of(self.briefing, view.alive) + outlook.expected_change().item()
        holding = min(holding, best_score - max(0, *gains.values()))
        worth = {move: holding + gains.get(move, 0) for move in moves}
        return Appraisal(worth, "points", "estimated")

    def _first_move(self) -> str:
        """With no shots to learn from, fire only if enemies are rare, so few will fire back."""
        briefing = self.briefing
        if not 0 < len(briefing.enemies) <= self.bold * (briefing.players - len(self.ours)):
            self.note(
                "Hold and watch: a first shot draws fire, and this round will show who is who."
            )
            return HOLD
        target = self.rng.choice(briefing.enemies)
        self.note(f"Seat {target} is an enemy, and few seats are likely to mind an opening shot.")
        return shoot(target)

    def _can_matter(self, view: GunslingerView) -> bool:
        """Whether a shot could still help, which takes two guns and a target that is no friend.

        Once this is false, it stays false.
        """
        living = sum(view.alive)
        ours = sum([view.alive[seat] for seat in self.ours])
        return view.alive[self.briefing.seat] and living > max(2, ours)

    def _forecast(self, view: GunslingerView) -> "Outlook | None":
        from playhall.bots.gunslinger.outlook import Outlook

        return Outlook(self.town, view.quiet) if self.town else None

    def _gains(self, outlook: "Outlook", view: GunslingerView) -> dict[int, float]:
        """For each target, the points that a shot gains over holding."""
        moods = {mood: strength.item() for mood, strength in outlook.moods().items()}
        prices = PRICES if self.briefing.players <= CROWD else CROWD_PRICES
        gains = 0 * outlook.stake - WORTH_A_SHOT  # an array with an entry for each seat
        for effect, amounts in outlook.effects().items():
            for mood, price in prices.get(effect, {}).items():
                gains += amounts * (price * moods[mood])
        by_target = {}
        for seat, gain in enumerate(gains.tolist()):
            if not view.alive[seat] or seat == self.briefing.seat:
                continue
            # Never shoot a friend, whatever the prices say.
            by_target[seat] = min(gain, -WORTH_A_SHOT) if seat in self.ours else gain
        return by_target

    def _join_a_fight(self, view: GunslingerView) -> str:
        """The rule of thumb for a large town: shoot an enemy that just fired or was fired at."""
        fighting = {seat for volley in view.news for shot in volley.shots for seat in shot}
        targets = [seat for seat in self.briefing.enemies if view.alive[seat] and seat in fighting]
        if not targets:
            self.note("Hold: no enemy has just fired or been fired at.")
            return HOLD
        target = self.rng.choice(targets)
        self.note(f"Seat {target} is an enemy in a fight, so a second shot may well come its way.")
        return shoot(target)

    def _explain(self, outlook: "Outlook", gains: dict[int, float], target: int | None) -> None:
        from playhall.bots.gunslinger.habits import HABITS

        habits = outlook.town.gunmen[..., 0].round(6).argmax(0)
        reasons = {
            seat: f"seems {list(HABITS)[habits[seat]]}; a shot kills {outlook.shot_once[seat]:.0%} "
            f"of the time, and is worth {gain:+z.2f} points"
            for seat, gain in gains.items()
        }
        gauges = {"risk of death": 1 - outlook.own_entry(outlook.lives).item()}
        if target is not None:
            gauges["kill chance"] = outlook.shot_once[target]
        heat = {seat: gain for seat, gain in gains.items() if gain > 0}
        why = self._why(outlook, target)
        self.note(why, gauges=gauges, scale=1, heat=heat, heat_scale=1, reasons=reasons)

    def _why(self, outlook: "Outlook", target: int | None) -> str:
        if target is None:
            return "Hold: no shot is likely to gain more than the return fire would cost."
        effects = {effect: amounts[target] for effect, amounts in outlook.effects().items()}
        kill = outlook.shot_once[target]
        chance = f"a shot has a {kill:.0%} chance of being the second, which kills"
        if target in self.briefing.enemies:
            if effects["gang up"] + effects["set up a kill"] > kill:
                return f"Seat {target} is an enemy, and a shot now may bring other guns onto it."
            if kill < UNLIKELY_KILL and outlook.lives[target] < 0.5:
                return f"Seat {target} is an enemy under heavy fire, and one more shot makes sure."
            if kill < UNLIKELY_KILL:
                return f"Seat {target} is an enemy, and even a lone shot may stir others."
            return f"Seat {target} is an enemy, and {chance}."
        if effects["wake the town"] > kill or kill < UNLIKELY_KILL:
            return f"Seat {target} is neutral, but a shot at it may steer the fight usefully."
        if effects["guard us"] + effects["guard friends"] > kill / 4:
            return f"Seat {target} is a danger to this seat or its friends, and {chance}."
        return f"Seat {target} is neutral, but the fight should go better without it, and {chance}."
