"""Random pools of TOSA 1.0 and 1.1 through both back ends, against the reference."""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing
from harness.draw import tosa
from harness.draw.common import CLEAN_UP
from harness.toolchain import get_mlir_major

rng = random.Random(get_seed())
drawn = [
    tosa.draw_case(rng, f"pool{n}", types)
    for n, types in enumerate((tosa.SPECIFIED_TYPES + tosa.OTHER_TYPES) * 4)
]
# MLIR 21 has no op that computes a shape.
drawn += [
    tosa.draw_adaptive_case(rng, f"adaptive{n}", types, has_dim=get_mlir_major() >= 22)
    for n, types in enumerate(tosa.SPECIFIED_TYPES * 2)
]
require_passing(
    [
        replace(case, lowering=f"{CLEAN_UP},{each},{CLEAN_UP}" if n % 2 else each)
        for each in tosa.LOWERINGS
        for n, case in enumerate(drawn)
    ]
)
