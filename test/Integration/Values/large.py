"""Large inputs, windows and numbers give the right result, in little memory."""

# REQUIRES: numpy
# RUN: %python %s

import numpy as np

from harness import reference
from harness.cases import BACK_ENDS
from harness.ir.dialect import dialect_function
from harness.pool import DTYPES, Axis, Pool
from harness.runtime import compile_and_load
from harness.toolchain import COUNT_ALLOCATIONS

MEBIBYTE = 2**20
FAR = 2**30 - 1


def first(kind, element, *axes, **options):
    return Pool(kind, element, axes, channels_last=False, **options)


def count_up(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


WHOLE, BEYOND, SPARSE = Axis(), Axis(1280, stride=1280), Axis(3, dilation=FAR)
# A pool, its input, and its result.
KNOWN = [
    # One f32 would stall at 2^24.
    (first("avg", "f32", WHOLE, WHOLE, WHOLE), np.ones((1, 1, 320, 320, 320)), 1),
    (Pool("avg", "f32", (WHOLE,)), np.full((1, 2**21, 5), 0.1), np.float32(0.1)),
    (first("avg", "f32", Axis(2**20)), np.full((1, 1, 2**20 + 2), 0.1), np.float32(0.1)),
    # An i32 would wrap.
    (Pool("avg", "ui8", (WHOLE,) * 2, accumulator="i32"), np.full((1, 3000, 4000, 1), 200), 200),
    (
        first("avg", "i16", Axis(300), Axis(300), accumulator="i32"),
        np.full((1, 2, 300, 301), -32768),
        -32768,
    ),
    # 400^16 is past f32, and 60000^100 past f64.
    (first("lp", "f16", WHOLE, p=16), [[[400, 300]]], 400.25),
    (first("lp", "f16", WHOLE, p=100), [[[-60000, 1, 0]]], 60000),
    (first("lp", "bf16", WHOLE, p=2), [[[3 * 2.0**100, 4 * 2.0**100]]], 5 * 2.0**100),
    # The kernel reaches far past the image, and so do the taps.
    (
        first("avg", "f32", BEYOND, BEYOND, ceil_mode=True, count_include_pad=True),
        count_up(1, 1280, 7, 7),
        (49 * np.arange(1280) + 24)[:, None, None],
    ),
    (
        first("max", "f32", SPARSE, SPARSE, auto_pad="SAME_UPPER"),
        count_up(1, 1, 8, 8),
        count_up(8, 8),
    ),
    # The first window holds only padding, and gives the output's zero point.
    (
        Pool("avg", "i8", (Axis(1, pad_before=1),), accumulator="i32", zero_points=(50, 7)),
        [[[53]]],
        [[7], [10]],
    ),
]


def run(pool, x, lowering, is_static):
    """The result, and the bytes that were allocated beside it."""
    shapes = [
        s if is_static else (None,) * x.ndim
        for s in (x.shape, reference.output_shape(pool, x.shape))
    ]
    source = dialect_function("f", pool, *shapes)
    library = compile_and_load(source, lowering, link_flags=COUNT_ALLOCATIONS)
    (y,) = library.call("f", [x], [(pool.element, x.ndim)])
    return y, library.count_allocated_bytes() - y.nbytes


for pool, values, right in KNOWN:
    x = np.asarray(values).astype(DTYPES[pool.element])
    for lowering in BACK_ENDS:
        for is_static in (True, False):
            y, scratch = run(pool, x, lowering, is_static)
            context = f"{pool}, {lowering}, static: {is_static}"
            expected = np.broadcast_to(right, reference.output_shape(pool, x.shape))
            np.testing.assert_allclose(y.astype(np.float64), expected, 1e-5, err_msg=context)
            # Named ops may take a padded and widened copy of the input.
            copy = 16 * x.size * ("vector" not in lowering)
            assert scratch <= copy + MEBIBYTE, f"{scratch} bytes for {context}"

# However wide the image, a kernel's scratch fits a cache.
for channels_last, shape in ((True, (1, 1, 200_000, 64)), (False, (1, 2, 3, 2_000_000))):
    axes = (Axis(13), Axis(13, stride=4))
    pool = Pool(
        "avg", "i8", axes, channels_last=channels_last, auto_pad="SAME_UPPER", accumulator="i32"
    )
    y, scratch = run(pool, np.full(shape, 9, np.int8), BACK_ENDS[1], is_static=False)
    assert (y == 9).all()
    assert 0 < scratch <= MEBIBYTE // 2, scratch
