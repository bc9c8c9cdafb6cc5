"""`play export`: a picture or a video of a saved game."""

import re
from argparse import Namespace
from pathlib import Path

from playhall.engine.contract.options import Setting
from playhall.engine.replay.reader import Replay
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import atomic_write, unwritable, user_path
from playhall.engine.support.text import clean, counted, quoted
from playhall.viz.cli.open_replay import AS, FILE_HELP, open_saved
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.cli.screens import SPEED, THOUGHTS
from playhall.viz.export.gif import palette_of, write_gif
from playhall.viz.export.mp4 import find_ffmpeg, write_mp4
from playhall.viz.export.renderer import DEFAULT_SIZE, Looks, Renderer
from playhall.viz.export.shots import RATE, images_of, shots_of
from playhall.viz.model.theme import THEMES

SECONDS = 60
EXAMPLES = (
    "game.jsonl end.png",
    "game.jsonl turn.png --at 12 --as 3 --thoughts",
    "game.jsonl part.gif --from 10 --to 60 --size 800x450",
    "game.jsonl all.mp4 --seconds 30 --theme light",
)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*", text)):
        raise BadInput(f"--size must be a width and a height, as in 1280x720, not {quoted(text)}.")
    return int(found[1]), int(found[2])


def _parser() -> Parser:
    parser = Parser("export", "Make a picture or a video of a saved game.", EXAMPLES)
    parser.usage = "%(prog)s FILE OUT.png|gif|mp4 [flags]"
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "out", metavar="OUT", help="The file to write; one that is there is replaced"
    )
    for setting in (
        Setting("at", int, None, "A picture's step; unset, the last"),
        Setting("from", int, None, "A video's first step; unset, 0"),
        Setting("to", int, None, "A video's last step; unset, the last"),
        Setting("seconds", float, SECONDS, "A longer video is sped up to this length", 1, 3600),
        Setting("size", tuple, "{}x{}".format(*DEFAULT_SIZE), "In pixels", read=_size, form="WxH"),
        Setting("theme", str, "dark", "The colours", choices=tuple(THEMES)),
        *(AS, THOUGHTS, SPEED, JSON),
    ):
        parser.add_setting(setting)
    return parser


def run(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    out = user_path(flags.out)
    kind = _kind_of(out, flags)
    looks = Looks(bool(flags.thoughts), flags.size or DEFAULT_SIZE, flags.theme or "dark")
    if kind == "mp4":
        find_ffmpeg(looks.size)
    replay = open_saved(flags.file)
    if out.exists() and out.samefile(replay.path):
        raise BadInput(f"{out} is the replay itself. Choose another name for OUT.")
    studio = Renderer(replay, getattr(flags, "as"), looks)
    first, last = _moments(studio, replay, flags, kind)
    shots = shots_of(first, last, studio.pace / (flags.speed or 1), flags.seconds or SECONDS)
    try:
        with atomic_write(out) as draft:
            if kind == "png":
                studio.image(studio.frame(last)).save(draft, "PNG")
            elif kind == "gif":
                samples = [
                    studio.image(studio.frame(m)) for m in (first, (first + last) // 2, last)
                ]
                write_gif(draft, images_of(studio, shots), palette_of(THEMES[looks.theme], samples))
            else:
                write_mp4(draft, images_of(studio, shots), looks.size)
    except OSError as error:
        raise unwritable(out, error) from None
    ticks = 0 if kind == "png" else sum(shot.ticks for shot in shots)
    frames, (width, height) = ticks if kind == "mp4" else len(shots), looks.size
    if flags.json:
        size = {"width": width, "height": height}
        print_json({"file": str(out), **size, "frames": frames, "seconds": ticks / RATE})
    else:
        length = f", {counted(frames, 'frame')}, {ticks / RATE:g} s" if ticks else ""
        print(clean(f"Wrote {out}: {width}x{height}{length}, {out.stat().st_size / 1e6:.2f} MB."))
    return 0


def _kind_of(out: Path, flags: Namespace) -> str:
    kind = out.suffix.lower().removeprefix(".")
    if kind not in ("png", "gif", "mp4"):
        raise BadInput(f"{quoted(flags.out)}: OUT must end in .png, .gif or .mp4.")
    if out.is_dir():
        raise BadInput(f"{out} is a folder. Name a file inside it.")
    if kind == "png" and any(
        vars(flags)[f] is not None for f in ("from", "to", "seconds", "speed")
    ):
        raise BadInput(
            "A PNG shows one step, chosen with --at. For a range, export a .gif or .mp4."
        )
    if kind != "png" and flags.at is not None:
        raise BadInput("--at is for a PNG. Give a video's range with --from and --to.")
    return kind


def _moments(studio: Renderer, replay: Replay, flags: Namespace, kind: str) -> tuple[int, int]:
    end = flags.at if kind == "png" else flags.to
    end = len(replay.steps) if end is None else end
    start = end if kind == "png" else getattr(flags, "from") or 0
    first, last = studio.moment_of(start), studio.moment_of(end)
    if start > end:
        raise BadInput(f"--from {start} comes after --to {end}. Swap them.")
    return first, last
