"""Random layers of the sizes that firmware has."""

from dataclasses import replace
from random import Random

from harness import reference
from harness.cases import Case
from harness.draw.common import draw_zero_points, find_least_size, make_data
from harness.ir.dialect import dialect_function
from harness.pool import Axis, Kind, Pool


def _draw_axis(rng: Random) -> Axis:
    kernel = rng.choice([1, 2, 2, 3, 3, 3, 4, 5, 7, 12])
    before, after = (rng.choice([0, kernel // 2, rng.randrange(kernel)]) for _ in range(2))
    stride, dilation = rng.choice([1, 1, 2, 2, 3, kernel]), rng.choice([1, 1, 1, 1, 2])
    return Axis(kernel, stride=stride, dilation=dilation, pad_before=before, pad_after=after)


def draw_small_layer(rng: Random, name: str) -> Case:
    """Its inside may be empty, and its channels may fill a vector, spill out of one or be many."""
    axes = tuple(_draw_axis(rng) for _ in range(rng.choice([1, 2, 2, 2, 2, 3])))
    if rng.random() < 0.1:
        axes = (Axis(),) * 2
    kinds: list[Kind] = ["max", "avg"]
    pool = Pool(rng.choice(kinds), rng.choice(["i8", "i8", "ui8", "i16", "f32"]), axes)
    if pool.kind == "avg" and pool.is_integer:
        first, second = draw_zero_points(rng, pool.element)
        zero_points = rng.choice([(0, 0), (first, first), (first, second)])
        pool = replace(pool, accumulator="i32", zero_points=zero_points)
    elif pool.kind == "max" and rng.random() < 0.1:
        pool = replace(pool, numbering="row_major")
    spread = [0, 1, 2, 3, 6, 11][: 8 - len(axes)]
    sizes = [find_least_size(pool, axis) + rng.choice(spread) for axis in axes]
    channels = rng.choice([1, 2, 3, 5, 7, 12, 16, 27, 67, 130][: 5 if len(axes) == 3 else None])
    shape = pool.shape(rng.choice([1, 2]), sizes, channels)
    x = make_data(rng, pool.element, shape)
    if pool.element == "f32" and rng.random() < 0.4:
        # Subnormal numbers, in all of the input or in one channel.
        x[..., rng.choice([0, slice(None)])] *= 2.0**-133
    source = dialect_function(name, pool, shape, reference.output_shape(pool, shape))
    return Case(name, pool, source, "", [x])
