"""Random pools whose axes differ in kind, have hundreds of taps or are empty."""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import BACK_ENDS, get_seed, require_passing
from harness.draw.dialect import draw_empty_case, draw_mixed_case, draw_vast_case

rng = random.Random(get_seed())
draws = [draw_mixed_case] * 48 + [draw_empty_case] * 24 + [draw_vast_case] * 12
drawn = [draw(rng, f"pool{n}") for n, draw in enumerate(draws)]
require_passing(
    [replace(case, lowering=f"canonicalize,{each}") for each in BACK_ENDS for case in drawn]
)
