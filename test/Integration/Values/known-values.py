"""Results worked out by hand, for inputs that lowerings tend to get wrong."""

# REQUIRES: numpy
# RUN: %python %s

from math import inf, nan

import numpy as np

from harness.cases import Case, require_passing
from harness.draw.tosa import LOWERINGS
from harness.ir.tosa import tosa_function
from harness.pool import DTYPES, Axis, Pool

HALVE = (Axis(2, stride=2),) * 2
STEM = (Axis(3, stride=2, pad_before=1, pad_after=1),) * 2
FLOATS = ["f8E5M2", "f16", "bf16", "f32", "f64"]


def integer_average(element, zero_points=(0, 0), axes=HALVE):
    return Pool("avg", element, axes, accumulator="i32", zero_points=zero_points)


# A pool, one channel of its input, and that of its result.
KNOWN = [
    # The stride leaves a remainder, so the last window is whole.
    (Pool("avg", "f32", STEM), np.ones((4, 4)), np.ones((2, 2))),
    (Pool("avg", "f32", (Axis(5, pad_before=2, pad_after=2),) * 2), [[1, 2]], [[1.5, 1.5]]),
    # f16 holds no count above 65504.
    (
        Pool("avg", "f16", (Axis(300), Axis(300)), accumulator="f32"),
        np.full((300, 300), 0.5),
        [[0.5]],
    ),
    # Summed in f16, these would stall at 2048, and overflow.
    (Pool("avg", "f16", (Axis(64),) * 2, accumulator="f16"), np.ones((64, 64)), [[1]]),
    (Pool("avg", "f16", HALVE, accumulator="f16"), np.full((2, 2), 60000), [[60000]]),
    (
        Pool("avg", "f8E4M3FN", (Axis(13),) * 2, accumulator="f16"),
        np.full((13, 13), 448),
        [[448]],
    ),
    (integer_average("i8"), [[1, 2], [3, 4]], [[3]]),
    (integer_average("i8"), [[-1, -2], [-3, -4]], [[-3]]),
    (integer_average("i8", (5, -1)), [[1, 2], [3, 4]], [[-4]]),
    (integer_average("i8", (-128, 127)), [[127, 127], [127, 127]], [[127]]),
    (integer_average("i8", (100, 0), STEM), [[110]], [[10]]),
    (integer_average("i16"), np.full((2, 2), -32768), [[-32768]]),
    (integer_average("ui8"), [[200, 200], [200, 202]], [[201]]),
    (Pool("max", "ui8", HALVE), [[200, 10], [0, 1]], [[200]]),
    (Pool("max", "i8", STEM), [[-128]], [[-128]]),
    (Pool("max", "f8E4M3FN", STEM), [[-448]], [[-448]]),
    (Pool("max", "f8E4M3FN", STEM, ignore_nan=True), [[nan, -448]], [[-448]]),
]
for t in FLOATS:
    KNOWN += [
        (Pool("max", t, STEM), [[-inf]], [[-inf]]),
        (Pool("max", t, HALVE), [[nan, inf], [1, 2]], [[nan]]),
        (Pool("max", t, HALVE), [[inf, 1], [2, -nan]], [[nan]]),
        (Pool("max", t, HALVE, ignore_nan=True), [[nan, -2], [-nan, -5]], [[-2]]),
        (Pool("max", t, STEM, ignore_nan=True), [[nan, -nan]], [[nan]]),
        (Pool("max", t, STEM, ignore_nan=True), [[nan, -inf]], [[-inf]]),
    ]

cases = []
for pool, plane, result in KNOWN:
    for channels in (2, 64):
        name, shape = f"pool{len(cases)}", (None, None, None, channels)
        x, y = (np.tile(np.array(each)[None, ..., None], channels) for each in (plane, result))
        x, y = x.astype(DTYPES[pool.element]), y.astype(np.float64)
        source = tosa_function(name, pool, shape, shape)
        cases += [Case(name, pool, source, each, [x], [], [[y]]) for each in LOWERINGS]
require_passing(cases)
