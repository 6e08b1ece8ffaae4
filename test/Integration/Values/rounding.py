"""Integer averages agree with TOSA's at the limits of each kind of arithmetic."""

# REQUIRES: numpy
# RUN: %python %s

from dataclasses import replace

import numpy as np

from harness.cases import BACK_ENDS, Case, require_passing
from harness.ir.dialect import dialect_function
from harness.pool import DTYPES, Axis, Pool

DYNAMIC = (1, None, None)


def make_row(element, count, sums):
    """`count` pixels, with a channel for each of `sums`, from the lowest on."""
    limits = np.iinfo(DTYPES[element])
    span = int(limits.max) - int(limits.min)
    pixels = np.clip(sums - span * np.arange(count)[:, None], 0, span) + limits.min
    return pixels.astype(DTYPES[element])[None]


def make_ties(element, count, most=256):
    """The sums that are nearest to a tie, for the means that are furthest from 0."""
    span = 2 ** (8 * DTYPES[element].itemsize) - 1
    means = np.unique(np.r_[0 : most // 2, span - most // 2 : span])
    sums = (means * count + count // 2)[:, None] + [-1, 0, 1]
    return make_row(element, count, np.clip(sums.ravel(), 0, span * count))


cases = []


def add(pool, inputs, lowering=BACK_ENDS[1], shape=DYNAMIC):
    # For bytes, these reach the sums from 0 to 255 n, and from -255 n to 0.
    for zero_point in (-128, 127) if pool.element == "i8" else (0,):
        name, offset = f"pool{len(cases)}", replace(pool, zero_points=(zero_point,) * 2)
        source = dialect_function(name, offset, shape, DYNAMIC)
        cases.append(Case(name, offset, source, lowering, inputs))


def get_pool(element, kernel):
    """The only window holds the whole row, so the row's length is its count."""
    axis = Axis(kernel, stride=2 * kernel, pad_after=kernel - 1)
    return Pool("avg", element, (axis,), accumulator="i32")


# 16-bit multipliers and 16-bit sums: every sum of every count.
for kernel in (9, 10, 128, 129):
    counts = range(1, kernel + 1)
    add(get_pool("i8", kernel), [make_row("i8", n, np.arange(255 * n + 1)) for n in counts])

# A constant count has a multiplier of its own, where one of 16 bits is close enough.
for count in [*range(2, 37), 49, 63, 64, 65, 81, 100, 121, 125, 127, 128]:
    pool = Pool("avg", "i8", (Axis(count, stride=count),), accumulator="i32")
    add(pool, [make_ties("i8", count)], shape=(1, count, None))

# The largest kernel for f32 and for f64 multipliers, and the one after each.
for element, kernels in (("i8", (3137, 3138)), ("i16", (12, 13, 8192, 8193))):
    for kernel in kernels:
        counts = {1, 2, 3, kernel // 2, *range(kernel - 6, kernel + 1)}
        for lowering in BACK_ENDS:
            add(get_pool(element, kernel), [make_ties(element, n) for n in counts], lowering)

# With lanes along a row, each lane has a count of its own.
for kernel in (3, 7, 9, 10, 128):
    axis = Axis(kernel, pad_before=kernel - 1, pad_after=kernel - 1)
    pool = Pool("avg", "i8", (axis,), accumulator="i32", channels_last=False)
    add(pool, [np.ascontiguousarray(make_ties("i8", kernel).swapaxes(1, 2))])
require_passing(cases)
