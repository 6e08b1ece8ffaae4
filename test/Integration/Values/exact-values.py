"""Results that have no room for error, where floats tend to lose something."""

# REQUIRES: numpy
# RUN: %python %s

import numpy as np

from harness.cases import BACK_ENDS, Case, require_passing
from harness.ir.dialect import dialect_function
from harness.pool import DTYPES, Axis, Pool
from harness.runtime import compile_and_load

ANY = (None,) * 3


def make_cases(pool, row, expected, tolerance):
    """For each layout, as the kernels differ."""
    for last in (False, True):
        each = Pool(**{**vars(pool), "channels_last": last})
        x, y = (np.tile(np.array(r, np.float64), (1, 20, 1)) for r in (row, expected))
        x, y = (np.ascontiguousarray(a.transpose(0, 2, 1) if last else a) for a in (x, y))
        name = f"pool{len(cases)}"
        source = dialect_function(name, each, ANY, ANY)
        inputs = [x.astype(DTYPES[pool.element])]
        cases.extend(Case(name, each, source, b, inputs, [], [[y]], tolerance) for b in BACK_ENDS)


cases = []
NONE = 1e-320
# A reciprocal of these counts, times the count, is below 1.
for element, count in (("f32", 41), ("f32", 47), ("f64", 49)):
    for axis in (Axis(count, stride=count), Axis(outputs=2)):
        pool = Pool("avg", element, (axis,), accumulator=element)
        make_cases(pool, [1] * 2 * count, [1, 1], NONE)
SUBNORMAL = 11 * 2.0**-133
for kind in ("avg", "max"):
    make_cases(Pool(kind, "bf16", (Axis(2, stride=2),)), [SUBNORMAL] * 64, [SUBNORMAL] * 32, NONE)
for element, p, size in (("f32", 2, 3e19), ("f32", 2, 3e-24), ("f64", 2, 1e200), ("f64", 7, 1e-60)):
    norm = size * 4 ** (1 / p)
    make_cases(Pool("lp", element, (Axis(4),), p=p), [size] * 4, [norm], norm * 1e-6)
# A root is close enough to round to the one element that is not zero, at any size.
ALONE = [0, 2.0**-149, 2.0**-126, 1, 3, 7.5, 1e10, float(np.finfo(np.float32).max), np.inf, np.nan]
ALONE += list(np.exp2(np.linspace(-140, 127, 90)).astype(np.float32))
for p in range(2, 8):
    row = [each for x in ALONE for each in (0, -x)]
    make_cases(Pool("lp", "f32", (Axis(2, stride=2),), p=p), row, ALONE, NONE)
make_cases(Pool("lp", "f32", (Axis(3, stride=3),), p=3), [3, -4, 5] * 20, [6] * 20, NONE)
require_passing(cases)

# With indices, the value has the bits of the element: a zero's sign, a NaN's payload.
generator = np.random.default_rng(0)
for element in ("f8E4M3FN", "f16", "bf16", "f32", "f64"):
    dtype, width = DTYPES[element], 8 * DTYPES[element].itemsize
    bits, sign = np.dtype(f"uint{width}"), 1 << (width - 1)
    nan = int(np.array(np.nan, dtype).view(bits)) & ~sign
    choices = np.array([0, sign] * 6 + [sign | 1, nan, nan | 1, sign | nan | 2], bits)
    x = generator.choice(choices, (1, 3, 90))
    pool = Pool("max", element, (Axis(3, stride=2),), channels_last=False, numbering="plane")
    for back_end in BACK_ENDS:
        library = compile_and_load(dialect_function("f", pool, ANY, ANY), back_end)
        values, indices = library.call("f", [x.view(dtype)], [(element, 3), ("i64", 3)])
        np.testing.assert_array_equal(values.view(bits), np.take_along_axis(x, indices, -1))
