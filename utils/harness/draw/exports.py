"""Random pools among what exporters put around them, and among near misses.

Each step adds its ops to a function, and its meaning to a list of NumPy steps.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from harness import reference
from harness.cases import Case
from harness.draw.common import make_data
from harness.ir import tosa
from harness.ir.function import Function, Value, tensor_type
from harness.pool import Array, Axis, Pool

TO_LAST, TO_FIRST, SWAP = (0, 2, 3, 1), (0, 3, 1, 2), (0, 3, 2, 1)
# What each near miss must leave in the IR.
NEAR_MISSES = {
    "permutation": "transpose",
    "pad value": r"\.(pad|concat)",
    "slice": "slice",
    "second user": r"\.(pad|concat)",
    "init value": " after ",
    "init size": "slice",
}


@dataclass
class Export:
    case: Case
    spelling: str
    near_miss: str | None


class _Chain:
    """One tensor as it goes through a function, in TOSA's spelling."""

    def __init__(self, name: str, pool: Pool, shape: Sequence[int], dynamic: bool) -> None:
        self.function, self.element, self.dynamic = Function(name), pool.element, dynamic
        # At dynamic sizes, those of the first input.
        self.shape, self.channels = tuple(shape), 3 if pool.channels_last else 1
        self.value = self.function.add_argument(self.get_type(self.shape))
        self.steps: list[Callable[[Array], Array]] = []

    def get_type(self, shape: Sequence[int]) -> str:
        keeps = [not self.dynamic or dim in (0, self.channels) for dim in range(4)]
        sizes = (n if keep else None for n, keep in zip(shape, keeps, strict=True))
        return tensor_type(tuple(sizes), self.element)

    def get_spatial(self) -> list[int]:
        return [dim for dim in (1, 2, 3) if dim != self.channels]

    def step(self, meaning: Callable[[Array], Array]) -> str:
        """Gives the type of the result."""
        self.steps.append(meaning)
        self.shape = meaning(np.zeros(self.shape)).shape
        return self.get_type(self.shape)

    def apply(self, op: str, operands: list[Value], type_: str, more: str = "") -> None:
        (self.value,) = self.function.add_generic(op, operands, [type_], more)

    def write_literal(self, value: float) -> str:
        if value == -math.inf:
            return "0xFF800000"
        return str(int(value)) if self.element == "i8" else str(float(value))

    def transpose(self, order: tuple[int, ...]) -> None:
        self.channels = order.index(self.channels)
        self.add_transpose(order, self.step(lambda x: x.transpose(order)))

    def pad(self, amounts: list[tuple[int, int]], value: float, by_concat: bool) -> None:
        if not by_concat:
            type_ = self.step(lambda x: np.pad(x, amounts, constant_values=value))
            self.add_pad(amounts, self.write_literal(value), type_)
            return
        for dim in self.get_spatial():
            parts = [self.value]
            for side, amount in enumerate(amounts[dim]):
                shape = [amount if d == dim else n for d, n in enumerate(self.shape)]
                if amount:
                    part = self.add_splat(self.write_literal(value), self.get_type(shape))
                    parts.insert(side * len(parts), part)
            along = [amounts[d] if d == dim else (0, 0) for d in range(4)]
            if len(parts) > 1:
                type_ = self.step(lambda x, a=along: np.pad(x, a, constant_values=value))  # type: ignore[misc]
                self.add_concat(parts, dim, type_)

    def trim(self, pool: Pool, more: int) -> None:
        """Cuts off what no window reaches, and `more`."""
        dims = self.get_spatial()

        def cut(x: Array) -> Array:
            box = [slice(None)] * 4
            for dim, axis in zip(dims, pool.axes, strict=True):
                rest = (x.shape[dim] - (axis.kernel or 0)) % axis.stride
                box[dim] = slice(x.shape[dim] - rest - more * axis.stride)
            return x[tuple(box)]

        self.add_slice(pool, more, self.step(cut))

    def add_splat(self, literal: str, type_: str) -> Value:
        return tosa.add_constant(self.function, literal, type_)

    def add_transpose(self, order: tuple[int, ...], type_: str) -> None:
        perms = f"<{{perms = array<i32: {str(order)[1:-1]}>}}>"
        self.apply("tosa.transpose", [self.value], type_, perms)

    def add_pad(self, amounts: list[tuple[int, int]], literal: str, type_: str) -> None:
        shape = tosa.add_shape(self.function, [n for pair in amounts for n in pair])
        value = self.add_splat(literal, tensor_type((1,), self.element))
        self.apply("tosa.pad", [self.value, shape, value], type_)

    def add_concat(self, parts: list[Value], dim: int, type_: str) -> None:
        self.apply("tosa.concat", parts, type_, f"<{{axis = {dim} : i32}}>")

    def add_slice(self, pool: Pool, more: int, type_: str) -> None:
        shapes = [tosa.add_shape(self.function, each) for each in ([0] * 4, self.shape)]
        self.apply("tosa.slice", [self.value, *shapes], type_)

    def add_pool(self, pool: Pool, near_miss: str | None) -> None:
        type_ = self.step(lambda x: reference.evaluate(pool, x)[0])
        self.value = tosa.add_pool(self.function, pool, self.value, type_)


