"""Draws every slide of a lesson, to be looked over for clipping and overlaps.

Run it as `.venv/bin/python tools/contact_sheet.py LESSON FOLDER`. It writes a sheet of the window
at each of two sizes, and the 80 x 24 terminal as text.
"""

import asyncio
import math
import os
import sys
import tempfile
from pathlib import Path

import pygame

from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.page import LessonPage
from playhall.viz.lesson.script import find_script
from playhall.viz.session.controller import Preferences
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.window.surface_pen import pen_for

SIZES = ((1024, 768), (1920, 1080))
COLUMNS = 3
THUMBNAIL_WIDTH = 660


async def slides(page):
    """Yields each slide as the terminal's text, and as a frame."""
    async with TerminalShell(page).run_test(size=(80, 24)) as pilot:
        while True:
            await pilot.pause(0.1)
            strips = pilot.app.screen._compositor.render_strips()
            yield "\n".join(strip.text for strip in strips), page.frame()
            if page.index == len(page.lesson.slides) - 1:
                return
            pilot.app.action_press("pagedown")


def sheet(frames, size):
    """Draws each frame at `size`, and shrinks them all into one grid."""
    cell = (THUMBNAIL_WIDTH, THUMBNAIL_WIDTH * size[1] // size[0])
    rows = math.ceil(len(frames) / COLUMNS)
    whole = pygame.Surface((COLUMNS * (cell[0] + 4), rows * (cell[1] + 4)))
    whole.fill("white")
    for number, frame in enumerate(frames):
        surface = pygame.Surface(size)
        FrameLayout().draw(pen_for(surface, frame), frame)
        row, column = divmod(number, COLUMNS)
        corner = (column * (cell[0] + 4), row * (cell[1] + 4))
        whole.blit(pygame.transform.smoothscale(surface, cell), corner)
    return whole


async def main(name, folder):
    lesson = Lesson(find_script(name))
    list(lesson.play_contests())
    page = LessonPage(lesson, Preferences())
    texts, frames = zip(*[slide async for slide in slides(page)], strict=True)
    page.close()
    folder.mkdir(parents=True, exist_ok=True)
    stem = Path(name).stem
    (folder / f"{stem}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    for size in SIZES:
        pygame.image.save(sheet(frames, size), folder / f"{stem}-{size[0]}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PLAYHALL_HOME"] = home
        asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
