"""Random pools, and random chains around pools, on each Cortex-M: with no heap at static
sizes, and with one at any. The Cortex-M0+ traps an unaligned load."""

# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing_on
from harness.draw import chains, dialect, layers
from harness.emulator import CORTEX_M0PLUS, CORTEX_M4, CORTEX_M55

rng = random.Random(get_seed())
for machine in (CORTEX_M55, CORTEX_M4, CORTEX_M0PLUS):
    static = [chains.draw_chain(rng, f"chain{n}", is_static=True) for n in range(24)]
    # The buffers between their ops must fit the board's stack.
    static = [case for case in static if case.inputs[0].size <= 20_000]
    static += [layers.draw_small_layer(rng, f"layer{n}") for n in range(72)]
    dynamic = [dialect.draw_case(rng, f"pool{n}") for n in range(24)]
    lowering = f"pool-fuse,convert-pool-to-vector{{target={machine.target}}}"
    for options, drawn in (("bare-metal stack-bytes=200000", static), ("", dynamic)):
        to_llvm = f"pool-lower-to-llvm{{index-bits=32 target={machine.target} {options}}}"
        require_passing_on(machine, [replace(c, lowering=lowering) for c in drawn], to_llvm)
