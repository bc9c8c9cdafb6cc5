"""A seat's review, beside the board. The mistake on show is the one that the board is at."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.par_words import score_and_par
from playhall.engine.analysis.review import Review
from playhall.engine.support.text import clean, counted
from playhall.viz.model.contrast import Contrast
from playhall.viz.model.frame import Flag, Frame
from playhall.viz.model.presenter import seat_name
from playhall.viz.model.scene import Line, Panel
from playhall.viz.session.binding import Binding, bind, labels_of, pinned
from playhall.viz.session.build_frame import mark_of
from playhall.viz.session.contrast import contrast_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.outlook import chart_of
from playhall.viz.session.pacing import soonest
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.result.par_task import ParTask
from playhall.viz.session.review import panels
from playhall.viz.session.review.board_page import WORK_POLL, BoardPage, board_of
from playhall.viz.session.review.exercise import Exercise, Wording
from playhall.viz.session.review.sequel_page import SequelPage
from playhall.viz.session.review.stories import Stories
from playhall.viz.session.review.wording import ADVISED, PLAYED, SIGNS, TONES


class ReviewPage(BoardPage):
    help = (
        ("↓ ↑", "the next mistake or the previous, the worst first"),
        ("t", "try again from there; the saved game does not change"),
        ("f, or 1 and 2", "what could follow the move played, and the better one"),
        ("← →", "one step back or forward through the game"),
        ("[ ]", "the mistake before or after, in the order of play"),
        ("v", "review the next seat"),
        ("Esc", "leave the review"),
        ("?? ? ?!", "on the timeline: a blunder, a mistake, an inaccuracy"),
    )

    def __init__(self, game: Controller, seat: int, step: int | None = None) -> None:
        """`game` is the screen that it was opened from. With no `step`, it opens at its summary."""
        preferences = Preferences(game.theme, hosted=game.hosted)
        super().__init__(board_of(game.match, preferences, game.playback.last_step), preferences)
        self.par_task: ParTask | None = None
        self.stories = Stories(self.board.match, self.work_out)
        self._game = game
        self._chosen = step
        """The step last asked for, since one moment may hold several decisions."""
        self._turn_to(seat)
        if step is not None:
            self.board.playback.look_at(seat, step)

    def _turn_to(self, seat: int) -> None:
        self._stop_par()
        self.seat = seat
        self._solved: set[int] = set()
        """The steps of the mistakes that a try has put right."""
        self._contrasts: dict[int, Contrast] = {}
        self.reviewing = self._game.coaching.review(seat)
        self.board.playback.look_through(seat)
        self.board.playback.show_latest()
        self._is_yours = seat in self._game.playback.seats or self._name == "YOU"

    @property
    def _name(self) -> str:
        return seat_name(self.board.match.names, self.seat)

    @property
    def title(self) -> str:
        return "Your review" if self._is_yours else f"Review of {self._name} (seat {self.seat})"

    @property
    def played_word(self) -> str:
        return "You played" if self._is_yours else "Played"

    @property
    def review(self) -> Review:
        return self.reviewing.so_far

    def _moment_of(self, judgement: Judgement) -> int:
        return self.board.playback.track.moment_at(judgement.advice.step)

    @property
    def decision(self) -> Judgement | None:
        """The decision that the board is at, if any. Of several, the one chosen or the worst."""
        moment = self.board.playback.moment
        here = [each for each in self.review.in_order if self._moment_of(each) == moment]
        return max(
            reversed(here),
            key=lambda each: (each.advice.step == self._chosen, each.severity),
            default=None,
        )

    @property
    def mistake(self) -> Judgement | None:
        decision = self.decision
        return decision if decision and decision.is_mistake else None

    def advance(self, now: float) -> float | None:
        playback, is_busy = self.board.playback, self.reviewing.task.busy
        if not is_busy:
            self._start_par()
        before = playback.moment
        wait = None if self.board.card else playback.tick(now)
        if playback.at_latest or (self.mistake and playback.moment != before):
            playback.pause()
        is_busy |= bool(self.par_task and self.par_task.busy)
        is_busy |= self.stories.prepare(self._soon_read())
        return soonest(wait, WORK_POLL if is_busy else None)

    def _soon_read(self) -> list[Judgement]:
        """The mistake on show, and the next one too if the coach has nothing else to do."""
        is_idle = not (self.preferences.hosted or self.reviewing.task.busy)
        return [each for each in (self.mistake, is_idle and self.beside(1)) if each]

    def tick(self, now: float) -> float | None:
        wait = super().tick(now)
        if isinstance(self.over, Exercise) and self.over.is_solved and self.mistake:
            self._solved.add(self.mistake.advice.step)
        return wait

    def _start_par(self) -> None:
        scoreboard = self._game.scoreboard
        if self.par_task or not (scoreboard.with_par and self.board.match.over):
            return
        known = scoreboard.shown.par_task if scoreboard.shown.seat == self.seat else None
        self.par_task = known or ParTask(self.board.match, self.seat)
        self.par_task.hurry()

    def _stop_par(self) -> None:
        if self.par_task and self.par_task is not self._game.scoreboard.shown.par_task:
            self.par_task.stop()
        self.par_task = None

    def close(self) -> None:
        self._stop_par()
        super().close()

    def _leave(self) -> None:
        """Back to the result card, or else to the viewer, at the position on show."""
        if self._game.card is None and not self.board.playback.at_latest:
            self._game.playback.look_at(self.seat, self.board.playback.shown_step)
        self.close()

    # From mistake to mistake

    def choose(self, mistake: Judgement | None) -> None:
        """With None, the summary, which stands at the end of the game."""
        self.over = None
        self._chosen = mistake.advice.step if mistake else None
        self.go_to(self._moment_of(mistake) if mistake else self.board.playback.track.last)

    def beside(self, direction: int) -> Judgement | None:
        """The next mistake in the list, or the previous. The summary lies beyond both ends."""
        ring = [None, *self.review.mistakes]
        return ring[(ring.index(self.mistake) + direction) % len(ring)]

    def _seek_mistake(self, direction: int) -> None:
        here = self.board.playback.moment
        ahead = [
            m for m in map(self._moment_of, self.review.mistakes) if (m - here) * direction > 0
        ]
        self.go_to(min(ahead, key=lambda moment: abs(moment - here), default=here))

    def follow(self, side: int) -> SequelPage:
        mistake = self.mistake
        assert mistake is not None

        def leaving() -> list[Binding]:
            return [bind("t", "try again", partial(self.try_again, mistake)), *self._quitting()]

        match, task = self.board.match, self.stories.of(mistake)
        self.over = SequelPage(
            match, mistake, task, self.preferences, leaving, side, self.played_word
        )
        return self.over

    def try_again(self, mistake: Judgement) -> Exercise:
        self.choose(mistake)
        merit = self._contrast(mistake).merit
        on_answer = [Line(merit)] if merit else []
        wording = Wording(f"Try again, {self._place_of(mistake)}", on_answer=on_answer)
        self.over = Exercise(
            self.board.match,
            self.seat,
            mistake.advice.step,
            self.preferences,
            wording,
            self._ways_on,
            mistake.played,
        )
        return self.over

    def _ways_on(self) -> list[Binding]:
        exercise, following = self.over, self.beside(1)
        assert isinstance(exercise, Exercise)
        go_on = partial(self.try_again, following) if following else partial(self.choose, None)
        label = "next mistake" if following else "finish"
        if exercise.is_done:
            on = Binding(("enter", "n", "down", "pagedown"), "Enter", label, go_on)
        elif exercise.is_asking:
            on = Binding(("pagedown",), "PgDn", "skip", go_on)
        else:
            on = Binding(("n", "down", "pagedown"), "n", label, go_on)
        return [on, bind("escape", "back", exercise.close), *self._quitting()]

    # Keys

    def _quitting(self) -> list[Binding]:
        game = self._game
        return [] if game.hosted else [pinned(bind("q", game.leave_label, game.close))]

    def _buttons(self) -> list[Binding]:
        mistake, following = self.mistake, self.beside(1)
        go_on = partial(self.choose, following)
        if mistake:
            return [
                bind("t", "try again", partial(self.try_again, mistake)),
                bind("f", "what follows", partial(self.follow, PLAYED)),
                Binding(("enter", "n"), "Enter", "next" if following else "summary", go_on),
            ]
        if following is None:
            return [] if self.reviewing.task.busy else [bind("enter", "done", self._leave)]
        unsolved = (each for each in self.review.mistakes if each.advice.step not in self._solved)
        return [
            Binding(("enter", "n"), "Enter", "see the worst", go_on),
            bind("t", "try again", partial(self.try_again, next(unsolved, following))),
        ]

    def keys(self) -> list[Binding]:
        playback, mistakes, keys = self.board.playback, self.review.mistakes, self._buttons()
        keys.append(Binding(("escape", "e"), "Esc", "back", self._leave))
        if mistakes:
            keys += [
                Binding(
                    ("down", "pagedown"), "↓ ↑", "mistakes", partial(self.choose, self.beside(1))
                ),
                Binding(("up", "pageup"), "↑", "", partial(self.choose, self.beside(-1))),
                bind("[", "", partial(self._seek_mistake, -1)),
                bind("]", "", partial(self._seek_mistake, 1)),
                *(bind(panels.click_on(each), "", partial(self.choose, each)) for each in mistakes),
            ]
        if self.mistake:
            keys += [
                bind(str(side + 1), "", partial(self.follow, side)) for side in (PLAYED, ADVISED)
            ]
        following = (self.seat + 1) % len(self.board.match.seats)
        return [
            *keys,
            *self.step_keys(),
            Binding(("v", "tab"), "v", "next seat", partial(self._turn_to, following)),
            bind("space", "", playback.pause if playback.playing else playback.play),
            Binding(("-", "_"), "-", "", partial(playback.change_speed, -1)),
            Binding(("+", "="), "+", "", partial(playback.change_speed, 1)),
            *self._quitting(),
        ]

    # Words

    def dress(self, frame: Frame) -> Frame:
        review, mistake, match = self.review, self.mistake, self.board.match
        is_whole = not self.reviewing.task.busy
        flags = [
            Flag(self._moment_of(each), SIGNS[each.grade], TONES[each.grade], panels.click_on(each))
            for each in review.mistakes
            if each.grade
        ]
        chart = chart_of(review, self.board.playback, is_whole)
        own = [
            self.summary()
            if mistake is None
            else self.mistake_panel(mistake, self.stories.words(mistake))
        ]
        if review.mistakes:
            listing = panels.list_panel(review.mistakes, mistake, self._solved)
            own.insert(1 if mistake else 0, listing)
        decision, whose = self.decision, self.title if self._is_yours else self._name
        return structs.replace(
            frame,
            viewpoint=f"{whose}, {self._place_of(mistake)}" if mistake else self.title,
            aim=mark_of(match, decision.advice.move if mistake else decision.played)
            if decision
            else None,
            regret=mark_of(match, mistake.played) if mistake else None,
            panels=[*own, *frame.panels],
            note=self.board.note_scales.scaled(mistake.advice.note, self.seat) if mistake else None,
            prompt=self._prompt(frame),
            buttons=labels_of(self._buttons()),
            timeline=structs.replace(frame.timeline, markers=(), flags=flags, chart=chart),
        )

    def _place_of(self, mistake: Judgement) -> str:
        mistakes = self.review.mistakes
        return f"{mistakes.index(mistake) + 1} of {len(mistakes)}"

    def mistake_panel(self, mistake: Judgement, stories: Sequence[str] | None) -> Panel:
        return panels.mistake_panel(mistake, self._contrast(mistake), self.played_word, stories)

    def _contrast(self, mistake: Judgement) -> Contrast:
        step, board = mistake.advice.step, self.board
        if step not in self._contrasts:
            self._contrasts[step] = contrast_of(board.match, mistake, board.playback.track)
        return self._contrasts[step]

    def summary(self) -> Panel:
        review = self.review
        if self.reviewing.task.busy:
            judged = counted(len(review.in_order), "decision")
            return Panel("Review", [Line(f"{judged} judged so far.", "dim")])
        words = review.summary()
        if self.par_task and self.par_task.par:
            words.append(score_and_par(review.match, self.seat, self.par_task.par))
        return Panel("Review", [Line(sentence) for sentence in words])

    def _prompt(self, frame: Frame) -> Line:
        task, review = self.reviewing.task, self.review
        if self.mistake:
            return panels.mistake_line(self.mistake, self._is_yours)
        if self.decision:
            return Line(self.decision.words, "green" if self.decision.agrees else "text")
        if not self.board.playback.at_latest:
            return frame.prompt
        if task.failure:
            return Line(clean(f"The coach failed: {task.failure!r}", 150), "red")
        if task.busy:
            found = f" So far: {review.tally()}." if review.mistakes else ""
            return Line(f"The coach is going through the game…{found}", "blue")
        if self._solved:
            return panels.tries_line(len(review.mistakes), len(self._solved))
        return panels.outcome_line(review, self._is_yours)
