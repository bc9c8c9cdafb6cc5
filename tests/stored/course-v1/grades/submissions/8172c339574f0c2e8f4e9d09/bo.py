from playhall.engine import Bot


class Mine(Bot):
    def act(self, view):
        return "take" if view.must_take or view.value > 0.9 * self.briefing.average else "pass"
