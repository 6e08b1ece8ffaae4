"""Pools with the neighbors that quantized and Keras models give them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from harness import reference
from harness.draw import steps
from harness.ir import tosa
from harness.ir.dialect import add_pool
from harness.ir.function import Function, tensor_type
from harness.pool import DTYPES, Array, Axis, Pool

_STEM = Axis(3, stride=2, pad_before=1)


@dataclass(frozen=True)
class Block:
    name: str
    # The bare pool of the same input.
    pool: Pool
    add: Callable[[steps.Stream, Pool], list[steps.Meaning]]

    def write(
        self, shape: tuple[int, ...], dynamic: bool = False
    ) -> tuple[str, str, steps.Meaning]:
        """A function `main`, the element type of its result, and what it does."""
        function, channel = Function("main"), 3 if self.pool.channels_last else 1
        stated = tuple(None if dynamic and dim != channel else n for dim, n in enumerate(shape))
        x = function.add_argument(tensor_type(stated, self.pool.element))
        stream = steps.Stream(
            Random(0), function, x, stated, self.pool.element, channel, shape[channel]
        )
        meanings = self.add(stream, self.pool)

        def run(y: Array) -> Array:
            for meaning in meanings:
                y = meaning(y)
            return y

        return function.finish([stream.value]), stream.element, run


def add_next_pool(s: steps.Stream, pool: Pool) -> steps.Meaning:
    pool = replace(pool, element=s.element)
    sizes = reference.output_shape(pool, tuple(n or 9 for n in s.shape))
    s.shape = tuple(old and new for old, new in zip(s.shape, sizes, strict=True))
    (s.value,) = add_pool(s.function, pool, s.value, s.shape)
    return lambda x: reference.evaluate(pool, x)[0].astype(DTYPES[pool.element])


def _add_keras_stem(s: steps.Stream, pool: Pool) -> list[steps.Meaning]:
    relu = steps.clamp(s, (0, 1000))
    amounts = [(0, 0), (1, 0), (1, 0), (0, 0)]
    s.shape = tuple(n and n + sum(more) for n, more in zip(s.shape, amounts, strict=True))
    shape = tosa.add_shape(s.function, [n for pair in amounts for n in pair])
    s.add_tosa("pad", [shape, s.add_constant(np.zeros(1), "f32")])
    unpadded = replace(pool, axes=(Axis(3, stride=2),) * 2)
    return [relu, lambda x: np.pad(x, amounts), add_next_pool(s, unpadded)]


def _add_mean(s: steps.Stream, pool: Pool) -> list[steps.Meaning]:
    widen = steps.add_rescale(s, np.array([1 << 30]), np.array([30]), [3, 0], "i32")
    for axis in (1, 2):
        s.shape = tuple(1 if dim == axis else n for dim, n in enumerate(s.shape))
        s.add_tosa("reduce_sum", [], f"axis = {axis} : i32")
    narrow = steps.add_rescale(s, np.array([942250125]), np.array([35]), [0, -3], "i8")
    return [widen, lambda x: x.sum((1, 2), keepdims=True), narrow]


def _add_int8_stem(s: steps.Stream, pool: Pool) -> list[steps.Meaning]:
    multiplier = np.array([s.rng.randrange(1 << 30, 1 << 31) for _ in range(s.channels)])
    shift = np.array(s.rng.choices([32, 35, 38], k=s.channels))
    return [
        steps.add_rescale(s, multiplier, shift, [0, -128], "i8"),
        steps.clamp(s, (-128, 100)),
        add_next_pool(s, pool),
    ]


def _add_qdq(s: steps.Stream, pool: Pool) -> list[steps.Meaning]:
    return [steps.dequantize(s, 0.05, -3), add_next_pool(s, pool), steps.quantize(s)]


BLOCKS = [
    Block("ReLU, zero pad, max", Pool("max", "f32", (_STEM, _STEM)), _add_keras_stem),
    Block("TFLite's mean", Pool("avg", "i8", (Axis(), Axis()), accumulator="i32"), _add_mean),
    Block("Rescale, clamp, max", Pool("max", "i32", (_STEM, _STEM)), _add_int8_stem),
    Block(
        "Dequantize, max, quantize",
        Pool("max", "i8", (replace(_STEM, pad_after=1),) * 2, channels_last=False),
        _add_qdq,
    ),
]
