"""Cuts the typeface down to the characters of one picture, so that an SVG can carry it."""

import io

from fontTools import subset, ttLib

from playhall.viz.drawing.fonts import font_path

# Entries in a font's table of names, by their numbers in OpenType.
_COPYRIGHT_AND_LICENCE = (0, 13, 14)
_FAMILY_NAMES = (1, 3, 4, 6)


def woff_subset(characters: str, bold: bool, family: str) -> bytes:
    """A WOFF font named `family`, with only these characters.

    The typeface's licence, the SIL Open Font License, lets it be embedded. It asks that a changed
    copy keep the copyright and the licence, and that it not be called "Source".
    """
    options = subset.Options(hinting=False, name_IDs=[*_COPYRIGHT_AND_LICENCE, 2, *_FAMILY_NAMES])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    file = io.BytesIO()
    with ttLib.TTFont(font_path(bold, "ttf"), recalcTimestamp=False, lazy=True) as font:
        subsetter.subset(font)
        for record in font["name"].names:
            if record.nameID in _FAMILY_NAMES:
                record.string = family
        font.flavor = "woff"
        font.save(file)
    return file.getvalue()
