"""Random reduce_window ops give what StableHLO's specification says."""

# REQUIRES: numpy
# RUN: %python %s

import itertools
import random

import numpy as np

from harness.cases import get_seed
from harness.ir.function import tensor_type
from harness.pool import DTYPES
from harness.runtime import compile_and_load

rng, generator = random.Random(get_seed()), np.random.default_rng(get_seed())
BODIES = {"maximum": np.maximum, "minimum": np.minimum, "add": np.add}


def reduce_window(x, init, body, axes):
    """Each of `axes` is a window dimension, a stride, a dilation and two paddings."""
    x = np.pad(x, [(max(axis[3], 0), max(axis[4], 0)) for axis in axes], constant_values=init)
    x = x[tuple(slice(max(-a[3], 0), n + min(a[4], 0)) for a, n in zip(axes, x.shape, strict=True))]
    shape = [
        max((n - (k - 1) * d - 1) // s + 1, 0)
        for (k, s, d, *_), n in zip(axes, x.shape, strict=True)
    ]
    y = np.full(shape, init)
    for taps in itertools.product(*(range(axis[0]) for axis in axes)):
        places = zip(taps, axes, shape, strict=True)
        y = BODIES[body](y, x[np.ix_(*(t * a[2] + np.arange(n) * a[1] for t, a, n in places))])
    return y


def draw_axes():
    count = rng.randint(1, 3)
    before = rng.randint(0, 2)
    after = rng.randint(0, 1 if before < 2 else 0)
    windows = [
        (rng.randint(1, 4), rng.randint(1, 3), rng.randint(1, 2), *rng.choices(range(-1, 4), k=2))
        for _ in range(count)
    ]
    plain = [(1, 1, 1, 0, 0)]
    return plain * before + windows + plain * after


def draw_case(name):
    element, body = rng.choice(["f32", "f32", "i8", "ui8", "i32"]), rng.choice(list(BODIES))
    dtype, axes = DTYPES[element], draw_axes()
    # Whole numbers keep a float sum exact in any order.
    x = generator.integers(-120, 120, [rng.randint(2, 7) for _ in axes]).astype(dtype)
    lowest, highest = (
        (-np.inf, np.inf) if element == "f32" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    )
    neutral = {"maximum": lowest, "minimum": highest, "add": 0}[body]
    init = np.array(rng.choice([neutral, neutral, 7]), dtype)
    y = reduce_window(x, init, body, axes)

    is_static, is_constant = rng.random() < 0.6, rng.random() < 0.8
    source, result = (
        tensor_type(a.shape if is_static else [None] * x.ndim, element) for a in (x, y)
    )
    scalar = f"tensor<{element}>"
    lists = zip(
        ("window_dimensions", "window_strides", "window_dilations"),
        zip(*axes, strict=True),
        strict=False,
    )
    attributes = ", ".join(f"{key} = array<i64: {str(list(each))[1:-1]}>" for key, each in lists)
    value = f'dense<"0x{init.tobytes().hex()}"> : {scalar}'
    constant = f'%init = "stablehlo.constant"() <{{value = {value}}}> : () -> {scalar}'
    text = f"""func.func @{name}(%x: {source}, %given: {scalar}) -> {result} {{
      {constant * is_constant}
      %y = "stablehlo.reduce_window"(%x, {"%init" if is_constant else "%given"}) <{{{attributes},
          padding = dense<{[list(axis[3:]) for axis in axes]}> : tensor<{x.ndim}x2xi64>}}> ({{
      ^bb0(%a: {scalar}, %b: {scalar}):
        %c = "stablehlo.{body}"(%a, %b) : ({scalar}, {scalar}) -> {scalar}
        "stablehlo.return"(%c) : ({scalar}) -> ()
      }}) : ({source}, {scalar}) -> {result}
      return %y : {result}
    }}
    """
    return name, text, element, [x, init], y


cases = [draw_case(f"pool{n}") for n in range(48)]
for lowering in ("stablehlo-pool-to-linalg", "stablehlo-pool-to-vector"):
    library = compile_and_load("".join(case[1] for case in cases), lowering)
    for name, text, element, arguments, expected in cases:
        (actual,) = library.call(name, arguments, [(element, expected.ndim)])
        np.testing.assert_array_equal(actual, expected, f"{lowering} of\n{text}", strict=True)
print(f"{len(cases)} cases")
