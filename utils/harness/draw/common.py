"""Random data, sizes and signatures, for every format."""

from random import Random

import numpy as np

from harness import reference
from harness.pool import DTYPES, Array, Axis, Pool

Sizes = tuple[int | None, ...]

# Around each vector width, so that every kernel meets every kind of tail.
CHANNELS = [1, 1, 2, 3, 3, 4, 5, 7, 8, 13, 16, 17, 24, 31, 33, 64, 65, 72, 100, 131]
# Around the number of planes that are folded together.
PLANES = [1, 2, 2, 3, 8, 11]
# What may run before and after our passes, and must not change a result.
CLEAN_UP = "canonicalize,cse,sccp,loop-invariant-code-motion"


def make_data(rng: Random, element: str, shape: tuple[int, ...]) -> Array:
    """Random elements: in turn ordinary, full of ties, and at the extremes."""
    dtype, generator = DTYPES[element], np.random.default_rng(rng.getrandbits(32))
    style = rng.choice(["plain", "plain", "ties", "extreme"])
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        if style == "plain":
            return generator.integers(limits.min, limits.max, shape, dtype, True)
        rare = 0.5 if style == "ties" else rng.choice([0, 0.03, 0.97, 1])
        is_max = generator.random(shape) < rare
        return np.where(is_max, limits.max, limits.min).astype(dtype)

    data = generator.standard_normal(shape) * rng.choice([0.1, 4])
    if style == "ties":
        data = -np.abs(data).round()
    if style == "extreme":
        infinity = 448 if element == "f8E4M3FN" else np.inf
        large = 448 if element == "f8E4M3FN" else 57344
        specials = [np.nan, -np.nan, -infinity, infinity, -0.0, large]
        for special in rng.sample(specials, 2):
            data[generator.random(shape) < rng.choice([0.01, 0.2, 0.9])] = special
    return data.astype(dtype)


def draw_zero_points(rng: Random, element: str) -> tuple[int, int]:
    limits = np.iinfo(DTYPES[element])
    choices = [limits.min, limits.max, *rng.choices(range(limits.max), k=2)]
    return rng.choice(choices), rng.choice(choices)


def find_least_size(pool: Pool, axis: Axis) -> int:
    size = 1
    while axis.kernel and not reference.list_windows(pool, axis, size):
        size += 1
    return size


def draw_shape(rng: Random, pool: Pool) -> tuple[int, ...]:
    """A shape that gives an output, and often one of the least sizes."""
    channels = rng.choice(CHANNELS if pool.channels_last else PLANES)
    channels *= rng.random() > 0.04
    is_long = channels < 9 or not pool.channels_last
    spreads = [[140], [14, 80], [4, 6, 36]] if is_long else [[30], [14, 16], [4, 6, 7]]
    sizes = [
        find_least_size(pool, axis)
        + rng.choice([0, rng.randint(0, 4), *rng.choices(range(spread), k=4)])
        for axis, spread in zip(pool.axes, spreads[len(pool.axes) - 1], strict=True)
    ]
    return pool.shape(rng.choice([0, *[1] * 8, 2, 2, 2, 3]), sizes, channels)


def hide_sizes(shape: tuple[int, ...], is_static: list[bool]) -> Sizes:
    return tuple(n if keep else None for n, keep in zip(shape, is_static, strict=True))


def draw_signature(
    rng: Random, pool: Pool, first: tuple[int, ...]
) -> tuple[Sizes, Sizes, list[tuple[int, ...]]]:
    """Gives input and result types' shapes, and four inputs', from `first` on.

    Each size of either is static or not on its own account, so a result may be
    more or less static than its input implies.
    """
    odds = pool.shape(0.3, [rng.choice([0, 0.3, 1])] * len(pool.axes), 0.8)
    in_static = [rng.random() < chance for chance in odds]
    out_static = [static != (rng.random() < 0.1) for static in in_static]
    fixed = [a or b for a, b in zip(in_static, out_static, strict=True)]
    shapes = [first]
    for _ in range(0 if all(fixed) else 3):
        choices = zip(first, draw_shape(rng, pool), fixed, strict=True)
        shapes.append(tuple(old if keep else new for old, new, keep in choices))
    output = reference.output_shape(pool, first)
    return hide_sizes(first, in_static), hide_sizes(output, out_static), shapes
