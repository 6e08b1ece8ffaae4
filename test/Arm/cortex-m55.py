"""Random pools, and random chains around pools, on a Cortex-M55: with no heap at static
sizes, and with one at any."""

# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing_on
from harness.draw import chains, dialect
from harness.emulator import CORTEX_M55

rng = random.Random(get_seed())
lowering = "pool-fuse,convert-pool-to-vector{target=helium}"
static = [chains.draw_chain(rng, f"chain{n}", is_static=True) for n in range(60)]
dynamic = [dialect.draw_case(rng, f"pool{n}") for n in range(48)]
for options, drawn in (("bare-metal stack-bytes=200000", static), ("", dynamic)):
    cases = [replace(case, lowering=lowering) for case in drawn]
    require_passing_on(CORTEX_M55, cases, f"pool-lower-to-llvm{{index-bits=32 {options}}}")
