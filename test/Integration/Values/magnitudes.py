"""A norm notices one element whose square no f32 holds, in any place and any task."""

# REQUIRES: numpy, openmp
# RUN: %python %s

import numpy as np

from harness.cases import Case, require_passing
from harness.ir.dialect import dialect_function
from harness.pool import Axis, Pool
from harness.toolchain import TO_LLVM, TO_OPENMP

# The first two are as far out as f32 takes.
SIZES = [1.01 * 2.0**-63, -0.99 * 2.0**48, 3e-24, -3e19]
WINDOWS = [Axis(3, pad_before=1, pad_after=1), Axis(3, stride=2), Axis(9, dilation=2, pad_after=8)]


def draw_inputs(shape):
    """Each is zero but for one element."""
    count = np.prod(shape)
    places = np.linspace(0, count - 1, 40).astype(int)
    inputs = [np.full(shape, size, np.float32) for size in SIZES]
    for place in places:
        inputs += [np.float32(size) * (np.arange(count) == place).reshape(shape) for size in SIZES]
    return inputs


for options, to_llvm in (("", TO_LLVM), ("{parallel}", TO_OPENMP)):
    cases = []
    for axis in WINDOWS:
        for is_last, channels in ((True, 17), (False, 2)):
            pool = Pool("lp", "f32", (axis, axis), channels_last=is_last, p=2)
            name = f"norm{len(cases)}"
            stated = pool.shape(None, (None, None), channels)
            source = dialect_function(name, pool, stated, stated)
            inputs = draw_inputs(pool.shape(2, (23, 19), channels))
            cases.append(Case(name, pool, source, f"convert-pool-to-vector{options}", inputs))
    require_passing(cases, to_llvm)
