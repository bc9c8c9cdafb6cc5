"""Writes a GIF a frame at a time. Pillow's own `save_all` would hold them all in memory."""

from collections.abc import Iterable
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from playhall.viz.export.film import RATE

_CLEAR = 255
"""The palette's last entry, kept for pixels that stay as they were."""


def write_gif(path: Path, images: Iterable[tuple[Image.Image, int]]) -> None:
    previous = None
    with path.open("wb") as file:
        for image, ticks in images:
            if previous is None:
                box, part = (0, 0, *image.size), _quantized(image)
                file.writelines(GifImagePlugin.getheader(part.copy(), info={"loop": 0})[0])
            else:
                box, part = _what_changed(previous, image)
            looks = {"transparency": _CLEAR, "disposal": 1, "include_color_table": True}
            file.writelines(
                GifImagePlugin.getdata(part, box[:2], duration=ticks * 1000 // RATE, **looks)
            )
            previous = image
        file.write(b";")


def _quantized(image: Image.Image) -> Image.Image:
    part = image.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    palette = part.getpalette() or []
    part.putpalette(palette + [0] * (3 * 256 - len(palette)))
    return part


def _what_changed(
    previous: Image.Image, image: Image.Image
) -> tuple[tuple[int, int, int, int], Image.Image]:
    difference = ImageChops.difference(previous, image)
    box = difference.getbbox() or (0, 0, 1, 1)
    red, green, blue = difference.crop(box).split()
    most = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    part = _quantized(image.crop(box))
    part.paste(_CLEAR, mask=most.point(lambda level: 0 if level else 255))
    return box, part
