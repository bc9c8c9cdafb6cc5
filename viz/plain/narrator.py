"""A game in words, for plain mode: what has happened, the position, thoughts and cards."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from playhall.engine.contract.notes import Note
from playhall.engine.support.text import listed
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Gauge, Holding, Line, Options, Panel, PanelItem
from playhall.viz.plain.printer import Printer
from playhall.viz.plain.respelling import with_names_respelled
from playhall.viz.session.build_card import card_of
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.playback import Playback
from playhall.viz.terminal.board import load_text_board

WIDTH, HEIGHT = 76, 20
MOST_PLACES = 12


class Narrator:
    def __init__(self, controller: Controller, out: Printer) -> None:
        self.controller = controller
        self.out = out
        self.board = load_text_board(controller.match.game.name)
        self.told: dict[int | None, int] = {}
        """For each viewpoint, how many moments have been told."""
        self._epoch = controller.playback.progress.epoch

    @property
    def playback(self) -> Playback:
        return self.controller.playback

    def introduce(self) -> None:
        """Say what a screen shows at the start: whether it is a daily deal, and who plays."""
        if self.controller.daily_notice:
            self.out.say(self.controller.daily_notice)
        for character in self.controller.cast:
            if character.style:
                self.out.say(f"  {character.name}: {character.style}")

    def tell_moment(self) -> None:
        self.tell_lines(self.playback.track.lines_of(self.playback.moment))

    def tell_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.out.say(f"[{line.when}] {line.text}" if line.when else line.text)
            if self.playback.in_play:
                for paragraph in line.alert:
                    self.out.say(f"  {paragraph}")

    def follow_undo(self) -> None:
        """After an undo, go on telling from the position that it went back to."""
        playback = self.playback
        if self._epoch != playback.progress.epoch:
            self._epoch = playback.progress.epoch
            self.told = {playback.viewpoint: playback.moment + 1}

    def tell_to(self, last: int) -> None:
        """Tell each moment up to `last` that has not yet been told."""
        self.follow_undo()
        playback = self.playback
        if playback.busy:
            last -= 1  # talk and thoughts about the newest moment are still to come
        for moment in range(self.told.get(playback.viewpoint, 0), last + 1):
            playback.seek(moment)
            self.tell_moment()
            for thought in self._thoughts():
                self.out.say(thought)
            self.told[playback.viewpoint] = moment + 1

    def _thoughts(self) -> Iterator[str]:
        for seat, note in self.controller.notes().items():
            gauges = [f"{name} {value:g}" for name, value in note.gauges.items()]
            heat = [self._heat_words(note, place) for place in note.heat]
            parts = filter(None, [note.text, ", ".join(gauges), listed(heat, MOST_PLACES)])
            yield f"  Seat {seat} ({self.controller.match.names[seat]}) thinks: {' | '.join(parts)}"

    def _heat_words(self, note: Note, place: str) -> str:
        words = f"{self.playback.presenter.name_any_place(place)}: {note.heat[place]:.3g}"
        return f"{words} ({note.reasons[place]})" if place in note.reasons else words

    def show_position(self, board: bool = False, frame: Frame | None = None) -> Frame:
        """Describe the position. A board that cannot be read aloud is drawn only with `board`.

        A review gives its own `frame`, which has its marks.
        """
        frame = structs.replace(frame or frame_of(self.controller), theme=self.out.theme)
        step = "" if self.playback.viewpoint is not None else f", {frame.timeline.label}"
        self.out.say(f"\n{frame.title}: {frame.status}{step}. {frame.viewpoint}.")
        drawn = with_names_respelled(frame, self.controller.match.names)
        if board:
            self.out.box(self.board.banner(drawn, WIDTH, HEIGHT))
        if board or self.board.legible:
            self.out.box(self.board.draw(drawn, WIDTH, HEIGHT if board else 0))
        scene, ask = self.playback.presenter.scene(), self.controller.draft.ask
        panels = [*scene.panels, *(ask.panels if ask else ())]
        lines = [*map(_panel_words, panels), self.playback.presenter.describe(), *self._thoughts()]
        for line in filter(None, lines):
            self.out.say(line)
        if self.playback.at_latest and self.controller.tells_ending and not frame.my_turn:
            self.out.say(frame.prompt.text)
        return frame

    def say_refusal(self) -> None:
        turns = self.controller.turns
        if turns.refusal:
            self.out.say(turns.refusal)
            turns.refusal = ""

    def show_result(self) -> None:
        self.controller.show_result()
        game = self.controller.scoreboard.shown
        if game.seat is not None:  # for anyone else, the card has the headline
            self.out.say(f"{game.match.headline}.")
        if task := game.par_task:
            task.wait()  # what has been printed cannot be filled in later
        self.show_card()

    def show_card(self) -> None:
        if card := card_of(self.controller, with_files=True):
            self.out.say()
            self.out.card(card)
            self.controller.close_card()


def _panel_words(panel: Panel) -> str:
    parts = [*filter(None, map(item_words, panel.items))]
    if not parts:
        return ""
    heading = panel.title if panel.title.endswith("?") else f"{panel.title}:"
    if len(parts) < 3:
        return f"{heading} {' '.join(parts)}"
    return f"{heading} " + "".join(f"\n  {part}" for part in parts)


def item_words(item: PanelItem) -> str:
    match item:
        case Line():
            return item.text
        case Gauge():
            return f"{item.label} {item.reading}."
        case Options():
            return " ".join(f"{row.in_full}." for row in item.rows)
        case Holding():
            return f"{item.name} ({item.seat}) has {listed(item.held, 20)}."
    return ""
