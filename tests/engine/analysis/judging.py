"""Judges a turn with no screen, so that moves are named as they are typed."""

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judge import Decision, Judge


def judge_at(match, seat=0, step=0):
    return Judge(Coach(match, seat), Decision(step, f"turn {step}", str))
