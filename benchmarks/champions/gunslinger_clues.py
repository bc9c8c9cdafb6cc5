"""Fit the weights by which Gunslinger's sampler reads the shots, and write them to weights.toml.

    ./play python benchmarks/champions/gunslinger_clues.py

It learns from games among the shipped bots, and from the even-numbered games of the 2013 entrants
in PLAYHALL_DATA, whose tenth seat is dumb1. The odd-numbered ones are kept for the tests.

A style's chances of firing and of each mark are counted. The weights of the clues are nudged until
the relations that the sampler draws show each clue as often as the real ones do.
"""

import gzip
import json
import os
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from playhall.bots.gunslinger.worlds import beliefs
from playhall.bots.gunslinger.worlds.clues import CLUES, MARKS, SCENES, Clues
from playhall.bots.gunslinger.worlds.friendships import draw_friends
from playhall.bots.gunslinger.worlds.styles import STRAY_CHANCES, STYLES
from playhall.engine import play
from playhall.engine.games.gunslinger import Deal, Gunslinger, Options

PLAYERS = 10
RELATIONS = ((2, 2), (2, 2), (4, 2), (2, 6), (1, 4), (6, 2), (3, 3))
"""(enemies, friends)"""
GAMES = 3000
NUDGES, BATCH = 500, 200
SURPRISE = 0.004
"""No move is held to be less likely than this, since a person may make any."""
SUREST = 12
"""No clue weighs more than this, for the same reason."""
FEW_TARGETS = 3.5
"""With so few left, any style may fire at the same one for round after round."""

NAMES = list(STYLES)
STYLE_OF = {bot: name for name, style in STYLES.items() for bot in style.bots}
STYLE_OF["2013-g5"] = "patient"  # the other entrants count as careful


class Example(NamedTuple):
    """A game, stopped after some round."""

    styles: np.ndarray
    deal: Deal
    strengths: np.ndarray


def shipped_games(rng):
    """Each game's bots, deal and volleys."""
    pools = [style.bots for style in STYLES.values()]
    for seed in range(GAMES):
        usual, stray = rng.choice([pools[0], *pools[:2], *pools]), rng.choice(STRAY_CHANCES[1:])
        seated = [rng.choice(pools) if rng.random() < stray else usual for _ in range(PLAYERS)]
        bots = [rng.choice(pool) for pool in seated]
        enemies, friends = rng.choice(RELATIONS)
        match = play("gunslinger", bots, seed=seed, enemies=enemies, friends=friends)
        yield bots, match.deal, match.position().volleys


def recorded_games(path):
    for line in gzip.decompress(path.read_bytes()).splitlines()[::2]:
        game = json.loads(line)
        if any("champion" in bot for bot in game["seats"]):
            continue  # an early champion, which played in none of the styles
        deal = Deal(game["friends"], game["enemies"])
        state = Gunslinger().start(Options(PLAYERS), deal)
        for shots in game["rounds"]:
            state.apply(dict(shots))
        yield game["seats"], deal, state.volleys


def study(games, rng):
    """Returns the examples, the counts of holds and shots, and each shot's style and marks."""
    examples, shots = [], []
    choices = np.zeros((len(STYLES), len(SCENES), 2))
    for bots, deal, volleys in games:
        styles = np.array([NAMES.index(STYLE_OF.get(bot, "careful")) for bot in bots])
        clues = Clues(PLAYERS, len(deal.friends[0]))
        stops = rng.randrange(4), rng.randrange(8), rng.randrange(len(volleys))
        for index, volley in enumerate(volleys):
            clues.add(volley)
            if index in stops:
                examples.append(Example(styles, deal, clues.strengths()))
        np.add.at(choices, styles, clues.choices)
        shots += [(styles[shooters], marks, on_offer) for shooters, marks, on_offer in clues.shots]
    return examples, choices, [np.concatenate(column) for column in zip(*shots, strict=True)]


