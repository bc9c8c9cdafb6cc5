"""Draws a game of Fruit Salad that fits what one seat has seen."""

from functools import cached_property
from operator import sub
from random import Random
from typing import NamedTuple

from playhall.bots.fruit.posterior import Prior, SeenFruit
from playhall.bots.fruit.worlds.platters import Platters
from playhall.bots.fruit.worlds.servings import Serving, read_servings
from playhall.bots.fruit.worlds.takers import STYLES, Step, draw_steps, draw_tastes, style_odds
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.games.fruit import Briefing, Counts, Deal, FruitView, Options, Platter
from playhall.engine.games.fruit.deal import serve


class Beliefs(NamedTuple):
    """What every draw at one turn starts from."""

    servings: list[Serving]
    seen: SeenFruit
    platters: Platters
    style_odds: list[float]


class FruitSampler(Sampler[Briefing, FruitView]):
    """Draws a platter, serves the unseen bowls from it, and then says who took what."""

    def see(self, view: FruitView) -> None:
        super().see(view)
        vars(self).pop("beliefs", None)

    @cached_property
    def beliefs(self) -> Beliefs:
        servings = read_servings(self.briefing, self.views)
        seen = SeenFruit(self.briefing, Prior())
        for round_, serving in enumerate(servings):
            for bowl in serving.bowls.values():
                seen.add(round_, bowl)
        return Beliefs(servings, seen, Platters(seen), style_odds(self.briefing, servings))

    def sample(self, rng: Random) -> World:
        briefing, beliefs = self.briefing, self.beliefs
        mix = beliefs.platters.draw_mix(rng)
        platter = beliefs.platters.draw(mix, rng)
        (style,) = rng.choices(STYLES, beliefs.style_odds)
        bowls = []
        steps: list[Step] = []
        chosen: list[list[Counts]] = [[] for _ in range(briefing.players)]
        for round_, serving in enumerate(beliefs.servings):
            bowls.append(self._draw_bowls(platter, round_, rng))
            moves, numbers = draw_steps(briefing, round_, serving, style, rng)
            steps += moves
            for seat, number in numbers.items():
                chosen[seat].append(bowls[round_][number])
        tastes = [draw_tastes(its_bowls, platter, style, rng) for its_bowls in chosen]
        tastes[briefing.seat] = briefing.preferences
        options = Options(briefing.players, briefing.bowl_size, Platter("imagined", mix))
        deal = Deal(tuple(tastes), platter, tuple(bowls))
        return World(briefing.seat, options, deal, steps, bots=[style.bot] * briefing.players)

    def _draw_bowls(self, platter: Counts, round_: int, rng: Random) -> tuple[Counts, ...]:
        """The bowls that were seen, and between them the rest of the platter, served as ever."""
        seen = self.beliefs.servings[round_].bowls
        rest = tuple(map(sub, platter, self.beliefs.seen.seen[round_]))
        unseen = iter(serve(rest, self.briefing.bowl_size, rng))
        return tuple([seen.get(number) or next(unseen) for number in range(self.briefing.players)])
