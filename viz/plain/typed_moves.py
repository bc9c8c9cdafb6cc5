"""Reads a typed line as a move, or as one of the choices that a person is offered."""

from playhall.viz.model.scene import Choice
from playhall.viz.session.controller import Controller

MOVES_IN_PROMPT, MOVES_LISTED = 4, 1000


class TypedMoves:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def answer(self, line: str) -> str:
        """Act on the line. If it could mean several things, returns a question instead."""
        if len(meant := self._called(line)) > 1:
            return f"That could be {' or '.join(each.key for each in meant)}. Type one."
        self._choose(meant[0].key if meant else line)
        return ""

    def _called(self, line: str) -> list[Choice]:
        """The choices that are listed in these words, unless the line is a key or a move."""
        ask, typed = self._controller.draft.ask, line.casefold()
        offered = ask.choices if ask and line else ()
        if any(typed in (each.key.casefold(), each.also_typed, each.move) for each in offered):
            return []
        meant = [each for each in offered if typed in map(str.casefold, (each.label, *each.words))]
        return [] if meant and line in self._controller.turns.legal_moves() else meant

    def _choose(self, line: str) -> None:
        """The line is a choice's key, a move, or empty to confirm a draft."""
        draft = self._controller.draft
        offered = draft.ask.choices if draft.ask else ()
        choices = {choice.also_typed: choice for choice in offered if choice.also_typed}
        choices |= {choice.key: choice for choice in offered}
        if choice := choices.get(line) or choices.get(line.lower()):
            draft.choose(choice)
        elif line:
            draft.play(line)
        else:
            draft.confirm()

    def options(self) -> str:
        """For the prompt: the keys, if a move is put together in parts, or else a few moves."""
        draft = self._controller.draft
        choices = draft.ask.choices if draft.ask else ()
        if not any(choice.picks for choice in choices):
            orders = [f"{each.key} {each.label}" for each in choices if each.order and each.label]
            moves = self.legal(MOVES_IN_PROMPT)
            return f"{moves} [{' | '.join(orders)}]" if orders else moves
        keys = [f"{choice.key} {choice.label}" for choice in choices if choice.label]
        if draft.text:
            keys.insert(0, "Enter confirms")
        return f"[{' | '.join(keys) or 'a key'}]"

    def legal(self, most: int) -> str:
        moves = self._controller.turns.legal_moves()
        shown = [*moves[:most], "..."] if len(moves) > most else moves
        return f"[{' | '.join(shown)}]"
