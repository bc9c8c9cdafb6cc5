"""How a screen is set up when it opens."""

from msgspec import Struct


class Preferences(Struct):
    theme: str = "dark"
    speed: float = 1
    thoughts: bool = False
    notice: str = ""
    taught: set[str] | None = None
    """The tips that the user has read, which the screen adds to. With None it shows no tips."""
    par: bool = False
    """Whether to work out a person's par, which takes a thread for a few seconds."""
    stats: bool = False
    """Whether a result card says what the game did for the person's stats."""
    leave_label: str = "quit"
    """What leaving the screen is called. It is `home` if the home screen comes next."""
    hosted: bool = False
    """Whether the screen is a seat in a room. Its table waits for no card, and it cannot pause."""
    shares_thread: bool = False
    """Whether other screens run on its thread, as they do on a hosted screen's."""
    outlook: bool = False
    """Whether a finished game's chart is the coach's, which takes a thread for a few seconds."""
