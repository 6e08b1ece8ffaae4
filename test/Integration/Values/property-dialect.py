"""Random pool ops through both back ends, against the reference.

They have every layout, rank and kind of window, and windows far past the image.
"""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing
from harness.draw.common import CLEAN_UP
from harness.draw.dialect import draw_case
from harness.kernels import TRACED

LINALG = ["", "", "separable=false"]
VECTOR = ["trace", "trace", "trace parallel", "trace vector-bits=128", "vector-bits=64 parallel"]

rng = random.Random(get_seed())
drawn = [draw_case(rng, f"pool{n}") for n in range(160)]

cases = []
for n, case in enumerate(drawn):
    for back_end, options in (("linalg", LINALG), ("vector", VECTOR)):
        lowering = f"convert-pool-to-{back_end}{{{options[n % len(options)]}}}"
        if n % 2:
            lowering = f"{CLEAN_UP},{lowering},{CLEAN_UP}"
        cases.append(replace(case, lowering=lowering))
ran = set().union(*require_passing(cases).values())
# A window that turns out to cover its plane is rare, and so is left to kernels.py.
assert ran >= TRACED - {"global"}, ran
