import together_ideas


class Mine(together_ideas.Greet):
    pass