class _LinalgChain(_Chain):
    """The same, in the spelling of tensor and linalg."""

    def get_sizes(self, formulas: Sequence[str], order: Sequence[int] = range(4)) -> list[str]:
        """The present shape. A dynamic size is a formula of the old one, d0."""
        sizes = [str(size) for size in self.shape]
        for dim, formula in zip(self.get_spatial(), formulas, strict=True):
            if self.dynamic:
                at = self.function.add_constant(order[dim], "index").name
                old = f"tensor.dim {self.value.name}, {at} : {self.value.type}"
                size = self.function.add(old, "index").name
                new = f"affine.apply affine_map<(d0) -> ({formula})>({size})"
                sizes[dim] = self.function.add(new, "index").name
        return sizes

    def add_empty(self, sizes: list[str], type_: str) -> Value:
        dynamic = ", ".join(size for size in sizes if size.startswith("%"))
        return self.function.add(f"tensor.empty({dynamic}) : {type_}", type_)

    def add_splat(self, literal: str, type_: str) -> Value:
        return self.function.add_constant(f"dense<{literal}>", type_)

    def add_linalg(self, op: str, inputs: list[Value], init: Value, end: str = "") -> Value:
        names, types = (", ".join(each) for each in zip(*inputs, strict=True))
        text = f"linalg.{op} ins({names} : {types}) outs({init.name} : {init.type})"
        return self.function.add(f"{text} {end or f'-> {init.type}'}", init.type)

    def add_fill(self, value: float, empty: Value) -> Value:
        scalar = self.function.add_constant(self.write_literal(value), self.element)
        return self.add_linalg("fill", [scalar], empty)

    def add_transpose(self, order: tuple[int, ...], type_: str) -> None:
        init = self.add_empty(self.get_sizes(["d0", "d0"], order), type_)
        end = f"permutation = {list(order)}"
        self.value = self.add_linalg("transpose", [self.value], init, end)

    def add_pad(self, amounts: list[tuple[int, int]], literal: str, type_: str) -> None:
        value = self.function.add_constant(literal, self.element)
        low, high = map(list, zip(*amounts, strict=True))
        self.value = self.function.add(
            f"tensor.pad {self.value.name} low{low} high{high} {{"
            " ^bb0(%n: index, %a: index, %b: index, %c: index):"
            f" tensor.yield {value.name} : {value.type} }} : {self.value.type} to {type_}",
            type_,
        )

    def add_concat(self, parts: list[Value], dim: int, type_: str) -> None:
        self.apply("tensor.concat", parts, type_, f"<{{dim = {dim}}}>")

    def add_slice(self, pool: Pool, more: int, type_: str) -> None:
        formulas = [f"d0 - (d0 - {a.kernel}) mod {a.stride} - {more * a.stride}" for a in pool.axes]
        box = f"[0, 0, 0, 0] [{', '.join(self.get_sizes(formulas))}] [1, 1, 1, 1]"
        text = f"tensor.extract_slice {self.value.name}{box} : {self.value.type} to {type_}"
        self.value = self.function.add(text, type_)

    def add_pool(self, pool: Pool, near_miss: str | None) -> None:
        fewer, taps = int(near_miss == "init size"), math.prod(a.kernel or 0 for a in pool.axes)
        init = 1 if near_miss == "init value" else _get_identity(pool)
        box = pool.shape(slice(None), [slice(-fewer or None)] * 2, slice(None))

        def meaning(x: Array) -> Array:
            y = reference.evaluate(pool, x)[0][box]
            return np.asarray(np.maximum(y, init) if pool.kind == "max" else y + init / taps)

        type_ = self.step(meaning)
        formulas = [f"(d0 - {a.kernel}) floordiv {a.stride} + {1 - fewer}" for a in pool.axes]
        empty = self.add_empty(self.get_sizes(formulas), type_)
        kernel = tuple(axis.kernel for axis in pool.axes)
        window = self.add_empty([], tensor_type(kernel, self.element))
        op = (
            f"pooling_{'nhwc' if pool.channels_last else 'nchw'}"
            f"_{'max' if pool.kind == 'max' else 'sum'}"
            f" {{strides = dense<{[a.stride for a in pool.axes]}> : vector<2xi64>}}"
        )
        self.value = self.add_linalg(op, [self.value, window], self.add_fill(init, empty))
        if pool.kind == "avg":
            self.value = self.add_linalg("div", [self.value, self.add_fill(taps, empty)], empty)


