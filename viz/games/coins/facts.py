"""What a lesson's formulas can work out about Coin Triangle."""

FACTS: dict[str, object] = {}
