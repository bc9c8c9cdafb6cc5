"""Writes out every step of an imagined game, from a seat's record and its guesses at the rest."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from playhall.bots.cops.worlds.plot import Plot
from playhall.bots.cops.worlds.record import Record
from playhall.bots.cops.worlds.talk import (
    CopsTalk,
    Moves,
    registrations,
    scoundrels_talk,
    talk_heard,
)
from playhall.engine.games.cops import ROBBER_SEAT, Action, Push, Stride
from playhall.engine.games.cops.moves import Bribe


class Script:
    """The steps that are the same in every draw are made once, and shared."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._cops_talk = CopsTalk(record)
        self._opening = registrations(record)
        self._heard: dict[int, list[Moves]] = {}
        self._cops_moves: dict[int, dict[int, Action]] = {}

    def write(self, walk: Sequence[str], plot: Plot, rng: Random) -> list[list[Moves]]:
        """The steps, world by world. The robber's own record needs no `walk`."""
        record = self.record
        worlds = []
        for world in range(record.worlds_ended):
            if world % 2:
                moves = [self._cops_move(world, plot)]
            elif record.seat == ROBBER_SEAT:
                moves = self._own_moves(world)
            else:
                moves = self._robbers_moves(world, walk[world // 2 + 1], plot)
            worlds.append([*self._talk(world, plot, rng), *moves])
        if (now := record.worlds_ended) in record.views:
            worlds.append([*talk_heard(record, now), *self._own_moves(now)])
        worlds[0].insert(0, self._opening)
        return worlds

    def _talk(self, world: int, plot: Plot, rng: Random) -> Sequence[Moves]:
        record = self.record
        if world in record.views:
            if world not in self._heard:
                self._heard[world] = talk_heard(record, world)
            return self._heard[world]
        if world % 2:
            return self._cops_talk.draw(world, rng)
        if not record.briefing.twist:
            return ()
        playing = record.controllers(world + 1)
        dirty = [seat for seat, when in plot.bribes.items() if when < world and seat in playing]
        return scoundrels_talk((ROBBER_SEAT, *sorted(dirty)))

    def _own_moves(self, world: int) -> list[Moves]:
        """What the seat did in a world after the talk."""
        moves = self.record.moves.get(world, ())
        return [{self.record.seat: move} for move in moves if isinstance(move, Action | Bribe)]

    def _robbers_moves(self, world: int, corner: str, plot: Plot) -> list[Moves]:
        picked = tuple([seat for seat, when in plot.bribes.items() if when == world])
        push = None
        if world in plot.pushes:
            body, _ = plot.pushes[world]
            push = Push(body, self.record.views[world + 1].cops[body].corner)
        step = {ROBBER_SEAT: Action((Stride(corner),), picked=picked, push=push)}
        return [{ROBBER_SEAT: Bribe()}, step] if picked or push else [step]

    def _cops_move(self, world: int, plot: Plot) -> Moves:
        if world + 1 in plot.pushes:
            actions = self._actions(world, plot.pushes[world + 1])
        else:
            if world not in self._cops_moves:
                self._cops_moves[world] = self._actions(world, None)
            actions = self._cops_moves[world]
        for brain, when in plot.offers.items():
            if when == world and brain != self.record.seat:
                actions = actions | {brain: structs.replace(actions[brain], offer=True)}
        return actions

    def _actions(self, world: int, pushed: tuple[int, str] | None) -> dict[int, Action]:
        """The moves that take the cops to where they were next seen, or were pushed from."""
        record = self.record
        after = record.views.get(world + 1) or record.views.get(world + 2) or record.present
        controllers = record.controllers(world)
        corners = {body: cop.corner for body, cop in after.cops.items()}
        corners.update([pushed] if pushed else [])
        accusations = [each for each in record.accusations if each.world == world + 1]
        accusations.sort(key=lambda each: not each.right)  # none counts after a false one
        actions = {}
        for brain in sorted(set(controllers) - {ROBBER_SEAT}):
            strides = [
                Stride(corners[body], cop.kind, None if body == brain else body)
                for body, cop in after.cops.items()
                if controllers[body] == brain
            ]
            accused = [each.accused for each in accusations if each.accuser == brain]
            actions[brain] = Action(tuple(strides), accused=tuple(accused))
        if record.seat != ROBBER_SEAT:
            actions[record.seat] = record.action(world)
        return actions
