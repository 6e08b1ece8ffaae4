"""Random pools of the pool dialect, which can say more than any source."""

from dataclasses import replace
from random import Random

import numpy as np

from harness import reference
from harness.cases import BACK_ENDS, Case
from harness.draw import onnx, tosa
from harness.draw.common import draw_shape, draw_signature, draw_zero_points, make_data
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
