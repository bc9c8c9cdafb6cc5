import together_ideas


class Mine(together_ideas.HeadOff):
    pass
