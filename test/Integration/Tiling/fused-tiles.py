"""transform.structured.fuse takes a pool as the consumer and as the producer."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
import random
import re

import numpy as np

from harness import reference
from harness.cases import BACK_ENDS, Case, get_seed, require_passing
from harness.draw.common import make_data
from harness.ir.dialect import dialect_function
from harness.ir.function import tensor_type
from harness.pool import Axis, Pool
from harness.tiling import Tiling, split_functions, tile

AXES = (Axis(3, stride=2, pad_before=1, pad_after=1), Axis(4, stride=3, pad_before=2))
rng = random.Random(get_seed())


def negate(name, value, type_):
    return f"{name} = linalg.negf ins({value} : {type_}) outs({value} : {type_}) -> {type_}\n"


cases, tilings = [], {}
for kind, channels_last, dynamic, is_producer in itertools.product(
    ("max", "avg"), *[(True, False)] * 3
):
    pool = Pool(
        kind,
        "f32",
        AXES,
        channels_last=channels_last,
        ceil_mode=True,
        count_include_pad=kind == "avg",
    )
    x = make_data(rng, "i8", pool.shape(2, (18, 21), 5)).astype(np.float32)
    shapes = [(None,) * 4] * 2 if dynamic else [x.shape, reference.output_shape(pool, x.shape)]
    types = [tensor_type(shape, "f32") for shape in shapes]
    name = f"pool{len(cases)}"
    head, op, rest = dialect_function(name, pool, *shapes).split("\n", 2)
    source = f"{head}\n{negate('%x', '%arg0', types[0])}{op.replace('%arg0', '%x')}\n"
    source += negate("%y", "%v0#0", types[1]) + rest.replace("%v0#0", "%y") if is_producer else rest
    expected = reference.evaluate(pool, -x)[0] * (-1 if is_producer else 1)
    cases.append(Case(name, pool, source, "", [x], expected=[[expected]], tolerance=1e-4))
    tilings[name] = Tiling("fuse", pool.shape(1, (4, 3), 0))

tiled = split_functions(tile("".join(case.source for case in cases), tilings))
for case, source in zip(cases, tiled, strict=True):
    assert re.search(r"scf\.for.*linalg\.negf.*= pool\.", source, re.DOTALL), source
    case.source = source
for back_end in BACK_ENDS:
    for case in cases:
        case.lowering = f"canonicalize,{back_end}"
    require_passing(cases)
