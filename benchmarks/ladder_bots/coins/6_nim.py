import coin_ideas


class Mine(coin_ideas.Nim):
    pass
