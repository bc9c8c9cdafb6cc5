"""A review in plain mode. It numbers the mistakes, so that each can be seen and tried again."""

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.support.errors import BadInput
from playhall.viz.plain.exercise import ask_exercise
from playhall.viz.plain.narrator import Narrator, item_words
from playhall.viz.plain.printer import Printer
from playhall.viz.plain.sequel import tell_sequel
from playhall.viz.session.controller import Controller
from playhall.viz.session.outlook import chart_words
from playhall.viz.session.review.review_page import ReviewPage
from playhall.viz.session.review.wording import PLAYED

COMMANDS = ("why", "try")
USAGE = "Type why N for the better move and what follows each, or try N to try again."


class PlainReview:
    def __init__(self, controller: Controller, seat: int, out: Printer) -> None:
        self._page = ReviewPage(controller, seat)
        self._out = out

    def tell(self) -> None:
        """The mistakes as they are found, and then the worst first. It keeps the answers back."""
        page, out = self._page, self._out
        out.say(f"{page.title}.")
        for judgement in page.reviewing.task.as_they_come():
            if judgement.is_mistake and out.is_watched:
                out.say(f"  Found: {judgement.grade}, {judgement.clock}.")
        page.tick(0)
        if page.par_task:
            page.par_task.wait()
        for item in page.summary().items:
            out.say(item_words(item))
        if chart := chart_words(page.review):
            out.say(chart)
        if page.reviewing.task.failure or not page.review.mistakes:
            out.say(page.frame().prompt.text)
        for number, mistake in enumerate(page.review.mistakes, 1):
            out.say(f"{number}. Step {mistake.advice.step}, {mistake.clock}. {mistake.words}")
        if page.review.mistakes:
            out.say(USAGE)

    def obey(self, command: str, argument: str) -> None:
        """One of `COMMANDS`, with a mistake's number. Raises BadInput."""
        self._page.reviewing.task.wait()
        mistakes = self._page.review.mistakes
        if not mistakes:
            raise BadInput("The coach found no mistakes in this seat.")
        if argument not in ("", *map(str, range(1, len(mistakes) + 1))):
            raise BadInput(f"Choose a mistake from 1 to {len(mistakes)}, as in: {command} 1")
        chosen = mistakes[int(argument or 1) - 1 :]
        if command == "why":
            self._explain(chosen[0])
            return
        for mistake in chosen:
            if not ask_exercise(self._page.try_again(mistake), self._out):
                break
        self._out.say("That is all for trying again. The saved game has not changed.")

    def _explain(self, mistake: Judgement) -> None:
        page = self._page
        page.choose(mistake)
        Narrator(page.board, self._out).show_position(frame=page.frame())
        self._out.say(page.frame().prompt.text)
        for item in page.mistake_panel(mistake, ()).items:
            self._out.say(item_words(item))
        tell_sequel(page.follow(PLAYED), self._out)

    def run(self) -> None:
        """Tell the review, and obey commands until the person is done with it."""
        self.tell()
        while self._page.review.mistakes and (line := self._out.read("[why N | try N | done] > ")):
            command, _, argument = line.lower().partition(" ")
            if command in ("done", "quit", "q"):
                return
            try:
                if command not in COMMANDS:
                    raise BadInput(USAGE)
                self.obey(command, argument.strip())
            except BadInput as error:
                self._out.say(str(error))
