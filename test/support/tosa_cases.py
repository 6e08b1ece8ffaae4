"""Random TOSA pools."""

import numpy as np

from cases import Case, make_data
from harness.pool import DTYPES, Pool
from harness.toolchain import get_mlir_major
from harness.tosa import tosa_function
from kernels import EXAMPLES
from random_pools import draw_axis, draw_shape, draw_signature

LOWERINGS = ["tosa-pool-to-linalg", "tosa-pool-to-vector"]
# Batch, height and width beyond the least, and channels where they are dynamic.
EXAMPLE_SIZES = [
    (1, 0, 0, 131),
    (2, 1, 2, 1),
    (1, 6, 37, 5),
    (1, 9, 4, 19),
    (0, 1, 1, 1),
]
# Kind, element and accumulator: all that TOSA 1.0 has.
SPECIFIED_TYPES = [
    *(
        ("max", t, "f32")
        for t in ["i8", "i16", "f8E4M3FN", "f8E5M2", "f16", "bf16", "f32"]
    ),
    ("avg", "i8", "i32"),
    ("avg", "i16", "i32"),
    ("avg", "f8E4M3FN", "f16"),
    ("avg", "f8E5M2", "f16"),
    ("avg", "f16", "f16"),
    ("avg", "f16", "f32"),
    ("avg", "bf16", "f32"),
    ("avg", "f32", "f32"),
]
OTHER_TYPES = [("max", "f64", "f32"), ("max", "ui8", "f32"), ("avg", "ui8", "i32")]


def get_runnable(types):
    """Stock MLIR 21 has no way to execute arithmetic on 8-bit floats."""
    if get_mlir_major() >= 22:
        return types
    print("MLIR 21 cannot execute fp8, which is left out")
    return [each for each in types if not each[1].startswith("f8")]


def draw_pool(rng, kind, element, accumulator):
    large = rng.random() < 0.45
    axes = tuple(draw_axis(rng, large != (rng.random() < 0.15)) for _ in range(2))
    zero_points = (0, 0)
    if kind == "avg" and element in ("i8", "ui8") and rng.random() < 0.8:
        limits = np.iinfo(DTYPES[element])
        choices = [limits.min, limits.max, *rng.choices(range(limits.max), k=2)]
        zero_points = tuple(rng.choices(choices, k=2))
    is_float = DTYPES[element].kind not in "iu"
    return Pool(
        kind,
        element,
        axes,
        ignore_nan=kind == "max" and is_float and rng.random() < 0.5,
        accumulator=accumulator,
        zero_points=zero_points,
    )


def draw_legal_shape(rng, pool):
    """A shape that TOSA allows: not empty, and the strides leave no remainder."""
    batch, *sizes, channels = draw_shape(rng, pool)
    sizes = [
        size + (a.kernel - size - a.pad_before - a.pad_after) % a.stride
        for size, a in zip(sizes, pool.axes, strict=True)
    ]
    return (batch or 1, *sizes, channels)


def draw_case(rng, name, types, lowering):
    pool = draw_pool(rng, *types)
    source, result, shapes = draw_signature(rng, pool, draw_legal_shape(rng, pool))
    zero_points = rng.choice(["tosa.const", "arith.constant", "argument"])
    quantized = pool.element in ("i8", "i16") and rng.random() < 0.2
    # No stock pass lowers the cast that would hide a quantized tensor's rank.
    if not quantized:
        source, result = (None if rng.random() < 0.05 else s for s in (source, result))
    text = tosa_function(name, pool, source, result, zero_points, quantized)
    arguments = []
    if pool.kind == "avg" and zero_points == "argument":
        arguments = [np.array([zp], DTYPES[pool.element]) for zp in pool.zero_points]
    inputs = [make_data(rng, pool.element, shape) for shape in shapes]
    return Case(name, pool, text, lowering, inputs, arguments)


def draw_property_cases(rng):
    types = get_runnable(SPECIFIED_TYPES + OTHER_TYPES) * 10
    return [
        draw_case(rng, f"pool{n}", each, LOWERINGS[0]) for n, each in enumerate(types)
    ]


def make_example_cases(rng, lowering, types):
    """Each kernel's examples, at sizes from the least that fits."""
    cases = []
    for axis, channels in (each for group in EXAMPLES.values() for each in group):
        for kind, element, accumulator in types:
            name, shape = f"pool{len(cases)}", (None, None, None, channels)
            pool = Pool(kind, element, (axis, axis), accumulator=accumulator)
            least = max(axis.kernel - axis.pad_before - axis.pad_after, 1)
            inputs = [
                make_data(rng, element, (n, least + h, least + w, channels or c))
                for n, h, w, c in EXAMPLE_SIZES
            ]
            source = tosa_function(name, pool, shape, shape)
            cases.append(Case(name, pool, source, lowering, inputs))
    return cases
