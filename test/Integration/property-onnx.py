"""Random ONNX pools through both back ends, against the reference."""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from cases import get_seed, require_passing
from onnx_cases import draw_case

rng = random.Random(get_seed())
linalg = [draw_case(rng, f"pool{n}", "onnx-pool-to-linalg") for n in range(150)]
vector = [
    replace(
        case,
        lowering="convert-onnx-to-pool,"
        f"convert-pool-to-vector{{{rng.choice(['', 'vector-bits=128 parallel'])}}},"
        "convert-pool-to-linalg",
    )
    for case in linalg
    if len(case.pool.axes) < 3 and case.pool.kind != "lp" and not case.pool.numbering
]
require_passing(linalg + vector)
