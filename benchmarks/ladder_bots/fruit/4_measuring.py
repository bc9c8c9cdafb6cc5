from fruit_ideas import Measuring


class Mine(Measuring):
    pass
