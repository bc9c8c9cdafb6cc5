from fruit_ideas import Counting


class Mine(Counting):
    pass
