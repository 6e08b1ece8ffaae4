"""Random TOSA pools."""

from random import Random

import numpy as np

from harness.cases import Case
from harness.draw.common import draw_shape, draw_signature, draw_zero_points, make_data
from harness.ir.tosa import ZeroPointSource, adaptive_function, get_lists, tosa_function
from harness.pool import DTYPES, Axis, Kind, Pool

LOWERINGS = ["tosa-pool-to-linalg", "tosa-pool-to-vector"]
# Kind, element and accumulator.
Types = tuple[Kind, str, str]
SPECIFIED_TYPES: list[Types] = [
    ("max", "i8", "f32"),
    ("max", "i16", "f32"),
    ("max", "f8E4M3FN", "f32"),
    ("max", "f8E5M2", "f32"),
    ("max", "f16", "f32"),
    ("max", "bf16", "f32"),
    ("max", "f32", "f32"),
    ("avg", "i8", "i32"),
    ("avg", "i16", "i32"),
    ("avg", "f8E4M3FN", "f16"),
    ("avg", "f8E5M2", "f16"),
    ("avg", "f16", "f16"),
    ("avg", "f16", "f32"),
    ("avg", "bf16", "f32"),
    ("avg", "f32", "f32"),
]
# What only MLIR's verifier lets through.
OTHER_TYPES: list[Types] = [
    ("max", "f64", "f32"),
    ("max", "ui8", "f32"),
    ("avg", "ui8", "i32"),
]
ZERO_POINT_SOURCES: list[ZeroPointSource] = ["tosa.const", "arith.constant", "argument"]


def draw_axis(rng: Random, large: bool) -> Axis:
    kernel = rng.choice([5, 5, 6, 7, 9, 13, 22] if large else [1, 2, 2, 3, 3, 3, 4])
    stride = rng.choice([1, 1, 1, 2, 2, 3, 5, kernel])
    if rng.random() < 0.2:
        return Axis(kernel, stride=stride)
    before, after = (rng.choice([0, kernel // 2, rng.randrange(kernel)]) for _ in "ba")
    return Axis(kernel, stride=stride, pad_before=before, pad_after=after)


def draw_pool(rng: Random, kind: Kind, element: str, accumulator: str) -> Pool:
    large = rng.random() < 0.45
    has_zero_points = kind == "avg" and element in ("i8", "ui8") and rng.random() < 0.8
    is_float = DTYPES[element].kind not in "iu"
    return Pool(
        kind,
        element,
        tuple(draw_axis(rng, large != (rng.random() < 0.15)) for _ in range(2)),
        ignore_nan=kind == "max" and is_float and rng.random() < 0.5,
        accumulator=accumulator,
        zero_points=draw_zero_points(rng, element) if has_zero_points else (0, 0),
    )


def draw_legal_shape(rng: Random, pool: Pool) -> tuple[int, ...]:
    """A shape that TOSA allows: not empty, and the strides leave no remainder."""
    batch, *sizes, channels = draw_shape(rng, pool)
    sizes = [
        size + ((a.kernel or size) - size - a.pad_before - a.pad_after) % a.stride
        for size, a in zip(sizes, pool.axes, strict=True)
    ]
    return (batch or 1, *sizes, channels or 1)


def draw_case(rng: Random, name: str, types: Types) -> Case:
    pool = draw_pool(rng, *types)
    source, result, shapes = draw_signature(rng, pool, draw_legal_shape(rng, pool))
    zero_points = rng.choice(ZERO_POINT_SOURCES)
    quantized = pool.element in ("i8", "i16") and rng.random() < 0.2
    # No stock pass lowers the cast that would hide a quantized tensor's rank.
    stated = [s if quantized or rng.random() > 0.05 else None for s in (source, result)]
    text = tosa_function(name, pool, stated[0], stated[1], zero_points, quantized)
    arguments = []
    if pool.kind == "avg" and zero_points == "argument":
        arguments = [np.array([zp], DTYPES[pool.element]) for zp in pool.zero_points]
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    return Case(name, pool, text, LOWERINGS[0], inputs, arguments)


def draw_adaptive_case(rng: Random, name: str, types: Types, has_dim: bool) -> Case:
    """A pool of TOSA 1.1. If the host `has_dim`, some numbers are run-time ones."""
    pool = draw_pool(rng, *types)
    source, _, shapes = draw_signature(rng, pool, draw_legal_shape(rng, pool))
    odds = [0.3] * 2 + [rng.choice([0.3, 1])] * 2 + [0.3] * 4
    known = [not has_dim or rng.random() < chance for chance in odds]
    numbers = [number or 0 for each in get_lists(pool).values() for number in each]
    rulers = [
        np.zeros(number, np.int8)
        for number, is_known in zip(numbers, known, strict=True)
        if not is_known
    ]
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    text = adaptive_function(name, pool, source, known)
    return Case(name, pool, text, LOWERINGS[0], inputs, rulers)
