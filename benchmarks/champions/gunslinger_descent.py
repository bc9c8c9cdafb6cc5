"""Gradient descent by Adam, for the two kinds of net that the Gunslinger scripts fit."""

import numpy as np


def layer(name, inputs, outputs, rng, scale=1.0):
    """A layer's first weights."""
    weights = rng.normal(0, scale / inputs**0.5, (inputs, outputs)).astype(np.float32)
    return {name: weights, f"{name}_bias": np.zeros(outputs, np.float32)}


def descend(weights, slopes_at, steps, rate, decay):
    """Improve the weights in place. `slopes_at(weights)` is the gradient on some examples."""
    mean = {name: np.zeros_like(array) for name, array in weights.items()}
    square = {name: np.zeros_like(array) for name, array in weights.items()}
    for step in range(steps):
        pace = rate * min(step / 100, 1 - step / steps)
        for name, slope in slopes_at(weights).items():
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += max(0.005, 1 / (step + 1)) * (slope**2 + 1e-16 - square[name])
            weights[name] -= pace * (mean[name] / np.sqrt(square[name]) + decay * weights[name])
            # Numbers on their way to zero get so small that the processor slows down.
            weights[name][abs(weights[name]) < 1e-8] = mean[name][abs(mean[name]) < 1e-16] = 0
    return weights
