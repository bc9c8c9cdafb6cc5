import cop_ideas


class Mine(cop_ideas.Share):
    pass
