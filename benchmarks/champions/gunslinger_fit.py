"""Fit the Gunslinger champion's predictor from nothing, and write bots/gunslinger/predictor.toml.

    ./play python benchmarks/champions/gunslinger_fit.py [PASSES [SEED]]

In each pass the champion plays among models of the entrants of 2013, and among g5 and the dumb
bots. At its turns, copies of the game are played to the end: one in which it holds, and one for
each shot worth trying. The predictor learns the differences, and the next pass plays by them.

It takes about 15 minutes and 4 GB. Machines round differently, so a new fit is about as good as the
shipped one, and not equal to it.
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from gunslinger_batch import Games, dumb1, dumb2, g5
from gunslinger_descent import descend, layer
from gunslinger_entrants import ENTRANTS, RIVALS, fit_models, model_targets, split_records

from playhall.bots.gunslinger.champion import MIN_GAIN
from playhall.bots.gunslinger.predictor import Prediction
from playhall.engine.games.gunslinger import QUIET_ROUNDS, Options

G5, DUMB1, DUMB2, NEVER, ME = range(len(ENTRANTS), len(ENTRANTS) + 5)
RULES = {G5: g5, DUMB1: dumb1, DUMB2: dumb2}
"""A style with neither a rule nor a model always holds."""
TRAITS, SIGNS = 32, 48
GAMES = 75
"""The games of a batch in the first pass. Each pass has this many more than the last."""
BATCHES = {(2, 2): (11, 4), (4, 2): (4, 14), (2, 6): (7, 3), (1, 4): (1, 1), (6, 2): (1, 1)}
"""By enemies and friends: the batches of a pass among the entrants, with dumb1 and with dumb2."""
DOUBT = 0.2
"""A predicted gap of this many points may well have the wrong sign."""
STRAY = 0.05
"""How often the champion fires at random, or just holds, as a person that it coaches may."""


def tables(rng):
    """The options and the other seats' styles for each batch of one pass."""

    def table(enemies, friends, others):
        return Options(len(others) + 1, friends, enemies), [ME, *others]

    for (enemies, friends), (wild, stubborn) in BATCHES.items():
        for other in [DUMB1] * wild + [DUMB2] * stubborn + [G5]:
            yield table(enemies, friends, [*RIVALS, other])
        yield table(enemies, friends, [*[G5] * 8, rng.choice([DUMB1, DUMB2])])
    for others in ([G5] * 8 + [DUMB1], [G5] * 8 + [DUMB2], [G5, DUMB1, DUMB2] * 3):
        yield table(2, 2, others)
    yield table(2, 2, [rng.choice([DUMB1, DUMB2])] * 9)
    # Where the others let a shooter be, there are stand-offs, which the entrants seldom allow.
    for idle in (8, 6, 4):
        others = [*[NEVER] * idle, *rng.choice([*RIVALS, G5], 8 - idle), DUMB2]
        yield table(int(rng.choice([2, 2, 4])), int(rng.choice([2, 2, 4])), others)
    for seats in (3, 4, 4, 5, 5, 7, 8, 9, rng.choice([12, 14, 16])):
        friends = rng.choice([count for count in range(seats - 2) if seats * count % 2 == 0])
        dumb = rng.choice([DUMB1, DUMB2], rng.choice([1, 1, seats // 2]))
        careful = rng.choice([*RIVALS, G5, G5], seats - 1 - len(dumb))
        yield table(int(rng.integers(1, seats - friends)), int(friends), [*careful, *dumb])


def others_targets(games, models):
    targets = model_targets(models, games)
    for style, rule in RULES.items():
        if (games.styles == style).any():
            targets = np.where(games.styles == style, rule(games), targets)
    return np.where(games.alive, targets, games.seats)


def predicted_gains(facts, weights):
    """By move, with holding last. A shot that the champion never takes gains minus infinity."""
    gains = np.where(facts.sides[..., 2:].any(2), Prediction(facts, weights).gain, -np.inf)
    return np.c_[gains, np.full(len(gains), MIN_GAIN)]


def own_targets(games, weights):
    """The champion's moves, as `Champion.act` chooses them."""
    targets = np.full(len(games), games.seats)
    awake = games.can_fire(ME) & games.last.any((1, 2))
    if awake.any():
        facts = (games if awake.all() else games[awake]).facts(ME)
        targets[awake] = predicted_gains(facts, weights).argmax(1)
    return targets


def final_points(games, targets, models, weights):
    """The champion's points at the end of each game, if these are the next round's targets."""
    points, numbers = np.zeros((len(games), 3), np.float32), np.arange(len(games))
    while True:
        going = games.play(targets)
        points[numbers] = games.points(ME)
        games, numbers = games[going], numbers[going]
        if not len(games):
            return points
        targets = others_targets(games, models)
        targets[games.styles == ME] = own_targets(games, weights)


def turns(options, styles, count, models, weights, rng):
    """Play some games. Return a copy at each of the champion's turns, and the others' targets."""
    games = Games.dealt(options, styles, count, rng)
    targets = others_targets(games, models)
    has_starter = DUMB1 in styles or DUMB2 in styles
    if not has_starter:  # somebody loses patience, once
        opener = np.arange(count), rng.integers(games.seats, size=count)
        targets[opener] = dumb2(games)[opener]
    if NEVER in styles or not has_starter:  # the first shot may come late
        games.quiet += rng.integers(QUIET_ROUNDS - 1, size=(count, 1))
    copies, moves = [], []
    while len(games := games[games.play(targets) & games.can_fire(ME)]):
        targets = others_targets(games, models)
        # The rounds of a long stand-off are much alike, so a few will do.
        is_stale = (games.last == games.before).all((1, 2)) & (games.quiet[:, 0] < QUIET_ROUNDS - 1)
        kept = rng.random(len(games)) < np.where(is_stale, 0.25, 1)
        copies.append(games[kept])
        moves.append(targets[kept])
        mine, draws = games.styles == ME, rng.random(len(games))
        strays = np.where(draws < STRAY, dumb1(games)[mine], games.seats)
        targets[mine] = np.where(draws < 2 * STRAY, strays, own_targets(games, weights))
    return Games.joined(copies), np.concatenate(moves)


def worth_trying(gains, rng):
    """The shots whose place in the order of moves is in doubt, and a few of the others."""
    second, best = np.sort(gains)[:, -2:, None].swapaxes(0, 1)
    gaps = np.where(gains == best, best - second, best - gains)[:, :-1]
    chances = np.maximum(np.exp(-((gaps / DOUBT) ** 2)), 0.05) * np.isfinite(gaps)
    return rng.random(gaps.shape) < chances


def examples(games, targets, models, weights, rng):
    """The facts of these turns, which shots were tried, and what each brought."""
    facts = games.facts(ME)
    gains = predicted_gains(facts, weights)
    tried = worth_trying(gains, rng)
    used = tried.any(1)
    game, target = np.nonzero(np.c_[tried, used])
    points = np.zeros((len(games), games.seats + 1, 3), np.float32)
    copies, moves = games[game], targets[game]
    moves[copies.styles == ME] = target
    points[game, target] = final_points(copies, moves, models, weights)
    kills = (targets[..., None] == np.arange(games.seats)).any(1)
    brought = np.concatenate([points[:, :-1] - points[:, -1:], kills[..., None]], 2)
    arrays = facts.of_seats, facts.of_ring, tried, brought
    return [array[used].astype(np.float16) for array in arrays]


def one_pass(fits, weights, count, rng):
    """A block of examples for each table."""
    blocks = []
    for options, styles in tables(rng):
        models = fits[rng.integers(len(fits))]
        games, targets = turns(options, styles, count, models, weights, rng)
        blocks.append(examples(games, targets, models, weights, rng))
    return [block for block in blocks if len(block[0])]


def slopes(weights, of_seats, of_ring, tried, brought):
    """The gradient of the squared errors of `Prediction`, by the chain rule."""
    facts = SimpleNamespace(of_seats=of_seats, of_ring=of_ring, sides=of_seats[..., :4])
    found = Prediction(facts, weights)
    outputs = found.outputs - brought
    outputs[..., :3] *= tried[..., None]
    outputs[..., 3] *= 0.5 * facts.sides[..., 2:].sum(2)  # this is known for untried shots too
    # The whole gain decides the move, so its error counts for more than that of its parts.
    outputs[..., :3] = 0.3 * outputs[..., :3] + outputs[..., :3].sum(2, keepdims=True)
    signs = outputs @ weights["outputs"].T * (found.signs > 0)
    setting = signs.sum(1)
    by_side = (setting @ weights["ring"][: 4 * TRAITS].T).reshape(-1, 4, TRAITS)
    traits = (signs @ weights["target"].T + facts.sides @ by_side / 3) * (found.traits > 0)
    result = {}
    for name, inputs, errors in [
        ("outputs", found.signs, outputs),
        ("target", found.traits, signs),
        ("ring", found.ring, setting),
        ("traits", of_seats, traits),
    ]:
        inputs, errors = inputs.reshape(-1, inputs.shape[-1]), errors.reshape(-1, errors.shape[-1])
        result |= {name: inputs.T @ errors, f"{name}_bias": errors.sum(0)}
    return {name: result[name] for name in weights}


def learn(weights, blocks, steps, rate, rng):
    """Each step takes a few turns from each of several batches, all at tables of one size."""
    sizes = np.array([block[0].shape[1] for block in blocks])
    lengths = np.array([len(block[0]) for block in blocks])
    shares = {size: lengths * (sizes == size) / lengths[sizes == size].sum() for size in set(sizes)}

    def some_slopes(weights):
        size = rng.choice(sizes, p=lengths / lengths.sum())
        chosen = [blocks[index] for index in rng.choice(len(blocks), 16, p=shares[size])]
        rows = [rng.integers(len(block[0]), size=16) for block in chosen]
        parts = [[array[some] for array in block] for block, some in zip(chosen, rows, strict=True)]
        arrays = [np.concatenate(part, dtype=np.float32) for part in zip(*parts, strict=True)]
        return slopes(weights, *arrays)

    descend(weights, some_slopes, steps, rate, decay=0.05)


def first_weights(rng):
    facts = Games.dealt(Options(), [ME, *[G5] * 9], 1, rng).facts(ME)
    weights = layer("traits", facts.of_seats.shape[-1], TRAITS, rng)
    weights |= layer("ring", 4 * TRAITS + facts.of_ring.shape[-1], SIGNS, rng)
    weights["target"] = layer("target", TRAITS, SIGNS, rng)["target"]
    return weights | layer("outputs", SIGNS, 4, rng, scale=0)  # so the first pass never fires


def write(weights, path):
    lines = ["# The weights of predictor.py, written by benchmarks/champions/gunslinger_fit.py."]
    for name, array in weights.items():
        rows = "".join(f"  {row},\n" for row in (array.astype(float).round(3) + 0).tolist())
        lines.append(f"{name} = [\n{rows}]")
    path.write_text("\n".join(lines) + "\n", "utf-8")


def main(passes=16, seed=1):
    rng = np.random.default_rng(seed)
    # With three fits of the models, the champion cannot lean on the quirks of one.
    fits = [fit_models(split_records()[0], fit) for fit in (1, 2, 3)]
    weights, history = first_weights(rng), []
    for number in range(1, passes + 1):
        history.append(one_pass(fits, weights, GAMES * number, rng))
        # The first passes tell what a shot is worth to a worse player, so they are dropped.
        blocks = [block for its_blocks in history[number // 3 :] for block in its_blocks]
        steps = 20_000 if number == passes else min(3000, 600 * number)
        learn(weights, blocks, steps, 0.003, rng)
        print(f"Pass {number}: {sum(len(block[0]) for block in blocks):,} turns", flush=True)
    write(weights, Path(__file__).parents[2] / "bots/gunslinger/predictor.toml")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
