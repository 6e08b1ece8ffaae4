"""Wide windows give the right values: as chains of named ops with few taps, and on the
vector kernels where the kernel is a run-time value."""

# REQUIRES: numpy
# RUN: %python %s

import math
import random
import re
from dataclasses import replace

from harness import toolchain
from harness.cases import get_seed, require_passing
from harness.draw.dialect import draw_wide_case
from harness.ir.dialect import dialect_function
from harness.pool import Axis, Pool

rng = random.Random(get_seed())
cases = [draw_wide_case(rng, f"pool{n}") for n in range(72)]
require_passing(cases, toolchain.get_unaligned_pipeline(), toolchain.GUARD_ALLOCATIONS)

LOWERINGS = ["convert-pool-to-vector{trace}", "convert-pool-to-vector{trace kernel=strip}"] * 24
cases = [
    replace(draw_wide_case(rng, f"pool{n}", True), lowering=lowering)
    for n, lowering in enumerate(LOWERINGS)
]
traced = require_passing(cases, toolchain.get_unaligned_pipeline(), toolchain.GUARD_ALLOCATIONS)
assert any("strip" in names for names in traced.values()), traced


def list_windows(pool, shape, options=""):
    """The shape of each named op's window, and whether the op starts from a fill."""
    source = dialect_function("f", pool, shape, (None,) * len(shape))
    text = toolchain.optimize(source, f"convert-pool-to-linalg{options}")
    fills = re.findall(r"(%\w+) = linalg.fill", text)
    found = re.findall(r"linalg.pooling.*, tensor<([\dx]+)x\w+>\) outs\((%\w+)", text)
    return [([*map(int, sizes.split("x"))], init in fills) for sizes, init in found]


for kind in ("max", "avg"):
    for kernel in ([101], [1009], [32000], [31, 31], [257, 200], [17, 19, 23]):
        for channels_last in (True, False):
            pool = Pool(kind, "f32", tuple(map(Axis, kernel)), channels_last=channels_last)
            for sizes in ([3 * taps for taps in kernel], [None] * len(kernel)):
                shape = pool.shape(1, sizes, 16)
                windows = list_windows(pool, shape)
                taps = sum(math.prod(window) for window, _ in windows)
                assert 0 < taps <= 8 * math.log2(math.prod(kernel)), (pool, shape, windows)
                # IREE adds whatever else a max starts from to its result.
                assert kind != "max" or all(is_fresh for _, is_fresh in windows), windows
            assert list_windows(pool, shape, "{separable=false}") == [(kernel, True)]
