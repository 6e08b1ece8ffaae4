"""No kernel passes either end of its input, its results or its scratch.

Each of those touches a page that faults, first at its end and then at its start.
"""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import Case, get_seed, require_passing
from harness.draw.common import make_data
from harness.draw.dialect import draw_case, draw_mixed_case, draw_vast_case
from harness.ir.dialect import dialect_function
from harness.kernels import TARGETS
from harness.pool import Axis, Pool
from harness.toolchain import GUARD_ALLOCATIONS, get_unaligned_pipeline

rng = random.Random(get_seed())
draws = [draw_case] * 48 + [draw_vast_case] * 24 + [draw_mixed_case] * 12
drawn = [draw(rng, f"pool{n}") for n, draw in enumerate(draws)]
cases = [
    replace(case, lowering=f"convert-pool-to-vector{{target={TARGETS[n // 6 % len(TARGETS)]}}}")
    for n, case in enumerate(drawn)
]

# The last window of a tile ends at the end of the strip kernel's scratch.
pool, shape = Pool("max", "f32", (Axis(129),)), (1, 400, 64)
source = dialect_function("strip", pool, shape, (1, 272, 64))
cases.append(Case("strip", pool, source, "convert-pool-to-vector", [make_data(rng, "f32", shape)]))
require_passing(cases, get_unaligned_pipeline(), GUARD_ALLOCATIONS)
