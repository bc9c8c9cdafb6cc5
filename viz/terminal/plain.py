"""Plain mode: lines out and typed lines in, for pipes and screen readers."""

import sys
from collections.abc import Iterator

from msgspec import structs
from rich.console import Console
from rich.text import Text

from playhall.engine.errors import BadInput
from playhall.engine.text import listed
from playhall.viz.cards import card_of
from playhall.viz.controller import MAX_DRAFT, Controller
from playhall.viz.frame import Frame, frame_of
from playhall.viz.playback import POLL
from playhall.viz.scene import Chart, Gauge, Holding, Item, Line, Panel
from playhall.viz.terminal.board import Box, load_board
from playhall.viz.terminal.chrome import card_body
from playhall.viz.theme import THEMES, Theme

WIDTH, HEIGHT = 76, 20
PLAYING = "Type a move, or: moves, board, undo, rules, quit."
REPLAYING = (
    "Type: next (or just Enter), back, go STEP, play (to the end), view SEAT, view all, "
    "thoughts, board, rules, quit."
)


class Plain:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.playback = controller.playback
        self.board = load_board(controller.match.game.name)
        # The terminal's own background is unknown, so its own text colour is the safe one.
        self.theme: Theme = THEMES[controller.theme] | {"text": "default"}
        self.console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._told: dict[int | None, int] = {}
        """For each pair of eyes, how many moments have been told."""

    def run(self) -> None:
        if self.playback.live:
            self._play()
        else:
            self._replay()

    # A live game

    def _play(self) -> None:
        c, playback = self.controller, self.playback
        assert playback.live is not None
        if c.card:
            self._show_card()
        self._say(f"{c.match.game.title}. {PLAYING if c.people else ''}".strip())
        while not c.finished:
            playback.live.wait(POLL)
            playback.sync()
            if c.answer_routine():
                continue
            if not c.keyboard_is_free:
                self._tell_to(playback.track.last)
            c.hand_over()
            if c.card:
                self._hand_over()
            elif playback.at_end:
                self._show_result()
                return
            elif playback.live.halted and not playback.busy:
                return
            elif c.my_turn:
                self._tell_to(playback.track.last)
                self._take_turn()

    def _hand_over(self) -> None:
        if self.console.is_terminal:
            self.console.clear()
            print("\x1b[3J", end="", flush=True)  # the scrollback holds secrets too
        self._show_card()
        if self._read("Press Enter when ready. ") is None:
            self.controller.close()

    def _take_turn(self) -> None:
        c = self.controller
        frame = self._show_position()
        seat = self.playback.eyes
        assert seat is not None
        while (line := self._read(f"{frame.prompt.text} {self._choices(seat, 4)} > ")) is not None:
            command = line.lower()
            if command in ("quit", "q"):
                break
            if command in ("undo", "u") and c.undo_step is not None:
                c.undo()
                self._told = {seat: self.playback.moment + 1}
                self._say("Undone.")
                return
            if command in ("undo", "u"):
                self._say("You have no move to undo.")
            elif command == "moves":
                self._say(self._choices(seat, 1000))
            elif (line or c.draft) and not self._look(command, PLAYING):
                self._answer(line)
                if not c.refusal:
                    return
                self._say(c.refusal)
        c.close()

    def _answer(self, line: str) -> None:
        """A choice's key, a move, or nothing to confirm a draft."""
        c = self.controller
        c.refusal = ""
        choices = {choice.key: choice for choice in c.ask.choices} if c.ask else {}
        if line.lower() in choices:
            c.choose(choices[line.lower()])
        else:
            c.move(line or c.draft)

    def _choices(self, seat: int, most: int) -> str:
        c = self.controller
        if c.ask and any(choice.picks for choice in c.ask.choices) and most < 10:
            keys = [f"{choice.key} {choice.label}" for choice in c.ask.choices if choice.label]
            return f"[{' | '.join([*(['Enter confirms'] if c.draft else ()), *keys]) or 'a key'}]"
        moves = c.match.moves(seat)
        return f"[{' | '.join(moves[:most])}{' | ...' if len(moves) > most else ''}]"

    # A replay

    def _replay(self) -> None:
        self._say(REPLAYING)
        self._show_position()
        commands = 0
        while (line := self._read("> ")) is not None and line.lower() not in ("quit", "q"):
            commands += 1
            try:
                self._browse(*line.lower().split())
            except BadInput as error:
                self._say(str(error))
        if line is None and not commands:  # nobody is typing, so tell the whole game
            self._browse("play")

    def _browse(self, command: str = "next", argument: str = "", *_: str) -> None:
        c, playback = self.controller, self.playback
        number = int(argument) if argument.isdecimal() else None
        if command in ("play", "p"):
            self._told[playback.eyes] = playback.moment + 1
            self._tell_to(playback.track.last)
            if playback.at_end:
                self._show_result()
            else:
                self._say(frame_of(c).prompt.text)
            return
        if command in ("next", "n", "back", "b"):
            playback.seek(playback.moment + (1 if command[0] == "n" else -1))
        elif command in ("go", "g") and number is not None:
            playback.step = c.match.check_step(number)
        elif command in ("view", "v") and (number is not None or argument == "all"):
            playback.look_through(None if number is None else c.match.check_seat(number))
        elif command in ("thoughts", "i"):
            c.thoughts = not c.thoughts
        else:
            if not self._look(command, REPLAYING):
                self._say(REPLAYING)
            return
        for line in playback.track.lines_of(playback.moment):
            self._say(_sentence(line))
        self._show_position()

    # Lines in and out

    def _look(self, command: str, commands: str) -> bool:
        if command == "board":
            self._show_position(board=True)
        elif (switch := self.controller.presentation.switch) and command == switch[0]:
            self.controller.switched = not self.controller.switched
            self._say(f"{switch[1].capitalize()}: {'on' if self.controller.switched else 'off'}.")
        elif command in ("rules", "help", "?"):
            self.controller.card = "how-to"
            self._show_card()
            self._say(commands)
        else:
            return False
        return True

    def _read(self, prompt: str) -> str | None:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            print()
        return line.strip().lstrip("\ufeff")[:MAX_DRAFT] if line else None

    def _say(self, text: str | Text = "") -> None:
        line = Text.assemble(text)
        line.rstrip()
        self.console.print(line)

    def _tell_to(self, last: int) -> None:
        playback = self.playback
        if playback.busy:
            last -= 1  # talk and thoughts about the newest moment are still to come
        for moment in range(self._told.get(playback.eyes, 0), last + 1):
            playback.seek(moment)
            for line in playback.track.lines_of(moment):
                self._say(_sentence(line))
            for thought in self._thoughts():
                self._say(thought)
            self._told[playback.eyes] = moment + 1

    def _thoughts(self) -> Iterator[str]:
        name_place = self.playback.presenter.name_place if self.controller.thoughts else str
        for seat, note in self.controller.notes().items():
            gauges = [f"{name} {value:g}" for name, value in note.gauges.items()]
            heat = [
                f"{name_place(place)}: {weight:.3g}"
                + (f" ({note.reasons[place]})" if place in note.reasons else "")
                for place, weight in note.heat.items()
            ]
            parts = filter(None, [note.text, ", ".join(gauges), listed(heat, 12)])
            yield f"  Seat {seat} ({self.controller.match.seats[seat]}) thinks: {' | '.join(parts)}"

    def _show_position(self, board: bool = False) -> Frame:
        frame = structs.replace(frame_of(self.controller), theme=self.theme)
        step = "" if self.playback.eyes is not None else f", {frame.timeline.label}"
        self._say(f"\n{frame.title}: {frame.status}{step}. {frame.eyes}.")
        if board:
            self._show_box(self.board.banner(frame, WIDTH, HEIGHT))
        if board or self.board.legible:
            self._show_box(self.board.draw(frame, WIDTH, HEIGHT if board else 0))
        scene, ask = self.playback.presenter.scene(), self.controller.ask
        panels = [*scene.panels, *(ask.panels if ask else ())]
        for line in (
            *filter(None, map(_panel_words, panels)),
            self.playback.presenter.describe(),
            *self._thoughts(),
        ):
            if line:
                self._say(line)
        if self.playback.at_head and not frame.my_turn:
            self._say(frame.prompt.text)
        return frame

    def _show_box(self, box: Box | None) -> None:
        if box:
            self._say(box.title)
            for line in box.lines:
                self._say(line)
            if box.caption:
                self._say(box.caption)

    def _show_result(self) -> None:
        self.controller.show_result()
        self._show_card()

    def _show_card(self) -> None:
        if card := card_of(self.controller):
            self._say(f"\n{card.title}")
            for line in self.console.render_lines(card_body(card, self.theme), pad=False):
                self._say(Text.assemble(*((part.text, part.style or "") for part in line)))
            self.controller.card = None


def _sentence(line: Line) -> str:
    return f"[{line.when}] {line.text}" if line.when else line.text


def _panel_words(panel: Panel) -> str:
    parts = [*filter(None, map(_item_words, panel.items))]
    words = " ".join(parts) if len(parts) < 3 else "".join(f"\n  {part}" for part in parts)
    return words and f"{panel.title}{'' if panel.title.endswith('?') else ':'} {words}"


def _item_words(item: Item) -> str:
    match item:
        case Line():
            return item.text
        case Gauge():
            return f"{item.label} {item.reading}."
        case Holding():
            return f"{item.name} ({item.seat}) has {listed(item.held, 20)}."
        case Chart():
            return f"{item.caption}."
    return ""
