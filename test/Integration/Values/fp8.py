"""pool-lower-to-llvm converts every fp8 number, and every rounding case, rightly."""

# REQUIRES: numpy
# RUN: %python %s

import numpy as np

from harness.pool import DTYPES
from harness.runtime import compile_and_load


def convert(x, op, source, result):
    text = f"""
    func.func @f(%x: tensor<?x{source}>) -> tensor<?x{result}> {{
      %y = arith.{op} %x : tensor<?x{source}> to tensor<?x{result}>
      return %y : tensor<?x{result}>
    }}"""
    library = compile_and_load(text, "convert-elementwise-to-linalg")
    return library.call("f", [x], [(result, 1)])[0].astype(np.float32)


def require_same(actual, expected):
    np.testing.assert_array_equal(actual, expected)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))


for name in ("f8E4M3FN", "f8E5M2"):
    every = np.arange(256, dtype=np.uint8).view(DTYPES[name])
    require_same(convert(every, "extf", name, "f32"), every.astype(np.float32))

    # Each bf16 and its neighbours in f32, which takes in each tie of fp8.
    bits = (np.arange(2**16, dtype=np.int64)[:, None] << 16) + [-1, 0, 1]
    floats = bits.astype(np.uint32).view(np.float32).ravel()
    with np.errstate(invalid="ignore", over="ignore"):
        rounded = floats.astype(DTYPES[name]).astype(np.float32)
    require_same(convert(floats, "truncf", "f32", name), rounded)
