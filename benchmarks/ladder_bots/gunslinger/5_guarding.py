from gunslinger_ideas import Guarding


class Mine(Guarding):
    pass
