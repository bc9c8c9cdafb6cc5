"""Keeps one seat's views, and imagines matches that fit them. It is given nothing else."""

from random import Random
from typing import TYPE_CHECKING, Any

from playhall.engine.contract.bot import AnyBot
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.sampler import AnySampler
from playhall.engine.support.errors import BadInput

if TYPE_CHECKING:
    from playhall.engine.match.match import Match


class Imagination:
    def __init__(self, game: AnyGame, briefing: Any, sampler: AnySampler | None = None) -> None:
        """Without a `sampler` it uses the game's own."""
        self._game = game
        self._briefing = briefing
        self._views: list[Any] = []
        self._sampler = sampler

    def see(self, view: Any) -> None:
        """Keep the view of a turn. No work is done on it until a match is imagined."""
        self._views.append(view)

    def imagine(self, rng: Random) -> "Match":
        """Raises BadInput if the game has secrets and no sampler."""
        # Imported late, as a bot's process starts faster without them.
        from playhall.engine.contract.registry import load_roster
        from playhall.engine.match.imagined import ImaginedMatch
        from playhall.engine.match.no_secrets import NoSecrets

        if not self._views:
            raise BadInput("There is nothing to imagine before the first view. Do it in act.")
        if self._sampler is None:
            sampler_type = load_roster(self._game.name).sampler or NoSecrets
            self._sampler = sampler_type(self._game, self._briefing)
        sampler = self._sampler
        for view in self._views[len(sampler.views) :]:
            sampler.see(view)
        return ImaginedMatch(self._game, sampler.sample(rng), tuple(self._views))


def seat_bot(
    bot: AnyBot,
    game: AnyGame,
    briefing: Any,
    seed: int,
    noting: bool,
    sampler: AnySampler | None = None,
) -> AnyBot:
    """Get a bot ready for one game. Show it each view with `show`."""
    # Views add up in a long game, so shipped bots keep them only if they will use them.
    may_imagine = bot.looks_ahead or not type(bot).__module__.startswith("playhall.")
    bot._imagination = Imagination(game, briefing, sampler) if may_imagine else None
    return bot.sit(game, briefing, seed, noting)


def show(bot: AnyBot, view: Any) -> None:
    if bot._imagination:
        bot._imagination.see(view)
    bot.see(view)
