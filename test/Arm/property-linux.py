"""Random pools, and random chains around pools, on AArch64 and on RISC-V with vectors."""

# RUN: %python %s

import random
import re
from dataclasses import replace

from harness.cases import get_seed, require_passing_on
from harness.draw import chains, dialect, layers
from harness.emulator import AARCH64, RISCV64

rng = random.Random(get_seed())
for machine in (AARCH64, RISCV64):
    draws = [dialect.draw_case, chains.draw_chain, layers.draw_small_layer] * 20
    lowering = f"pool-fuse,convert-pool-to-vector{{target={machine.target}}}"
    cases = [replace(draw(rng, f"pool{n}"), lowering=lowering) for n, draw in enumerate(draws)]
    if machine is RISCV64:
        # QEMU 7.2 fails an assertion of its own on the vector instruction for this cast.
        cases = [case for case in cases if not re.search(r"fpto[su]i|tosa\.cast", case.source)]
    require_passing_on(machine, cases, f"pool-lower-to-llvm{{target={machine.target}}}")
