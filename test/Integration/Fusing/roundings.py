"""Fusing and lowering keep each rounding, and the sign of each zero that can be seen."""

# REQUIRES: numpy
# RUN: %python %s

import numpy as np

from harness.cases import BACK_ENDS
from harness.pool import DTYPES
from harness.runtime import compile_and_load


def write(name, source, result, body, kernel=1, is_before=False):
    """A max, and a map of its results or of its input."""
    x, y = (f"tensor<1x{n}x16x{{}}>".format for n in (kernel, 1))
    shape, value = (x, "%x") if is_before else (y, "%y")
    element = result if is_before else source
    pool = f"""%y = pool.max {"%z" if is_before else "%x"} channels_last <kernel = [{kernel}]>
               : {x(element)} -> {y(element)}"""
    identity = "affine_map<(n, w, c) -> (n, w, c)>"
    mapped = f"""%room = tensor.empty() : {shape(result)}
      %z = linalg.generic {{indexing_maps = [{identity}, {identity}],
                            iterator_types = ["parallel", "parallel", "parallel"]}}
           ins({value} : {shape(source)}) outs(%room : {shape(result)}) {{
      ^bb0(%e: {source}, %unused: {result}):
        {body}
        linalg.yield %r : {result}
      }} -> {shape(result)}"""
    steps = [mapped, pool, "return %y"] if is_before else [pool, mapped, "return %z"]
    return (
        f"func.func @{name}(%x: {x(source)}) -> {y(result)} {{ {' '.join(steps)} : {y(result)} }}"
    )


def extremum(op, bound):
    return f"%b = arith.constant {bound} : f32  %r = arith.{op} %e, %b : f32"


# By name: the two types, the map, a window, and the result.
AFTER = {
    # Near 256, a bf16 is a multiple of 2.
    "bf16_sum": (
        "bf16",
        "bf16",
        """%large = arith.constant 256.0 : bf16
           %sum = arith.addf %e, %large : bf16
           %r = arith.subf %sum, %large : bf16""",
        [0.3, 0.25],
        0.0,
    ),
    # Each lies just past a tie, which a rounding to f32 would reach.
    "to_fp8": (
        "f64",
        "f8E4M3FN",
        "%r = arith.truncf %e : f64 to f8E4M3FN",
        [1.0625 + 1e-12, 0],
        1.125,
    ),
    "to_bf16": (
        "f64",
        "bf16",
        "%r = arith.truncf %e : f64 to bf16",
        [1 + 2**-8 + 1e-12, 0],
        1 + 2**-7,
    ),
    "below_tie": (
        "f64",
        "f8E5M2",
        "%r = arith.truncf %e : f64 to f8E5M2",
        [1.375 - 1e-12, 0],
        1.25,
    ),
    "min_of_zeros": ("f32", "f32", extremum("minimumf", 0.0), [-0.0], -0.0),
    "min_of_swapped_zeros": ("f32", "f32", extremum("minimumf", -0.0), [0.0], -0.0),
    "max_of_zeros": ("f32", "f32", extremum("maximumf", 0.0), [-0.0], 0.0),
    "max_of_swapped_zeros": ("f32", "f32", extremum("maximumf", -0.0), [0.0], 0.0),
}
# Neither map may move behind the max.
BEFORE = {
    # %zero_at_ends is +0 but from -0.75 to -0.25, where it is -0 and the element is negated.
    "zero_that_varies": (
        "f32",
        "f32",
        """%zero = arith.constant 0.0 : f32
           %quarter = arith.constant 0.25 : f32
           %one = arith.constant 1.0 : f32
           %shifted = arith.addf %e, %quarter : f32
           %whole = math.roundeven %shifted : f32
           %other = arith.cmpf one, %whole, %zero : f32
           %zero_at_ends = arith.select %other, %zero, %whole : f32
           %sign = math.copysign %one, %zero_at_ends : f32
           %r = arith.mulf %e, %sign : f32""",
        [-0.5, 0.125],
        0.5,
    ),
    # A negative NaN becomes -1, and any other element stays.
    "nan_by_its_sign": (
        "f32",
        "f32",
        """%one = arith.constant 1.0 : f32
           %sign = math.copysign %one, %e : f32
           %negative = arith.cmpf one, %sign, %one : f32
           %for_nan = arith.select %negative, %sign, %e : f32
           %is_nan = arith.cmpf uno, %e, %e : f32
           %r = arith.select %is_nan, %for_nan, %e : f32""",
        [-np.nan, 3.0],
        3.0,
    ),
}
MAPS = AFTER | BEFORE
SOURCE = "".join(
    write(name, source, result, body, len(window), name in BEFORE)
    for name, (source, result, body, window, _) in MAPS.items()
)
for lowering in [f"{first}{each}" for first in ("", "pool-fuse,") for each in BACK_ENDS]:
    library = compile_and_load(SOURCE, lowering)
    for name, (source, result, _, window, expected) in MAPS.items():
        x = np.repeat(np.array(window, DTYPES[source]), 16).reshape(1, -1, 16)
        (y,) = library.call(name, [x], [(result, 3)])
        assert y.tobytes() == np.full(16, expected, DTYPES[result]).tobytes(), (lowering, name, y)
