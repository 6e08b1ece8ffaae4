"""A fused rescale gives the bits of TOSA's formula at every shift, next to ties too."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
from random import Random

import numpy as np

from harness.blocks import Block, add_next_pool
from harness.cases import BACK_ENDS, get_seed
from harness.draw import steps
from harness.pool import Axis, Pool
from harness.runtime import compile_and_load
from harness.toolchain import optimize

rng, generator = Random(get_seed()), np.random.default_rng(get_seed())
POOL = Pool("max", "i32", (Axis(2, stride=2), Axis(1)))

# Each list of shifts leaves something else to be done at compile time.
for shifts, mode in itertools.product(
    (range(2, 63), range(32, 63), range(2, 32), [31], [32]), ("SINGLE_ROUND", "DOUBLE_ROUND")
):
    shift = np.repeat(shifts, 3 if len(shifts) > 1 else 1)
    multiplier = np.resize([1 << 30, (1 << 31) - 1, rng.randrange(1 << 31)], len(shift))
    # TOSA requires values below this limit. The others are the ties of the multiplier 2^30.
    limit, tie = 1 << np.minimum(shift - 1, 31), 1 << np.maximum(shift - 31, 0)
    rows = [(odd * tie) + near for odd in (-3, -1, 0, 1, 3) for near in range(-2, 3)]
    rows += [-limit, limit, *generator.integers(-limit, limit, (37, len(shift)))]
    x = np.clip(np.repeat(rows, 2, axis=0), -limit, limit - 1).astype(np.int32)[None, :, None]

    def add(s, pool, multiplier=multiplier, shift=shift, mode=mode):
        rescale = steps.add_rescale(s, multiplier, shift, [0, 0], "i32", mode)
        return [rescale, add_next_pool(s, pool)]

    source, _, meaning = Block("", POOL, add).write(x.shape)
    fused = optimize(source, "pool-fuse")
    assert "tosa." not in fused, fused
    for back_end in BACK_ENDS:
        (actual,) = compile_and_load(fused, back_end).call("main", [x], [("i32", 4)])
        np.testing.assert_array_equal(actual, meaning(x), f"{shifts} {mode} {back_end}")
