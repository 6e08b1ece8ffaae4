"""Without libm, bare-metal code gives the values that NumPy does."""

# REQUIRES: numpy
# RUN: %python %s

import ctypes
import re
import tempfile
from pathlib import Path

import numpy as np

from harness import toolchain
from harness.cases import get_seed
from harness.pool import DTYPES
from harness.runtime import Library

COUNT = 4096
FUNCTIONS = {
    "math.roundeven %x": lambda x, _: np.rint(x),
    "math.round %x": lambda x, _: np.trunc(x) + np.copysign(np.abs(x - np.trunc(x)) >= 0.5, x),
    "math.floor %x": lambda x, _: np.floor(x),
    "math.ceil %x": lambda x, _: np.ceil(x),
    "math.trunc %x": lambda x, _: np.trunc(x),
    "math.sqrt %x": lambda x, _: np.sqrt(x),
    "arith.remf %x, %y": np.fmod,
}
generator = np.random.default_rng(get_seed())


def draw(dtype):
    """Any bits, numbers near ties, and the special values."""
    limits = np.finfo(dtype)
    special = [0.0, -0.0, np.inf, -np.inf, np.nan, limits.max, limits.smallest_subnormal]
    halves = generator.integers(-9, 9, COUNT // 4).astype(dtype) / 2
    parts = [special * 8, halves, np.nextafter(halves, dtype.type(0))]
    numbers = np.concatenate(parts, dtype=dtype)
    rest = np.frombuffer(generator.bytes((COUNT - len(numbers)) * dtype.itemsize), dtype)
    return generator.permutation(np.concatenate([numbers, rest]))


for element in ("f32", "f64"):
    line = f"tensor<{COUNT}x{element}>"
    source = "".join(
        f"""func.func @f{n}(%a: {line}, %b: {line}) -> {line} {{
          %r = tensor.generate {{
          ^bb0(%i: index):
            %x = tensor.extract %a[%i] : {line}
            %y = tensor.extract %b[%i] : {line}
            %z = {op} : {element}
            tensor.yield %z : {element}
          }} : {line}
          return %r : {line}
        }}"""
        for n, op in enumerate(FUNCTIONS)
    )
    # A 32-bit CPU is not taken to have a square root.
    narrow = toolchain.optimize(source, "pool-lower-to-llvm{bare-metal index-bits=32}")
    assert not re.search(r"llvm\.(call|frem|intr\.(sqrt|round|floor|ceil|trunc))", narrow)
    with tempfile.TemporaryDirectory() as folder:
        pipeline = "pool-expand-math{root-bits=0},pool-lower-to-llvm{bare-metal}"
        library = Library(toolchain.build_library(source, pipeline, Path(folder)))
    x, y, actual = (draw(DTYPES[element]) for _ in range(3))
    for n, (op, meaning) in enumerate(FUNCTIONS.items()):
        library.get_function(f"f{n}")(*(ctypes.c_void_p(a.ctypes.data) for a in (x, y, actual)))
        with np.errstate(all="ignore"):
            expected = meaning(x, y).astype(x.dtype)
        np.testing.assert_array_equal(actual, expected, op)
        is_number = ~np.isnan(expected)
        assert (np.signbit(actual) == np.signbit(expected))[is_number].all(), op
