"""Each kernel at sizes around its vectors' lengths, on one thread and on several."""

# REQUIRES: numpy, openmp
# RUN: %python %s

import random
from dataclasses import replace

from harness import kernels, reference
from harness.cases import get_seed, require_passing
from harness.draw.common import make_data
from harness.ir.dialect import dialect_function
from harness.toolchain import TO_LLVM, TO_OPENMP

rng = random.Random(get_seed())
names = [name for name, group in kernels.EXAMPLES.items() for _ in group]

for options, to_llvm, reductions in (
    ("", TO_LLVM, [kernels.MAX, kernels.NORM]),
    ("parallel", TO_OPENMP, [kernels.BYTE_MEAN, kernels.INDICES]),
):
    lowering = f"convert-pool-to-vector{{trace {options}}}"
    cases = [c for each in reductions for c in kernels.make_example_cases(rng, lowering, **each)]
    traced = require_passing(cases, to_llvm)
    assert set().union(*traced.values()) == kernels.TRACED, traced
    # Other reductions may do better with other kernels.
    for name, case in zip(names * (reductions[0] is kernels.MAX), cases, strict=False):
        assert name in traced[case.name], (name, case.source)

# At a static size, some divisors are constants and others are not.
static = []
for case in kernels.make_example_cases(rng, "convert-pool-to-vector", **kernels.BYTE_MEAN):
    x = case.inputs[4]
    source = dialect_function(
        case.name, case.pool, x.shape, reference.output_shape(case.pool, x.shape)
    )
    static.append(replace(case, source=source, inputs=[x]))
require_passing(static)

# Rows of 4 KiB go in shorter bands.
aliased = []
for case in kernels.make_example_cases(rng, "convert-pool-to-vector", **kernels.MEAN):
    if not case.pool.channels_last and [axis.kernel for axis in case.pool.axes] == [3, 3]:
        aliased.append(replace(case, inputs=[make_data(rng, "f32", (1, 2, 23, 1024))]))
require_passing(aliased)
