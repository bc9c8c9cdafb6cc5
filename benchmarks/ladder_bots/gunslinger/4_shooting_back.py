from gunslinger_ideas import ShootingBack


class Mine(ShootingBack):
    pass
