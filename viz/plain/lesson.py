"""A lesson in plain mode: a slide at a time, or all of it if nobody is there to type."""

from playhall.engine.support.errors import error_context
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.page import close_game, controller_of
from playhall.viz.lesson.slide import Slide
from playhall.viz.plain.narrator import Narrator
from playhall.viz.plain.printer import Printer
from playhall.viz.plain.shell import PlainShell
from playhall.viz.session.controller import Preferences


def tell(lesson: Lesson, preferences: Preferences, attended: bool) -> None:
    printer = Printer(preferences.theme)
    index = 0
    printer.say(lesson.script.title)
    while index < len(lesson.slides):
        slide = lesson.slides[index]
        while tournament := slide.waiting_for:
            for _ in tournament.play():
                pass
        printer.say(f"\n[{slide.number + 1} of {lesson.slides[-1].number + 1}]")
        with error_context(lesson.script.where(slide.number)):
            if slide.shot:
                _tell_game(lesson, slide, preferences, printer, attended)
            else:
                printer.card(slide.card(lesson.script.title))
        line = printer.read("Enter goes on. Or type back or quit. > ") if attended else ""
        if line is None:
            attended = False
        command = (line or "").lower()
        if command in ("q", "quit"):
            return
        index = max(0, index - 1) if command in ("b", "back") else index + 1


def _tell_game(
    lesson: Lesson, slide: Slide, preferences: Preferences, printer: Printer, attended: bool
) -> None:
    printer.say(slide.caption.text)
    if slide.scene.volunteer is not None and not attended:
        printer.say(f"(A volunteer would play seat {slide.scene.volunteer} here.)")
        return
    controller = controller_of(lesson, slide, preferences)
    try:
        if controller.playback.seats:
            PlainShell(controller).run()
        elif attended:
            controller.playback.seek(controller.playback.track.last)
            Narrator(controller, printer).show_position()
    finally:
        close_game(controller)
    if slide.scene.then:
        printer.say(slide.last_caption.text)
