import robber_ideas


class Mine(robber_ideas.KeepRoom):
    pass
