"""Draws a game of Gunslinger that fits what one seat has seen."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from playhall.bots.gunslinger.worlds.styles import STYLES
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.games.gunslinger import HOLD, Briefing, Deal, GunslingerView, Options, Volley
from playhall.engine.games.gunslinger.rules import GunslingerState, Target

if TYPE_CHECKING:
    from playhall.bots.gunslinger.worlds.beliefs import Beliefs

BOTS = [style.bots for style in STYLES.values()]
OWN_BOT = "champion"


class GunslingerSampler(Sampler[Briefing, GunslingerView]):
    """Every move is public, so a world is the real moves with styles and relations to suit them."""

    def __init__(self, game: AnyGame, briefing: Briefing) -> None:
        from playhall.bots.gunslinger.worlds.clues import Clues  # late, as NumPy is slow to load

        super().__init__(game, briefing)
        players, friends = briefing.players, len(briefing.friends)
        friends -= players * friends % 2  # only a made-up seat can have too odd a number
        self.options = Options(players, friends, len(briefing.enemies))
        self.clues = Clues(players, friends)
        self.steps: list[dict[int, Target]] = []
        self.living = list(range(players))

    def see(self, view: GunslingerView) -> None:
        super().see(view)
        vars(self).pop("beliefs", None)
        for volley in view.news:
            self.clues.add(volley)
            self.steps.append(dict.fromkeys(self.living) | dict(volley.shots))
            self.living = [seat for seat in self.living if seat not in volley.died]

    @cached_property
    def beliefs(self) -> "Beliefs":
        from playhall.bots.gunslinger.worlds.beliefs import Beliefs, fitted_weights

        return Beliefs(self.briefing, self.clues, fitted_weights())

    def sample(self, rng: Random) -> World:
        seat, first = self.briefing.seat, self.views[0]
        styles = self.beliefs.draw_styles(rng)
        deal = self.beliefs.draw_deal(styles, rng)
        bots = [rng.choice(BOTS[style]) for style in styles.tolist()]
        bots[seat] = OWN_BOT
        if first.round == 1 and all(first.alive) and not first.quiet:
            return World(seat, self.options, deal, self.steps.copy(), bots=bots)
        return World(seat, self.options, deal, position=self._made_up(deal), bots=bots)

    def _made_up(self, deal: Deal) -> GunslingerState:
        """The position of a turn that has no past, to which no moves need lead."""
        view = self.views[-1]
        state = GunslingerState(self.options, deal)
        state.round, state.quiet, state.news = view.round, view.quiet, view.news
        state.alive = view.alive
        state.living = tuple(seat for seat, alive in enumerate(view.alive) if alive)
        unknown = range(1, view.round - len(view.news))
        state.volleys = [*(Volley(round_, (), ()) for round_ in unknown), *view.news]
        state.death_rounds = {seat: 1 for seat, alive in enumerate(view.alive) if not alive}
        state.last_targets = dict.fromkeys(range(len(view.alive)))
        for volley in view.news:
            state.last_targets.update(volley.shots)
        state.last_targets[self.briefing.seat] = self.game.parse(view.last_move or HOLD)
        return state
