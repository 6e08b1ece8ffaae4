"""Random pools, lowered to linalg by upstream and by us, are all raised, and keep their values."""

# REQUIRES: numpy
# RUN: %python %s

import random
import re
from dataclasses import replace

import numpy as np

from harness import reference
from harness.cases import Case, get_seed, require_passing
from harness.draw import tosa
from harness.draw.common import hide_sizes, make_data
from harness.ir.tosa import tosa_function
from harness.runtime import compile_and_load
from harness.tiling import Tiling, split_functions, tile
from harness.toolchain import get_opt_command, optimize, run

UPSTREAM = "func.func(tosa-to-linalg-named,tosa-to-arith{include-apply-rescale=true})"
RESPELLINGS = [
    "cse",
    "linalg-generalize-named-ops",
    "linalg-generalize-named-ops,linalg-fold-unit-extent-dims",
]
TYPES = [t for t in tosa.SPECIFIED_TYPES if t[1] in ("i8", "i16", "f32")]
rng = random.Random(get_seed())


def draw(name, may_be_dynamic):
    pool = tosa.draw_pool(rng, *rng.choice(TYPES))
    shape = tosa.draw_legal_shape(rng, pool)
    # Upstream has no average of dynamic size.
    keeps = [not (may_be_dynamic or pool.kind == "max") or rng.random() < 0.7 for _ in shape]
    shapes = (hide_sizes(each, keeps) for each in (shape, reference.output_shape(pool, shape)))
    return Case(
        name, pool, tosa_function(name, pool, *shapes), "", [make_data(rng, pool.element, shape)]
    )


def lower(cases, pipeline):
    command = [*get_opt_command(pipeline), "--mlir-print-local-scope"]
    text = run(command, "".join(case.source for case in cases)).rstrip().removesuffix("}")
    return [replace(c, source=s) for c, s in zip(cases, split_functions(text), strict=True)]


def make_min(case):
    """The init and any padding stay the lowest value, so those take part."""
    source = re.sub(
        r"pooling_nhwc_max",
        rng.choice(["pooling_nhwc_min", "pooling_nhwc_min_unsigned"][: 1 + case.pool.is_integer]),
        case.source,
    )
    source = re.sub(r"constant (-128|-32768) :", "constant 100 :", source).replace(
        "-3.40282347E+38", "2.5"
    )
    return replace(case, source=source)


cases = []
for n, respelling in enumerate(RESPELLINGS):
    for m, lowering in enumerate((UPSTREAM, "tosa-pool-to-linalg")):
        named = lower(
            [draw(f"pool{n}_{m}_{k}", may_be_dynamic=m == 1) for k in range(10)], lowering
        )
        named = [make_min(case) if k % 3 == 0 else case for k, case in enumerate(named)]
        cases += lower(named, respelling)

maxima = [case for case in (draw(f"tiled{n}", False) for n in range(24)) if case.pool.kind == "max"]
maxima = lower(maxima, UPSTREAM)
maxima = [case for case in maxima if re.search(r"linalg\.pooling.*\n *return", case.source)]
tilings = {case.name: Tiling("tile_using_for", (0, 3, 5)) for case in maxima}
tiled = split_functions(tile("".join(case.source for case in maxima), tilings))
cases += [replace(case, source=source) for case, source in zip(maxima, tiled, strict=True)]

source = "".join(case.source for case in cases)
raised = optimize(source, "convert-linalg-to-pool")
for function in split_functions(raised):
    assert not re.search(r'linalg\.pooling|"reduction"', function), function

# Upstream's values differ from the specification's at the edges, so the unraised op is the judge.
unraised = compile_and_load(source)
for case in cases:
    (expected,) = unraised.call(case.name, case.inputs, [(case.pool.element, 4)])
    case.expected, case.lowering = [[expected.astype(np.float64)]], "linalg-pool-to-vector"
require_passing(cases)
