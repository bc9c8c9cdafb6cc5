"""Writes a GIF a frame at a time. Pillow's own `save_all` would hold them all in memory."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from playhall.viz.export.shots import TICKS_PER_SECOND
from playhall.viz.model.theme import HUES, Theme

_TRANSPARENT = 255
"""The palette's last entry, kept for pixels that stay as they were."""
_SHADES = 6
"""The number of steps from the panel's colour to each colour of text."""
_EXACT_COLOURS = 24
"""This many of the commonest colours are kept exactly."""


def palette_of(theme: Theme, samples: Sequence[Image.Image]) -> Image.Image:
    """One palette for the whole GIF. With one for each frame, flat colours would flicker."""
    ground = ImageColor.getrgb(theme["panel"])
    levels = [level for colour in theme.values() for level in ImageColor.getrgb(colour)]
    for tone in ("text", *HUES):  # for the smooth edges of text that is in no sample
        for shade in range(1, _SHADES):
            ends = zip(ground, ImageColor.getrgb(theme[tone]), strict=True)
            levels += [low + (high - low) * shade // _SHADES for low, high in ends]
    strip = Image.new("RGB", (640, 360 * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample.resize((640, 360), Image.Resampling.NEAREST), (0, 360 * number))
    commonest = sorted(strip.getcolors(strip.width * strip.height) or [], reverse=True)[
        :_EXACT_COLOURS
    ]
    levels += [level for _, colour in commonest for level in colour]  # type: ignore[attr-defined]
    spare = _TRANSPARENT - len(levels) // 3
    quantized = strip.quantize(spare, Image.Quantize.MAXCOVERAGE)
    levels += (quantized.getpalette() or [])[: 3 * spare]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def write_gif(path: Path, images: Iterable[tuple[Image.Image, int]], palette: Image.Image) -> None:
    """Writes each image for its number of ticks, storing only the pixels that changed."""
    previous = None
    with path.open("wb") as file:
        for image, ticks in images:
            frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
            if previous is None:
                whole = frame.copy()
                whole.putpalette(bytes(palette.getpalette() or []).ljust(3 * 256, b"\0"))
                file.writelines(GifImagePlugin.getheader(whole, info={"loop": 0})[0])
            corner, part = _what_changed(previous, frame)
            options = {
                "duration": ticks * 1000 // TICKS_PER_SECOND,
                "transparency": _TRANSPARENT,
                "disposal": 1,
            }
            file.writelines(GifImagePlugin.getdata(part, corner, **options))
            previous = frame
        file.write(b";")  # a GIF's end marker


def _what_changed(
    previous: Image.Image | None, frame: Image.Image
) -> tuple[tuple[int, int], Image.Image]:
    """The part of a frame that holds every change, and where its top left corner is."""
    if previous is None:
        return (0, 0), frame
    before, after = (Image.frombytes("L", each.size, each.tobytes()) for each in (previous, frame))
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = frame.crop(box)
    part.paste(_TRANSPARENT, mask=difference.crop(box).point(lambda level: 0 if level else 255))
    return box[:2], part
