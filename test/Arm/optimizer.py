"""On a Cortex-M55, both back ends keep their values at each level of clang's optimizer.

LLVM's own vectorizers would flush subnormals, lose NaNs, and make gathers that fault.
"""

# RUN: %python %s

import random
from dataclasses import replace

import numpy as np

from harness import reference
from harness.cases import Case, get_seed, require_passing_on
from harness.draw import chains
from harness.draw.common import make_data
from harness.emulator import CORTEX_M55
from harness.ir.dialect import dialect_function
from harness.kernels import BYTE_MEAN, MEAN
from harness.pool import Axis, Pool

rng = random.Random(get_seed())
HALVE, STEM = (Axis(2, stride=2),) * 2, (Axis(3, stride=2, pad_before=1, pad_after=1),) * 2
tiny = np.random.default_rng(get_seed()).uniform(-1e-40, 1e-40, (1, 8, 8, 16)).astype(np.float32)
with_nans = np.where(tiny > 9e-41, np.nan, tiny * 1e30).astype(np.float32)

cases = []
for axes, fields, inputs in (
    (HALVE, MEAN, [tiny, with_nans]),
    (STEM, MEAN, [tiny, with_nans]),
    (STEM, {}, [tiny, with_nans]),
    (HALVE, {"kind": "lp", "p": 1}, [tiny, with_nans]),
    (STEM, BYTE_MEAN, [make_data(rng, "i8", (1, 11, 7, 3))]),
):
    pool, shape = replace(Pool("max", "f32", axes), **fields), inputs[0].shape
    name = f"pool{len(cases)}"
    source = dialect_function(name, pool, shape, reference.output_shape(pool, shape))
    cases.append(Case(name, pool, source, "", inputs))
cases += [chains.draw_chain(rng, f"chain{n}", is_static=True) for n in range(19)]

for back_end in ("convert-pool-to-linalg", "convert-pool-to-vector{target=helium}"):
    lowered = [replace(case, lowering=f"pool-fuse,{back_end}") for case in cases]
    for level in ("-O2", "-O3", "-Os"):
        to_llvm = "pool-lower-to-llvm{bare-metal index-bits=32 stack-bytes=400000}"
        require_passing_on(CORTEX_M55, lowered, to_llvm, level)
