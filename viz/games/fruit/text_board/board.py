"""Draws Fruit Salad as text, and chooses the view that suits the picture and the room."""

from rich.text import Text

from playhall.engine.games.fruit import TAKE
from playhall.viz.games.fruit.picture import FruitPicture, RecapPicture
from playhall.viz.games.fruit.text_board import bowl
from playhall.viz.games.fruit.text_board.close_up import MIN_HEIGHT, close_up
from playhall.viz.games.fruit.text_board.fruit_list import fruit_list
from playhall.viz.games.fruit.text_board.recap import recap
from playhall.viz.games.fruit.text_board.seats import serving_line, whole_table
from playhall.viz.games.fruit.thoughts import thoughts_of
from playhall.viz.model.frame import Frame
from playhall.viz.terminal.board import Box, TextBoard
from playhall.viz.terminal.ink import Sheet

MAX_LIST_WIDTH = 76


class FruitTextBoard(TextBoard):
    def banner(self, frame: Frame, width: int, height: int) -> Box | None:
        if isinstance(frame.picture, RecapPicture):
            return None
        if frame.picture.me is None:
            return whole_table(frame, width, height)
        return serving_line(frame, width)

    def draw(self, frame: Frame, width: int, height: int) -> Box:
        if isinstance(frame.picture, RecapPicture):
            return recap(frame, width, height)
        picture: FruitPicture = frame.picture
        # A guess at the platter needs the whole list. So does plain mode, which gives no height.
        if picture.me is None or thoughts_of(frame).fruit_heat or height < MIN_HEIGHT:
            lines = _list_and_bowl(frame, min(width, MAX_LIST_WIDTH), height)
        else:
            lines = close_up(frame, width, height)
        caption = ""
        if frame.compared:
            caption = "   ".join(f"{sign} {move} this bowl" for sign, move in frame.compared)
        elif frame.aim == TAKE:
            caption = "[ ▲ take this bowl ]"
        elif frame.aim is not None:
            caption = "[ pass this bowl on ► ]"
        return Box(picture.heading, lines, caption)


def _list_and_bowl(frame: Frame, width: int, height: int) -> list[Text]:
    lines = fruit_list(frame, width)
    if height - len(lines) > bowl.HEIGHT:
        sheet = Sheet(width, bowl.HEIGHT + 1)
        bowl.draw_bowl(sheet, (width - bowl.WIDTH) // 2, 1, frame.picture.bowl)
        lines += sheet.lines()
    return lines[: height or None]
