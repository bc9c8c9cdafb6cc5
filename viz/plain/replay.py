"""A replay in plain mode: typed commands step through it, review it or take it over."""

from playhall.engine.players.entries import HUMAN
from playhall.engine.support.errors import BadInput
from playhall.engine.table.take_over import shipped_holders
from playhall.viz.plain.commands import SharedCommands
from playhall.viz.plain.review import COMMANDS, PlainReview
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.changing_games import can_resume, resume, take_over

USAGE = (
    "Type: next (or just Enter), back, go STEP, play (to the end), view SEAT, view all, "
    "thoughts, board, hint, review, why N, try N, take SEAT (over from here), resume, rules, quit."
)


class ReplayLoop:
    def __init__(self, commands: SharedCommands) -> None:
        self._commands = commands
        self._controller = commands.controller
        self._narrator = commands.narrator
        self._out = commands.out
        self._review: PlainReview | None = None

    def run(self) -> None:
        """Read commands until the person quits, or takes the game over."""
        self._out.say(USAGE)
        self._narrator.show_position()
        anybody_typed = False
        while not self._controller.playback.live:
            line = self._out.read("> ")
            if line is None and not anybody_typed:
                self._tell_the_rest()
            if line is None or line.lower() in ("quit", "q"):
                return
            anybody_typed = True
            try:
                self._obey(*line.lower().split())
            except BadInput as error:
                self._out.say(str(error))

    def _obey(self, command: str = "next", argument: str = "", *_: str) -> None:
        number = int(argument) if argument.isdecimal() else None
        if command in ("play", "p"):
            self._tell_the_rest()
        elif command == "review":
            self._open_review(number).tell()
        elif command in COMMANDS:
            (self._review or self._open_review(None)).obey(command, argument)
        elif command in ("take", "resume"):
            self._study(command, number)
        elif self._change_what_is_shown(command, argument, number):
            self._narrator.tell_moment()
            self._narrator.show_position()
        elif not self._commands.run(command, USAGE):
            self._out.say(USAGE)

    def _change_what_is_shown(self, command: str, argument: str, number: int | None) -> bool:
        """False if the command is not of this kind."""
        match, playback = self._controller.match, self._controller.playback
        if command in ("next", "n"):
            playback.seek_by(1)
        elif command in ("back", "b"):
            playback.seek_by(-1)
        elif command in ("go", "g") and number is not None:
            playback.step = match.check_step(number)
        elif command in ("view", "v") and number is not None:
            playback.look_through(match.check_seat(number))
        elif command in ("view", "v") and argument == "all":
            playback.look_through(None)
        elif command in ("thoughts", "i"):
            self._controller.toggle_thoughts()
        else:
            return False
        return True

    def _tell_the_rest(self) -> None:
        playback = self._controller.playback
        self._narrator.told[playback.viewpoint] = playback.moment + 1
        self._narrator.tell_to(playback.track.last)
        if playback.at_end:
            self._narrator.show_result()
        else:
            self._out.say(frame_of(self._controller).prompt.text)

    def _open_review(self, seat: int | None) -> PlainReview:
        controller = self._controller
        seat = controller.reviewed if seat is None else controller.match.check_seat(seat)
        self._review = PlainReview(controller, seat, self._out)
        return self._review

    def _study(self, command: str, seat: int | None) -> None:
        controller, match = self._controller, self._controller.match
        seat = controller.followed if seat is None else match.check_seat(seat)
        if command == "take":
            entries = shipped_holders(match)
            entries[seat] = HUMAN
            take_over(controller, entries)
        elif can_resume(controller):
            resume(controller)
        else:
            self._out.say("Only a person's unfinished game can be resumed. Try: take SEAT")
        self._narrator.say_refusal()
