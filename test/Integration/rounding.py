"""Narrow integer averages agree with TOSA's, for every sum of every count."""

# REQUIRES: numpy
# RUN: %python %s

import numpy as np

from cases import Case, require_passing
from harness.pool import Axis, Pool
from harness.tosa import tosa_function

DYNAMIC = (1, 1, None, None)


def make_every_sum(count):
    """A row of `count` pixels, with one channel for each sum that they can have."""
    sums = np.arange(255 * count + 1)
    pixels = np.clip(sums - 255 * np.arange(count)[:, None], 0, 255) - 128
    return pixels.astype(np.int8)[None, None]


cases = []
# The largest kernel for each width of arithmetic, and the one after.
for kernel in (9, 10, 128, 129):
    # The only window holds the whole row, so the row's length is its count.
    axes = (Axis(1), Axis(kernel, 2 * kernel, 1, 0, kernel - 1))
    inputs = [make_every_sum(count) for count in range(1, kernel + 1)]
    # These reach the sums from 0 to 255 n, and from -255 n to 0, unclamped.
    for zero_points in ((-128, -128), (127, 127)):
        name = f"pool{len(cases)}"
        pool = Pool("avg", "i8", axes, accumulator="i32", zero_points=zero_points)
        source = tosa_function(name, pool, DYNAMIC, DYNAMIC)
        cases.append(Case(name, pool, source, "tosa-pool-to-vector", inputs))
require_passing(cases)
