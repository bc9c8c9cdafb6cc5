"""Presents Gunslinger from one seat, and turns a person's clicks and arrow keys into moves."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from playhall.engine.games.gunslinger import HOLD, QUIET_ROUNDS, Briefing, Volley, score_of, shoot
from playhall.engine.games.gunslinger.rules import FATAL_HITS
from playhall.engine.support.text import capitalised, counted, listed
from playhall.viz.games.gunslinger.base_presenter import (
    MAX_LISTED,
    GunslingerPresenter,
    round_label,
)
from playhall.viz.games.gunslinger.keep_holding import KeepHolding
from playhall.viz.games.gunslinger.openings import openings
from playhall.viz.games.gunslinger.picture import GunslingerPicture, shooters
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel, Scene, Tip

MAX_ATTACKERS_LISTED = 3
MAX_ENEMIES_NAMED = 2


class SeatPresenter(GunslingerPresenter):
    """Presents the game from one seat, which knows only its own friends and enemies."""

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        super().__init__(names, briefing.seat)
        self.briefing = briefing
        self.friends[briefing.seat] = briefing.friends
        self.enemies[briefing.seat] = briefing.enemies

    def who(self, seat: int) -> str:
        words = self.whom(seat)
        return words if words == self.own_names.get(seat) else capitalised(words)

    def whom(self, seat: int) -> str:
        label = self.label(seat)
        if seat in self.briefing.friends:
            return f"friend {label}"
        if seat in self.briefing.enemies:
            return f"enemy {label}"
        return f"seat {label}" if label == str(seat) else label

    def tell_move(self, move: str) -> str:
        return "held fire" if move == HOLD else f"shot {self.whom(int(move.split()[1]))}"

    def name_move(self, move: str) -> str:
        seat = move.removeprefix("shoot ")
        return f"shoot {self.label(int(seat))}" if seat.isdecimal() else move

    def name_place(self, place: str) -> str:
        place = place.removeprefix("seat ")
        seat = int(place) if place.isdecimal() else None
        if seat in self.briefing.friends or seat in self.briefing.enemies:
            relation = "friend" if seat in self.briefing.friends else "enemy"
            return f"{super().name_place(place)}, {relation}"
        return super().name_place(place)

    def shot_lines(self, volley: Volley) -> Iterator[Line]:
        when = round_label(volley)
        me = self.briefing.seat
        target = dict(volley.shots).get(me)
        attackers = shooters(volley, me)
        if target is not None and target not in volley.died:
            yield Line(f"You shot {self.label(target)}, but it takes two.", "blue", when)
        elif not volley.died and not attackers:
            yield self.no_deaths_line(volley)
        if len(attackers) == 1:
            shot = f"{self.who(attackers[0])} shot at you"
            if self.shots[attackers[0], me] == 1:
                yield Line(f"{shot}.", "orange", when)
            else:
                yield Line(f"{shot} again.", "dim", when)

    def scene(self) -> Scene:
        picture = self.picture()
        narration = ""
        if not self.view.alive[self.briefing.seat]:
            narration = "You are dead. Living friends and dead enemies still score for you."
        elif self._is_stalemate:
            narration = "It takes two shots, so neither of the last two can kill the other."
        return Scene(
            status=f"{self.status()} · score {score_of(self.briefing, self.view.alive)}",
            clock=self.clock(),
            picture=picture,
            standing=f"{sum(self.view.alive)} alive",
            panels=[self._points_panel(), self._attackers_panel(picture)],
            narration=narration,
        )

    def _points_panel(self) -> Panel:
        briefing, alive = self.briefing, self.view.alive
        friends, enemies = briefing.friends, briefing.enemies
        if alive[briefing.seat]:
            lines = [Line("1 for being alive", "yellow")]
        else:
            lines = [Line("0: you are dead", "red")]
        if friends:
            living = sum(alive[seat] for seat in friends)
            lines.append(Line(f"{living} of {len(friends)} friends alive", "green"))
        if enemies:
            dead = sum(not alive[seat] for seat in enemies)
            lines.append(Line(f"{dead} of {len(enemies)} enemies dead", "red"))
        most = 1 + len(friends) + len(enemies)
        return Panel(f"Your points: {score_of(briefing, alive)} of {most}", lines)

    def _attackers_panel(self, picture: GunslingerPicture) -> Panel:
        """The living seats that have fired at this one or its friends, the keenest first."""
        me = self.briefing.seat
        attackers = [seat for seat, _ in picture.attackers(me).most_common()]
        lines = [self._attacker_line(seat) for seat in attackers[:MAX_ATTACKERS_LISTED]]
        if others := attackers[MAX_ATTACKERS_LISTED:]:
            lines.append(Line(f"Also {listed(map(self.label, others), MAX_LISTED)}", "orange"))
        return Panel("Fired at you or friends", lines or [Line("Nobody alive has.", "dim")])

    def _attacker_line(self, attacker: int) -> Line:
        me = self.briefing.seat
        victims = [seat for seat in self.briefing.friends if self.shots[attacker, seat]]
        at_friends = sum(self.shots[attacker, seat] for seat in victims)
        friends = self.whom(victims[0]) if len(victims) == 1 else "friends"
        if at_me := self.shots[attacker, me]:
            text = f"{counted(at_me, 'shot')} at you"
            if at_friends:
                text += f", {at_friends} at {friends}"
        else:
            text = f"{counted(at_friends, 'shot')} at {friends}"
        return Line(f"{self.who(attacker)}: {text}", "orange")

    @property
    def _is_stalemate(self) -> bool:
        """Whether deaths have left too few guns for another."""
        return sum(self.view.alive) <= FATAL_HITS < self.briefing.players

    def is_out(self) -> bool:
        return not self.view.alive[self.briefing.seat] or self._is_stalemate

    def only_move(self) -> str | None:
        return HOLD if self._is_stalemate else None

    def pick(self, aim: int | None, place: str) -> Draft:
        return Draft(shoot(int(place)), final=int(place) == aim)

    def steer(self, aim: int | None, east: int, south: int) -> Draft:
        """Move the aim to the next living seat round the ring. Right and down go forwards."""
        direction = 1 if east + south > 0 else -1
        here = self.briefing.seat if aim is None else aim

        def seats_between(target: int) -> int:
            return (direction * (target - here) - 1) % len(self.names)

        return Draft(shoot(min(self._targets(), key=seats_between)))

    def _targets(self) -> list[int]:
        return [seat for seat, alive in enumerate(self.view.alive) if alive and seat != self.me]

    def ask(self, aim: int | None) -> Ask:
        """A small terminal's row of keys has no room to say how long the order holds."""
        keep = KeepHolding(self)
        by_touch = self._ask(aim, Choice(keep.label, "k", order=keep))
        ask = self._ask(aim, Choice("Keep holding", "k", order=keep))
        return structs.replace(ask, by_touch=by_touch)

    def _ask(self, aim: int | None, keep: Choice) -> Ask:
        choices = [Choice("Hold", "x", HOLD), keep]
        places = [str(seat) for seat in self._targets()]
        if aim is None and not self.advises:
            return Ask("Choose a seat to shoot, or hold.", choices[:1], places=places)
        if aim is None:
            if not (reasons := openings(self)):
                return Ask(self._open_question(), choices, places=places)
            target = reasons[0].target
            fire = Choice(f"Shoot {self.label(target)}", "f", shoot(target))
            return Ask(reasons[0].question, [*choices, fire], places=places)
        if aim in self.briefing.friends:
            relation = "your friend"
        elif aim in self.briefing.enemies:
            relation = "your enemy"
        else:
            relation = "a neutral"
        name = self.own_names.get(aim, f"seat {aim}")
        return Ask(f"Shoot {name}, {relation}?", choices, places=places)

    def _open_question(self) -> str:
        """For when no shot of the last round gives a reason to fire."""
        enemies = [seat for seat in self.briefing.enemies if self.view.alive[seat]]
        if not enemies:
            return "No enemy is left. Shoot, or hold?"
        if len(enemies) > MAX_ENEMIES_NAMED:
            return "Shoot an enemy, or hold?"
        return f"Shoot enemy {' or '.join(map(self.label, enemies))}, or hold?"

    def _seat(self, seat: int) -> str:
        return self.own_names.get(seat, f"Seat {seat}")

    def tips(self) -> Iterator[Tip]:
        yield Tip(
            "goal",
            "Score by staying alive, keeping friends alive and seeing enemies dead. "
            "Only two shots at once can kill. Pick a seat to aim, or hold and watch.",
        )
        shots = self.volley.shots if self.volley else ()
        alive = self.view.alive
        for shooter, target in shots:
            if shooter == self.me or not (alive[shooter] and alive[target]):
                continue
            if target in self.briefing.enemies:
                yield Tip(
                    "join in",
                    f"{self._seat(shooter)} fired at your enemy, {self.label(target)}. "
                    "If they fire there again and you join in, that is a kill.",
                )
            elif target == self.me:
                yield Tip(
                    "under fire",
                    f"{self._seat(shooter)} fired at you. One shot is harmless, "
                    "but a second gun in the same round would kill you.",
                )
        if self.me in dict(shots):
            yield Tip("grudges", "Everybody saw you fire, and those who mind may fire back.")
        if self.view.quiet:
            yield Tip(
                "keep holding",
                f"The game ends after {QUIET_ROUNDS} rounds with no death. "
                "“Hold” is for one round. The button beside it holds until something happens.",
            )
