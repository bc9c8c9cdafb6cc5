import together_ideas


class Mine(together_ideas.Follow):
    pass
