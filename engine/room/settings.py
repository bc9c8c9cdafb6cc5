"""What the host has chosen: the game to play next, and how the room is run."""

from typing import Annotated

from msgspec import Meta, Struct

from playhall.engine.contract.options import Setting
from playhall.engine.players.filling import DEFAULT_LEVEL
from playhall.engine.room.people import MAX_PEOPLE
from playhall.engine.support.seeds import check_seed

CLOCK = Setting("clock", float, 30, "Seconds for each move, or 0 for no clock", 0, 3600)
START_AT = Setting("start_at", int, 0, "Start once this many have joined", 0, MAX_PEOPLE)


class GameChoice(Struct, frozen=True):
    game: str
    options: dict[str, str | int | float | bool] = {}
    """As the host typed them."""
    bots: str = ""
    """A list of bots. See `Layout` for the seats that they get."""
    level: str = DEFAULT_LEVEL
    same_deal: bool = False


class Settings(Struct, frozen=True):
    choice: GameChoice
    clock: float = CLOCK.default
    start_at: int = START_AT.default
    """With 0, the host starts the first sitting."""
    seed: int | None = None
    hints: bool = False
    typed_names: bool = False
    locked: bool = False
    paused: bool = False
    # The room only keeps the next four, so that its server comes back at the same address.
    port: Annotated[int, Meta(ge=0, le=65_535)] = 0
    lan: bool = False
    public_url: str = ""
    address: str = ""
    time_limit: Annotated[float, Meta(gt=0, le=3600)] | None = None
    """Seconds a move for users' bots."""
    sandbox: bool = False
    """Whether users' bots run in a sandbox."""

    def __post_init__(self) -> None:
        CLOCK.accept(self.clock, "--clock")
        START_AT.accept(self.start_at, "--start-at")
        if self.seed is not None:
            check_seed(self.seed)
