"""Random chains of elementwise ops around random pools."""

from dataclasses import replace
from random import Random

import numpy as np

from harness import reference
from harness.cases import Case
from harness.draw import dialect, steps
from harness.draw.common import draw_shape, draw_zero_points, hide_sizes, make_data
from harness.ir.dialect import add_pool
from harness.ir.function import Function, tensor_type
from harness.pool import DTYPES, Array, Pool


def _fit(rng: Random, pool: Pool, element: str) -> Pool:
    """`pool`, with options that suit `element`."""
    kind = pool.kind if element == "f32" or (element, pool.kind) == ("i8", "avg") else "max"
    is_rounded = (element, kind) == ("i8", "avg")
    return replace(
        pool,
        kind=kind,
        element=element,
        accumulator="i32" if is_rounded else "f32",
        zero_points=draw_zero_points(rng, "i8") if is_rounded else (0, 0),
        ignore_nan=pool.ignore_nan and element == "f32",
        count_include_pad=pool.count_include_pad and kind == "avg",
        p=min(pool.p, 3),
    )


def draw_chain(rng: Random, name: str, is_static: bool = False) -> Case:
    """The case's pool is only for judging: it has the result's type, and is a max if exact."""
    pool = dialect.draw_pool(rng)
    while 0 in (shape := draw_shape(rng, pool)) or 0 in reference.output_shape(pool, shape):
        pool = dialect.draw_pool(rng)
    output, channel = (
        reference.output_shape(pool, shape),
        len(shape) - 1 if pool.channels_last else 1,
    )
    is_static = is_static or rng.random() < 0.5
    keeps = [is_static or dim == channel for dim in range(len(shape))]

    function, element = Function(name), rng.choice(["f32", "f32", "i8", "i8", "i32"])
    x, stated = make_data(rng, element, shape), hide_sizes(shape, keeps)
    argument = function.add_argument(tensor_type(stated, element))
    stream = steps.Stream(rng, function, argument, stated, element, channel, shape[channel])
    arguments: list[Array] = []

    def walk(y: Array, is_exact: bool) -> Array:
        for _ in range(rng.choice([0, 1, 1, 2, 3])):
            step = rng.choice(steps.STEPS[stream.element] if is_exact else steps.CONTINUOUS)
            with np.errstate(all="ignore"):
                y = step(stream)(y)
        return y

    taps = walk(x, is_exact=True)
    pool = _fit(rng, pool, stream.element)
    stream.shape = hide_sizes(output, keeps)
    stream.value, *indices = add_pool(function, pool, stream.value, stream.shape)
    pooled, *expected_indices = reference.evaluate(pool, taps)
    is_exact = pool.kind == "max" or pool.is_integer
    y = walk(pooled.astype(DTYPES[pool.element]), is_exact)
    if stream.element == "f32" and rng.random() < 0.3:
        arguments.append(make_data(rng, "i8", output).astype(np.float32))
        stream.add_linalg(
            "%r = arith.subf %x, %p0 : f32", [function.add_argument(stream.get_type())]
        )
        y = y - arguments[0]

    judge = replace(pool, kind="max" if is_exact else "avg", element=stream.element)
    case = Case(name, judge, function.finish([stream.value, *indices]), "", [x], arguments)
    case.expected = [[y.astype(np.float64), *expected_indices]]
    largest = max(np.abs(a[np.isfinite(a)].astype(np.float64)).max(initial=1) for a in (taps, y))
    case.tolerance = 1e-3 * largest
    return case