def fit_aim(styles, marks, on_offer):
    """Scale each weight by how often its mark was shot, over how often it should have been."""
    has_choice = on_offer.sum(1) > FEW_TARGETS
    styles, marks, on_offer = styles[has_choice], marks[has_choice], on_offer[has_choice]
    aim = np.ones((len(STYLES), len(MARKS)))
    for style, weights in enumerate(aim):
        shot = np.bincount(marks[styles == style], minlength=len(MARKS)) + 1
        offers = on_offer[styles == style]
        for _ in range(60):
            odds = offers * weights
            weights *= shot / ((odds / odds.sum(1, keepdims=True)).sum(0) + 1)
            weights[:] = np.maximum(weights / weights.max(), SURPRISE / 4)
    return aim


def table_of(relations):
    table = np.zeros((PLAYERS, PLAYERS), np.float32)
    for seat, others in enumerate(relations):
        table[seat, list(others)] = 1
    return table


def missed_friends(deal, log_odds, rng):
    """A table of the real friendships, less those of one draw."""
    seat = rng.randrange(PLAYERS)
    drawn = draw_friends(seat, deal.friends[seat], (log_odds + log_odds.T).tolist(), rng)
    return table_of(deal.friends) - table_of(drawn)


def missed_enemies(deal, log_odds, rng):
    log_odds[table_of(deal.friends) + np.eye(PLAYERS) > 0] = -np.inf
    drawn = beliefs.draw_enemies(log_odds, len(deal.enemies[0]), rng)
    return table_of(deal.enemies) - table_of(drawn)


def fit_clues(examples, missed, rng):
    """Nudge with momentum, by steps that are scaled for each weight and shrink to nothing."""
    weights, momentum, squares = np.zeros((3, len(STYLES), len(CLUES)))
    for nudge in range(NUDGES):
        slope = -0.01 * weights  # a rare clue stays near 0
        for styles, deal, strengths in rng.sample(examples, BATCH):
            log_odds = np.einsum("ijc,ic->ij", strengths, weights[styles])
            np.add.at(
                slope, styles, np.einsum("ijc,ij->ic", strengths, missed(deal, log_odds, rng))
            )
        momentum += 0.2 * (slope - momentum)
        squares += max(0.05, 1 / (nudge + 1)) * (slope**2 - squares)
        weights += 0.4 * (1 - nudge / NUDGES) * momentum / np.sqrt(squares + 0.01)
        weights = weights.clip(-SUREST, SUREST)
    return weights


def as_toml(weights):
    lines = [f"# Written by benchmarks/champions/{Path(__file__).name}."]
    lines.append(f"# The columns are the styles: {', '.join(STYLES)}.")
    for (name, rows), table in zip(beliefs.ROWS.items(), weights, strict=True):
        lines += ["", f"[{name}]"]
        digits = 2 if rows is CLUES else 3
        for row, numbers in zip(rows, table.T.round(digits).tolist(), strict=True):
            lines.append(f'"{row}" = {numbers}')
    return "\n".join(lines) + "\n"


def main():
    path = Path(os.environ.get("PLAYHALL_DATA", ""), "gunslinger", "games-2013-entrants.jsonl.gz")
    if not path.is_file():
        sys.exit(f"Set PLAYHALL_DATA to the folder that holds gunslinger/{path.name}.")
    rng = Random(0)
    examples, choices, shots = study([*shipped_games(rng), *recorded_games(path)], rng)
    weights = beliefs.Weights(
        fire=((choices[..., 1] + 1) / (choices.sum(-1) + 2)).clip(SURPRISE, 1 - SURPRISE),
        aim=fit_aim(*shots),
        friend=fit_clues(examples, missed_friends, rng),
        enemy=fit_clues(examples, missed_enemies, rng),
    )
    target = Path(beliefs.__file__).with_name("weights.toml")
    target.write_text(as_toml(weights), "utf-8")
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
