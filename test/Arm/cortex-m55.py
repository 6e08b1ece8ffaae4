"""Random pools, and random chains around pools, on a Cortex-M55: with no heap at static
sizes, and with one at any."""

# RUN: %python %s

import random
from dataclasses import replace

from harness import reference
from harness.cases import Case, get_seed, require_passing_on
from harness.draw import chains, dialect
from harness.draw.common import find_least_size, make_data
from harness.emulator import CORTEX_M55
from harness.ir.dialect import dialect_function
from harness.kernels import BYTE_MEAN, INDICES
from harness.pool import Axis, Pool

rng = random.Random(get_seed())
lowering = "pool-fuse,convert-pool-to-vector{target=helium}"
static = [chains.draw_chain(rng, f"chain{n}", is_static=True) for n in range(60)]
dynamic = [dialect.draw_case(rng, f"pool{n}") for n in range(48)]
for options, drawn in (("bare-metal stack-bytes=200000", static), ("", dynamic)):
    cases = [replace(case, lowering=lowering) for case in drawn]
    require_passing_on(CORTEX_M55, cases, f"pool-lower-to-llvm{{index-bits=32 {options}}}")


def draw_axis():
    kernel = rng.choice([1, 2, 2, 3, 3, 3, 4, 5, 7])
    before, after = (rng.choice([0, kernel // 2, rng.randrange(kernel)]) for _ in range(2))
    stride, dilation = rng.choice([1, 2, 2, 3, kernel]), rng.choice([1, 1, 1, 1, 2])
    return Axis(kernel, stride=stride, dilation=dilation, pad_before=before, pad_after=after)


def draw_small_layer(name):
    """Its inside may be empty, and its channels may fill a vector, spill out of one or be many."""
    axes = tuple(draw_axis() for _ in range(rng.choice([1, 2, 2, 2, 3])))
    pool = replace(Pool("max", "i8", axes), **rng.choice([{}, {}, BYTE_MEAN, BYTE_MEAN, INDICES]))
    sizes = [find_least_size(pool, axis) + rng.choice([0, 1, 2, 3, 6]) for axis in axes]
    shape = pool.shape(rng.choice([1, 2]), sizes, rng.choice([2, 3, 5, 7, 12, 16, 27, 67, 130]))
    source = dialect_function(name, pool, shape, reference.output_shape(pool, shape))
    return Case(name, pool, source, lowering, [make_data(rng, "i8", shape)])


small = [draw_small_layer(f"layer{n}") for n in range(96)]
require_passing_on(CORTEX_M55, small, "pool-lower-to-llvm{index-bits=32 bare-metal}")
