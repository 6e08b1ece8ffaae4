"""Upstream's lowering does what the support table says that it does."""

# REQUIRES: mlir-22, numpy
# RUN: %python %s

from dataclasses import replace
from math import inf, nan

import numpy as np

from harness import reference, toolchain
from harness.ir.tosa import tosa_function
from harness.pool import DTYPES, Axis, Pool
from harness.runtime import compile_and_load

STATIC, DYNAMIC = (1, 2, 2, 1), (1, None, None, 1)
MAX = Pool("max", "f32", (Axis(3, pad_before=1, pad_after=1),) * 2)
AVG = replace(MAX, kind="avg")
AVG_I8 = replace(AVG, element="i8", accumulator="i32", zero_points=(5, -1))
NAMED = "func.func(tosa-to-linalg-named)"
STOCK = toolchain.get_stock_pipeline()


def lower(pool, source=STATIC, result=None, passes=NAMED, **options):
    """Gives the IR, or how upstream fails."""
    text = tosa_function("f", pool, source, result or source, **options)
    try:
        return toolchain.optimize(text, passes)
    except toolchain.ToolError as error:
        if "exited with 1:" not in str(error):
            return "crashes"
        return "refuses" if "failed to legalize" in str(error) else "invalid"


def run(pool, shape=STATIC, values=(1, 2, 3, 40)):
    x = np.resize(values, STATIC).astype(DTYPES[pool.element])
    library = compile_and_load(tosa_function("f", pool, shape, shape))
    results = library.call("f", [x], [(pool.element, 4)])
    return "wrong" if reference.find_mismatch(pool, x, results) else "right"


for pool in (MAX, AVG, AVG_I8):
    assert run(pool) == run(pool, (None, 2, 2, 1)) == "right"
assert run(MAX, DYNAMIC) == "right"
assert lower(AVG, DYNAMIC) == lower(AVG, (1, 2, 2, None)) == "refuses"

for element in ("i8", "i16", "f16", "bf16"):
    assert run(replace(MAX, element=element)) == "right"
assert run(replace(AVG, element="f16")) == run(replace(AVG, element="bf16")) == "right"
assert run(replace(AVG_I8, element="i16", zero_points=(0, 0))) == "right"
assert "linalg.pooling" in lower(replace(AVG_I8, element="i32", zero_points=(0, 0)))
assert "linalg.pooling" in lower(replace(MAX, element="i4"))
for element in ("f8E4M3FN", "f8E5M2", "f64"):
    assert lower(replace(MAX, element=element)) == "refuses"
assert lower(replace(MAX, element="ui8"), passes=STOCK) == "invalid"
assert lower(replace(MAX, element="i8"), quantized=True) == "refuses"
assert lower(AVG_I8, zero_points="argument") == "refuses"

assert run(MAX, values=[-inf]) == "wrong"
assert run(replace(MAX, ignore_nan=True), values=[nan]) == "wrong"
assert "linalg.pooling" not in lower(replace(MAX, ignore_nan=True))

assert lower(AVG, None) == "crashes"
assert lower(AVG, (None, 2, 2, 1), STATIC) == "invalid"
assert "linalg.pooling" in lower(MAX, DYNAMIC, (1, None, None, 5))
assert "cf.assert" not in lower(MAX, DYNAMIC)
assert lower(MAX, passes="tosa-to-linalg-named") == "invalid"
