from gunslinger_ideas import Aiming


class Mine(Aiming):
    pass
