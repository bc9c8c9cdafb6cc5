"""The pygame window. Everything but `shell` draws on a surface, and needs no screen."""

import os

# pygame reads these as it is imported, and its banner would spoil --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "playhall")
