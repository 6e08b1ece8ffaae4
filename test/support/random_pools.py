"""Random windows, sizes and types, for every front end."""

from harness import reference
from harness.pool import Axis

# Around each vector width, so that every kernel meets every kind of tail.
CHANNELS = [1, 1, 2, 3, 3, 4, 5, 7, 8, 13, 16, 17, 24, 31, 33, 64, 65, 72, 100, 131]


def draw_axis(rng, large):
    """A window that TOSA can express."""
    kernel = rng.choice([5, 5, 6, 7, 9, 13, 22] if large else [1, 2, 2, 3, 3, 3, 4])
    stride = rng.choice([1, 1, 1, 2, 2, 3, 5, kernel])
    pads = [rng.choice([0, kernel // 2, rng.randrange(kernel)]) for _ in range(2)]
    return Axis(kernel, stride, 1, *([0, 0] if rng.random() < 0.2 else pads))


def draw_size(rng, pool, axis, spread):
    """A size that gives an output: often the least, and up to `spread` more."""
    size = 1
    while not reference.list_windows(pool, axis, size):
        size += 1
    return size + rng.choice([0, rng.randint(0, 4), *rng.choices(range(spread), k=3)])


def draw_shape(rng, pool):
    channels = rng.choice(CHANNELS if pool.channels_last else [1, 2, 2, 3])
    spreads = [5, 12, 80 if channels < 9 else 14][-len(pool.axes) :]
    sizes = [
        draw_size(rng, pool, axis, spread // (3 if len(pool.axes) == 3 else 1) + 2)
        for axis, spread in zip(pool.axes, spreads, strict=True)
    ]
    return pool.shape(rng.choice([0, 1, 1, 1, 1, 2, 2, 3]), sizes, channels)


def draw_signature(rng, pool, first):
    """Gives input and result types' shapes, and four inputs', from `first` on.

    Each size of either is static or not on its own account, so a result may be
    more or less static than its input implies.
    """
    batch, channels = first[0], first[-1 if pool.channels_last else 1]
    sizes = reference.output_sizes(pool, pool.spatial(first))
    output = pool.shape(batch, sizes, channels)

    odds = pool.shape(0.3, [rng.choice([0, 0.3, 1])] * len(sizes), 0.8)
    in_static = [rng.random() < chance for chance in odds]
    out_static = [static != (rng.random() < 0.1) for static in in_static]
    fixed = [a or b for a, b in zip(in_static, out_static, strict=True)]
    shapes = [first]
    for _ in range(3):
        choices = zip(first, draw_shape(rng, pool), fixed, strict=True)
        shapes.append(tuple(old if keep else new for old, new, keep in choices))

    def hide(shape, is_static):
        return tuple(n if s else None for n, s in zip(shape, is_static, strict=True))

    return hide(first, in_static), hide(output, out_static), shapes
