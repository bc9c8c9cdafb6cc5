from playhall.engine import Bot


class Rival(Bot):
    def act(self, view):
        return "take"
