"""Worked examples of the decision that cost a class most, and the bots that it is shown beside."""

from playhall.engine.analysis.coach import Advice
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.contract.notes import Note
from playhall.engine.room.class_results import OwnMove, bot_scores, key_decision
from playhall.engine.table.seating import make_table


def made(tables, step, told, cost=None, agrees=False, position=None, unit="points"):
    advice = Advice(0, step, "", Note())
    priced = () if cost is None else (cost, unit, "exact")
    judgement = Judgement(f"turn {step}", "", advice, agrees or cost == 0, "", "", *priced)
    return [OwnMove(table, position or str(step), told, judgement) for table in tables]


def test_small_mistakes_by_many_outweigh_one_blunder():
    moves = made([9], 1, "took 20", 50) + made(range(3, 20), 3, "took 84", 4)
    decision = key_decision(moves + made([1, 2], 3, "passed 84", 0))
    assert (decision.table, decision.step) == (3, 3)
    assert decision.words == "The costliest choice was turn 3: 17 of you took 84."
    assert decision.detail == (
        "That cost 4 points each. 2 of the 19 there chose as well as the coach."
    )


def test_mistakes_add_up_within_a_position_but_not_across_positions():
    apart = [move for n in range(9) for move in made([n], 1, "held", 6, position=f"own {n}")]
    together = made([1], 2, "shot 1", 3) + made([2], 2, "shot 2", 4)
    assert key_decision(apart + together).words.endswith("turn 2: 1 of you shot 2.")
    assert key_decision(apart).detail == "That cost 6 points. Nobody else was in that position."


def test_costs_in_another_unit_are_not_compared():
    moves = made([1, 2], 1, "took 1", 1, unit="wins") + made([1], 5, "took 2", 9)
    assert key_decision(moves).detail.startswith("That cost 1 win each.")


def test_without_prices_it_is_where_most_differed_and_no_cost_is_claimed():
    moves = made([1, 2], 1, "went north") + made([3, 4], 1, "waited", agrees=True)
    moves += made([1], 2, "went east") + made([2, 3], 2, "went west")
    decision = key_decision(moves)
    assert decision.words == "You differed most from the coach at turn 2: 2 of you went west."
    assert "cannot price" in decision.detail
    assert key_decision(made([1, 2], 1, "waited", agrees=True)) is None


def test_each_levels_bot_gets_what_it_would_have_got_in_the_seat():
    def game_with(entry):
        return make_table("fruit", {}, ["dumb", entry, "dumb", "g1-v1"]).start(5)

    driver = game_with("human")
    bots = list(bot_scores(driver.match, 1, driver.entries))
    assert [bot.name for bot in bots] == ["champion", "g1-v0", "dumb"]
    assert [bot.score for bot in bots] == [game_with(bot.name).run().scores[1] for bot in bots]
    assert len({bot.score for bot in bots}) > 1
