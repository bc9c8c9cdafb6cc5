"""Asks a person for their move on the map, and adds each click or key to their draft."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from playhall.bots.cops.signatures import proposers
from playhall.engine.games.cops import CAR, Action, Kind, Piece, Stride
from playhall.engine.games.cops.legality import kinds_for, may_bribe, may_offer_or_accuse
from playhall.engine.games.cops.views import BRIBE, reachable
from playhall.engine.support.text import counted, listed
from playhall.viz.games.cops.directions import compass, corner_toward, keys_for
from playhall.viz.games.cops.move_words import cops_prospect, robbers_prospect, way_words
from playhall.viz.games.cops.picture import Intent, after_push, drafted
from playhall.viz.games.cops.proposal_input import START
from playhall.viz.games.cops.proposals import Names, verdict_on_proposals
from playhall.viz.games.cops.routes import Route, route, safe_steps
from playhall.viz.games.cops.situation import Situation
from playhall.viz.games.cops.standing_orders import FollowPlan, GoTo, LieLow, Refusal
from playhall.viz.games.cops.touch import with_touch_form
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel

_MOST_STEPS_IN_FULL = 6
"""A longer list of steps is in fewer words, so that it fits a small terminal."""
# Scripts for plain mode choose by these keys: a step by its corner's name, and a cop on offer.
_SCRIPTS_STEP_KEYS = "123456789defgjklmn"
_SCRIPTS_OFFER_KEYS = "prsyx"
_OFFER, _ACCUSE = "Seek a bribe", "Accuse a cop"


class MoveInput:
    """The question of the `move` phase, given what the person has drafted so far.

    Buttons are handled as clicks on made-up places, such as `:offer`. No corner's name can start
    with a colon.
    """

    def __init__(self, now: Situation, names: Names, aim: object) -> None:
        self.now = now
        self.names = names
        self.city = now.city
        draft = drafted(aim)
        self.draft = draft if isinstance(draft, Action) else Action()
        self.cops = after_push(now.view.cops, aim)
        self.strides = now.strides_of(self.draft)
        # Pieces that were taken over move first. The seat's own piece comes last, and can be
        # changed until the move is played.
        unmoved = [body for body in now.bodies if body != now.seat and body not in self.strides]
        self.body = unmoved[0] if unmoved else now.seat
        """The body that the person is choosing for now."""
        self.is_own_body = self.body == now.seat
        self.piece = now.bodies[self.body]
        stride = self.strides.get(self.body)
        self.kind: Kind = stride.kind if stride and stride.kind else self.piece.kind
        self.corners = reachable(self.city, self.piece, self.kind)
        """The corners that are one move away, with the piece's own first."""
        self.is_brief = len(self.corners[1:]) > _MOST_STEPS_IN_FULL
        self.route: Route = aim.routes.get(self.body, ()) if isinstance(aim, Intent) else ()
        self.cursor = stride.corner if stride else self.piece.corner
        """The corner that the person is pointing at."""
        if self.route:
            self.cursor = self.route[-1]

    # Clicks and keys

    def pick(self, place: str) -> Draft | None:
        """The draft after a click. A corner for the seat's own piece plays the move."""
        draft = self.draft
        match place.split():
            case [":next"]:
                return self._point_at_next_landmark()
            case [":keep"] if not self.now.is_robber:
                return Draft(order=FollowPlan(draft))
            case [":transport"]:
                kind = next(kind for kind in kinds_for(self.city, self.piece) if kind != self.kind)
                draft = self._with_stride(self.piece.corner, kind)
            case [":offer"]:
                draft = structs.replace(draft, offer=not draft.offer)
            case [":accuse"]:  # each press accuses the next cop, and after the last one nobody
                last = max(draft.accused, default=0)
                later = [body for body in self.cops if body not in self.now.bodies and body > last]
                draft = structs.replace(draft, accused=tuple(later[:1]))
            case [":pick", seat]:
                toggled = set(draft.picked) ^ {int(seat)}
                draft = structs.replace(draft, picked=tuple(sorted(toggled)))
            case _:
                return self._go_to(place) if place in self.city.corner else None
        return Draft(str(draft))

    def steer(self, east: int, south: int) -> Draft | None:
        """Move the cursor by one corner. Enter then goes there, however far it is."""
        if not self.is_own_body:
            return None
        return self._point_at(corner_toward(self.city, self.cursor, east, south) or self.cursor)

    def _go_to(self, corner: str) -> Draft:
        if corner in self.corners:
            return Draft(str(self._with_stride(corner, self.kind)), final=self.is_own_body)
        if self.is_own_body:
            return Draft(order=GoTo(self.draft, corner, self.now.title(corner)))
        return Draft(str(self._with_stride(self._route_to(corner)[1], self.kind)))

    def _point_at(self, corner: str) -> Draft:
        if corner in self.corners:
            return Draft(str(self._with_stride(corner, self.kind)))
        action = self._with_stride(self.piece.corner, self.kind)
        aim = Intent(action, {self.body: self._route_to(corner)})
        return Draft(str(action), aim=aim, confirmed=self._go_to(corner))

    def _route_to(self, corner: str) -> Route:
        return route(self.city, Piece(self.piece.corner, self.kind), corner, self.cops)

    def _point_at_next_landmark(self) -> Draft:
        corners = self._banks_to_rob() if self.now.is_robber else self._cops_landmarks()
        if not corners:
            return Draft(order=Refusal("There is no safe way to a bank now."))
        after = corners.index(self.cursor) + 1 if self.cursor in corners else 0
        return self._point_at(corners[after % len(corners)])

    def _cops_landmarks(self) -> list[str]:
        steps = self.city.foot.steps_from(self.piece.corner)
        banks = sorted(self.city.banks, key=steps.__getitem__)
        corners = [self.now.likeliest, *banks, self.city.hq]
        return [corner for corner in dict.fromkeys(corners) if corner != self.piece.corner]

    def _banks_to_rob(self) -> list[str]:
        """Those whose way begins safely. The ones with no cop on the way come first."""
        banks = [b for b in self.now.rich_banks or self.city.banks if b != self.piece.corner]
        # A corner next door is always reached in one step.
        ways = [(self.piece.corner, b) if b in self.corners else self._route_to(b) for b in banks]
        safe = {way: safe_steps(self.city, way, self.cops) for way in ways}
        ways.sort(key=lambda way: (safe[way] < len(way) - 1, len(way)))
        return [way[-1] for way in ways if safe[way]]

    def _with_stride(self, corner: str, kind: Kind) -> Action:
        stride = Stride(corner, kind, None if self.is_own_body else self.body)
        strides = self.strides | {self.body: stride}
        return structs.replace(self.draft, strides=tuple(strides.values()))

    # The question

    def ask(self) -> Ask:
        steps = self.corners[1:]
        keys = keys_for(self.city, self.piece.corner, steps)
        old_keys = dict(zip(steps, _SCRIPTS_STEP_KEYS, strict=False))
        here = self.piece.corner
        ways = {corner: way_words(self.city, here, corner, self.is_brief) for corner in keys}
        choices = [
            Choice(
                "",
                key,
                corner,
                picks=True,
                also_typed=old_keys.get(corner, ""),
                words=(compass(self.city, here, corner), ways[corner]),
            )
            for corner, key in keys.items()
        ]
        title = "Your move" if self.is_own_body else f"Piece {self.body}'s move"
        lines = list(self._step_lines(keys, ways))
        keyed = [Line(f"{key}) {line.text}", line.tone) for key, line in lines]
        buttons = self._buttons(keys.values())
        ask = Ask(self._question(), [*choices, *buttons], [Panel(title, keyed)], self.corners)
        if self._describe_extras() and self.cursor == self.piece.corner:
            ask = structs.replace(ask, confirm="")  # it would only wait, where a move is asked for
        # On a phone the map says enough of a cop's ordinary steps.
        notable = [line for _, line in lines if self.now.is_robber or "arrest" in line.text]
        minor = ["Go to"]
        if self.draft.accused:  # its question is long
            minor += [_OFFER, "Drive", "Walk"]
        elif self.now.view.loot < BRIBE:  # so nobody can have been bribed
            minor.append(_ACCUSE)
        return with_touch_form(ask, minor, [Panel(title, notable)] if notable else [])

    def _prospect(self, corner: str) -> Line:
        if self.now.is_robber:
            return robbers_prospect(self.now, corner, self.cops, self.is_brief)
        return cops_prospect(self.now, corner, self.body)

    def _step_lines(self, keys: dict[str, str], ways: dict[str, str]) -> Iterator[tuple[str, Line]]:
        for corner, key in keys.items():
            prospect = self._prospect(corner)
            words = ways[corner]
            yield key, Line(f"{words}: {prospect.text}" if prospect.text else words, prospect.tone)
        here = self._prospect(self.piece.corner)
        if here.tone != "text":
            yield "w", Line(f"Wait: {here.text}", here.tone)

    def _buttons(self, step_keys: Collection[str]) -> Iterator[Choice]:
        """The choices other than steps that are open now."""
        now = self.now
        is_pointing = self.cursor != self.piece.corner
        if now.advises and now.is_robber:
            yield Choice("Next" if is_pointing else "To a bank", "m", ":next", picks=True)
            yield Choice("Lie low", "k", order=LieLow(self.draft))
        elif now.advises:
            if self.draft.offer or self.draft.accused:  # only a place keeps its button in a draft
                yield Choice("Follow the plan", "k", ":keep", picks=True)
            else:
                yield Choice("Follow the plan", "k", order=FollowPlan(self.draft))
            if self._may_propose():
                key = "P" if "p" in step_keys else "p"
                yield Choice("Make a plan", key, START, picks=True)
            if self.is_own_body:
                yield Choice("Next" if is_pointing else "Go to", "m", ":next", picks=True)
        if self.route:  # the question is long, and Enter is the answer
            return
        yield Choice("Wait", "w", self.piece.corner, picks=True)
        if len(kinds_for(self.city, self.piece)) > 1 and self.is_own_body:
            yield Choice("Walk" if self.kind == CAR else "Drive", "s", ":transport", picks=True)
        yield from self._twist_buttons()

    def _may_propose(self) -> bool:
        now = self.now
        return self.draft == Action() and now.moves_left > 1 and not now.has_own_deputies

    def _twist_buttons(self) -> Iterator[Choice]:
        briefing, view = self.now.briefing, self.now.view
        intrigue = view.intrigue
        if may_bribe(briefing, view):
            yield Choice("Bribe", "o", "bribe")
        for old_key, seat in zip(_SCRIPTS_OFFER_KEYS, intrigue.offers or (), strict=False):
            label = f"{'Leave' if seat in self.draft.picked else 'Buy'} cop {seat}"
            yield Choice(label, str(seat), f":pick {seat}", picks=True, also_typed=old_key)
        if may_offer_or_accuse(briefing, view):
            if not intrigue.offered:
                label = "Stay honest" if self.draft.offer else _OFFER
                yield Choice(label, "o", ":offer", picks=True)
            false_accusers = [accuser for accuser, _, _ in intrigue.false_accusations]
            if len(self.now.bodies) < len(self.cops) and briefing.seat not in false_accusers:
                yield Choice(
                    "Accuse next" if self.draft.accused else _ACCUSE, "x", ":accuse", picks=True
                )

    def _question(self) -> str:
        extras = self._describe_extras()
        if self.cursor != self.piece.corner:
            return self._where_to(extras)
        if not self.is_own_body:
            return f"Move piece {self.body} first."
        if extras:
            return f"You {listed(extras)}. Now move."
        offers = self.now.view.intrigue.offers
        if not self.now.is_robber and proposers(self.now.view):
            return f"{verdict_on_proposals(self.now.view, self.names)} Your move."
        if offers is None:
            return "Your move: choose a corner."
        return "Buy any cop, and then move." if offers else "No cop is for sale. Your move."

    def _where_to(self, extras: Sequence[str]) -> str:
        title = self.now.title(self.cursor)
        way = self.route or (self.piece.corner, self.cursor)
        moves = len(way) - 1
        safe = safe_steps(self.city, way, self.cops) if self.now.is_robber else moves
        if self.route and not safe:
            return f"There is no safe way to {title} now."
        go = f"Go to {title} in {counted(moves, 'move')}" if self.route else f"Go to {title}"
        if safe < moves:
            go += ", past a cop" if self.route else ", in a cop's reach"
        return f"{listed([go, *extras])}?"

    def _describe_extras(self) -> Sequence[str]:
        """A phrase for each thing that the draft does besides going to a corner."""
        draft = self.draft
        extras = []
        if self.kind != self.piece.kind:
            extras.append("take a car" if self.kind == CAR else "leave the car")
        if draft.offer:
            extras.append("offer to be bribed (if bought, you change sides)")
        name = self.names.of_piece
        for body in draft.accused:
            extras.append(f"accuse {name(body)} of taking a bribe (half your score if wrong)")
        extras += [f"buy {name(seat)}" for seat in draft.picked]
        if draft.push:
            extras.append(f"push cop {draft.push.body}")
        return extras
