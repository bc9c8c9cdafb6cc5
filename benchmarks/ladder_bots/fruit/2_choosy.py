from fruit_ideas import Choosy


class Mine(Choosy):
    pass
