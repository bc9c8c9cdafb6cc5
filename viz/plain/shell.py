"""Plain mode: lines out and typed lines in, for pipes and screen readers."""

from playhall.engine.analysis.review import Review
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.errors import BadInput
from playhall.engine.table.take_over import shipped_holders
from playhall.viz.plain.narrator import Narrator
from playhall.viz.plain.printer import Printer
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.decisions import judge_seat
from playhall.viz.session.playback import POLL, Playback

PLAYING = "Type a move, or: moves, board, hint, undo, rules, quit."
REPLAYING = (
    "Type: next (or just Enter), back, go STEP, play (to the end), view SEAT, view all, "
    "thoughts, board, hint, review, take SEAT (over from here), resume, rules, quit."
)


class PlainShell:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.out = Printer(controller.theme)
        self.narrator = Narrator(controller, self.out)

    @property
    def playback(self) -> Playback:
        return self.controller.playback

    def run(self) -> None:
        if not self.playback.live:
            self._replay()
        if self.playback.live:  # a replay that was taken over is too
            self.narrator.told = {self.playback.viewpoint: self.playback.moment}
            self._play()

    # A live game

    def _play(self) -> None:
        c, playback = self.controller, self.playback
        assert playback.live is not None
        if c.card:
            self.narrator.show_card()
        self.out.say(f"{c.match.game.title}. {PLAYING if c.turns.people else ''}".strip())
        while not c.finished:
            playback.live.wait(POLL)
            playback.sync()
            if c.turns.answer_routine(c.switched):
                continue
            if not c.turns.keyboard_is_free:
                self.narrator.tell_to(playback.track.last)
            c.hand_over()
            if c.card:
                self._hand_over()
            elif playback.at_end:
                self._show_result()
                return
            elif playback.live.halted and not playback.busy:
                return
            elif c.turns.my_turn:
                self.narrator.tell_to(playback.track.last)
                self._take_turn()

    def _hand_over(self) -> None:
        self.out.wipe()
        self.narrator.show_card()
        if self.out.read("Press Enter when ready. ") is None:
            self.controller.close()

    def _take_turn(self) -> None:
        c = self.controller
        frame = self.narrator.show_position()
        seat = self.playback.viewpoint
        assert seat is not None
        while (
            line := self.out.read(f"{frame.prompt.text} {self._choices(seat, 4)} > ")
        ) is not None:
            command = line.lower()
            if command in ("quit", "q"):
                break
            if command in ("undo", "u") and c.turns.undo_step is not None:
                c.undo()
                self.narrator.told = {seat: self.playback.moment + 1}
                self.out.say("Undone.")
                return
            if command in ("undo", "u"):
                self.out.say("You have no move to undo.")
            elif command == "moves":
                self.out.say(self._choices(seat, 1000))
            elif (line or c.turns.draft) and not self._look(command, PLAYING):
                self._answer(line)
                if not c.turns.refusal:
                    return
                self.out.say(c.turns.refusal)
        c.close()

    def _answer(self, line: str) -> None:
        """A choice's key, a move, or nothing to confirm a draft."""
        c = self.controller
        c.turns.refusal = ""
        choices = {choice.key: choice for choice in c.turns.ask.choices} if c.turns.ask else {}
        if line.lower() in choices:
            c.turns.choose(choices[line.lower()])
        else:
            c.turns.move(line or c.turns.draft)

    def _choices(self, seat: int, most: int) -> str:
        c = self.controller
        if c.turns.ask and any(choice.picks for choice in c.turns.ask.choices) and most < 10:
            keys = [
                f"{choice.key} {choice.label}" for choice in c.turns.ask.choices if choice.label
            ]
            keys = ["Enter confirms", *keys] if c.turns.draft else keys
            return f"[{' | '.join(keys) or 'a key'}]"
        moves = c.match.moves(seat)
        return f"[{' | '.join(moves[:most])}{' | ...' if len(moves) > most else ''}]"

    # A replay

    def _replay(self) -> None:
        self.out.say(REPLAYING)
        self.narrator.show_position()
        commands = 0
        while (line := self.out.read("> ")) is not None and line.lower() not in ("quit", "q"):
            commands += 1
            try:
                self._browse(*line.lower().split())
            except BadInput as error:
                self.out.say(str(error))
            if self.playback.live:
                return
        if line is None and not commands:  # nobody is typing, so tell the whole game
            self._browse("play")

    def _browse(self, command: str = "next", argument: str = "", *_: str) -> None:
        c, playback = self.controller, self.playback
        number = int(argument) if argument.isdecimal() else None
        if command in ("play", "p"):
            self.narrator.told[playback.viewpoint] = playback.moment + 1
            self.narrator.tell_to(playback.track.last)
            if playback.at_end:
                self._show_result()
            else:
                self.out.say(frame_of(c).prompt.text)
            return
        if command in ("review", "take", "resume"):
            self._study(command, number)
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
                self.out.say(REPLAYING)
            return
        self.narrator.tell_moment()
        self.narrator.show_position()

    def _study(self, command: str, seat: int | None) -> None:
        c = self.controller
        seat = c.followed if seat is None else c.match.check_seat(seat)
        if command == "review":
            for line in Review(c.match, seat, judge_seat(c.match, seat)).in_words():
                self.out.say(line)
        elif command == "take":
            c.take_over([HUMAN if s == seat else e for s, e in enumerate(shipped_holders(c.match))])
        elif c.can_resume:
            c.resume()
        else:
            self.out.say("Only a person's unfinished game can be resumed. Try: take SEAT")
        self._say_refusal()

    def _hint(self) -> None:
        c = self.controller
        c.ask_coach()
        if c.coaching.asked:
            c.coaching.asked.wait()
            c.coaching.collect()
        if advice := c.coaching.advice:
            confirm = " Press Enter to play it." if c.turns.my_turn else ""
            self.out.say(f"The coach's move: {advice.move}. {advice.note.text}{confirm}")
        elif not c.turns.refusal:
            self.out.say("Nobody on show is to move here.")
        self._say_refusal()

    def _say_refusal(self) -> None:
        if self.controller.turns.refusal:
            self.out.say(self.controller.turns.refusal)
            self.controller.turns.refusal = ""

    # Either

    def _look(self, command: str, commands: str) -> bool:
        if command == "board":
            self.narrator.show_position(board=True)
        elif command in ("hint", "h"):
            self._hint()
        elif (switch := self.controller.presentation.switch) and command == switch[0]:
            self.controller.switched = not self.controller.switched
            self.out.say(
                f"{switch[1].capitalize()}: {'on' if self.controller.switched else 'off'}."
            )
        elif command in ("rules", "help", "?"):
            self.controller.card = "how-to"
            self.narrator.show_card()
            self.out.say(commands)
        else:
            return False
        return True

    def _show_result(self) -> None:
        self.controller.show_result()
        self.narrator.show_card()
