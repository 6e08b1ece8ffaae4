"""Random programs with one of the spellings that exporters give a pool."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from harness.ir import tosa
from harness.ir.function import Function, Value, tensor_type
from harness.pool import DTYPES, Array


class Program(NamedTuple):
    name: str
    source: str
    input: Array
    # The element type and the rank of the result.
    result: tuple[str, int]
    # What fusing must leave none of.
    gone: str


class _Writer:
    """A function of one tensor, in which each step takes the result of the last."""

    def __init__(self, rng: Random, name: str, shape: Sequence[int], element: str) -> None:
        self.rng, self.name, self.function = rng, name, Function(name)
        self.shape, self.element = list(shape), element
        self.value = self.function.add_argument(tensor_type(tuple(shape), element))
        limit = 1 << 24 if element == "i48" else 128
        drawn = np.random.default_rng(rng.getrandbits(32)).integers(-limit, limit, shape)
        self.input = drawn.astype(DTYPES.get(element, np.int64))

    @property
    def type(self) -> str:
        return tensor_type(tuple(self.shape), self.element)

    def constant(self, values: object, shape: Sequence[int], element: str) -> Value:
        return tosa.add_constant(self.function, str(values), tensor_type(tuple(shape), element))

    def apply(self, op: str, more: Sequence[Value] = (), properties: str = "") -> None:
        operands, text = [self.value, *more], properties and f"<{{{properties}}}>"
        (self.value,) = self.function.add_generic(op, operands, [self.type], text)

    def reshape(self, shape: Sequence[int]) -> None:
        self.shape, kind = list(shape), f"!tosa.shape<{len(shape)}>"
        values = f"values = dense<{self.shape}> : tensor<{len(shape)}xindex>"
        self.apply(
            "tosa.reshape",
            [self.function.add(f"tosa.const_shape {{{values}}} : () -> {kind}", kind)],
        )

    def max_pool(self, keeps_size: bool = False) -> None:
        kernel = [
            1 if size == 1 else self.rng.choice([3, 5] if keeps_size else [2, 3])
            for size in self.shape[1:3]
        ]
        stride = [1, 1] if keeps_size else kernel
        pad = [taps // 2 * keeps_size for taps in kernel for _ in "ab"]
        self.shape[1:3] = [size // step for size, step in zip(self.shape[1:3], stride, strict=True)]
        lists = {"kernel": kernel, "stride": stride, "pad": pad}
        text = ", ".join(f"{key} = array<i64: {str(each)[1:-1]}>" for key, each in lists.items())
        self.apply("tosa.max_pool2d", properties=text)

    def rescale(self, element: str) -> None:
        source, self.element, is_wide = self.element, element, self.element == "i48"
        multiplier = self.rng.randrange(1 << 14, 1 << 15) << (0 if is_wide else 16)
        more = [
            self.constant(multiplier, [1], "i16" if is_wide else "i32"),
            self.constant(self.rng.choice([22, 25] if is_wide else [29, 30, 31]), [1], "i8"),
        ]
        for each in (source, element):
            zero = self.rng.choice([0, -128, 5]) * each.endswith("i8")
            more.append(self.constant(zero, [1], each.removeprefix("u")))
        flags = {"scale32": not is_wide, "per_channel": False}
        flags |= {"input_unsigned": source == "ui8", "output_unsigned": element == "ui8"}
        text = "".join(f"{key} = {str(flag).lower()}, " for key, flag in flags.items())
        self.apply("tosa.rescale", more, f"{text}rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>")

    def generic(
        self, maps: Sequence[str], loops: str, inputs: Sequence[Value], init: str, body: str
    ) -> None:
        """Capitals among `loops` are reductions. `body` makes %r of %a0 and so on, and %o."""
        start = self.function.add(f"arith.constant dense<{init}> : {self.type}", self.type)
        kinds = ", ".join('"reduction"' if loop.isupper() else '"parallel"' for loop in loops)
        indexing = ", ".join(f"affine_map<({', '.join(loops)}) -> ({each})>" for each in maps)
        names, types = (", ".join(each) for each in zip(*inputs, strict=True))
        arguments = "".join(f"%a{n}: f32, " for n in range(len(inputs)))
        self.value = self.function.add(
            f"""linalg.generic {{indexing_maps = [{indexing}], iterator_types = [{kinds}]}}
              ins({names} : {types}) outs({start.name} : {self.type}) {{
            ^bb0({arguments}%o: f32):
              {body}
              linalg.yield %r : f32
            }} -> {self.type}""",
            self.type,
        )

    def slide(
        self, dims: str, kernel: Sequence[int], pad: Sequence[int], op: str, init: str
    ) -> None:
        """Pads `h` and `w` among `dims` with `init`, and reduces windows along them."""
        amounts = [pad["hw".index(dim)] if dim in "hw" else 0 for dim in dims]
        filler, source = self.function.add(f"arith.constant {init} : f32", "f32"), self.value
        self.shape = [size + 2 * more for size, more in zip(self.shape, amounts, strict=True)]
        indices = ", ".join(f"%{dim}: index" for dim in dims)
        padded = self.function.add(
            f"""tensor.pad {source.name} low{amounts} high{amounts} {{
            ^bb0({indices}):
              tensor.yield {filler.name} : f32
            }} : {source.type} to {self.type}""",
            self.type,
        )
        window = tensor_type(tuple(kernel), "f32")
        inputs = [padded, self.function.add(f"tensor.empty() : {window}", window)]
        for dim, taps in zip("hw", kernel, strict=True):
            self.shape[dims.index(dim)] -= taps - 1
        outputs = ", ".join(dims)
        maps = [outputs.replace("h", "h + I").replace("w", "w + J"), "I, J", outputs]
        self.generic(maps, f"{dims}IJ", inputs, init, f"%r = arith.{op} %o, %a0 : f32")

    def finish(self, gone: str) -> Program:
        result = (self.element, len(self.shape))
        return Program(self.name, self.function.finish([self.value]), self.input, result, gone)


def _draw_image(rng: Random) -> list[int]:
    return [rng.randint(1, 2), 6 * rng.randint(1, 2), 6 * rng.randint(1, 3), rng.choice([1, 3, 20])]


def unit_reshape(rng: Random, name: str) -> Program:
    batch, _, length, channels = _draw_image(rng)
    w = _Writer(rng, name, [batch, length, channels], "i32")
    w.rescale("i8")
    w.reshape(rng.choice([[batch, 1, length, channels], [batch, length, 1, channels]]))
    w.max_pool()
    w.reshape([batch, w.shape[1] * w.shape[2], channels])
    w.rescale("i8")
    return w.finish("tosa.rescale")


def unsigned_edges(rng: Random, name: str) -> Program:
    w = _Writer(rng, name, _draw_image(rng), "ui8")
    w.rescale("i8")
    w.max_pool()
    w.rescale("ui8")
    return w.finish("tosa.rescale")


def wide_accumulator(rng: Random, name: str) -> Program:
    w = _Writer(rng, name, _draw_image(rng), "i48")
    w.rescale("i16")
    w.max_pool()
    return w.finish("tosa.rescale")


def table(rng: Random, name: str) -> Program:
    """It rises, falls or does neither, and stands before or after the pool."""
    w = _Writer(rng, name, _draw_image(rng), "i8")
    entries = rng.choices(range(-128, 128), k=256)
    if rng.random() < 0.7:
        entries.sort(reverse=rng.random() < 0.3)
    steps: list[Callable[[], None]] = [
        w.max_pool,
        lambda: w.apply("tosa.table", [w.constant(entries, [256], "i8")]),
    ]
    for step in rng.sample(steps, 2):
        step()
    return w.finish("tosa.table")


def pyramid(rng: Random, name: str) -> Program:
    w = _Writer(rng, name, _draw_image(rng), rng.choice(["i8", "f32"]))
    parts = [w.value]
    for _ in range(rng.randint(2, 3)):
        w.max_pool(keeps_size=True)
        parts.append(w.value)
    w.value, *rest = rng.choice([parts, parts[1:], parts[::-1]])
    w.shape[3] *= len(rest) + 1
    w.apply("tosa.concat", rest, "axis = 3 : i32")
    return w.finish("concat")


def split_and_reduce(rng: Random, name: str) -> Program:
    batch, height, width, channels = shape = _draw_image(rng)
    w, (rows, columns) = _Writer(rng, name, shape, "f32"), rng.choices([2, 3], k=2)
    w.reshape([batch, height // rows, rows, width // columns, columns, channels])
    op = rng.choice(["tosa.reduce_max", "tosa.reduce_sum"])
    for axis in rng.sample([2, 4], 2):
        w.shape[axis] = 1
        w.apply(op, properties=f"axis = {axis} : i32")
    w.reshape([batch, height // rows, width // columns, channels])
    return w.finish("tosa.reduce")


def mean_in_any_order(rng: Random, name: str) -> Program:
    shape = _draw_image(rng)
    w, loops = _Writer(rng, name, shape, "f32"), "".join(rng.sample("nHWc", 4))
    w.shape = [shape[0], shape[3]]
    w.generic(["n, H, W, c", "n, c"], loops, [w.value], "0.0", "%r = arith.addf %o, %a0 : f32")
    count = w.function.add(f"arith.constant {math.prod(shape[1:3])}.0 : f32", "f32")
    w.generic(["n, c"] * 2, "nc", [w.value], "0.0", f"%r = arith.divf %a0, {count.name} : f32")
    return w.finish("linalg.generic|pool.sum")


def pad_without_batch(rng: Random, name: str) -> Program:
    dims, (_, height, width, channels) = rng.choice(["hwc", "chw", "hw"]), _draw_image(rng)
    shape = [{"h": height, "w": width, "c": channels}[dim] for dim in dims]
    w, kernel = _Writer(rng, name, shape, "f32"), rng.choices([2, 3, 5], k=2)
    op, init = rng.choice([("maximumf", "0xFF800000"), ("addf", "0.0")])
    w.slide(dims, kernel, [rng.randint(1, taps // 2) for taps in kernel], op, init)
    return w.finish("tensor.pad|linalg.generic")


def sum_over_ones(rng: Random, name: str) -> Program:
    shape, kernel = _draw_image(rng), rng.choices([2, 3, 5], k=2)
    w, pad = _Writer(rng, name, shape, "f32"), [rng.randint(1, taps // 2) for taps in kernel]
    w.slide("nhwc", kernel, pad, "addf", "0.0")
    sums, result = w.value, w.shape
    w.shape = [*shape[:3], rng.choice([1, shape[3]])]
    w.value = w.function.add(f"arith.constant dense<1.0> : {w.type}", w.type)
    w.slide("nhwc", kernel, pad, "addf", "0.0")
    maps = ["n, h, w, c", f"n, h, w, {'0' if w.shape[3] == 1 else 'c'}", "n, h, w, c"]
    w.shape = result
    w.generic(maps, "nhwc", [sums, w.value], "0.0", "%r = arith.divf %a0, %a1 : f32")
    return w.finish("linalg.generic|pool.sum")


SPELLINGS = [
    unit_reshape,
    unsigned_edges,
    wide_accumulator,
    table,
    pyramid,
    split_and_reduce,
    mean_in_any_order,
    pad_without_batch,
    sum_over_ones,
]
