"""Random ONNX pools, in both spellings, through both back ends."""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing
from harness.draw.onnx import draw_case

rng = random.Random(get_seed())
linalg = [draw_case(rng, f"pool{n}", in_torch=n % 3 == 0) for n in range(90)]
vector = [replace(c, lowering=c.lowering.replace("linalg", "vector")) for c in linalg]
require_passing(linalg + vector[::2])
