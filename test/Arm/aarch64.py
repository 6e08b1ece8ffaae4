"""Random pools, and random chains around pools, on AArch64."""

# RUN: %python %s

import random
from dataclasses import replace

from harness.cases import get_seed, require_passing_on
from harness.draw import chains, dialect
from harness.emulator import AARCH64
from harness.toolchain import TO_LLVM

rng = random.Random(get_seed())
drawn = [dialect.draw_case(rng, f"pool{n}") for n in range(36)]
drawn += [chains.draw_chain(rng, f"chain{n}") for n in range(36)]
lowering = "pool-fuse,convert-pool-to-vector{target=neon}"
require_passing_on(AARCH64, [replace(case, lowering=lowering) for case in drawn], TO_LLVM)
