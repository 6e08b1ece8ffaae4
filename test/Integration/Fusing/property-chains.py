"""Random chains of elementwise ops around random pools, fused, through both back ends."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re
from dataclasses import replace

from harness.cases import BACK_ENDS, get_seed, require_passing
from harness.draw.chains import draw_chain
from harness.tiling import split_functions
from harness.toolchain import optimize

NEIGHBOR = r"linalg\.generic|tosa\.(?!const)"
rng = random.Random(get_seed())
drawn = [draw_chain(rng, f"chain{n}") for n in range(130)]

fused = split_functions(optimize("".join(case.source for case in drawn), "pool-fuse,canonicalize"))
left = [text for text in fused if re.search(NEIGHBOR, text)]
# Only a long chain before windows that overlap is left in a pass of its own.
assert len(left) < len(fused) / 3, len(left)

require_passing(
    [replace(case, lowering=f"pool-fuse,{each}") for each in BACK_ENDS for case in drawn]
)
