"""Gunslinger's imagined worlds. `sampler.py` puts the parts together."""
