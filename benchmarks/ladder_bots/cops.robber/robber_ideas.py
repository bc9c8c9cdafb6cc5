"""The handout's ideas for the robber, as a student might write them. Each adds to the last."""

from playhall.engine import Bot


class ToTheMoney(Bot):
    role = "robber"

    def act(self, view):
        if view.phase != "move":
            return self.moves(view)[0]
        city = self.briefing.city
        self.foot = city.foot
        self.here = view.pieces[0].corner
        cops = [city.foot.steps_from(piece.corner) for piece in view.pieces[1:]]
        self.to_cop = {corner: min(steps[corner] for steps in cops) for corner in city.corner}
        banks = [bank for bank, money in zip(city.banks, view.balances, strict=True) if money]
        self.to_money = self.measure(banks)
        corners = [self.here, *city.foot.next[self.here]]
        self.rng.shuffle(corners)
        return f"move {max(corners, key=lambda each: (self.safety(each), self.gain(each)))}"

    def measure(self, banks):
        steps = dict.fromkeys(filter(self.is_open, banks), 0)
        queue = list(steps)
        for corner in queue:
            for further in self.foot.next[corner]:
                if further not in steps and self.is_open(further):
                    steps[further] = steps[corner] + 1
                    queue.append(further)
        return steps

    def is_open(self, corner):
        return True

    def safety(self, corner):
        return 0

    def gain(self, corner):
        return -self.to_money.get(corner, 99)


class OutOfReach(ToTheMoney):
    berth = 2

    def safety(self, corner):
        return min(self.to_cop[corner], self.berth)


class GoRound(OutOfReach):
    def is_open(self, corner):
        return self.to_cop[corner] >= self.berth


class Linger(GoRound):
    linger = 4

    def gain(self, corner):
        is_quiet_bank = corner in self.briefing.city.banks and self.to_cop[corner] >= self.linger
        return 1 if corner == self.here and is_quiet_bank else super().gain(corner)


class KeepRoom(Linger):
    enough = 10
    before = ()

    def see(self, view):
        now = [piece.corner for piece in view.pieces[1:]]
        moved = [cop for cop, was in zip(now, self.before, strict=False) if cop != was]
        self.hunters = [self.briefing.city.foot.steps_from(cop) for cop in moved]
        self.before = now

    def safety(self, corner):
        if self.to_cop[corner] < 2:
            return 0
        steps = {corner: 1}
        room = [corner]
        for each in room:
            if len(room) >= self.enough:
                break
            for further in self.foot.next[each]:
                is_safe = all(steps[each] + 1 < cop[further] for cop in self.hunters)
                if further not in steps and is_safe:
                    steps[further] = steps[each] + 1
                    room.append(further)
        return min(len(room), self.enough)
