from gunslinger_ideas import Joining


class Mine(Joining):
    pass
