"""Random pools among an exporter's neighbors. Those all go, a near miss stays,
and the result is right in either case."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re

from harness.cases import get_seed, require_passing
from harness.draw.exports import NEAR_MISSES, draw_export
from harness.toolchain import optimize

NEIGHBOR = r"transpose|\.pad|concat|slice|linalg\.|tosa\."

rng = random.Random(get_seed())
cases = []
for spelling in ("tosa", "linalg"):
    misses = [m for m in NEAR_MISSES if spelling == "linalg" or "init" not in m]
    exports = [
        draw_export(rng, f"export{n}", spelling, near_miss)
        for n, near_miss in enumerate([None] * 20 + misses * 2)
    ]
    source = "".join(export.case.source for export in exports)
    fused = optimize(source, f"convert-{spelling}-to-pool,pool-fuse")
    for export, text in zip(exports, fused.split("func.func")[1:], strict=True):
        context = f"seed {get_seed()}, {export.near_miss}:\n{export.case.source}{text}"
        if export.near_miss:
            assert re.search(NEAR_MISSES[export.near_miss], text), context
        else:
            assert not re.search(NEIGHBOR, text), context
    cases += [export.case for export in exports]
require_passing(cases)
