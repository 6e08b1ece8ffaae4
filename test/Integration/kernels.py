"""Each kernel at sizes around its vectors' lengths, on one thread and on several."""

# REQUIRES: numpy, openmp
# RUN: %python %s

import random

from harness import kernels
from harness.cases import get_seed, require_passing
from harness.toolchain import TO_LLVM, TO_OPENMP

rng = random.Random(get_seed())
names = [name for name, group in kernels.EXAMPLES.items() for _ in group]
for name, case in zip(names, kernels.make_example_cases(rng, ""), strict=True):
    assert name in kernels.find_kernels([case]), (name, case.source)

for options, to_llvm, reductions in (
    ("", TO_LLVM, [kernels.MAX, kernels.NORM]),
    ("parallel", TO_OPENMP, [kernels.BYTE_MEAN, kernels.INDICES]),
):
    lowering = f"convert-pool-to-vector{{{options}}}"
    cases = [c for each in reductions for c in kernels.make_example_cases(rng, lowering, **each)]
    assert kernels.find_kernels(cases, options) == {*kernels.KERNELS, "global"}
    require_passing(cases, to_llvm)
