"""Work in other processes comes back in order, and so do its errors."""

import os

import pytest

from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import check_seed
from playhall.engine.support.worker_map import map_in_workers


def test_results_come_in_order_up_to_an_error():
    results = map_in_workers(check_seed, [*range(20), -1], 2)
    assert [next(results) for _ in range(20)] == list(range(20))
    with pytest.raises(BadInput, match="--seed"):
        next(results)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(BadInput, match="A worker died"):
        list(map_in_workers(os._exit, [1], 2))
