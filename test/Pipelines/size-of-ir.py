"""The emitted IR is short, holds nothing dead, and has a bound on its size."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
import re

from harness.pool import Axis, Pool
from harness.toolchain import optimize
from harness.tosa import tosa_function

DYNAMIC = (None, None, None, 64)


def count_ops(source, pipeline):
    text = optimize(source, pipeline)
    return len(re.findall(r"^ *(%.* = )?[a-z]+\.[a-z_]+\b", text, re.MULTILINE))


def make(kind, element, axis, shape=DYNAMIC):
    accumulator = "i32" if element == "i8" else "f32"
    pool = Pool(kind, element, (axis, axis), accumulator=accumulator)
    return tosa_function("f", pool, shape, shape)


for axis in (Axis(3, 2, 1, 1, 1), Axis(2, 2), Axis(5, 1, 1, 0, 3)):
    source = make("max", "f32", axis)
    ours = count_ops(source, "tosa-pool-to-linalg{runtime-checks=off}")
    upstream = count_ops(source, "func.func(tosa-to-linalg-named)")
    assert 0 < ours < upstream, (axis, ours, upstream)

for kind, element, kernel, channels in itertools.product(
    ("max", "avg"), ("f32", "i8"), (3, 46340), (3, None, 1 << 40)
):
    source = make(kind, element, Axis(kernel, 1, 1, 1, 2), (None, None, None, channels))
    for pipeline, bound in (
        ("tosa-pool-to-linalg", 100),
        ("tosa-pool-to-vector", 6000),
    ):
        count = count_ops(source, pipeline)
        assert count < bound, (source, pipeline, count)
        alive = count_ops(source, f"{pipeline},remove-dead-values")
        assert alive == count, (source, alive, count)
