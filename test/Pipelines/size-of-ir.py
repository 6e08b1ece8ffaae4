"""The emitted IR is short, holds nothing dead, and has a bound on its size."""

# MLIR 21's remove-dead-values breaks loops that carry several tensors.
# REQUIRES: numpy, mlir-22
# RUN: %python %s

import itertools
import re
from dataclasses import replace

from harness import kernels
from harness.ir.dialect import dialect_function
from harness.ir.tosa import tosa_function
from harness.pool import Axis, Pool
from harness.toolchain import optimize

OP = re.compile(r"^ *(%.* = )?[a-z]+\.[a-z_]+\b", re.MULTILINE)
# The most ops for each kernel in a plan.
BOUNDS = {"tile": 2400, "walk": 1600, "strip": 2000, "loop": 400, "roll": 2600, "line": 2000}
BOUNDS |= {"sweep": 500, "fold": 800, "scalar": 150}
LINALG_BOUND = 400


def count_ops(text):
    return [len(OP.findall(function)) for function in text.split("func.func")[1:]]


for axis in (Axis(3, stride=2, pad_before=1, pad_after=1), Axis(2, stride=2), Axis(3, pad_after=2)):
    shape = (None, None, None, 64)
    source = tosa_function("f", Pool("max", "f32", (axis, axis)), shape, shape)
    (ours,) = count_ops(optimize(source, "tosa-pool-to-linalg{runtime-checks=off}"))
    (upstream,) = count_ops(optimize(source, "func.func(tosa-to-linalg-named)"))
    assert 0 < ours < upstream, (axis, ours, upstream)

pools = [each for group in kernels.EXAMPLES.values() for each in group]
for kernel, channels, is_last in itertools.product(
    (4, 7, 250, 46340), (3, None, 1 << 40), (True, False)
):
    axes = (Axis(kernel, pad_before=1, pad_after=2),) * 2
    pools.append((Pool("max", "f32", axes, channels_last=is_last), channels))

sources = []
for (pool, channels), fields in itertools.product(
    pools, (kernels.MAX, kernels.BYTE_MEAN, kernels.INDICES)
):
    shape = pool.shape(None, [None] * len(pool.axes), channels)
    sources.append(dialect_function(f"f{len(sources)}", replace(pool, **fields), shape, shape))

for pipeline in ("convert-pool-to-linalg", "convert-pool-to-vector{trace}"):
    text = optimize("".join(sources), pipeline)
    counts, alive = count_ops(text), count_ops(optimize(text, "remove-dead-values"))
    functions = text.split("func.func")[1:]
    for source, function, count, live in zip(sources, functions, counts, alive, strict=True):
        bound = sum(BOUNDS[name] for name in kernels.list_traced(function))
        # LLVM would move an odd vector a lane at a time. Only the slow rows of a roll have one.
        for carried in re.findall(r"scf\.(?:for|if) .* -> \((.*)\)", function):
            if "roll" not in function:
                lengths = map(int, re.findall(r"vector<(\d+)x", carried))
                assert all(n < 8 or n.bit_count() == 1 for n in lengths), (source, carried)
        assert live == count <= (bound or LINALG_BOUND), (source, count, live)
