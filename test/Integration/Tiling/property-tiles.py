"""Random pools, tiled by random sizes on every axis, through both back ends."""

# REQUIRES: numpy
# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import BACK_ENDS, get_seed, require_passing
from harness.draw.dialect import draw_case, draw_empty_case
from harness.tiling import Tiling, split_functions, tile

rng = random.Random(get_seed())
drawn = [draw_case(rng, f"pool{n}") for n in range(110)]
# Upstream makes invalid slices of a result that is statically empty, or folds to that.
drawn = [case for case in drawn if "<0x" not in case.source and "x0x" not in case.source]
drawn = [case for case in drawn if all(axis.outputs for axis in case.pool.axes)]
# An empty input is ours to slice.
drawn += [draw_empty_case(rng, f"empty{n}") for n in range(12)]
tilings = {}
for case in drawn:
    sizes = [rng.choice([0, 0, 1, 2, 3, 5, 8, 20]) for _ in range(case.inputs[0].ndim)]
    sizes[rng.randrange(len(sizes))] = rng.randint(1, 9)
    tilings[case.name] = Tiling(rng.choice(["tile_using_for", "tile_using_forall"]), sizes)

tiled = split_functions(tile("".join(case.source for case in drawn), tilings))
assert all("scf.for" in source for source in tiled)
require_passing(
    [
        replace(case, source=source, lowering=f"canonicalize,cse,{back_end}" if n % 2 else back_end)
        for back_end in BACK_ENDS
        for n, (case, source) in enumerate(zip(drawn, tiled, strict=True))
    ]
)
