"""The wire protocol of the 2005 contest, so that an unchanged entry can take a seat."""

import re
from collections.abc import Iterator, Sequence

from playhall.engine.games.cops.events import Election
from playhall.engine.games.cops.moves import MOST_CLAUSES
from playhall.engine.games.cops.views import BRIBE, ROBBER_SEAT, Briefing, CopsView
from playhall.engine.games.cops.wire import relay, result, skeleton, world
from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.wire_protocol import WireProtocol
from playhall.engine.support.text import quoted

_LINE = re.compile(r"[!-~]{1,100}(?:[ \t][!-~]{1,100})*")
_KINDS = ("robber", "cop-foot", "cop-car")


class IcfpProtocol(WireProtocol):
    """Turns each view into the referee's messages, and the program's reply into move text."""

    game = "cops"
    time_limit = start_limit = 5

    def start(self, deadline: float) -> None:
        self.told: Briefing = self.setup.briefing
        self._deadline = deadline
        self._introduced = False
        self._owed_result: int | None = None
        """The world of a vote whose result it has yet to hear."""
        self._bribing = False
        name, kind = self._expect("reg:", 2)
        if (self._kind(kind) == "robber") != (self.told.seat == ROBBER_SEAT):
            side = "robber" if kind == "robber" else "cop"
            cure = f"Enter it as {side}=icfp:COMMAND."
            raise BotFailure(
                "illegal", f"It registered as {kind}, in seat {self.told.seat}. {cure}"
            )
        self._registration = f"register {name} {kind}"

    def recall(self, view: CopsView, deadline: float) -> None:
        self.ask(view)
        self.answer(view, deadline)

    # To the program

    def ask(self, view: CopsView) -> None:
        self._send([*self._owed(view), *self._question(view)] if view.phase != "register" else [])

    def _owed(self, view: CopsView) -> Iterator[str]:
        if not self._introduced:
            self._introduced = True
            yield from skeleton(self.told, view.names)
        for event in view.news:
            if isinstance(event, Election) and event.world == self._owed_result:
                self._owed_result = None
                yield result(view.names, event.winner)

    def _question(self, view: CopsView) -> Iterator[str]:
        if view.phase == "inform" or (view.phase == "move" and not view.talk.voters):
            yield from world(self.told, view)
        elif view.phase in ("plan", "vote"):
            yield from relay(view)
        elif self._bribing and view.intrigue.offers is not None:
            yield from ["ofc\\", *(f"ofc: {view.names[s]}" for s in view.intrigue.offers), "ofc/"]

    def finish(self, view: CopsView) -> None:
        self._send([*self._owed(view), "accused:" if view.phase == "out" else "game-over"])

    def _send(self, lines: Sequence[str]) -> None:
        self.process.send("".join(f"{line}\n" for line in lines).encode())

    # From the program

    def answer(self, view: CopsView, deadline: float) -> tuple[str, None]:
        self._deadline = deadline
        match view.phase:
            case "register":
                return self._registration, None
            case "inform" | "plan":
                tag, words = ("inf", 5) if view.phase == "inform" else ("plan", 4)
                lines = self._block(tag, words)
                said = [" ".join([*line[:2], self._kind(line[2]), *line[3:]]) for line in lines]
                return f"{view.phase} {'; '.join(said)}", None
            case "vote":
                self._owed_result = view.world
                return f"vote {self._seats(view, self._block('vote', 1))}", None
        if not self.told.twist:
            corner, kind = self._expect("mov:", 2)
            return f"move {corner} {self._kind(kind)}", None
        return self._robber(view) if self.told.seat == ROBBER_SEAT else self._cop(view), None

    def _cop(self, view: CopsView) -> str:
        if self.told.seat in view.intrigue.dirty:
            return self._strides(view, self._block("mov", 3))
        self._expect("cmov\\")
        offer = self._one_of("turncoat:", "straight-arrow:") == "turncoat:"
        strides = self._strides(view, self._block("mov", 3))
        accused = self._seats(view, self._block("acc", 1))
        self._expect("cmov/")
        return f"{strides}{'; offer' * offer}; accuse {accused}"

    def _robber(self, view: CopsView) -> str:
        bribed, self._bribing = self._bribing, False
        if view.intrigue.offers is None:
            if bribed:
                raise BotFailure("illegal", "It said bribe:, where this game's robber did not.")
            if self._one_of("bribe:", "nobribe:") == "bribe:":
                if view.loot < BRIBE:
                    raise BotFailure("illegal", f"It said bribe: with less than {BRIBE} in loot.")
                self._bribing = True
                return "bribe"
            self._send(["nottelling:"])
        elif not bribed:  # it has taken over from a robber that did, and has already moved
            return self.setup.game.fallback(self.told, view)
        self._expect("rmov\\")
        move = self._strides(view, [self._expect("mov:", 3)])
        if not bribed:
            self._expect("nobribe:")
        elif view.intrigue.must_push:
            body, corner = self._expect("psh:", 2)
            move += f"; push {self._seats(view, [[body]])} {corner}"
        else:
            move += f"; pick {self._seats(view, self._block('chc', 1))}"
        self._expect("rmov/")
        return move

    def _strides(self, view: CopsView, lines: Sequence[Sequence[str]]) -> str:
        mine = sorted(view.names[body] for body in view.bodies(self.told.seat))
        if sorted(name for _, _, name in lines) != mine:
            raise BotFailure("illegal", f"Its move must list each of {', '.join(mine)} once.")
        return "; ".join(
            f"move {corner} {self._kind(kind)} {view.names.index(name)}"
            for corner, kind, name in lines
        )

    def _seats(self, view: CopsView, lines: Sequence[Sequence[str]]) -> str:
        for (name,) in lines:
            if name not in view.names:
                raise BotFailure("illegal", f"Nobody is named {quoted(name)}.")
        return " ".join(str(view.names.index(name)) for (name,) in lines)

    def _kind(self, word: str) -> str:
        if word not in _KINDS:
            raise BotFailure("illegal", f"{quoted(word)} is none of {', '.join(_KINDS)}.")
        return word

    def _words(self) -> list[str]:
        line = self.process.line(self._deadline).decode(errors="replace")
        if not _LINE.fullmatch(line) or ";" in line:
            cure = "Put one space between words, and none at either end."
            raise BotFailure("illegal", f"It wrote {quoted(line)}, which is malformed. {cure}")
        return line.split()

    def _expect(self, first: str, count: int = 0, words: list[str] | None = None) -> list[str]:
        head, *rest = words or self._words()
        if head != first or len(rest) != count:
            due = first + (f" and {count} more words" if count else "")
            raise BotFailure(
                "illegal", f"It wrote {quoted(' '.join([head, *rest]))} where {due} was due."
            )
        return rest

    def _one_of(self, first: str, second: str) -> str:
        words = self._words()
        if words != [first]:
            self._expect(second, 0, words)
        return words[0]

    def _block(self, tag: str, count: int) -> list[list[str]]:
        self._expect(f"{tag}\\")
        lines: list[list[str]] = []
        while (words := self._words()) != [f"{tag}/"]:
            if len(lines) == MOST_CLAUSES:
                raise BotFailure("illegal", f"It wrote over {MOST_CLAUSES:,} {tag}: lines.")
            lines.append(self._expect(f"{tag}:", count, words))
        return lines
