import coin_ideas


class Mine(coin_ideas.Remember):
    pass