def _get_identity(pool: Pool) -> float:
    if pool.kind == "avg":
        return pool.zero_points[0]
    return -128 if pool.is_integer else -math.inf


def _draw_pool(rng: Random, spelling: str) -> Pool:
    axes = tuple(Axis(rng.randint(2, 4), stride=rng.randint(1, 3)) for _ in range(2))
    pool = Pool("max", rng.choice(["f32", "i8"]), axes)
    if rng.random() < 0.5:
        pool = Pool("avg", "f32", axes)
    if spelling == "linalg":
        return replace(pool, channels_last=rng.random() < 0.5)
    if pool.kind == "avg" and rng.random() < 0.5:
        return Pool("avg", "i8", axes, accumulator="i32", zero_points=(-7, 20))
    return pool


def draw_export(rng: Random, name: str, spelling: str, near_miss: str | None) -> Export:
    pool = _draw_pool(rng, spelling)
    transposes = near_miss == "permutation" or rng.random() < 0.6
    pads = near_miss in ("pad value", "second user") or rng.random() < 0.6
    # A constant's shape and TOSA's slice are static.
    by_concat = pads and rng.random() < 0.4
    can_vary = not by_concat and not (spelling == "tosa" and near_miss == "slice")
    dynamic = can_vary and rng.random() < 0.5

    outer = replace(pool, channels_last=pool.channels_last != transposes)
    shapes = [outer.shape(2, [rng.randint(8, 20) for _ in range(2)], 5) for _ in range(1 + dynamic)]
    chain = (_Chain if spelling == "tosa" else _LinalgChain)(name, outer, shapes[0], dynamic)
    there, back = (TO_LAST, TO_FIRST) if pool.channels_last else (TO_FIRST, TO_LAST)
    if near_miss == "permutation":
        there = back = SWAP
    if transposes:
        chain.transpose(there)
    more_results = []
    if pads:
        amounts = [(rng.randint(1, 2), rng.randint(0, 3)) for _ in range(2)]
        value = _get_identity(pool) if near_miss != "pad value" else 3
        chain.pad(list(pool.shape((0, 0), amounts, (0, 0))), value, by_concat)
        more_results = [chain.value] * (near_miss == "second user")
    # TOSA's verifier wants a static size trimmed.
    if (not dynamic if spelling == "tosa" else rng.random() < 0.5) or near_miss == "slice":
        chain.trim(pool, more=near_miss == "slice")
    chain.add_pool(pool, near_miss)
    if transposes:
        chain.transpose(back)

    def run(x: Array) -> Array:
        for meaning in chain.steps:
            x = meaning(x)
        return x

    if dynamic and pads and not near_miss:
        # An axis may be empty where its padding alone holds a window.
        sizes = [
            9 * (sum(pair) < (axis.kernel or 0))
            for pair, axis in zip(amounts, pool.axes, strict=True)
        ]
        shapes.append(outer.shape(2, sizes, 5))
    # Whole numbers sum exactly, so that only a division rounds.
    inputs = [make_data(rng, "i8", shape) for shape in shapes]
    if not pool.is_integer:
        inputs = [x.astype(np.float32) for x in inputs]
    expected = [[run(x).astype(np.float64)] for x in inputs]
    source = chain.function.finish([chain.value, *more_results])
    case = Case(name, pool, source, f"{spelling}-pool-to-vector", inputs)
    case.expected, case.tolerance = expected, 1e-4
    case.num_unchecked_results = len(more_results)
    return Export(case, spelling, near_miss)
