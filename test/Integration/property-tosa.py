"""Random TOSA pools through both back ends, against the reference."""

# REQUIRES: numpy
# RUN: %python %s

import random
from collections import Counter
from dataclasses import replace

from cases import get_seed, require_passing
from kernels import KERNELS, find_kernels
from tosa_cases import draw_property_cases

VECTOR_OPTIONS = ["", "", "parallel=true", "vector-bits=128", "vector-bits=64 parallel"]

rng = random.Random(get_seed())
linalg = draw_property_cases(rng)
vector = [
    replace(case, lowering=f"tosa-pool-to-vector{{{rng.choice(VECTOR_OPTIONS)}}}")
    for case in linalg
]

reached = Counter(find_kernels(vector))
for kernel in KERNELS:
    for parallel in (False, True):
        assert reached[kernel, parallel], f"no case reaches {kernel}, {parallel=}"
require_passing(linalg + vector)
