from fruit_ideas import Learning


class Mine(Learning):
    pass
