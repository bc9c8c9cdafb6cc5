"""Writes a GIF a frame at a time. Pillow's own `save_all` would hold them all in memory."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from playhall.viz.export.shots import RATE
from playhall.viz.model.theme import HUES, Theme

_CLEAR = 255
"""The palette's last entry, kept for pixels that stay as they were."""
_SHADES, _FLAT = 6, 24


def palette_of(theme: Theme, samples: Sequence[Image.Image]) -> Image.Image:
    """One for every frame, or flat colours would flicker and leave ghosts of old text."""
    ground = ImageColor.getrgb(theme["panel"])
    levels = [level for colour in theme.values() for level in ImageColor.getrgb(colour)]
    for tone in ("text", *HUES):  # for the edges of letters that no sample has
        for shade in range(1, _SHADES):
            ends = zip(ground, ImageColor.getrgb(theme[tone]), strict=True)
            levels += [low + (high - low) * shade // _SHADES for low, high in ends]
    strip = Image.new("RGB", (640, 360 * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample.resize((640, 360), Image.Resampling.NEAREST), (0, 360 * number))
    commonest = sorted(strip.getcolors(strip.width * strip.height) or [], reverse=True)[:_FLAT]
    levels += [level for _, colour in commonest for level in colour]  # type: ignore[attr-defined]
    rest = _CLEAR - len(levels) // 3
    levels += (strip.quantize(rest, Image.Quantize.MAXCOVERAGE).getpalette() or [])[: 3 * rest]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def write_gif(path: Path, images: Iterable[tuple[Image.Image, int]], palette: Image.Image) -> None:
    previous = None
    with path.open("wb") as file:
        for image, ticks in images:
            frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
            if previous is None:
                whole = frame.copy()
                whole.putpalette([*(palette.getpalette() or []), *[0] * 768][:768])
                file.writelines(GifImagePlugin.getheader(whole, info={"loop": 0})[0])
            corner, part = _what_changed(previous, frame)
            looks = {"duration": ticks * 1000 // RATE, "transparency": _CLEAR, "disposal": 1}
            file.writelines(GifImagePlugin.getdata(part, corner, **looks))
            previous = frame
        file.write(b";")


def _what_changed(
    previous: Image.Image | None, frame: Image.Image
) -> tuple[tuple[int, int], Image.Image]:
    if previous is None:
        return (0, 0), frame
    before, after = (Image.frombytes("L", each.size, each.tobytes()) for each in (previous, frame))
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = frame.crop(box)
    part.paste(_CLEAR, mask=difference.crop(box).point(lambda level: 0 if level else 255))
    return box[:2], part
