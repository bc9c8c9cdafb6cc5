"""The worlds that a friend imagines. `sampler.py` puts the parts together."""
