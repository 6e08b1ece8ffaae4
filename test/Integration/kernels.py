"""Each kernel at sizes around its vectors' lengths, on one thread and on several."""

# REQUIRES: numpy, openmp
# RUN: %python %s

import random

from harness import kernels
from harness.cases import get_seed, require_passing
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
