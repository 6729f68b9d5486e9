"""A short, seeded run of each fuzz target."""

import random

import pytest

from fuzz.mutation import mutated
from fuzz.targets import TARGETS


@pytest.mark.parametrize(("name", "executions"), [("readers", 600), ("logs", 1500), ("bundles", 100)])
def test_damaged_input_is_read_or_refused(name, executions):
    check, seeds = TARGETS[name]
    chance = random.Random(0)
    for number in range(executions):
        check(mutated(seeds[number % len(seeds)], seeds, chance))
