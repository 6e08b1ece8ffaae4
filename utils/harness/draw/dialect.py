"""Random pools of the pool dialect, which can say more than any source."""

from dataclasses import replace
from random import Random

import numpy as np

from harness import reference
from harness.cases import BACK_ENDS, Case
from harness.draw import onnx, tosa
from harness.draw.common import (
    draw_shape,
    draw_signature,
    draw_zero_points,
    find_least_size,
    hide_sizes,
    make_data,
)
from harness.ir.dialect import dialect_function, list_run_time_numbers
from harness.pool import Axis, Pool


def draw_wild_axis(rng: Random, has_pads: bool) -> Axis:
    """A window that reaches far past any image, and still gives few outputs."""
    far = rng.choice([90, 1200, 10**6, 2**30 - 1])
    near = rng.randint(0, 5)
    kernel = min(far, 1200)
    padded = [
        Axis(kernel, pad_before=kernel // 2, pad_after=kernel // 2 - near),
        Axis(kernel, stride=kernel, pad_after=kernel - 1),
        Axis(kernel, stride=kernel // 3, pad_before=kernel - 1, pad_after=kernel - 1),
        Axis(3, dilation=far, pad_before=far, pad_after=far + near),
        Axis(2, dilation=far, pad_before=near, pad_after=far),
        Axis(near + 1, stride=far, pad_before=far, pad_after=far),
        Axis(near + 1, stride=2, pad_before=20, pad_after=9),
    ]
    same = [Axis(kernel, stride=near + 1), Axis(3, dilation=far), Axis(2, stride=far)]
    return rng.choice(padded if has_pads else same)


def draw_axis(rng: Random, style: str, has_pads: bool) -> Axis:
    if style == "adaptive":
        return Axis(outputs=rng.choice([0, *[1, 2, 3, 5, 7, 19] * 2]))
    if style == "huge":
        kernel, dilation = rng.choice([9, 16, 27, 60]), rng.choice([1, 1, 2, 3])
        pad = has_pads * (kernel - 1) * dilation
        before = rng.randint(0, pad)
        return Axis(
            kernel,
            stride=rng.choice([1, 1, 2, 3, 6]),
            dilation=dilation,
            pad_before=before,
            pad_after=pad - before,
        )
    if style == "vast":
        pad = has_pads * rng.choice([0, 0, 7, 64])
        kernel, stride = rng.choice([129, 200, 333]), rng.choice([1, 1, 1, 2, 5])
        return Axis(kernel, stride=stride, pad_before=pad, pad_after=pad)
    if style == "wild":
        return draw_wild_axis(rng, has_pads)
    if style == "plain" or not has_pads:
        return onnx.draw_axis(rng, has_pads)
    return tosa.draw_axis(rng, large=style == "large")


def draw_pool(rng: Random) -> Pool:
    pool = replace(onnx.draw_pool(rng), channels_last=rng.random() < 0.5)
    styles = ["small", "small", "large", "huge", "huge", "plain", "adaptive", "wild"]
    style, has_pads = rng.choice(styles), not pool.auto_pad.startswith("SAME")
    axes = tuple(
        draw_axis(rng, style if rng.random() < 0.8 else rng.choice(styles), has_pads)
        for _ in pool.axes
    )
    if pool.axes[0].kernel is not None:
        pool = replace(pool, axes=axes)
    if pool.kind == "max" and rng.random() < 0.2:
        return replace(pool, numbering="plane")
    if pool.kind == "max" and not pool.numbering and not pool.is_integer:
        return replace(pool, ignore_nan=rng.random() < 0.3)
    if pool.kind == "avg" and rng.random() < 0.5:
        element = rng.choice(["i8", "i8", "ui8", "i16"])
        zero_points = draw_zero_points(rng, element)
        return replace(pool, element=element, accumulator="i32", zero_points=zero_points)
    return pool


def _draw_static_or_not(rng: Random, name: str, pool: Pool, shape: tuple[int, ...]) -> Case:
    stated = shape if rng.random() < 0.6 else hide_sizes(shape, [False] * len(shape))
    source = dialect_function(name, pool, stated, (None,) * len(shape))
    return Case(name, pool, source, BACK_ENDS[0], [make_data(rng, pool.element, shape)])


def draw_mixed_case(rng: Random, name: str) -> Case:
    """Axes of different kinds. Canonicalization makes some adaptive ones slide."""
    count = rng.choice([2, 2, 3])
    kinds = [Axis(outputs=n) for n in (1, 2, 3, 3, 5, 7)]
    axes = tuple(rng.choice([*kinds, tosa.draw_axis(rng, False)]) for _ in range(count))
    pool = replace(draw_pool(rng), axes=axes, auto_pad="NOTSET")
    sizes = [
        find_least_size(pool, axis) + rng.randint(0, 9)
        if axis.kernel or rng.random() < 0.4
        else axis.outputs * rng.randint(1, 3) + rng.randint(0, 1)
        for axis in axes
    ]
    return _draw_static_or_not(rng, name, pool, pool.shape(1, sizes, rng.choice([1, 2, 3, 19])))


def draw_vast_case(rng: Random, name: str) -> Case:
    """A window of hundreds of taps, over a line that takes a kernel several tiles."""
    pool = draw_pool(rng)
    has_pads = not pool.auto_pad.startswith("SAME")
    axes = [draw_axis(rng, style, has_pads) for style in ["vast", "small"][: rng.randint(1, 2)]]
    rng.shuffle(axes)
    pool = replace(pool, axes=tuple(axes))
    sizes = [
        find_least_size(pool, axis) + rng.randint(0, 500 if (axis.kernel or 0) > 99 else 3)
        for axis in axes
    ]
    channels = rng.choice([1, 3, 20, 64] if pool.channels_last else [1, 2])
    return _draw_static_or_not(rng, name, pool, pool.shape(1, sizes, channels))


def draw_wide_case(rng: Random, name: str, has_run_time_kernel: bool = False) -> Case:
    """A sum or a max whose window is wide along some axes."""
    pool = draw_pool(rng)
    while pool.numbering or pool.kind == "lp":
        pool = draw_pool(rng)
    widest, axes = [400, 33, 12][len(pool.axes) - 1], []
    for _ in pool.axes:
        kernel = rng.choice([1, 2, *rng.choices(range(9, widest), k=5)])
        stride, dilation = rng.choice([1, 1, 1, 2, 3, 4]), rng.choice([1, 1, 1, 2, 3])
        before, after = (rng.choice([0, kernel // 2]) * (pool.auto_pad == "NOTSET") for _ in "ab")
        axes.append(
            Axis(kernel, stride=stride, dilation=dilation, pad_before=before, pad_after=after)
        )
    pool = replace(pool, axes=tuple(axes))
    sizes = [find_least_size(pool, axis) + rng.randint(0, widest // 2) for axis in axes]
    shape = pool.shape(rng.randint(1, 2), sizes, rng.choice([1, 2, 5, 19]))
    result = reference.output_shape(pool, shape)
    stated = (hide_sizes(each, [rng.random() < 0.5] * len(shape)) for each in (shape, result))
    keys = ["kernel"] * has_run_time_kernel
    source = dialect_function(name, pool, next(stated), next(stated), keys)
    arguments = [np.array(list_run_time_numbers(pool, keys), np.int64)] * has_run_time_kernel
    return Case(name, pool, source, BACK_ENDS[0], [make_data(rng, pool.element, shape)], arguments)


def draw_empty_case(rng: Random, name: str) -> Case:
    """An input with an empty axis, whose windows hold nothing."""
    kinds = [Axis(), Axis(outputs=3), Axis(2, pad_before=2, pad_after=1)]
    axes = tuple(rng.choice(kinds) for _ in range(rng.randint(1, 3)))
    pool = replace(draw_pool(rng), axes=axes, auto_pad="NOTSET", ceil_mode=False, allow_empty=True)
    sizes = [rng.randint(0, 5) for _ in axes]
    sizes[rng.randrange(len(axes))] = 0
    return _draw_static_or_not(rng, name, pool, pool.shape(2, sizes, rng.choice([1, 4, 19])))


def draw_case(rng: Random, name: str) -> Case:
    pool = draw_pool(rng)
    source, result, shapes = draw_signature(rng, pool, draw_shape(rng, pool))
    keys = ["kernel", "stride", "dilation", "outputs"]
    keys += ["pad_before", "pad_after"] * (not pool.auto_pad.startswith("SAME"))
    run_time = rng.sample(keys, rng.choice([0, 0, 0, 0, 1, 2, 4]))
    numbers = np.array(list_run_time_numbers(pool, run_time), np.int64)
    arguments = [numbers] if run_time else []
    into = None not in result and rng.random() < 0.7
    for element in [pool.element, *["i64"] * bool(pool.numbering)] * into:
        arguments.append(make_data(rng, element, reference.output_shape(pool, shapes[0])))
    text = dialect_function(name, pool, source, result, run_time, into)
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    return Case(name, pool, text, BACK_ENDS[0], inputs, arguments)
