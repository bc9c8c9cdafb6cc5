"""Whether a window can open here."""

import os
import sys
from importlib import metadata

_UNSEEN_DRIVERS = ("dummy", "offscreen")


def why_no_window() -> str | None:
    """None if the display has been started."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if not chosen and not _has_desktop():
        return "there is no display."
    if _is_installed("pygame"):
        pip = f'"{sys.executable}" -m pip'
        return (
            "the packages pygame and pygame-ce clash. "
            f"Run {pip} uninstall -y pygame pygame-ce, then {pip} install pygame-ce"
        )
    import pygame

    try:
        pygame.display.init()  # not pygame.init(), which can stall on sound and joysticks
    except pygame.error as error:
        return f"the display did not start ({error})."
    if not chosen and pygame.display.get_driver() in _UNSEEN_DRIVERS:  # SDL's own last resort
        pygame.display.quit()
        return "the display does not answer."
    return None


def _has_desktop() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _is_installed(package: str) -> bool:
    return any(True for _ in metadata.distributions(name=package))
