import coin_ideas


class Mine(coin_ideas.Greedy):
    pass
