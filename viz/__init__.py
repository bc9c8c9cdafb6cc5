"""Everything that a person sees: the command line and the screens."""

import os

import playhall.engine.old_paths  # noqa: F401  (a plugin may import an old path of viz first)

# pygame reads these as it is imported, and its banner would spoil --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "playhall")
